"""The words that a player can type: bare in line mode, and after a `/` on a board.

Each works in English and in the player's language, in which it is shown.
"""

from enum import StrEnum

from logik_protocol.notation import unaccented
from logik_protocol.translation import N_, pgettext


class Word(StrEnum):
    ACCEPT = "accept"
    ANALYSIS = "analysis"
    ANYWAY = "anyway"
    BLOCK = "block"
    BOARD = "board"
    BOT = "bot"
    CLAIM = "claim"
    CODE = "code"
    HELP = "help"
    HINT = "hint"
    HOLD = "hold"
    INBOX = "inbox"
    JOIN = "join"
    LEAVE = "leave"
    LINK = "link"
    MUTE = "mute"
    NOTES = "notes"
    OUT = "out"
    PLAYER = "player"
    QUIT = "quit"
    RANDOM = "random"
    REMATCH = "rematch"
    REPORT = "report"
    RESIGN = "resign"
    RETRY = "retry"
    SAY = "say"
    STANDINGS = "standings"
    START = "start"
    SUGGEST = "suggest"
    SURE = "sure"
    UNBLOCK = "unblock"
    UNMUTE = "unmute"
    YES = "yes"

    @property
    def shown(self) -> str:
        return own_words()[self.value]


OTHER_SPELLINGS = {"exit": Word.QUIT, "?": Word.HELP, "chat": Word.SAY}

FUNCTION_KEYS = {
    "F1": Word.HELP,
    "F2": Word.NOTES,
    "F3": Word.CODE,
    "F4": Word.RANDOM,
    "F8": Word.ANYWAY,
    "F9": Word.INBOX,
}
"""Browsers and terminals keep the others for themselves."""

KEY_OF = {word: key for key, word in FUNCTION_KEYS.items()}

KEY_NAMES = {"Enter": N_("Enter"), "Backspace": N_("Backspace"), "Esc": N_("Esc"), "Tab": N_("Tab")}

BOARD_KEYS = {
    "1 … 9 0": N_("Place a colour. Its marker or its name works too."),
    "- .": N_("Leave a slot empty"),
    "Enter": N_("Play the row. If it is early, it waits its turn."),
    "Backspace": N_("Remove a peg"),
    "Esc": N_("Clear the row, or take back one that waits"),
    "← →": N_("Pick a slot; step through a replay"),
    "↑ ↓": N_("Copy an earlier row"),
    "Tab": N_("Go to the chat, until Esc"),
}

BOARD_WORDS = {
    Word.HELP: ("", N_("Show the rules and the keys")),
    Word.NOTES: ("", N_("Open or close your notes")),
    Word.OUT: ("38 @2", N_("Rule colours out of a slot. Without the @, rule them out of all.")),
    Word.SURE: ("3 @2", N_("Mark a colour as certain in a slot")),
    Word.HOLD: ("12", N_("Keep the pegs of these slots for the next row")),
    Word.CODE: ("", N_("Hide or show your code")),
    Word.RANDOM: ("", N_("Fill the row at random")),
    Word.SUGGEST: ("", N_("With a coach: suggest a guess")),
    Word.ANYWAY: ("", N_("Play a row that was held back")),
    Word.HINT: ("", N_("Read the latest hint in words")),
    Word.BOARD: ("1", N_("Look back at a round")),
    Word.SAY: ("…", N_("Say something")),
    Word.MUTE: ("", N_("Stop hearing the chat")),
    Word.UNMUTE: ("", N_("Hear the chat again")),
    Word.PLAYER: ("", N_("Show a player's profile")),
    Word.BLOCK: ("", N_("Block your opponent")),
    Word.UNBLOCK: ("", N_("Unblock your opponent")),
    Word.REPORT: ("…", N_("Report the chat to the host")),
    Word.LINK: ("", N_("Show the match's link")),
    Word.CLAIM: ("", N_("Claim the win, once your opponent is gone")),
    Word.RESIGN: ("", N_("Resign, or withdraw an invitation")),
    Word.REMATCH: ("", N_("Offer or accept a rematch")),
    Word.ANALYSIS: ("", N_("Analyse a finished match")),
    Word.STANDINGS: ("", N_("Go to the tournament's standings")),
    Word.INBOX: ("", N_("Open your inbox")),
    Word.QUIT: ("", N_("Leave the board. The match goes on.")),
}
"""Those that a board obeys, each with an example of what follows it, and its effect."""


def read_word(typed: str) -> Word | None:
    english = {word.value: word for word in Word}
    own = {unaccented(shown): Word(word) for word, shown in own_words().items()}
    return (OTHER_SPELLINGS | english | own).get(unaccented(typed))


def own_words() -> dict[str, str]:
    return {
        # Translators: each is a single word that a player types, and no two may be the same.
        "accept": pgettext("typed word", "accept"),
        "analysis": pgettext("typed word", "analysis"),
        "anyway": pgettext("typed word", "anyway"),
        "block": pgettext("typed word", "block"),
        "board": pgettext("typed word", "board"),
        "bot": pgettext("typed word", "bot"),
        "claim": pgettext("typed word", "claim"),
        "code": pgettext("typed word", "code"),
        "help": pgettext("typed word", "help"),
        "hint": pgettext("typed word", "hint"),
        "hold": pgettext("typed word", "hold"),
        "inbox": pgettext("typed word", "inbox"),
        "join": pgettext("typed word", "join"),
        "leave": pgettext("typed word", "leave"),
        "link": pgettext("typed word", "link"),
        "mute": pgettext("typed word", "mute"),
        "notes": pgettext("typed word", "notes"),
        "out": pgettext("typed word", "out"),
        "player": pgettext("typed word", "player"),
        "quit": pgettext("typed word", "quit"),
        "random": pgettext("typed word", "random"),
        "rematch": pgettext("typed word", "rematch"),
        "report": pgettext("typed word", "report"),
        "resign": pgettext("typed word", "resign"),
        "retry": pgettext("typed word", "retry"),
        "say": pgettext("typed word", "say"),
        "standings": pgettext("typed word", "standings"),
        "start": pgettext("typed word", "start"),
        "suggest": pgettext("typed word", "suggest"),
        "sure": pgettext("typed word", "sure"),
        "unblock": pgettext("typed word", "unblock"),
        "unmute": pgettext("typed word", "unmute"),
        "yes": pgettext("typed word", "yes"),
    }
