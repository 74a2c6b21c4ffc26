"""Follows matches without reading any input."""

import asyncio
from contextlib import suppress

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_terminal import tv
from logik_terminal.identity.signin import Say
from logik_terminal.line.commentary import Commentary
from logik_terminal.racing import first
from logik_terminal.text import wording

_COUNT_SECONDS = 3


async def follow(client: Client, match: Match, say: Say) -> None:
    commentary = Commentary(client, match)
    counted = None
    with match.updates() as updates:
        async for update in updates:
            for line in commentary.tell(update):
                say(line)
            if update.state.result:
                return
            prompt = update.state.prompt
            if prompt and prompt.turn > 1 and counted != (prompt.round, prompt.turn - 1):
                counted = prompt.round, prompt.turn - 1
                with suppress(Refusal, TimeoutError):
                    async with asyncio.timeout(_COUNT_SECONDS):
                        say(wording.codes_left(update.state, await match.codes_left(*counted)))


async def follow_series(client: Client, match: Match, say: Say) -> None:
    """A match, and then each rematch."""
    while True:
        await follow(client, match, say)
        say("\nWaiting for a rematch.")
        finished, match = match, await client.watch(await match.rematched())
        finished.leave()


async def follow_channel(client: Client, say: Say) -> None:
    channel = tv.Channel(client)
    while True:
        if (match := await channel.live()) is None:
            say(f"No public match is live on {client.address}. Waiting for one to start.")
            match = await channel.next()
        await first(follow(client, match, say), channel.tire_of(match))
        say("" if match.state.result else "Nothing is happening in that match, so here is another.\n")
        match.leave()
