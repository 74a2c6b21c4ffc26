"""What the coach says. A coach who is slow or busy never keeps a move from being played."""

import asyncio
from typing import NamedTuple

from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Prompt
from logik_protocol.notation import write_keys
from logik_protocol.pegs import Pegs
from logik_protocol.translation import _, ngettext
from logik_terminal.controllers.awaited import is_same_turn
from logik_terminal.text import Reporter

_REVIEW_SECONDS = 5


class Remark(NamedTuple):
    """A guess that the coach has suggested or objected to."""

    prompt: Prompt
    guess: Pegs
    text: str

    def holds(self, match: Match) -> bool:
        return is_same_turn(self.prompt, match.due)


class Coach:
    """One for each match."""

    def __init__(self) -> None:
        self._suggestion: Remark | None = None

    async def review(self, match: Match, prompt: Prompt, guess: Pegs) -> Remark | None:
        """What speaks against a move, which may be that it could not be checked. With no coach, nothing does.

        Its own suggestion passes, though that is often a probe that cannot be the code.
        """
        suggestion = self._suggestion
        is_its_own = suggestion and suggestion.holds(match) and suggestion.guess == guess
        if is_its_own or not match.state.coached or prompt.turn < 2:
            return None
        objection = await _objection(match, prompt, guess)
        return Remark(prompt, guess, objection) if objection else None

    async def suggest(self, match: Match, report: Reporter) -> Remark | None:
        """Gives `None` if the turn has passed meanwhile. A large board takes seconds, so only a clock cuts it short."""
        prompt = match.due
        if not match.state.coached:
            raise Refusal("no_coach", _("This match has no coach. Start one against a bot, or in solo, with --coach."))
        if prompt is None or prompt.turn == 0:
            raise Refusal("bad_row", _("The coach suggests a guess only when one is due."))
        report(_("The coach is thinking…"))
        try:
            async with asyncio.timeout(_half_the_time_left(match)):
                guess = await match.suggest(prompt)
        except TimeoutError:
            raise Refusal("unavailable", _("The coach cannot suggest a guess just now.")) from None
        self._suggestion = Remark(prompt, guess, _("The coach suggests {guess}.", guess=write_keys(guess)))
        return self._suggestion if self._suggestion.holds(match) else None


def codes_left(prompt: Prompt, codes: int) -> str:
    return ngettext(
        "Coach: {count} code is left for row {row}.",
        "Coach: {count} codes are left for row {row}.",
        codes,
        row=prompt.turn,
    )


async def _objection(match: Match, prompt: Prompt, guess: Pegs) -> str | None:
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


def _half_the_time_left(match: Match) -> float | None:
    """The wait leaves the player time to move."""
    left = match.seconds_left
    return None if left is None else left / 2
