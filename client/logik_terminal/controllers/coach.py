"""What the coach says, in both ways to play. A coach who is slow or busy never keeps a move from being played."""

import asyncio

from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Prompt
from logik_protocol.notation import write_keys
from logik_protocol.pegs import Pegs
from logik_protocol.translation import _, ngettext
from logik_terminal.text import Reporter

_REVIEW_SECONDS = 5


async def objection(match: Match, prompt: Prompt, guess: Pegs) -> str | None:
    """What speaks against a move, which may be that it could not be checked. With no coach, nothing does."""
    if not match.state.coached or prompt.turn < 2:
        return None
    row = write_keys(guess)
    try:
        async with asyncio.timeout(_REVIEW_SECONDS), asyncio.timeout(_half_the_time_left(match)):
            review = await match.review(prompt, guess)
    except (Refusal, TimeoutError):
        return _("The coach cannot check {guess} just now.", guess=row)
    if review.repeats:
        return _("Coach: {guess} repeats row {row}.", guess=row, row=review.repeats)
    if review.contradicts:
        return ngettext(
            "Coach: {guess} contradicts the hint of row {rows}.",
            "Coach: {guess} contradicts the hints of rows {rows}.",
            len(review.contradicts),
            guess=row,
            rows=", ".join(map(str, review.contradicts)),
        )
    return None


async def suggestion(match: Match, report: Reporter) -> tuple[Prompt, Pegs]:
    """A guess, and the prompt that it is for. A large board takes seconds, so only a clock cuts the wait short."""
    prompt = match.due
    if not match.state.coached:
        raise Refusal("no_coach", _("This match has no coach. Start one against a bot, or in solo, with --coach."))
    if prompt is None or prompt.turn == 0:
        raise Refusal("bad_row", _("The coach suggests a guess only when one is due."))
    report(_("The coach is thinking…"))
    try:
        async with asyncio.timeout(_half_the_time_left(match)):
            return prompt, await match.suggest(prompt)
    except TimeoutError:
        raise Refusal("unavailable", _("The coach cannot suggest a guess just now.")) from None


def codes_left(prompt: Prompt, codes: int) -> str:
    return ngettext(
        "Coach: {count} code is left for row {row}.",
        "Coach: {count} codes are left for row {row}.",
        codes,
        row=prompt.turn,
    )


def _half_the_time_left(match: Match) -> float | None:
    """The wait leaves the player time to move."""
    left = match.seconds_left
    return None if left is None else left / 2
