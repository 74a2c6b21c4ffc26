"""Follows matches without reading any input."""

import asyncio
from contextlib import suppress

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_terminal.concurrency import first_finished
from logik_terminal.finding.channel import Channel
from logik_terminal.line.commentary import Commentary
from logik_terminal.text import Reporter, wording

_COUNT_SECONDS = 3


async def follow(client: Client, match: Match, report: Reporter) -> None:
    commentary = Commentary(client, match)
    counted = None
    with match.updates() as updates:
        async for update in updates:
            for line in commentary.tell(update):
                report(line)
            if update.state.result:
                return
            prompt = update.state.prompt
            if prompt and prompt.turn > 1 and counted != (prompt.round, prompt.turn - 1):
                counted = prompt.round, prompt.turn - 1
                with suppress(Refusal, TimeoutError):
                    async with asyncio.timeout(_COUNT_SECONDS):
                        report(wording.codes_left(update.state, await match.codes_left(*counted)))


async def follow_series(client: Client, match: Match, report: Reporter) -> None:
    """A match, and then each rematch."""
    while True:
        await follow(client, match, report)
        report("\n" + _("Waiting for a rematch."))
        finished = match
        match = await client.watch(await finished.rematched())
        finished.leave()


async def follow_channel(client: Client, report: Reporter) -> None:
    channel = Channel(client)
    while True:
        if (match := await channel.live()) is None:
            report(_("No public match is live on {address}. Waiting for one to start.", address=str(client.address)))
            match = await channel.next()
        await first_finished(follow(client, match, report), channel.tire_of(match))
        report("" if match.state.result else _("Nothing is happening in that match, so here is another.") + "\n")
        match.leave()
