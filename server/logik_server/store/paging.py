"""Every list is read a page at a time."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

SIZE = 25


class Page(NamedTuple, Generic[T]):
    entries: tuple[T, ...]
    more: bool


def window(page: int, size: int = SIZE) -> tuple[int, int]:
    """`LIMIT` and `OFFSET`. One entry too many is read, to learn whether there are more."""
    return size + 1, (page - 1) * size


def page_of(entries: Sequence[T], size: int = SIZE) -> Page[T]:
    return Page(tuple(entries[:size]), len(entries) > size)
