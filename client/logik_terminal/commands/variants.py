"""`logik variants` and `logik rules`."""

from typing import Annotated

from typer import Argument

from logik_console.output import Json, print_lines
from logik_console.running import MISUSED, fail
from logik_protocol.errors import Refusal
from logik_protocol.settings import Settings, resolve
from logik_protocol.translation import _
from logik_protocol.variants import VARIANTS
from logik_terminal.commands.support import display, groups, options
from logik_terminal.line import rulebook


@groups.logik.add(_("List the boards that can be played."), "logik variants", "logik solo --variant codebreaker-easy")
def variants(json: Json = False) -> None:
    display.answer(VARIANTS, rulebook.variants(), json)


@groups.logik.add(_("Explain the rules, with a worked example."), "logik rules", "logik rules master-hard")
def rules(
    variant: Annotated[
        list[str] | None,
        Argument(metavar="[VARIANT]", description=_("See 'logik variants'. Default: logik."), show_default=False),
    ] = None,
) -> None:
    try:
        terms = resolve(Settings(variant=options.read_variant(" ".join(variant))) if variant else Settings())
    except Refusal as refusal:
        fail(refusal.message, MISUSED)
    print_lines(rulebook.rules(terms.variant))
