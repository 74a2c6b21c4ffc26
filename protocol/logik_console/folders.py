"""Where Logik keeps a user's files."""

from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return user_data_path("logik", appauthor=False)
