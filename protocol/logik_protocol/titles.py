"""What people call the game, its variants, its modes and its tournaments. Flags, records and the wire use their ids."""

from typing import NamedTuple

from logik_protocol.concepts import Attendance, Format, Level, Mode, Scoring
from logik_protocol.text import printable
from logik_protocol.translation import N_, Phrase, _, ngettext, translate
from logik_protocol.variants import Rules

TAGLINE = N_("Set a secret code, and crack your opponent's before they crack yours.")


class Title(NamedTuple):
    """Variants are grouped by `game`, which is a proper name. `title` is for `translate`."""

    game: str
    title: str


VARIANT_TITLES = {
    "logik": Title("Logik", "Logik"),
    "mastermind": Title("Mastermind", "Mastermind"),
    "mastermind-advanced": Title("Mastermind", N_("Mastermind, Advanced")),
    "codebreaker-easy": Title("Code Breaker", N_("Code Breaker, Easy")),
    "codebreaker-intermediate": Title("Code Breaker", N_("Code Breaker, Intermediate")),
    "codebreaker-hard": Title("Code Breaker", N_("Code Breaker, Hard")),
    "codebreaker-extreme": Title("Code Breaker", N_("Code Breaker, Extreme")),
    "master-easy": Title("Codebreaker Master", N_("Codebreaker Master, Easy")),
    "master-intermediate": Title("Codebreaker Master", N_("Codebreaker Master, Intermediate")),
    "master-hard": Title("Codebreaker Master", N_("Codebreaker Master, Hard")),
    "master-extreme": Title("Codebreaker Master", N_("Codebreaker Master, Extreme")),
}

MODE_TITLES: dict[str, str] = {Mode.DUEL: N_("Duel"), Mode.SOLO: N_("Solo"), Mode.ALTERNATING: N_("Taking turns")}

MODE_SUMMARIES: dict[str, str] = {
    Mode.DUEL: N_("both guess at once"),
    Mode.SOLO: N_("crack a code alone"),
    Mode.ALTERNATING: N_("one sets, the other cracks"),
}

SCORING_TITLES: dict[str, str] = {Scoring.BEST: N_("best"), Scoring.TOTAL: N_("total")}
LEVEL_TITLES: dict[str, str] = {Level.EASY: N_("easy"), Level.MEDIUM: N_("medium"), Level.HARD: N_("hard")}

FORMAT_TITLES: dict[str, str] = {Format.SWISS: N_("Swiss"), Format.ROUND_ROBIN: N_("round robin")}
ATTENDANCE_TITLES: dict[str, str] = {
    Attendance.PLAYING: N_("playing"),
    Attendance.LEFT: N_("left"),
    Attendance.ABSENT: N_("absent"),
    Attendance.REMOVED: N_("removed"),
}


def title_of(table: dict[str, str], word: str) -> str:
    """A word of the wire as people see it. One that a later server has added is shown as it came."""
    return translate(table[word]) if word in table else printable(word)


def variants_by_game() -> dict[str, list[str]]:
    games: dict[str, list[str]] = {}
    for variant, title in VARIANT_TITLES.items():
        games.setdefault(title.game, []).append(variant)
    return games


def variant_title(variant: str) -> str:
    """One that a later server has added goes by its id."""
    return translate(VARIANT_TITLES[variant].title) if variant in VARIANT_TITLES else printable(variant)


def bot_name(level: str) -> str:
    return _("Level {level} bot", level=level)


def mode_title(mode: str) -> str:
    return title_of(MODE_TITLES, mode)


def game_title(variant: str, mode: str) -> str:
    return _("{variant} · {mode}", variant=variant_title(variant), mode=mode_title(mode))


def board_in_brief(rules: Rules) -> Phrase:
    """A few words that tell a variant from the others of its game."""
    if rules.empty == "peg":
        return ngettext(
            "{count} peg, {colours} colours and gaps",
            "{count} pegs, {colours} colours and gaps",
            rules.pegs,
            colours=rules.colours,
        )
    if rules.repeats == 1:
        return ngettext(
            "{count} peg, {colours} colours, no repeats",
            "{count} pegs, {colours} colours, no repeats",
            rules.pegs,
            colours=rules.colours,
        )
    return ngettext(
        "{count} peg, {colours} colours", "{count} pegs, {colours} colours", rules.pegs, colours=rules.colours
    )
