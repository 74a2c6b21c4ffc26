"""An analysis in words."""

from logik_protocol.analysis import Analysis, RowAnalysis, Summary
from logik_protocol.analysis_words import better_in_words, remark_in_words
from logik_protocol.messages.state import State
from logik_protocol.notation import write_keys
from logik_protocol.translation import N_, _, ngettext, number, percent
from logik_protocol.variants import Rules
from logik_terminal.text import wording

TABLE_KEY = N_("Before and After count the codes that fit the hints.")
REPLAY_KEY = N_("The first two figures count the codes that fit the hints.")
BITS_KEY = N_("The rest is in bits, each of which halves them.")
WORTH_KEY = N_("Worth is what the guess could expect, and Luck what the hint gave on top.")
BEST_KEY = N_(
    "Best is the greater worth of the guess and a better one. It equals Worth if no guess was clearly better for the "
    "match."
)
POINTS_KEY = N_("Points are hundredths of a match: a win is 100, and a draw is 50.")
CHANCES_KEY = N_("The chances come from the revealed rows, and suppose that both players guess well from then on.")
SAMPLED_KEY = N_("Figures marked ~ are estimated from a sample of the codes.")


def bits(row: RowAnalysis) -> tuple[str, str, str]:
    """Worth, best worth and luck."""
    about = "~" if row.sampled else ""
    return about + number(row.worth, 2), about + number(row.best_worth, 2), about + number(row.luck, 2, signed=True)


def story(state: State, analysis: Analysis) -> list[str]:
    names = [wording.name(state, seat) for seat in range(len(state.players))]
    told = (remark_in_words(remark, names, with_round=bool(state.settings.rounds)) for remark in analysis.story)
    return [sentence for sentence in told if sentence]


def note(rules: Rules, row: RowAnalysis) -> str:
    better = better_in_words(row, write_keys(row.better)) if row.better else ""
    return wording.joined(" ", _why_not_the_code(rules, row), better)


def _why_not_the_code(rules: Rules, row: RowAnalysis) -> str:
    if row.contradicts:
        rows = ", ".join(map(str, row.contradicts))
        return ngettext("It contradicts row {rows}.", "It contradicts rows {rows}.", len(row.contradicts), rows=rows)
    if row.possible:
        return ""
    if None in row.guess and rules.empty != "peg":
        return _("With an empty slot, it could only probe.")
    return _("It is not a legal code.")


def verdict(state: State, summary: Summary) -> str:
    about = "~" if summary.sampled else ""
    skill = about + percent(summary.skill)
    luck = about + number(summary.luck, 1, signed=True)
    return ngettext(
        "{name}: skill {skill} in {count} row ({contradictions} against a hint), luck {luck} bits.",
        "{name}: skill {skill} in {count} rows ({contradictions} against a hint), luck {luck} bits.",
        summary.rows,
        name=wording.name(state, summary.seat),
        skill=skill,
        contradictions=summary.contradictions,
        luck=luck,
    )
