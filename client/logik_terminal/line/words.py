"""The words that line mode obeys. Each works in English and in the player's language, in which it is shown."""

from enum import Enum

from logik_protocol.errors import Refusal
from logik_protocol.lesson import example_code
from logik_protocol.notation import read_row, unaccented, write_keys
from logik_protocol.pegs import Pegs, random_code
from logik_protocol.translation import _, pgettext
from logik_protocol.variants import Rules


class Word(Enum):
    ACCEPT = "accept"
    BLOCK = "block"
    BOARD = "board"
    CLAIM = "claim"
    CODE = "code"
    HELP = "help"
    HINT = "hint"
    INBOX = "inbox"
    JOIN = "join"
    LEAVE = "leave"
    MUTE = "mute"
    QUIT = "quit"
    RANDOM = "random"
    RESIGN = "resign"
    SAY = "say"
    STANDINGS = "standings"
    START = "start"
    SUGGEST = "suggest"
    UNBLOCK = "unblock"
    UNMUTE = "unmute"
    YES = "yes"

    @property
    def shown(self) -> str:
        return _own_words()[self.value]


_SPELLINGS = {**{word.value: word for word in Word}, "exit": Word.QUIT, "?": Word.HELP, "chat": Word.SAY}


def read_word(typed: str) -> Word | None:
    return (_SPELLINGS | {unaccented(word.shown): word for word in Word}).get(unaccented(typed))


def read_move(rules: Rules, turn: int, typed: str) -> Pegs:
    """A row, or for a code the word that draws one."""
    if read_word(typed) != Word.RANDOM:
        return read_row(typed, rules)
    if turn:
        raise Refusal("bad_row", _("'{word}' draws a code. A guess is yours to choose.", word=Word.RANDOM.shown))
    return random_code(rules)


def how_to_type_a_row(rules: Rules) -> str:
    example = write_keys(example_code(rules))
    return _("Type a row as keys ({example}), markers or colour names, and press Enter.", example=example)


def list_coach_words() -> str:
    return _(
        "The coach warns of a guess that repeats or contradicts a row. Type '{word}' for a guess.",
        word=Word.SUGGEST.shown,
    )


def list_opponent_words() -> str:
    return _(
        "Also: {inbox}, {claim} (once your opponent has been gone for a minute), "
        "{block} and {unblock} (your opponent).",
        **_own_words(),
    )


def list_tournament_words() -> str:
    return _(
        "Between matches: {standings}, {leave} (you are not paired), {join}, {quit} (you stay in), {help}.",
        **_own_words(),
    )


def list_words() -> str:
    return _(
        "Commands: {random} (draws your code), {hint} (explains the last one), {board} [ROUND], {code} (shows yours), "
        "{say} TEXT, {mute}, {unmute}, {resign}, {quit} (the match goes on), {help}.",
        **_own_words(),
    )


def _own_words() -> dict[str, str]:
    return {
        # Translators: each is a single word that a player types, and no two may be the same.
        "accept": pgettext("typed word", "accept"),
        "block": pgettext("typed word", "block"),
        "board": pgettext("typed word", "board"),
        "claim": pgettext("typed word", "claim"),
        "code": pgettext("typed word", "code"),
        "help": pgettext("typed word", "help"),
        "hint": pgettext("typed word", "hint"),
        "inbox": pgettext("typed word", "inbox"),
        "join": pgettext("typed word", "join"),
        "leave": pgettext("typed word", "leave"),
        "mute": pgettext("typed word", "mute"),
        "quit": pgettext("typed word", "quit"),
        "random": pgettext("typed word", "random"),
        "resign": pgettext("typed word", "resign"),
        "say": pgettext("typed word", "say"),
        "standings": pgettext("typed word", "standings"),
        "start": pgettext("typed word", "start"),
        "suggest": pgettext("typed word", "suggest"),
        "unblock": pgettext("typed word", "unblock"),
        "unmute": pgettext("typed word", "unmute"),
        "yes": pgettext("typed word", "yes"),
    }
