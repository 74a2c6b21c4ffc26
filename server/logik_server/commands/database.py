"""The database that a host's command works on, and how trouble with it is reported."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

from typer import Option

from logik_console.folders import data_folder
from logik_console.running import MISUSED, fail
from logik_protocol.translation import _
from logik_server.config.errors import BadOption, CannotStart

if TYPE_CHECKING:
    from logik_server.admin import Admin

Db = Annotated[
    str | None,
    Option(
        "--db", envvar="LOGIK_DB", metavar="DB", help=_("A file or a postgresql:// URL. Default: in your data folder.")
    ),
]


def chosen_database(db: str | None) -> str:
    return db or str(data_folder() / "server.db")


@contextmanager
def administered(db: str | None) -> Iterator["Admin"]:
    from logik_server.admin import Admin

    with failures_explained():
        yield Admin(chosen_database(db))


@contextmanager
def failures_explained() -> Iterator[None]:
    try:
        yield
    except BadOption as error:
        fail(str(error), MISUSED)
    except CannotStart as error:
        fail(str(error))
