"""The database that a host's command works on, and how trouble with it is reported."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

from typer import Option

from logik_console.folders import NoDataFolder, data_folder
from logik_console.output import next_page_advice, print_lines
from logik_console.running import FAILED, MISUSED, fail
from logik_server.config.errors import BadOption, CannotStart, blaming

if TYPE_CHECKING:
    from logik_server.admin import Admin

_VARIABLE = "LOGIK_DB"

Db = Annotated[
    str | None,
    Option(
        "--db",
        envvar=_VARIABLE,
        metavar="DB",
        description="A file or a postgresql:// URL. Default: in your data folder.",
    ),
]


def chosen_database(db: str | None) -> str:
    try:
        return db or str(data_folder() / "server.db")
    except NoDataFolder:
        fail("There is no home folder to keep the database in, so name one with --db or $LOGIK_DB.")


def local_time(seconds: float, layout: str = "%Y-%m-%d %H:%M") -> str:
    return time.strftime(layout, time.localtime(seconds))


@contextmanager
def administered(db: str | None) -> Iterator["Admin"]:
    """Says which database it is before anything is done to it."""
    from logik_server.admin import Admin
    from logik_server.runtime import logs

    logs.configure(as_json=False, verbose=False)
    admin = Admin(chosen_database(db))
    with failures_explained({"--db": _VARIABLE} if db and db == os.environ.get(_VARIABLE) else {}):
        with blaming("--db"):
            print(f"Using the database {admin.shown}.", file=sys.stderr)
        yield admin


@contextmanager
def failures_explained(variables: Mapping[str, str]) -> Iterator[None]:
    """`variables` names the variable behind each flag that was set by one."""
    try:
        yield
    except CannotStart as error:
        origins = [f"{flag} was set by ${variables[flag]}." for flag in error.flags if flag in variables]
        fail(" ".join([str(error), *origins]), MISUSED if isinstance(error, BadOption) else FAILED)


def print_page(lines: Iterable[str], page: int, more: bool, if_none: str) -> None:
    print_lines(list(lines) or [if_none if page == 1 else f"The list has no page {page}."])
    if more:
        print(next_page_advice(page))
