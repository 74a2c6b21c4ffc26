"""A player's profile as lines of plain text, for line mode and the full screen alike."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, chop_cells

from logik_console.output import table
from logik_protocol.concepts import LEVEL_BY_WORD, Mode
from logik_protocol.messages.lists import Form, Ladder, Listing, Progress, RatingHistory, RatingPoint, Tally
from logik_protocol.messages.replies import Profiled
from logik_protocol.messages.state import Player
from logik_protocol.titles import bot_name, game_title, title_of, variant_title
from logik_protocol.translation import N_, _, ngettext, number, percent
from logik_terminal.text import listings, wording
from logik_terminal.text.dates import write_day

WIDTH = 76

_CHART_ROWS = 5
_CHART_COLUMNS = 60
_WIDEST_STEP = 12

_AGAINST: dict[str, str] = {
    "people": N_("people"),
    "programs": N_("programs"),
    Mode.SOLO: N_("nobody, in solo"),
}


def profile(found: Profiled, viewer: Player | None) -> list[str]:
    """No line is wider than `WIDTH`."""
    return [*_fitted(_summary(found, viewer)), *_fitted(_recent(found.matches))]


def ladder_rating(ladder: Ladder) -> str:
    return _("Ladder rating: {rating}", rating=wording.rating(ladder.rating))


def chart(points: Sequence[RatingPoint]) -> Iterator[str]:
    """Each match takes an equal step to the right, so a month away leaves no gap. A single point makes no chart."""
    if len(points) < 2:
        return
    values = [point.value for point in points]
    low, high = min(values), max(values)
    top = _CHART_ROWS - 1 if high > low else 0
    width = min(_CHART_COLUMNS, _WIDEST_STEP * len(values))
    heights = [round((value - low) * top / (high - low or 1)) for value in _resampled(values, width)]
    margin = max(len(str(low)), len(str(high)))
    for row in range(top, -1, -1):
        label = {0: str(low), top: str(high)}.get(row, "")
        marks = "".join("*" if height == row else " " for height in heights)
        yield f"  {label:>{margin}} |{marks}".rstrip()
    first, last = write_day(points[0].at), write_day(points[-1].at)
    yield f"  {'':{margin}}  {first}{last:>{width - len(first)}}"


def _resampled(values: Sequence[int], count: int) -> Iterator[float]:
    for column in range(count):
        before, share = divmod(column * (len(values) - 1), count - 1)
        after = min(before + 1, len(values) - 1)
        yield values[before] + (values[after] - values[before]) * share / (count - 1)


def _summary(found: Profiled, viewer: Player | None) -> Iterator[str]:
    name = wording.tagged(found.player)
    if viewer and viewer.id == found.player.id:
        yield _("{name} (you)", name=name)
    else:
        yield _("{name}, online", name=name) if found.connected else _("{name}, offline", name=name)
        if found.blocked:
            yield _("You have blocked this player.")
        if viewer:
            yield _versus(found.versus)
    if found.progress:
        yield ""
        yield from _progress(found.progress)
    ladder = found.ladder if found.ladder and found.ladder.matches else None
    if ladder:
        yield ""
        yield ladder_rating(ladder)
        yield from chart(ladder.points)
    for history in found.ratings:
        yield ""
        yield _rating(history)
        yield from chart(history.points)
    if not (found.ratings or ladder or found.player.is_servers_bot):
        yield ""
        yield _("No rating yet.")
    if found.results:
        rows = [[_against(each.against), *map(number, (each.wins, each.draws, each.losses))] for each in found.results]
        yield ""
        yield from table((_("Against"), _("Won"), _("Drawn"), _("Lost")), rows, "<>>>")


def _against(word: str) -> str:
    return bot_name(LEVEL_BY_WORD[word]) if word in LEVEL_BY_WORD else title_of(_AGAINST, word)


def _progress(progress: Progress) -> Iterator[str]:
    def cells(label: str, form: Form) -> list[str]:
        rows = "-" if form.rows is None else number(form.rows, 1)
        return [label, number(form.games), rows, "-" if form.skill is None else percent(form.skill)]

    forms = (_("Latest games"), progress.latest), (_("Those before"), progress.before)
    heading = wording.labelled(_("Progress"), variant_title(progress.variant)), _("Games"), _("Mean rows"), _("Skill")
    yield from table(heading, [cells(label, form) for label, form in forms if form.games], "<>>>")
    if progress.pending:
        yield _("Your skill is still being worked out.")


def _versus(record: Tally) -> str:
    if record == Tally():
        return _("You have no result against this player yet.")
    return _(
        "Your record against this player: {wins} won, {draws} drawn, {losses} lost.",
        wins=record.wins,
        draws=record.draws,
        losses=record.losses,
    )


def _rating(history: RatingHistory) -> str:
    game = game_title(history.variant, history.mode)
    rating = str(history.rating.value)
    if history.rating.provisional:
        return ngettext(
            "Rating at {game}: {rating} (provisional) after {count} match",
            "Rating at {game}: {rating} (provisional) after {count} matches",
            history.matches,
            game=game,
            rating=rating,
        )
    return ngettext(
        "Rating at {game}: {rating} after {count} match",
        "Rating at {game}: {rating} after {count} matches",
        history.matches,
        game=game,
        rating=rating,
    )


def _recent(matches: Sequence[Listing]) -> Iterator[str]:
    yield ""
    if not matches:
        yield _("No finished matches to show.")
        return
    yield _("Recent matches:")
    rows = [
        [write_day(each.ended_at or 0), listings.opponent(each), listings.outcome(each), listings.change(each)]
        for each in matches
    ]
    yield from table((_("Ended"), _("Opponent"), _("Result"), _("Change")), rows, "<<<>", width=WIDTH)


def _fitted(lines: Iterator[str]) -> Iterator[str]:
    for line in (each for several in lines for each in several.split("\n")):
        yield from chop_cells(line, WIDTH) if cell_len(line) > WIDTH else [line]
