"""The words of the wire as people see them. One that a later server has added is shown as it came."""

from logik_protocol.concepts import Cause, Level, Outcome, Scoring
from logik_protocol.text import printable
from logik_protocol.translation import N_, translate

SCORINGS: dict[str, str] = {Scoring.BEST: N_("best"), Scoring.TOTAL: N_("total")}
OUTCOMES: dict[str, str] = {
    Outcome.WON: N_("won"),
    Outcome.DRAW: N_("draw"),
    Outcome.LOST: N_("lost"),
    Outcome.ABORTED: N_("aborted"),
}
CAUSES: dict[str, str] = {
    Cause.CRACKED: N_("cracked"),
    Cause.BOTH_CRACKED: N_("both cracked"),
    Cause.OUT_OF_ROWS: N_("out of rows"),
    Cause.SCORE: N_("score"),
    Cause.RESIGNED: N_("resigned"),
    Cause.TIMEOUT: N_("timeout"),
    Cause.ABANDONED: N_("abandoned"),
    Cause.CLAIMED: N_("claimed"),
    Cause.CALLED_OFF: N_("called off"),
    Cause.BANNED: N_("the host removed a player"),
}
PLAY_THE_BOT: dict[str, str] = {
    Level.EASY: N_("Play the easy bot"),
    Level.MEDIUM: N_("Play the medium bot"),
    Level.HARD: N_("Play the hard bot"),
}


def label(table: dict[str, str], word: str) -> str:
    return translate(table[word]) if word in table else printable(word)
