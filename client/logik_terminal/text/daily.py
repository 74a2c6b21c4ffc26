"""Today's code in words: where the player stands, how the others did, and the lines to pass on."""

from collections.abc import Iterator
from math import ceil

from logik_client.client import Client
from logik_protocol.messages.lists import DayResults
from logik_protocol.messages.replies import Day
from logik_protocol.messages.state import State
from logik_protocol.sharing import daily_lines
from logik_protocol.translation import _, ngettext, number
from logik_terminal.text import advice, wording
from logik_terminal.text.durations import write_duration

_LONGEST_BAR = 16


def standing(day: Day) -> str:
    if day.rows:
        stage = ngettext("Cracked in {count} row.", "Cracked in {count} rows.", day.rows)
    elif day.others:
        stage = _("Not cracked.")
    else:
        stage = _("Go on with your game.") if day.match else _("One try, the same code for everyone.")
    return wording.joined(" ", stage, _streak(day) if day.streak else "")


def report(day: Day) -> Iterator[str]:
    """It is empty until the player has finished."""
    if day.others:
        yield from _histogram(day.others, day.rows)
        yield _streak(day)
        yield ngettext("Par, by the best bot: {count} row.", "Par, by the best bot: {count} rows.", day.others.par)
        soon = _("Next code in {time}.", time=write_duration(60 * ceil(day.next_in / 60)))
        yield soon if day.next_in else _("A new code is out.")


def lines_to_share(client: Client, state: State) -> list[str]:
    link = [] if client.address.local else [f"{advice.shareable_address(client)}/#daily"]
    return [*daily_lines(state), *link]


def _streak(day: Day) -> str:
    return ngettext("Streak: {count} day.", "Streak: {count} days.", day.streak)


def _histogram(others: DayResults, own_rows: int | None) -> Iterator[str]:
    counts: dict[int | None, int] = {**dict(enumerate(others.cracked_in, 1)), None: others.uncracked}
    most = max(counts.values())
    if not most:
        yield _("You are the first to finish.")
        return
    yield _("How the others did, by rows:")
    for rows, count in counts.items():
        if count or rows == own_rows:
            bar = "#" * ceil(_LONGEST_BAR * count / max(most, _LONGEST_BAR // 2))
            drawn = wording.joined(" ", bar, number(count) if count else "", _("< you") if rows == own_rows else "")
            yield f"{rows or f'{len(others.cracked_in) + 1}+':>4} | {drawn}"
