"""`logik move`."""

from typing import Annotated, Any

from typer import Argument, Option
from typer.core import TyperCommand

from logik_console.output import Json
from logik_console.running import FAILED, FALSE_MATCH, MATCH_OVER, MISUSED, NOT_DUE, fail
from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, display, groups, options
from logik_terminal.line import single_move
from logik_terminal.text import advice

_EXIT_CODES = {
    "bad_row": MISUSED,
    "bad_code": MISUSED,
    "bad_guess": MISUSED,
    "bad_settings": MISUSED,
    "wrong_turn": NOT_DUE,
    "match_over": MATCH_OVER,
}


class MoveCommand(TyperCommand):
    """A row may begin with `-`. So what is no option is part of the row, and `-h` counts only as a whole word."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.ignore_unknown_options = True
        ctx.help_option_names = ["--help"]
        return super().parse_args(ctx, ["--help" if word == "-h" else word for word in args])


@groups.logik.add(
    _("Play the code or guess that is due from you, and exit."),
    "logik move k3v7q2m5x4c6w2zb 11223",
    "logik move k3v7q2m5x4c6w2zb red red blue green black --turn 3",
    cls=MoveCommand,
)
async def move(
    link: options.Link,
    row: Annotated[list[str], Argument(metavar="ROW", description=_("Digits or colours, with - for an empty slot."))],
    turn: Annotated[
        int | None,
        Option(
            ge=0,
            le=99,
            metavar="N",
            description=_("Only for this turn, so that a repeat plays nothing. 0 is the code."),
        ),
    ] = None,
    round: Annotated[int | None, Option(ge=1, metavar="N", description=_("The round that the turn is in."))] = None,
    server: options.Server = None,
    name: options.Name = None,
    json: Json = False,
) -> None:
    if round is not None and turn is None:
        fail(_("--round needs --turn."), MISUSED)
    async with connecting.match_as_player(link, server, name) as (_client, match):
        try:
            played = await single_move.play(match, " ".join(row), round, turn)
        except Refusal as refusal:
            fail(refusal.message, _EXIT_CODES.get(refusal.code, FAILED))
        display.answer(single_move.data(match, played), single_move.lines(match, played), json)
        if match.faults:
            fail("\n".join(map(advice.cheating, match.faults)), FALSE_MATCH)
