"""Follows matches without reading any input."""

from logik_client.client import Client
from logik_client.match import Match
from logik_console.output import print_lines
from logik_protocol.translation import _
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers import rematches
from logik_terminal.controllers.counts import keep_counting
from logik_terminal.controllers.public_matches import PublicMatches
from logik_terminal.line.commentary import Commentary
from logik_terminal.line.waiting import tell_of_the_connection, wait


async def follow(client: Client, match: Match) -> None:
    commentary = Commentary(client, match)

    async def comment() -> None:
        with match.updates() as updates:
            async for update in updates:
                print_lines(commentary.tell(update))
                if update.state.result:
                    return

    await first_finished(comment(), keep_counting(match, lambda counts: print_lines(commentary.counts(counts))))


async def follow_with_rematches(client: Client, match: Match) -> None:
    while True:
        await follow(client, match)
        print("\n" + _("Waiting for a rematch."))
        finished = match
        match = await first_finished(rematches.follow(client, finished), tell_of_the_connection(client))
        finished.leave()


async def follow_public_matches(client: Client) -> None:
    public = PublicMatches(client)
    while True:
        match = await wait(client, public.next)
        await first_finished(follow(client, match), public.until_stalled(match))
        print("" if match.state.result else _("Nothing is happening in that match, so here is another.") + "\n")
        match.leave()
