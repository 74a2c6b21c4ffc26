"""The entries of a menu, and how they are laid out."""

import textwrap
from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text

from logik_protocol.messages.state import Player
from logik_terminal.tui.widgets.clickable_text import Action

_LABEL_WIDTHS = range(18, 41)
_AROUND_A_LABEL = 4
_LEAST_ROOM = 24


class Pick(NamedTuple):
    """One of several things that an entry offers side by side."""

    label: str
    about: str
    action: Action


class Entry(NamedTuple):
    """With neither an action nor picks it is a heading. `players` are those whom it names.

    A `detail` that comes in parts can do without some of them.
    """

    key: Hashable
    label: str
    detail: str | tuple[str, ...] = ""
    action: Action | None = None
    players: tuple[Player, ...] = ()
    picks: tuple[Pick, ...] = ()

    @property
    def is_heading(self) -> bool:
        return self.action is None and not self.picks


def section(key: str, label: str, detail: str | tuple[str, ...] = "") -> Entry:
    return Entry(("heading", key), label, detail)


def cut(name: str, width: int, *, pad: bool = False) -> str:
    text = Text(name)
    text.truncate(max(width, 1), overflow="ellipsis", pad=pad)
    return text.plain


def as_many_as_fit(parts: Iterable[str], width: int) -> str:
    """If none does, it is the first."""
    given = list(filter(None, parts))
    shown: list[str] = []
    for part in given:
        if cell_len(", ".join([*shown, part])) <= width:
            shown.append(part)
    return ", ".join(shown or given[:1])


class Density(IntEnum):
    """Each saves more lines than the one before."""

    AIRY = auto()
    NO_BLANK_LINES = auto()
    BRIEF_DETAILS = auto()


class Layout:
    """The details of a section begin in one column. One that is too long for the `width` goes on in the next line.

    The selected entry has its whole detail at any density.
    """

    def __init__(self, entries: Sequence[Entry], width: int | None, density: Density = Density.AIRY) -> None:
        self._entries = entries
        self._width = width
        self._density = density
        sections: list[list[Entry]] = [[]]
        for entry in entries:
            if entry.is_heading:
                sections.append([])
            sections[-1].append(entry)
        self._columns = [column for each in sections for column in [_label_width(each)] * len(each)]

    @property
    def height(self) -> int:
        return sum(self.text(at).plain.count("\n") + 1 for at in range(len(self._entries)))

    def text(self, at: int, picked: Mapping[Hashable, int] | None = None) -> Text:
        """`picked` is given for the selected entry."""
        entry = self._entries[at]
        if entry.is_heading:
            detail = self._wrapped(entry.detail, cell_len(entry.label) + 2, whole=False)
            return Text.assemble(
                "\n" if self._density == Density.AIRY else "", (entry.label, "bold"), (f"  {detail}", "dim")
            )
        label = set_cell_size(entry.label, max(self._columns[at], cell_len(entry.label)))
        indent = cell_len(label) + _AROUND_A_LABEL
        if entry.picks:
            pick = None if picked is None else picked.get(entry.key, 0)
            start = (f"  {label} ", "") if picked is None else (f"> {label} ", "bold")
            return Text.assemble(start, self._picks(entry.picks, pick, indent - 1))
        detail = self._wrapped(entry.detail, indent, whole=picked is not None)
        if picked is None:
            return Text.assemble(f"  {label}  ", (detail, "dim"))
        return Text.assemble((f"> {label} ", "reverse bold"), f" {detail}")

    def _wrapped(self, detail: str | tuple[str, ...], indent: int, *, whole: bool) -> str:
        if not isinstance(detail, str):
            room = self._width if self._density == Density.BRIEF_DETAILS and not whole else None
            detail = as_many_as_fit(detail, room - indent) if room else ", ".join(filter(None, detail))
        if self._width is None or indent + cell_len(detail) <= self._width:
            return detail
        if self._width - indent >= _LEAST_ROOM:
            return f"\n{' ' * indent}".join(textwrap.wrap(detail, self._width - indent))
        lines = textwrap.wrap(detail, max(self._width - _AROUND_A_LABEL, 1))
        return "".join(f"\n{' ' * _AROUND_A_LABEL}{line}" for line in lines)

    def _picks(self, picks: Sequence[Pick], picked: int | None, indent: int) -> Text:
        text = Text()
        x = indent
        for at, pick in enumerate(picks):
            label = f"[{pick.label}]" if at == picked else f" {pick.label} "
            if at and self._width and x + cell_len(label) > self._width:
                text.append("\n" + " " * indent)
                x = indent
            text.append(label, Style(reverse=at == picked, bold=at == picked, meta={"pick": at}))
            x += cell_len(label)
            if at < len(picks) - 1 and x != self._width:
                text.append(" ")
                x += 1
        return text


def _label_width(entries: Sequence[Entry]) -> int:
    widths = (cell_len(each.label) for each in entries if not each.is_heading and (each.detail or each.picks))
    return max((width for width in widths if width in _LABEL_WIDTHS), default=_LABEL_WIDTHS.start)
