"""Everything that the server leaves to chance, drawn from the operating system's random source."""

import re
import secrets
from base64 import b32encode
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def match_id() -> str:
    """80 bits, because knowing a private match's id is all that it takes to join it."""
    return b32encode(secrets.token_bytes(10)).decode().lower()


def could_be_an_id(text: str) -> bool:
    """Of a match or a tournament. What cannot be is never put to the database."""
    return bool(re.fullmatch(r"[a-z0-9]{1,64}", text))


def token() -> str:
    return secrets.token_hex(24)


def salt() -> str:
    return secrets.token_hex(16)


def shuffled(items: Sequence[T]) -> list[T]:
    return secrets.SystemRandom().sample(items, len(items))
