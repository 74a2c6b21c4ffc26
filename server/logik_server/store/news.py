"""What nodes tell each other, and the topics that it is about."""

from msgspec import Struct

Topic = int | str
"""A player's key, the id of a match or a tournament, or `EVERYONE`. A write locks the topics that it changes."""

EVERYONE = "all"
"""The topic that every node follows."""


class News(Struct, frozen=True, array_like=True, tag=True):
    """It holds no secret. Each kind is defined by whoever listens for it."""

    topic: Topic


class Changed(News, frozen=True):
    """What is stored about the topic may have changed, so whoever keeps some of it should read that again."""
