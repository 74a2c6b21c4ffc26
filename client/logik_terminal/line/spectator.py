"""Follows matches without reading any input."""

from functools import partial

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.messages.replies import Counted
from logik_protocol.messages.state import Prompt
from logik_protocol.translation import _
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers.counts import codes_by_seat, keep_counting
from logik_terminal.controllers.public_matches import PublicMatches
from logik_terminal.line.commentary import Commentary
from logik_terminal.text import Reporter, chances, wording


async def follow(client: Client, match: Match, report: Reporter) -> None:
    await first_finished(_comment(client, match, report), keep_counting(match, partial(_tell_count, match, report)))


async def _comment(client: Client, match: Match, report: Reporter) -> None:
    commentary = Commentary(client, match)
    with match.updates() as updates:
        async for update in updates:
            for line in commentary.tell(update):
                report(line)
            if update.state.result:
                return


def _tell_count(match: Match, report: Reporter, prompt: Prompt, counted: Counted | None) -> None:
    """The chances name their row, so they hold even if they come late. The codes do not."""
    if counted is None or prompt.turn < 2:
        return
    now = match.state.prompt
    if now and (now.round, now.turn) == (prompt.round, prompt.turn):
        report(wording.codes_left(match.state, codes_by_seat(counted)))
    if counted.chances and len(match.state.players) == 2:
        report(chances.sentence(match.state, prompt.turn - 1, counted.chances))


async def follow_with_rematches(client: Client, match: Match, report: Reporter) -> None:
    """A match, and then each rematch."""
    while True:
        await follow(client, match, report)
        report("\n" + _("Waiting for a rematch."))
        finished = match
        match = await client.watch(await finished.rematched())
        finished.leave()


async def follow_public_matches(client: Client, report: Reporter) -> None:
    channel = PublicMatches(client)
    while True:
        if (match := await channel.live()) is None:
            report(_("No public match is live on {address}. Waiting for one to start.", address=str(client.address)))
            match = await channel.next()
        await first_finished(follow(client, match, report), channel.until_stalled(match))
        report("" if match.state.result else _("Nothing is happening in that match, so here is another.") + "\n")
        match.leave()
