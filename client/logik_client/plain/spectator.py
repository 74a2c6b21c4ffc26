"""Follows matches without reading any input."""

from logik_client import tv
from logik_client.client import Client
from logik_client.match import Match
from logik_client.plain.commentary import Commentary
from logik_client.signin import Say


async def follow(client: Client, match: Match, say: Say) -> None:
    commentary = Commentary(client, match)
    with match.updates() as updates:
        async for update in updates:
            for line in commentary.tell(update):
                say(line)
            if update.state.result:
                return


async def follow_channel(client: Client, say: Say) -> None:
    async for match in tv.channel(client):
        if match is None:
            say(f"No public match is live on {client.address}. Waiting for one to start.")
        else:
            await follow(client, match, say)
            say("")
