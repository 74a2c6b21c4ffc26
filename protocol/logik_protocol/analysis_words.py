"""An analysis in words, written once for every client. The browser gets these tables from the server."""

from collections.abc import Sequence
from enum import StrEnum

from logik_protocol.analysis import Remark, RowAnalysis
from logik_protocol.translation import N_, _, number, translate


class Why(StrEnum):
    """Why another guess was better."""

    ONLY_CODE = "only_code"
    MUST_CRACK = "must_crack"
    POINTS = "points"
    ROWS = "rows"


class Kind(StrEnum):
    """What a remark says."""

    MISSED_ONLY_CODE = "missed_only_code"
    PROBED_TOO_LATE = "probed_too_late"
    WASTED_ROW = "wasted_row"
    WEAK_GUESS = "weak_guess"
    LUCKY_HINT = "lucky_hint"
    UNLUCKY_HINT = "unlucky_hint"
    LUCKY_CRACK = "lucky_crack"
    SURE_CRACK = "sure_crack"
    NEAR_MISS = "near_miss"
    ORDINARY_ROW = "ordinary_row"
    CUT_SHORT = "cut_short"

    EVEN = "even"
    SKILL = "skill"
    LUCK = "luck"
    SKILL_AND_LUCK = "skill_and_luck"
    SKILL_AGAINST_LUCK = "skill_against_luck"

    SOUND = "sound"
    SOUND_AND_LUCKY = "sound_and_lucky"
    SOUND_BUT_UNLUCKY = "sound_but_unlucky"
    FLAWED = "flawed"
    FLAWED_BUT_LUCKY = "flawed_but_lucky"
    FLAWED_AND_UNLUCKY = "flawed_and_unlucky"


WHYS: dict[str, str] = {
    Why.ONLY_CODE: N_("{better} was the only code left."),
    Why.MUST_CRACK: N_("There was no time to probe: {better} could have been the code."),
    Why.POINTS: N_("{better} was better by {points} points in 100."),
    Why.ROWS: N_("{better} would have saved {rows} rows on average."),
}

REMARKS: dict[str, str] = {
    Kind.MISSED_ONLY_CODE: N_("{place}: {name} had only one code left, and this guess was not it."),
    Kind.PROBED_TOO_LATE: N_("{place}: {name} had to crack it now, but this guess could not be the code."),
    Kind.WASTED_ROW: N_("{place}: {name} made a guess that could tell nothing new."),
    Kind.WEAK_GUESS: N_("{place}: {name} made a weak guess, and missed a clearly better one."),
    Kind.LUCKY_HINT: N_("{place}: a lucky hint took {name} from {before} possible codes down to {after}."),
    Kind.UNLUCKY_HINT: N_("{place}: an unlucky hint took {name} from {before} possible codes only to {after}."),
    Kind.LUCKY_CRACK: N_("{place}: {name} had 1 chance in {before} to crack the code, and did."),
    Kind.SURE_CRACK: N_("{place}: {name} had worked the code out, and played it."),
    Kind.NEAR_MISS: N_("{place}: {name} had 1 chance in {before} to crack the code, and missed."),
    Kind.ORDINARY_ROW: N_("{place}: {name} went from {before} possible codes to {after}, much as expected."),
    Kind.CUT_SHORT: N_("When the match was cut short, the chance of a win or a draw for {name} was {chance}%."),
    Kind.EVEN: N_("Neither player guessed clearly better, and neither had more luck."),
    Kind.SKILL: N_("Luck was even, and {name} guessed better."),
    Kind.LUCK: N_("Neither player guessed clearly better, and {name} had more luck."),
    Kind.SKILL_AND_LUCK: N_("{name} guessed better, and had more luck too."),
    Kind.SKILL_AGAINST_LUCK: N_("{name} guessed better, but {opponent} had more luck."),
    Kind.SOUND: N_("{name} guessed well, with ordinary luck."),
    Kind.SOUND_AND_LUCKY: N_("{name} guessed well, and was lucky too."),
    Kind.SOUND_BUT_UNLUCKY: N_("{name} guessed well, but was unlucky."),
    Kind.FLAWED: N_("{name} had ordinary luck, and could have guessed better."),
    Kind.FLAWED_BUT_LUCKY: N_("{name} could have guessed better, but was lucky."),
    Kind.FLAWED_AND_UNLUCKY: N_("{name} could have guessed better, and was unlucky too."),
}


def remark_in_words(remark: Remark, names: Sequence[str], *, with_round: bool) -> str | None:
    """`names` are by seat. Gives `None` for a kind that only a later release knows."""
    if remark.kind not in REMARKS:
        return None
    if with_round:
        place = _("Round {round}, row {row}", round=remark.round, row=remark.turn)
    else:
        place = _("Row {row}", row=remark.turn)
    return translate(
        REMARKS[remark.kind],
        place=place,
        name=names[remark.seat],
        opponent=names[remark.seat - 1],
        before=remark.before,
        after=remark.after,
        chance=remark.chance,
    )


def better_in_words(row: RowAnalysis, better: str) -> str:
    """`better` is the better guess, as this client writes a row."""
    if row.why not in WHYS:
        return _("{better} was better.", better=better)
    return translate(WHYS[row.why], better=better, points=row.lost_points, rows=number(row.lost_rows, 1))
