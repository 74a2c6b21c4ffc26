"""Prints a list as CSV that a spreadsheet opens correctly.

A spreadsheet guesses what each cell is, whether it is quoted or not. So text that it would run as a formula, or turn
into a number, a date or a truth value, gets an apostrophe in front. So does text that begins with an apostrophe, and a
program gets any text back by dropping the first one.
"""

import codecs
import csv
import re
import sys
import unicodedata
from collections.abc import AsyncIterable, Sequence
from datetime import datetime
from typing import Annotated

from typer import Option

from logik_console.running import MISUSED, fail
from logik_protocol.text import printable
from logik_protocol.translation import _

Csv = Annotated[bool, Option("--csv", help=_("Print every page as CSV, for a spreadsheet."))]
Cell = str | int | float | bool | datetime | None

_FORMULA = re.compile(r"[\t\r\n']|\s*[=+\-\u2212@]")
_CONSTANT = re.compile(r"true|false|#n/a|#[a-z/0]+[!?]")
_WORDS_IN_VALUES = re.compile(
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?"
    r"|dec(ember)?|(?<=[\d\s])[ap]m?$|(?<=[\d.,])[et](?=[-+]?\d)"
)


def check_csv_alone(json: bool, page: int | None = None) -> None:
    if json:
        fail(_("Choose either --csv or --json."), MISUSED)
    if page is not None:
        fail(_("--csv prints every page, so it cannot go with --page."), MISUSED)


async def print_csv(heading: Sequence[str], rows: AsyncIterable[Sequence[Cell]]) -> None:
    """Prints rows as they come. The heading waits for the first, so that a refused list prints nothing."""
    # Excel reads UTF-8 only after a BOM. Quotes keep text whole where a semicolon separates cells too.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(sys.stdout.buffer), quoting=csv.QUOTE_NONNUMERIC)
    coming = aiter(rows)
    row = await anext(coming, None)
    writer.writerow(heading)
    while row is not None:
        writer.writerow(map(_written, row))
        sys.stdout.buffer.flush()
        row = await anext(coming, None)
    sys.stdout.buffer.flush()


def _written(cell: Cell) -> str | int | float | None:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "seconds")
    if isinstance(cell, str):
        text = re.sub(r"[^\t\r\n]+", lambda line: printable(line[0]), cell)
        return f"'{text}" if _would_be_misread(text) else text
    return cell


def _would_be_misread(text: str) -> bool:
    text = unicodedata.normalize("NFKC", text).casefold()
    if _FORMULA.match(text) or _CONSTANT.fullmatch(text.strip()):
        return True
    rest = _WORDS_IN_VALUES.sub("", text)
    return any(map(str.isdigit, rest)) and not any(map(str.isalpha, rest))
