"""The ways into a match, and what to tell the player on the way. Every screen takes a `Seek`."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

from msgspec import UNSET
from msgspec.structs import asdict, replace

from logik_client import wording
from logik_client.address import read_address
from logik_client.client import Client, News
from logik_client.commands import command
from logik_client.durations import write_duration
from logik_client.feed import Reader
from logik_client.match import Match
from logik_client.signin import Say
from logik_protocol.errors import Refusal
from logik_protocol.messages.lists import Waiting
from logik_protocol.messages.notices import LobbyChanged
from logik_protocol.messages.replies import LobbyPage, Queued
from logik_protocol.messages.requests import Lobby
from logik_protocol.settings import Settings, resolve
from logik_protocol.text import printable

Seek = Callable[[Client, Say], Awaitable[Match]]

LOST = "The connection is lost. Reconnecting..."
BACK = "Connected again."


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
                yield acceptable(client, await client.request(Lobby(follow=True), LobbyPage))
    finally:
        client.post(Lobby(follow=False))


def acceptable(client: Client, lobby: LobbyPage) -> list[Waiting]:
    me = client.player
    return [each for each in lobby.queue if me and each.player.id != me.id and each.player.bot == me.bot]


def offer(client: Client, waiting: Waiting, *, or_type: bool = False) -> str:
    asked = {flag: value for flag, value in asdict(waiting.settings).items() if value or flag == "clock"}
    flags = [word for flag, value in asked.items() for word in (f"--{flag}", printable(str(value).lower()))]
    how = f"type 'accept {printable(waiting.player.tag)}' or run" if or_type else "run"
    return (
        f"{wording.rated(waiting.player)} is waiting to play {wording.terms(waiting.settings)}. To accept, {how}:\n"
        f"  {command('play', '--server', str(client.address), *flags)}"
    )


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


async def resume_or_queue(client: Client, say: Say) -> Match:
    return await _resume(client, say, solo=False) or await queue(client, say, Settings())


async def resume_or_solo(client: Client, say: Say) -> Match:
    return await _resume(client, say, solo=True) or await client.create(Settings(mode="solo"))


async def _resume(client: Client, say: Say, *, solo: bool) -> Match | None:
    matches = await asyncio.gather(*(client.watch(id) for id in client.unfinished[:20]))
    fitting = [match for match in matches if (match.state.settings.mode == "solo") == solo and not match.state.result]
    chosen = min(fitting, key=_urgency, default=None)
    for match in matches:
        if match is not chosen:
            match.leave()
    if chosen:
        say(
            f"Resuming your unfinished {'match' if chosen.state.prompt else 'invitation'}. To start another, add --new."
        )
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


def shareable_link(client: Client, match: Match) -> str:
    public = client.address.on_this_machine and client.server.url
    return read_address(public).link(match.id) if public else match.link


def invitation(client: Client, match: Match) -> list[str]:
    """How to get somebody into the free seat, and who can reach the link."""
    link, reach = shareable_link(client, match), "Anyone who can reach that server can use the link."
    if read_address(link).on_this_machine and client.server.url:
        reach = "Machines on the server's network can reach it."
    elif read_address(link).on_this_machine:
        reach = "Only this machine can reach that link. To let others in, start the server with --host 0.0.0.0."
    listed = "Private invitation: only those with the link" if match.state.private else "Open invitation: anyone"
    return [
        f"{listed} can take the seat. Open it in a browser:",
        f"  {link}",
        "or run:",
        f"  {command('join', link)}",
        reach,
    ]


def farewell(client: Client, match: Match) -> list[str]:
    """What a player who quits needs to know."""
    if match.state.result or match.state.seat is None or client.player is None:
        return []
    left = match.seconds_left
    if match.state.prompt is None:
        status = f"Your invitation stays open. To withdraw it: {command('resign', match.link)}"
    elif left is None:
        status = "The match goes on, with no clock."
    else:
        mover = "You have" if match.due else f"{wording.names(match.state, match.state.prompt.seats)} has"
        status = f"The match goes on. {mover} {write_duration(left)} left for this move."
    return [status, f"To return: {command('join', match.link, '--name', client.player.name)}"]


def aftermath(client: Client, match: Match) -> list[str]:
    """The result, whether it can be trusted, and what can be done next."""
    state = match.state
    if state.result is None:
        return []
    lines = list(filter(None, [wording.scores(state), wording.result(state), wording.rating_changes(state)]))
    if match.faults:
        return [*lines, f"!!! This result cannot be trusted. {match.faults[0]}"]
    if any(board.rows for board in state.boards):
        lines += "Every code and hint was verified.", f"To learn from it: {command('analyse', match.link)}"
    if state.seat is not None and None not in state.players:
        lines.append(f"To play again: {command('rematch', match.link)}")
    elif state.rematch.next:
        lines.append(f"There is a rematch: {command('watch', client.address.link(printable(state.rematch.next)))}")
    return lines


def _urgency(match: Match) -> tuple[bool, bool, float]:
    left = match.seconds_left
    return match.state.prompt is None, match.due is None, float("inf") if left is None else left
