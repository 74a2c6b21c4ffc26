"""Asks the server, once a turn, how many codes are left and who is winning."""

import asyncio
from collections.abc import Callable

from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.messages.replies import Counted
from logik_protocol.messages.state import Prompt, State


async def keep_counting(match: Match, tell: Callable[[Prompt, Counted | None], None]) -> None:
    """Runs until it is cancelled. `tell` gets each prompt with the count before it, or `None` if there is none.

    One request is under way at a time, so an old answer cannot follow a newer one. Turns that pass meanwhile are
    skipped.
    """
    asked = None
    with match.updates() as updates:
        async for _update in updates:
            prompt = match.state.prompt
            if prompt and _may_count(match.state) and asked != (prompt.round, prompt.turn):
                asked = prompt.round, prompt.turn
                counted = await _count(match, prompt)
                if not match.state.result:
                    tell(prompt, counted)
    await asyncio.Future()


def codes_by_seat(counted: Counted | None) -> dict[int, int]:
    return {each.seat: each.codes for each in counted.counts} if counted else {}


def _may_count(state: State) -> bool:
    return not state.result and (state.seat is None or state.coached)


async def _count(match: Match, prompt: Prompt) -> Counted | None:
    try:
        return await match.count(prompt.round, prompt.turn - 1) if prompt.turn else None
    except Refusal:
        return None
