"""Every list is read a page at a time."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

SIZE = 25


class Page(NamedTuple, Generic[T]):
    entries: tuple[T, ...]
    more: bool


def window(page: int) -> tuple[int, int]:
    """`LIMIT` and `OFFSET`. One entry too many is read, to learn whether there are more."""
    return SIZE + 1, (page - 1) * SIZE


def page_of(entries: Sequence[T]) -> Page[T]:
    return Page(tuple(entries[:SIZE]), len(entries) > SIZE)
