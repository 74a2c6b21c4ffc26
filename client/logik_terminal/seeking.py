"""The ways into a match, and what to tell the player on the way. Every screen takes a `Seek`."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

from msgspec import UNSET
from msgspec.structs import replace

from logik_client.client import Client, News
from logik_client.feed import Reader
from logik_client.match import Match
from logik_console.pasteable import command
from logik_protocol.errors import Refusal
from logik_protocol.messages.lists import Waiting
from logik_protocol.messages.notices import LobbyChanged
from logik_protocol.messages.replies import MatchPage, Queued
from logik_protocol.messages.requests import Browse, Lobby, Unfinished
from logik_protocol.settings import Settings, resolve
from logik_terminal.browsing import browse
from logik_terminal.identity.signin import Say
from logik_terminal.text import wording

Seek = Callable[[Client, Say], Awaitable[Match]]


async def queue(client: Client, say: Say, settings: Settings) -> Match:
    me = wording.player_name(client.player)
    one_player = f"{me} is one player, who cannot be paired with themselves. For an opponent, use another --name."

    async def report() -> None:
        told = False
        async for heard in news:
            if isinstance(heard, Queued) and heard.replaced:
                say(f"{me} was already waiting in another terminal, and now waits here. {one_player}")
            if isinstance(heard, Queued) and not told:
                told = True
                say(f"Waiting for an opponent ({wording.terms(resolve(settings))}).")

    with client.news() as news:
        reporting = asyncio.create_task(report())
        try:
            return await client.queue(settings)
        except Refusal as refusal:
            if refusal.code == "unqueued":
                raise Refusal("unqueued", f"{me} now waits in another terminal instead. {one_player}") from None
            raise
        finally:
            reporting.cancel()
            await asyncio.gather(reporting, return_exceptions=True)


async def others_in_queue(client: Client, news: Reader[News]) -> AsyncIterator[list[Waiting]]:
    """Once this player is in the queue, whom they could accept, each time that may have changed."""
    try:
        async for heard in news:
            if isinstance(heard, Queued | LobbyChanged) and client.queued_for:
                yield list((await browse(client, Browse(follow=True))).queue.entries)
    finally:
        client.post(Lobby(follow=False))


async def rematch(client: Client, say: Say, id: str) -> Match:
    match = await client.watch(id)
    state = match.state
    people = [seat for seat, player in enumerate(state.players) if player and not player.bot]
    if state.result and state.seat is not None and (awaited := {*people} - {state.seat, *state.rematch.offers}):
        say(f"Waiting for {wording.names(state, awaited)} to agree, with: {command('rematch', match.link)}")
    try:
        return await client.rematch(match)
    finally:
        match.leave()


async def create(client: Client, say: Say, settings: Settings, private: bool = False, bot: str | None = None) -> Match:
    return await client.create(settings, private=private, bot=bot)


async def invite(client: Client, say: Say, settings: Settings, private: bool = True) -> Match:
    """Untimed unless a clock is asked for, since a friend may take a while to come."""
    return await client.create(replace(settings, clock=None) if settings.clock is UNSET else settings, private=private)


async def watch(client: Client, say: Say, id: str) -> Match:
    return await client.watch(id)


async def resume(client: Client, say: Say) -> Match:
    if match := await _resume(client, say, solo=None):
        return match
    advice = "To accept an invitation, add its link; to be another player, add --name."
    raise Refusal("no_such_match", f"{wording.player_name(client.player)} has no unfinished match here. {advice}")


async def resume_or_queue(client: Client, say: Say) -> Match:
    return await _resume(client, say, solo=False) or await queue(client, say, Settings())


async def resume_or_solo(client: Client, say: Say) -> Match:
    return await _resume(client, say, solo=True) or await client.create(Settings(mode="solo"))


async def _resume(client: Client, say: Say, *, solo: bool | None) -> Match | None:
    """With `solo=None` either kind will do, and a match with an opponent comes first."""
    listed = (await client.request(Unfinished(), MatchPage)).matches
    matches = await asyncio.gather(*(client.watch(each.match) for each in listed))
    fitting = [match for match in matches if solo in (None, _is_solo(match)) and not match.state.result]
    chosen = min(fitting, key=lambda match: (_is_solo(match), _urgency(match)), default=None)
    for match in matches:
        if match is not chosen:
            match.leave()
    if chosen:
        kind, verb = "match" if chosen.state.prompt else "invitation", "solo" if _is_solo(chosen) else "play"
        say(f"Resuming your unfinished {kind}. To start another, use 'logik {verb} --new'.")
    return chosen


async def join(client: Client, say: Say, id: str) -> Match:
    try:
        return await client.join(id)
    except Refusal as refusal:
        if refusal.code == "match_full":
            raise Refusal(
                "match_full", f"That match is full. Watch it: {command('watch', client.address.link(id))}"
            ) from None
        raise


def _is_solo(match: Match) -> bool:
    return match.state.settings.mode == "solo"


def _urgency(match: Match) -> tuple[bool, bool, float]:
    left = match.seconds_left
    return match.state.prompt is None, match.due is None, float("inf") if left is None else left
