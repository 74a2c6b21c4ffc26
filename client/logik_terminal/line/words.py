"""The words that line mode obeys. They are the same in every language, so a message takes them as parameters."""

from enum import StrEnum

from logik_protocol.notation import normalise
from logik_protocol.translation import _


class Word(StrEnum):
    ACCEPT = "accept"
    BOARD = "board"
    CODE = "code"
    HELP = "help"
    MUTE = "mute"
    QUIT = "quit"
    RANDOM = "random"
    RESIGN = "resign"
    SAY = "say"
    UNMUTE = "unmute"


_SPELLINGS = {**{word.value: word for word in Word}, "exit": Word.QUIT, "?": Word.HELP, "chat": Word.SAY}


def read_word(typed: str) -> Word | None:
    return _SPELLINGS.get(normalise(typed))


def list_words() -> str:
    return _(
        "Commands: {random} (draws your code), {board} [ROUND], {code} (shows yours), {say} TEXT, {mute}, {unmute}, "
        "{resign}, {quit} (the match goes on), {help}.",
        **{word.value: word for word in Word},
    )
