"""The rules in words, written once for every client. The browser gets these phrases from the server."""

from logik_protocol.concepts import Mode, Scoring
from logik_protocol.translation import N_, Phrase, _, ngettext, pgettext, translate
from logik_protocol.variants import Rules

AIM = N_("Find the secret code from the hints that your guesses earn.")
BLACK = N_("A black is a peg of the right colour in the right slot.")
WHITE = N_("A white is a right colour in a wrong slot.")
HINT_ORDER = N_("Hints never say which slots earned them.")
BLACK_LEGEND = N_("black: right colour, right slot")
WHITE_LEGEND = N_("white: right colour, wrong slot")

MODES: dict[str, str] = {
    Mode.DUEL: N_(
        "Each player sets a code. Every turn both guess, and both rows appear at once. Crack the code first to win. "
        "It is a draw if both crack it in the same turn, or the rows run out."
    ),
    Mode.SOLO: N_("The server draws a code. Crack it before the rows run out."),
    Mode.ALTERNATING: N_(
        "In each round one player sets a code and the other breaks it. Then they swap. A round scores the rows used."
    ),
}

SCORINGS: dict[str, str] = {
    Scoring.BEST: N_("The shortest round wins, then the next shortest. An unbroken code counts {unbroken}."),
    Scoring.TOTAL: N_("Fewest rows in all wins. An unbroken code counts {unbroken}."),
}


def scoring_rule(scoring: str | None, rows: int) -> str:
    """It is empty where rounds are not scored."""
    return translate(SCORINGS[scoring], unbroken=rows + 1) if scoring in SCORINGS else ""


def code_rules(rules: Rules) -> list[Phrase]:
    """What a code is, as sentences."""
    if rules.repeats >= rules.pegs:
        repeats = _("Colours may repeat.")
    else:
        repeats = ngettext("No colour appears twice.", "No colour appears more than {count} times.", rules.repeats)
    sentences = [
        ngettext(
            "A code is {count} peg of {colours} colours.",
            "A code is {count} pegs of {colours} colours.",
            rules.pegs,
            colours=rules.colours,
        ),
        repeats,
    ]
    if rules.empty == "peg":
        sentences.append(_("An empty slot counts as one more colour."))
    elif rules.empty == "guesses":
        sentences.append(_("A guess may leave slots empty."))
    return sentences


def hint_in_words(black: int, white: int) -> str:
    blacks = ngettext("{count} black", "{count} black", black)
    whites = ngettext("{count} white", "{count} white", white)
    return f"{blacks}, {whites}"


def seat_name(seat: int) -> str:
    return pgettext("seat", "White") if seat == 0 else pgettext("seat", "Black")
