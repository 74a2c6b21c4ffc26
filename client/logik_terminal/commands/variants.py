"""`logik variants`."""

from logik_console.helping import with_examples
from logik_console.output import Json, print_json, print_lines, table
from logik_protocol.pegs import count_codes
from logik_protocol.translation import N_, _, number, translate
from logik_protocol.variants import VARIANTS

_EMPTY_SLOTS = {"never": N_("never"), "guesses": N_("in guesses"), "peg": N_("as a peg")}

VARIANTS_HELP = with_examples(
    _("List the boards that can be played."), "logik variants", "logik solo --variant codebreaker-easy"
)


def variants(json: Json = False) -> None:
    if json:
        print_json(VARIANTS)
        return
    heading = _("Variant"), _("Pegs"), _("Colours"), _("Rows"), _("Repeats"), _("Empty slots"), _("Codes")
    rows = []
    for name, rules in VARIANTS.items():
        sizes = map(str, (rules.pegs, rules.colours, rules.rows, rules.repeats))
        rows.append([name, *sizes, translate(_EMPTY_SLOTS[rules.empty]), number(count_codes(rules))])
    key = _("Repeats is how often one colour may appear in a code. A guess may repeat freely.")
    print_lines([*table(heading, rows, "<>>>><>"), "", key])
