"""Prints a command's answer for a person, or as JSON for a program."""

import json
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Annotated

import msgspec
from rich.cells import cell_len, chop_cells
from typer import Option

from logik_protocol.messages.replies import Ok
from logik_protocol.messages.requests import LAST_PAGE
from logik_protocol.messages.state import Player
from logik_protocol.text import printable
from logik_protocol.titles import bot_name
from logik_protocol.translation import _

Json = Annotated[bool, Option("--json", description=_("Print JSON."))]
_PAGE = Option("--page", ge=1, le=LAST_PAGE, metavar="N", description=_("Which page to show."))
Page = Annotated[int, _PAGE]
OptionalPage = Annotated[int | None, _PAGE]

_GAP = "  "


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)


def print_json(data: object) -> None:
    """It is pure ASCII, so no name in it can drive a terminal."""
    fields = msgspec.to_builtins(data)
    if isinstance(data, Ok):
        del fields["type"], fields["id"]
    print(json.dumps(fields, indent=2))


def next_page_advice(page: int) -> str:
    return _("For more, add --page {page}.", page=str(page + 1))


def bare_name(player: Player) -> str:
    """The server's own bots are named in the reader's language."""
    return bot_name(player.level) if player.level else printable(player.name)


def tagged_name(player: Player) -> str:
    """`Ada#k3v7`. The server's own bots need no tag."""
    if player.is_servers_bot or not player.tag:
        return bare_name(player)
    name = printable(f"{player.name}#{player.tag}")
    return _("{name} (bot)", name=name) if player.bot else name


def table(
    heading: Sequence[str], rows: Sequence[Sequence[str]], alignments: str, width: int | None = None
) -> Iterator[str]:
    """`alignments` has `<` or `>` for each column. To fit a `width`, the widest cells take several lines.

    Each row is one text, so that a caller can put something beside it. `rich.table` cannot do that, and takes sixty
    times as long, which is seconds for a large cross table.
    """
    widths = [max(map(cell_len, column)) for column in zip(heading, *rows, strict=True)]
    while width and sum(widths) + len(_GAP) * (len(widths) - 1) > width:
        widths[widths.index(max(widths))] -= 1
    for row in heading, *rows:
        lines = zip_longest(*map(_wrapped, row, widths), fillvalue="")
        yield "\n".join(_GAP.join(map(_padded, line, widths, alignments)).rstrip() for line in lines)


def _wrapped(cell: str, width: int) -> list[str]:
    if cell_len(cell) <= width:
        return [cell]
    return [piece for line in textwrap.wrap(cell, width) for piece in chop_cells(line, width)]


def _padded(cell: str, width: int, side: str) -> str:
    padding = " " * (width - cell_len(cell))
    return cell + padding if side == "<" else padding + cell
