"""Prints a list as CSV that a spreadsheet opens correctly.

A spreadsheet guesses what each cell is, whether it is quoted or not. So text that it would run as a formula, or turn
into a number, a date or a truth value, gets an apostrophe in front. So does text that begins with an apostrophe.

Quotes count only at the start of a cell. So a spreadsheet that splits at semicolons or tabs ignores ours, and starts a
cell after each such sign or line break in a text. A formula or an apostrophe there gets an apostrophe too. A program
gets any text back by dropping one from each of these places.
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

Csv = Annotated[bool, Option("--csv", description=_("Print every page as CSV, for a spreadsheet."))]
Cell = str | int | float | bool | datetime | None

_SEPARATOR = re.compile(r"[;\t\r\n]")
_FORMULA = re.compile(r"""[\t\r\n']|[\s"]*[=+\-\u2212@]""")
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
    # Excel reads UTF-8 only after a BOM.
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
        marked = _SEPARATOR.sub(lambda sign: f"{sign[0]}'" if _is_formula(text[sign.end() :]) else sign[0], text)
        return f"'{marked}" if _is_formula(text) or _is_value(text) else marked
    return cell


def _is_formula(text: str) -> bool:
    return bool(_FORMULA.match(unicodedata.normalize("NFKC", text)))


def _is_value(text: str) -> bool:
    text = unicodedata.normalize("NFKC", text).casefold()
    if _CONSTANT.fullmatch(text.strip()):
        return True
    rest = _WORDS_IN_VALUES.sub("", text)
    return any(map(str.isdigit, rest)) and not any(map(str.isalpha, rest))
