"""Prints a command's answer for a person, or as JSON for a program."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

import msgspec
from rich.cells import cell_len
from typer import Option

from logik_protocol.messages.replies import Ok
from logik_protocol.messages.requests import LAST_PAGE
from logik_protocol.messages.state import Player
from logik_protocol.text import printable
from logik_protocol.translation import _

Json = Annotated[bool, Option("--json", help=_("Print JSON."))]
Page = Annotated[int, Option("--page", min=1, max=LAST_PAGE, metavar="N", help=_("Which page to show."))]


def print_lines(lines: Iterable[str]) -> None:
    print("\n".join(lines))


def print_json(data: object) -> None:
    """It is pure ASCII, so no name in it can drive a terminal."""
    fields = msgspec.to_builtins(data)
    if isinstance(data, Ok):
        del fields["type"], fields["id"]
    print(json.dumps(fields, indent=2))


def next_page_advice(page: int) -> str:
    return _("For more, add --page {page}.", page=str(page + 1))


def tagged_name(player: Player) -> str:
    """`Ada#k3v7`. The server's own bots need no tag."""
    if player.is_servers_bot or not player.tag:
        return printable(player.name)
    name = printable(f"{player.name}#{player.tag}")
    return _("{name} (bot)", name=name) if player.bot else name


def table(heading: Sequence[str], rows: Sequence[Sequence[str]], alignments: str) -> Iterator[str]:
    """`alignments` has `<` or `>` for each column."""
    widths = [max(map(cell_len, column)) for column in zip(heading, *rows, strict=True)]
    for row in heading, *rows:
        cells = zip(row, widths, alignments, strict=True)
        yield "  ".join(_pad(cell, width, side) for cell, width, side in cells).rstrip()


def _pad(cell: str, width: int, side: str) -> str:
    padding = " " * (width - cell_len(cell))
    return cell + padding if side == "<" else padding + cell
