"""The ways into a match, and what to tell the player on the way. Every screen takes a `MatchFinder`.

One that gives settings in place of a match asks for a wait in the queue.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from logik_client.client import Client
from logik_client.match import Match
from logik_console.pasteable import command
from logik_protocol.concepts import Level, Mode
from logik_protocol.errors import Refusal
from logik_protocol.messages.replies import MatchPage
from logik_protocol.messages.requests import Unfinished
from logik_protocol.messages.state import Player
from logik_protocol.settings import Settings, resolve, untimed_by_default
from logik_protocol.translation import _
from logik_terminal.controllers.mistakes import Place, mistakes
from logik_terminal.controllers.players import SeveralPlayers
from logik_terminal.text import Reporter, wording

EVEN = "even"
"""In place of a bot's level: the player's even opponent."""


class Progress(NamedTuple):
    """Where a finder reports. A `waiting` line is stale once there is a match, but a `note` still holds.

    A screen that can ask which of several players is meant gives `choose`.
    """

    note: Reporter
    waiting: Reporter
    choose: Callable[[SeveralPlayers], Awaitable[Player]] | None = None


MatchFinder = Callable[[Client, Progress], Awaitable[Match | Settings]]


async def queue(client: Client, progress: Progress, settings: Settings) -> Settings:
    return settings


async def create(
    client: Client, progress: Progress, settings: Settings | None = None, bot: str | None = None, coach: bool = False
) -> Match:
    level = (await client.ladder()).level if bot == EVEN else bot
    return await client.create(settings, bot=level, coach=coach)


async def resume_or_bot(client: Client, progress: Progress) -> Match:
    """A game that was left for a person comes before a new one."""
    for each in (await client.request(Unfinished(), MatchPage)).matches:
        is_usual = each.settings == resolve(Settings(), Level.FIRST) and not (each.coached or each.tournament)
        if is_usual and not each.is_between_players:
            progress.note(_("Go on with your game."))
            return await client.watch(each.match)
    return await create(client, progress, bot=EVEN)


async def daily(client: Client, progress: Progress) -> Match:
    return await client.play_daily()


async def retry(client: Client, progress: Progress, id: str, place: Place | None = None) -> Match:
    """With no `place`, it is the player's chief mistake."""
    round, turn = place or await _chief_mistake(client, id)
    match = await client.retry(id, turn, round)
    progress.note(_("The same position, with colours and slots shuffled."))
    return match


async def _chief_mistake(client: Client, id: str) -> Place:
    was_followed = client.follows(id)
    match = await client.watch(id)
    if not was_followed:
        match.leave()
    if match.state.seat is None:
        raise Refusal("not_a_player", _("You have no seat in this match."))
    if found := mistakes(await match.analyse(), match.state.seat):
        return found[0]
    raise Refusal("wrong_turn", _("The analysis names no mistake of yours. Choose a row, as in --row 2 or /retry 2."))


async def invite(client: Client, progress: Progress, settings: Settings, private: bool = True) -> Match:
    return await client.create(untimed_by_default(settings), private=private)


async def watch(client: Client, progress: Progress, id: str) -> Match:
    return await client.watch(id)


async def resume(client: Client, progress: Progress) -> Match:
    if match := await _resume(client, progress, solo=None):
        return match
    advice = _("To accept an invitation, add its link; to be another player, add --name.")
    complaint = _("{name} has no unfinished match here.", name=wording.player_name(client.player))
    raise Refusal("no_such_match", f"{complaint} {advice}")


async def resume_or_queue(client: Client, progress: Progress) -> Match | Settings:
    return await _resume(client, progress, solo=False) or Settings()


async def resume_or_solo(client: Client, progress: Progress) -> Match:
    return await _resume(client, progress, solo=True) or await client.create(Settings(mode=Mode.SOLO))


async def _resume(client: Client, progress: Progress, *, solo: bool | None) -> Match | None:
    """With `solo=None` either kind will do, and a match with an opponent comes first."""
    listed = (await client.request(Unfinished(), MatchPage)).matches
    matches = await asyncio.gather(*(client.watch(each.match) for each in listed if not (solo and each.daily)))
    fitting = [match for match in matches if solo in (None, _is_solo(match)) and not match.state.result]
    chosen = min(fitting, key=lambda match: (_is_solo(match), _urgency(match)), default=None)
    for match in matches:
        if match is not chosen:
            match.leave()
    if chosen:
        new = "logik solo --new" if _is_solo(chosen) else "logik play --new"
        progress.note(_("Resuming your unfinished match. To start another, use '{command}'.", command=new))
    return chosen


async def join(client: Client, progress: Progress, id: str) -> Match:
    try:
        return await client.join(id)
    except Refusal as refusal:
        if refusal.code == "match_full":
            how = command("watch", client.address.link(id))
            raise Refusal(refusal.code, _("That match is full. Watch it: {command}", command=how)) from None
        if refusal.code == "seat_reserved":
            raise Refusal(refusal.code, await _why_reserved(client, id) or refusal.message) from None
        raise


async def _why_reserved(client: Client, id: str) -> str:
    match = await client.watch(id)
    match.leave()
    invited = match.state.invited
    if invited is None or client.player is None or invited.id == client.player.id:
        return ""
    whose = _(
        "That seat is kept for {invited}, and you are {name}.",
        invited=wording.tagged(invited),
        name=wording.tagged(client.player),
    )
    return wording.joined(" ", whose, _("To watch: {command}", command=command("watch", match.link)))


def _is_solo(match: Match) -> bool:
    return match.state.settings.mode == Mode.SOLO


def _urgency(match: Match) -> tuple[bool, bool, float]:
    left = match.seconds_left
    return match.state.prompt is None, match.due is None, float("inf") if left is None else left
