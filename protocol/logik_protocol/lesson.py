"""What a newcomer is told: hints in words, a worked example, and the script of the guided first game.

That game is two real matches on a small board, with a coach: one alone, and then a duel with the easy bot.
"""

from typing import NamedTuple

from logik_protocol.concepts import Mode
from logik_protocol.hints import Hint, score
from logik_protocol.translation import N_, Phrase, _, ngettext
from logik_protocol.variants import Rules

VARIANT = "codebreaker-easy"

TIPS: dict[str, dict[int, str]] = {
    Mode.SOLO: {
        1: N_("A secret code is hidden: three pegs, all of different colours. Guess any three to get your first hint."),
        2: N_(
            "The hint does not say which pegs earned it. "
            "Keep a peg in its slot for each black, move one for each white, and give the rest new colours."
        ),
        3: N_("Now look for a row that could be the code: one that agrees with every hint so far."),
        4: N_("Keep to rows that agree with every hint. If you are stuck, the coach will suggest one."),
    },
    Mode.DUEL: {
        0: N_("Now for a duel. Set a code of three different colours, which the bot will try to crack."),
        1: N_("The bot has set one for you too. You both guess, and both hints appear at once."),
        2: N_("It is a race. The other board shows how close the bot is to your code."),
        3: N_("The first to crack the code wins. If you both crack it in the same turn, it is a draw."),
    },
}
"""By turn. The last one holds for all later turns."""

CRACKED = N_("You cracked it: the hint is all black. Now try that against an opponent.")
NOT_CRACKED = N_("That one got away, but you know how hints work. Now try it against an opponent.")
FINISHED = N_("That is all there is to it. The full game has five pegs and eight colours, which may repeat.")


class Example(NamedTuple):
    """A guess at the example's code, and why it earns its hint."""

    guess: tuple[int, ...]
    hint: Hint
    reason: Phrase


def tip(mode: str, turn: int) -> str:
    """For `translate`."""
    return TIPS[mode][min(turn, max(TIPS[mode]))]


def explain(hint: Hint, pegs: int) -> list[Phrase]:
    """A hint as sentences, on a board with rows of so many pegs."""
    if hint.black == pegs:
        return [_("Every peg is the right colour in the right slot: that is the code.")]
    if hint == (0, 0):
        return [_("None of these colours is in the code.")]
    sentences = []
    if hint.black:
        sentences.append(
            ngettext(
                "{count} peg is the right colour in the right slot (black).",
                "{count} pegs are the right colour in the right slot (black).",
                hint.black,
            )
        )
    if hint.white:
        sentences.append(
            ngettext(
                "{count} peg is a right colour in a wrong slot (white).",
                "{count} pegs are a right colour in a wrong slot (white).",
                hint.white,
            )
        )
    if missing := pegs - hint.black - hint.white:
        sentences.append(
            ngettext(
                "The code has {count} peg that this row lacks.",
                "The code has {count} pegs that this row lacks.",
                missing,
            )
        )
    return sentences


def example_code(rules: Rules) -> tuple[int, ...]:
    """Every variant allows it, and has a colour to spare."""
    return tuple(range(rules.pegs))


def examples(rules: Rules) -> list[Example]:
    code = example_code(rules)
    spare = (rules.colours - 1,) * (rules.pegs - 2)
    guesses = [
        ((0, 2, *spare), _("The first peg is in its slot. The second is in the code, but in another slot.")),
        ((0, 0, *spare), _("The code has that first colour only once, so the second peg earns nothing.")),
        ((*code[1:], code[0]), _("Every colour is right, and none is in its slot.")),
    ]
    return [Example(guess, score(code, guess), reason) for guess, reason in guesses]
