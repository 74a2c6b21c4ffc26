"""Columns of text."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len


def table(heading: Sequence[str], rows: Sequence[Sequence[str]], alignments: str) -> Iterator[str]:
    """`alignments` has `<` or `>` for each column."""
    widths = [max(map(cell_len, column)) for column in zip(heading, *rows, strict=True)]
    for row in heading, *rows:
        cells = zip(row, widths, alignments, strict=True)
        yield "  ".join(_pad(cell, width, side) for cell, width, side in cells).rstrip()


def _pad(cell: str, width: int, side: str) -> str:
    padding = " " * (width - cell_len(cell))
    return cell + padding if side == "<" else padding + cell
