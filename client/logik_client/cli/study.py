"""Commands about the games themselves, and about matches that are over."""

from typing import Annotated

from typer import Argument

from logik_client.cli import options
from logik_client.cli.output import show
from logik_client.cli.running import run
from logik_client.cli.servers import watched
from logik_client.plain.analysis import report
from logik_client.plain.table import table
from logik_protocol.pegs import count_codes
from logik_protocol.variants import VARIANTS

_EMPTY = {"never": "never", "guesses": "in guesses", "peg": "as a peg"}


def variants(json: options.Json = False) -> None:
    """List the boards that can be played.

    \b
    Example:
      logik variants
      logik solo --variant codebreaker-easy
    """
    heading = "Variant", "Pegs", "Colours", "Rows", "Repeats", "Empty slots", "Codes"
    rows = [
        [name, *map(str, (r.pegs, r.colours, r.rows, r.repeats)), _EMPTY[r.empty], f"{count_codes(r):,}"]
        for name, r in VARIANTS.items()
    ]
    key = "\nRepeats is how often one colour may appear in a code. A guess may repeat freely."
    show(VARIANTS if json else None, [*table(heading, rows, "<>>>><>"), key])


def analyse(
    link: Annotated[str, Argument(metavar="LINK", help="A finished match's link or id.")],
    server: options.Server = None,
    json: options.Json = False,
) -> None:
    """Show what each guess of a finished match was worth, and who was lucky.

    \b
    Example:
      logik analyse local/m/k3v7q2m5x4c6w2zb
    """

    async def work() -> None:
        async with watched(link, server) as (_, match):
            analysis = await match.analyse()
        show(analysis if json else None, report(match.state, analysis))

    run(work())
