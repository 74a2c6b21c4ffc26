"""The words of the wire as people see them. One that a later server has added is shown as it came."""

from logik_protocol.concepts import Level
from logik_protocol.text import printable
from logik_protocol.translation import N_, translate

PLAY_THE_BOT: dict[str, str] = {
    Level.EASY: N_("Play the easy bot"),
    Level.MEDIUM: N_("Play the medium bot"),
    Level.HARD: N_("Play the hard bot"),
}


def label(table: dict[str, str], word: str) -> str:
    return translate(table[word]) if word in table else printable(word)
