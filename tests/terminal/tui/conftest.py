from contextlib import asynccontextmanager
from functools import partial

import pytest

from logik_terminal.controllers import finders
from tests.support.host import BLACK_CODE
from tests.support.terminal import terminal


@pytest.fixture
def duel(host):
    """White is at the terminal, with a code to set. Black is a bare peer who has set BLACK_CODE, typed 76553."""

    @asynccontextmanager
    async def start(size=(80, 24), url=None, opponent="Bo", code=BLACK_CODE, **settings):
        client, black = await host.client("Ada", url), await host.player(opponent)
        match = await (await host.player(token=client.token)).create(settings=settings)
        await black.ok("join", match=match)
        await black.set_code(match, code) if settings.get("mode") != "alternating" else None
        async with terminal(
            lambda navigator: navigator.play(client, partial(finders.join, id=match), []), size
        ) as screen:
            await screen.shows("Set your code")
            yield screen, black, match

    return start
