"""Where Logik keeps a user's files."""

from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from logik_protocol.errors import Refusal
from logik_protocol.translation import _


class NoDataFolder(Refusal):
    """The user has no home, as in many containers."""

    def __init__(self) -> None:
        advice = _("There is no home folder to keep your player in, so set $HOME to a folder that you can write.")
        super().__init__("no_data_folder", advice)


def data_folder() -> Path:
    """Raises `NoDataFolder`."""
    # With no home, some releases of platformdirs raise, and others leave the ~ in the path.
    with suppress(RuntimeError):
        folder = user_data_path("logik", appauthor=False)
        if folder.parts[0] != "~":
            return folder
    raise NoDataFolder
