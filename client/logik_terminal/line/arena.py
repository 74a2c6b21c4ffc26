"""The report of `logik arena`. Its CSV is for programs too, so that is never translated."""

from collections.abc import AsyncIterator, Iterator, Sequence

from logik_console.output import table
from logik_console.spreadsheet import Cell, print_csv
from logik_protocol.text import printable
from logik_protocol.translation import _, ngettext, number, percent, pgettext
from logik_terminal.programs.standings import Standing
from logik_terminal.text import wording

_LONGEST_BAR = 40
_COLUMNS = (
    *("name", "games", "rows", "mean", "mean_margin", "most_rows", "uncracked", "faults", "forfeits"),
    *("score", "low", "high", "gap", "best_place", "worst_place"),
)


def report(standings: Sequence[Standing], width: int | None) -> Iterator[str]:
    """The tables come last, so that they are what stays on the screen."""
    ranked = sorted(standings, key=lambda each: each.mean)
    for standing in ranked:
        yield printable(standing.name)
        yield from (f"  {line}" for line in (*_histogram(standing), *_first_fault(standing)))
        yield ""
    if len(ranked) > 1:
        by_score = sorted(ranked, key=lambda each: -(each.score or 0))
        heading = [_("Entrant"), _("Score"), _("95% interval"), _("Against the others")]
        yield from table(heading, [_score(each) for each in by_score], "<>><", width)
        yield ""
    heading = [pgettext("rank", "Place"), _("Entrant"), _("Mean rows")]
    heading += pgettext("rows", "Total"), pgettext("game", "Worst"), _("Faults")
    yield from table(heading, [_rows(each) for each in ranked], "<<>>>>", width)
    yield ""


def fault_lines(reason: str, lines: Sequence[str]) -> Iterator[str]:
    yield reason
    yield _("The last that it read (>), wrote (<) and wrote to standard error (!):")
    yield from (f"  {printable(line)}" for line in lines)


async def print_as_csv(standings: Sequence[Standing], seed: int) -> None:
    async def rows() -> AsyncIterator[list[Cell]]:
        for each in standings:
            first = each.first_fault
            cause = (first.code, first.code_before, first.reason) if first else (None, None, None)
            yield [*(getattr(each, column) for column in _COLUMNS), *each.cracked_in, *cause, seed]

    cracked_in = [f"cracked_in_{row}" for row, _games in enumerate(standings[0].cracked_in, 1)]
    await print_csv([*_COLUMNS, *cracked_in, "fault_code", "fault_code_before", "fault", "seed"], rows())


def _histogram(standing: Standing) -> Iterator[str]:
    reached = [row for row, games in enumerate(standing.cracked_in, 1) if games] or [1, 0]
    bars = {number(row): standing.cracked_in[row - 1] for row in range(reached[0], reached[-1] + 1)}
    failures = {_("not cracked"): standing.uncracked, _("fault"): standing.faults}
    bars |= {label: games for label, games in failures.items() if games}
    most = max(bars.values())
    rows = [(label, number(games), "#" * round(_LONGEST_BAR * games / most)) for label, games in bars.items()]
    return table((_("Rows"), _("Games"), ""), rows, ">><")


def _first_fault(standing: Standing) -> Iterator[str]:
    if first := standing.first_fault:
        yield _("The first fault was in game {game}, whose code was {code}.", game=first.game, code=first.code)
        if first.code_before:
            yield _("That was before its first row, so look at how the game before ended.")
            yield _("That game's code was {code}. After 'end', a program must read on.", code=first.code_before)
        yield from fault_lines(first.reason, first.lines)
    if standing.forfeits:
        yield ngettext(
            "Three faults in a row forfeited the last game.",
            "Three faults in a row forfeited the last {count} games.",
            standing.forfeits,
        )


def _rows(each: Standing) -> list[str]:
    margin = "" if each.mean_margin is None else number(each.mean_margin, 3)
    mean = wording.joined(" ± ", number(each.mean, 3), margin)
    places = "–".join(map(number, sorted({each.best_place, each.worst_place})))
    return [places, printable(each.name), mean, number(each.rows), number(each.most_rows), number(each.faults)]


def _score(each: Standing) -> list[str]:
    score, low, high = (percent(share or 0, 1) for share in (each.score, each.low, each.high))
    gaps = {"ahead": _("ahead, beyond luck"), "behind": _("behind, beyond luck"), "luck": _("may be luck")}
    return [printable(each.name), score, f"{low}–{high}", gaps[each.gap or "luck"]]
