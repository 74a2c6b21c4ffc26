"""Asks the server, once a turn, how many codes are left and who is winning."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, NoReturn

from logik_client.match import Match
from logik_protocol.analysis import Chances
from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Prompt, State
from logik_terminal.controllers.awaited import is_same_turn


class Counts(NamedTuple):
    """What the viewer may see before `prompt`. A coached player sees only their own codes, and no chances."""

    prompt: Prompt
    codes: dict[int, int]
    chances: Chances | None


async def keep_counting(match: Match, tell: Callable[[Counts], None]) -> NoReturn:
    """One request is under way at a time, so an old answer cannot follow a newer one. Turns that pass meanwhile are
    skipped.
    """
    asked: Prompt | None = None
    with match.updates() as updates:
        async for _update in updates:
            prompt = match.state.prompt
            if prompt and _may_count(match.state) and not is_same_turn(prompt, asked):
                asked = prompt
                counts = await _count(match, prompt)
                if not match.state.result:
                    tell(counts)
    never: asyncio.Future[NoReturn] = asyncio.Future()
    await never


def _may_count(state: State) -> bool:
    return not state.result and (state.seat is None or state.coached)


async def _count(match: Match, prompt: Prompt) -> Counts:
    """It is empty while the codes are being set, and if the server is too busy."""
    viewer = match.state.seat
    if prompt.turn:
        with suppress(Refusal):
            counted = await match.count(prompt.round, prompt.turn - 1)
            codes = {each.seat: each.codes for each in counted.counts if viewer in (None, each.seat)}
            return Counts(prompt, codes, counted.chances if viewer is None and len(match.state.players) == 2 else None)
    return Counts(prompt, {}, None)
