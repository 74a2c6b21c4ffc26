"""The figures of an analysis in words."""

from logik_protocol.analysis import RowAnalysis, Summary
from logik_protocol.messages.state import State
from logik_protocol.notation import write_keys
from logik_protocol.translation import N_, _, ngettext
from logik_terminal.text import wording

TABLE_KEY = N_("Before and After count the codes that fit the hints.")
REPLAY_KEY = N_("The first two figures count the codes that fit the hints.")
BITS_KEY = N_("The rest is in bits, each of which halves them.")
WORTH_KEY = N_(
    "Worth is what the guess could expect, Best what the best guess found could, Luck what the hint gave on top."
)
SAMPLED_KEY = N_("Figures marked ~ are estimated from a sample of the codes.")


def bits(row: RowAnalysis) -> tuple[str, str, str]:
    """Worth, best worth and luck."""
    about = "~" if row.sampled else ""
    return f"{about}{row.worth:.2f}", f"{about}{row.best_worth:.2f}", f"{about}{row.luck:+z.2f}"


def note(row: RowAnalysis) -> str:
    notes = [_("better: {row}", row=write_keys(row.better))] if row.better else []
    if row.contradicts:
        rows = ", ".join(map(str, row.contradicts))
        notes.append(ngettext("contradicts row {rows}", "contradicts rows {rows}", len(row.contradicts), rows=rows))
    elif not row.possible:
        notes.append(_("not a legal code"))
    return "; ".join(notes)


def verdict(state: State, summary: Summary) -> str:
    about = "~" if summary.sampled else ""
    skill = f"{about}{summary.skill:.0%}"
    luck = f"{about}{summary.luck:+z.1f}"
    return ngettext(
        "{name}: skill {skill} in {count} row ({contradictions} against a hint), luck {luck} bits ({fortune}).",
        "{name}: skill {skill} in {count} rows ({contradictions} against a hint), luck {luck} bits ({fortune}).",
        summary.rows,
        name=wording.name(state, summary.seat),
        skill=skill,
        contradictions=summary.contradictions,
        luck=luck,
        fortune=_fortune(summary.luck),
    )


def _fortune(luck: float) -> str:
    if luck >= 1:
        return _("lucky")
    return _("unlucky") if luck <= -1 else _("par")
