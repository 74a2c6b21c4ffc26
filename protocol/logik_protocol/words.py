"""The words that a player can type: bare in line mode, and after a `/` on a board.

Each works in English and in the player's language, in which it is shown.
"""

from enum import StrEnum

from logik_protocol.notation import unaccented
from logik_protocol.translation import N_, NC_, translate_in


class Word(StrEnum):
    # Translators: each is a single word that a player types, and no two may be the same.
    ACCEPT = NC_("typed word", "accept")
    ANALYSIS = NC_("typed word", "analysis")
    ANYWAY = NC_("typed word", "anyway")
    BLOCK = NC_("typed word", "block")
    BOARD = NC_("typed word", "board")
    BOT = NC_("typed word", "bot")
    CLAIM = NC_("typed word", "claim")
    CODE = NC_("typed word", "code")
    HELP = NC_("typed word", "help")
    HINT = NC_("typed word", "hint")
    HOLD = NC_("typed word", "hold")
    INBOX = NC_("typed word", "inbox")
    JOIN = NC_("typed word", "join")
    LEAVE = NC_("typed word", "leave")
    LINK = NC_("typed word", "link")
    MUTE = NC_("typed word", "mute")
    NOTES = NC_("typed word", "notes")
    OUT = NC_("typed word", "out")
    PLAYER = NC_("typed word", "player")
    QUIT = NC_("typed word", "quit")
    RANDOM = NC_("typed word", "random")
    REMATCH = NC_("typed word", "rematch")
    REPORT = NC_("typed word", "report")
    RESIGN = NC_("typed word", "resign")
    RETRY = NC_("typed word", "retry")
    SAY = NC_("typed word", "say")
    STANDINGS = NC_("typed word", "standings")
    START = NC_("typed word", "start")
    SUGGEST = NC_("typed word", "suggest")
    SURE = NC_("typed word", "sure")
    UNBLOCK = NC_("typed word", "unblock")
    UNMUTE = NC_("typed word", "unmute")
    YES = NC_("typed word", "yes")

    @property
    def shown(self) -> str:
        return translate_in("typed word", self.value)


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
    own = {unaccented(word.shown): word for word in Word}
    return (OTHER_SPELLINGS | english | own).get(unaccented(typed))


def own_words() -> dict[str, str]:
    return {word.value: word.shown for word in Word}
