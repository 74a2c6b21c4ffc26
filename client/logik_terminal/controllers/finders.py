"""The ways into a match, and what to tell the player on the way. Every screen takes a `MatchFinder`."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import NamedTuple

from logik_client.client import Client, News
from logik_client.feed import Reader
from logik_client.match import Match
from logik_console.pasteable import command
from logik_protocol.concepts import Mode
from logik_protocol.errors import Refusal
from logik_protocol.messages.lists import Waiting
from logik_protocol.messages.notices import LobbyChanged
from logik_protocol.messages.replies import Browsed, MatchPage, Queued
from logik_protocol.messages.requests import Browse, Lobby, Unfinished
from logik_protocol.messages.state import Player
from logik_protocol.settings import Settings, resolve, untimed_by_default
from logik_protocol.translation import _
from logik_terminal.controllers.players import SeveralPlayers
from logik_terminal.text import Reporter, wording


class Progress(NamedTuple):
    """Where a finder reports. A `waiting` line is stale once there is a match, but a `note` still holds.

    A screen that can ask which of several players is meant gives `choose`.
    """

    note: Reporter
    waiting: Reporter
    choose: Callable[[SeveralPlayers], Awaitable[Player]] | None = None


MatchFinder = Callable[[Client, Progress], Awaitable[Match]]


async def queue(client: Client, progress: Progress, settings: Settings) -> Match:
    me = wording.player_name(client.player)
    one_player = _(
        "{name} is one player, who cannot be paired with themselves. For an opponent, use another --name.", name=me
    )

    async def report_place() -> None:
        told = False
        async for heard in news:
            if isinstance(heard, Queued) and heard.replaced:
                moved = _("{name} was already waiting in another terminal, and now waits here.", name=me)
                progress.note(f"{moved} {one_player}")
            if isinstance(heard, Queued) and heard.busy and not told:
                progress.waiting(_("A short clock is running in another match of yours. You will be paired after it."))
            if isinstance(heard, Queued) and not told:
                told = True
                progress.waiting(_("Waiting for an opponent ({terms}).", terms=wording.terms(resolve(settings))))

    with client.news() as news:
        reporting = asyncio.create_task(report_place())
        try:
            return await client.queue(settings)
        except Refusal as refusal:
            if refusal.code == "unqueued":
                moved = _("{name} now waits in another terminal instead.", name=me)
                raise Refusal("unqueued", f"{moved} {one_player}") from None
            raise
        finally:
            reporting.cancel()
            await asyncio.gather(reporting, return_exceptions=True)


async def others_in_queue(client: Client, news: Reader[News]) -> AsyncIterator[list[Waiting]]:
    """Once this player is in the queue, whom they could accept, each time that may have changed."""
    following = False
    try:
        async for heard in news:
            if isinstance(heard, Queued | LobbyChanged) and client.queued_for:
                following = True
                yield list((await client.request(Browse(follow=True), Browsed)).queue.entries)
    finally:
        if following:
            client.post(Lobby(follow=False))


async def create(
    client: Client,
    progress: Progress,
    settings: Settings,
    private: bool = False,
    bot: str | None = None,
    coach: bool = False,
) -> Match:
    return await client.create(settings, private=private, bot=bot, coach=coach)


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


async def resume_or_queue(client: Client, progress: Progress) -> Match:
    return await _resume(client, progress, solo=False) or await queue(client, progress, Settings())


async def resume_or_solo(client: Client, progress: Progress) -> Match:
    return await _resume(client, progress, solo=True) or await client.create(Settings(mode=Mode.SOLO))


async def _resume(client: Client, progress: Progress, *, solo: bool | None) -> Match | None:
    """With `solo=None` either kind will do, and a match with an opponent comes first."""
    listed = (await client.request(Unfinished(), MatchPage)).matches
    matches = await asyncio.gather(*(client.watch(each.match) for each in listed))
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
