"""What the host has to say to everyone."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from logik_client.client import Client
from logik_client.connection import Unreachable
from logik_protocol.errors import Refusal
from logik_protocol.messages.notices import Announcement
from logik_protocol.text import printable
from logik_protocol.translation import _


def in_words(client: Client) -> str:
    """It is empty while no announcement holds."""
    standing = client.announcement
    return _("From the host: {text}", text=printable(standing.text)) if standing else ""


@contextmanager
def followed(client: Client, changed: Callable[[], None]) -> Iterator[None]:
    """`changed` is called when one comes or expires, but not when it comes again after a reconnection."""

    async def follow() -> None:
        known = ""
        with suppress(Refusal, Unreachable), client.news() as news:  # The block itself meets the connection's end.
            while True:
                standing = client.announcement
                text = standing.text if standing else ""
                if text != known:
                    changed()
                known = text
                with suppress(TimeoutError):
                    async with asyncio.timeout(standing.expires_in if standing else None):
                        while not isinstance(await anext(news), Announcement):
                            pass

    following = asyncio.create_task(follow())
    try:
        yield
    finally:
        following.cancel()
