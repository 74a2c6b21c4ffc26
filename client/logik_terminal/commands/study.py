"""Commands about the games themselves, and about matches that are over."""

from logik_console.output import Json, show, table
from logik_protocol.messages.replies import Exported
from logik_protocol.messages.requests import Export
from logik_protocol.pegs import count_codes
from logik_protocol.record import state_of, write_record
from logik_protocol.variants import VARIANTS
from logik_terminal.commands import options, screens
from logik_terminal.commands.finished import finished
from logik_terminal.commands.running import run
from logik_terminal.commands.servers import watched
from logik_terminal.line.analysis import report
from logik_terminal.text.wording import count, result

_EMPTY = {"never": "never", "guesses": "in guesses", "peg": "as a peg"}


def variants(json: Json = False) -> None:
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


def analyse(source: options.Source, server: options.Server = None, json: Json = False) -> None:
    """Show the skill and luck in each guess of a finished match.

    \b
    Examples:
      logik analyse local/m/k3v7q2m5x4c6w2zb
      logik analyse match.json
    """

    async def work() -> None:
        async with finished(source, server) as match:
            analysis = await match.analyse()
        show(analysis if json else None, report(state_of(match.record), analysis))

    run(work())


def replay(source: options.Source, server: options.Server = None, plain: options.Plain = False) -> None:
    """Go through a finished match turn by turn.

    \b
    Example:
      logik replay match.json
    """

    async def work() -> None:
        async with finished(source, server) as match:
            await screens.replay(state_of(match.record), match.analyse, plain)

    run(work())


def export(link: options.Link, server: options.Server = None) -> None:
    """Write a finished match to standard output as JSON.

    \b
    Example:
      logik export k3v7q2m5x4c6w2zb > match.json
    """

    async def work() -> None:
        async with watched(link, server) as (client, match):
            print(write_record((await client.request(Export(match.id), Exported)).record))

    run(work())


def verify(source: options.Source, server: options.Server = None) -> None:
    """Check a finished match's commitments, hints and result.

    \b
    Example:
      logik verify match.json
    """

    async def work() -> None:
        async with finished(source, server) as (record, _):
            rows = sum(len(board.rows) for board in record.boards)
            print(f"Verified: {count(len(record.boards), 'commitment')}, {count(rows, 'hint')} and the result.")
            print(result(state_of(record)))

    run(work())
