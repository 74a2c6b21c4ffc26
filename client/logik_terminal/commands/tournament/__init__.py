"""`logik tournament`."""

from typer import Typer

from logik_console.help_text import with_examples
from logik_protocol.translation import _
from logik_terminal.commands.tournament import changing, creating, reading

_HELP = with_examples(
    _("Run a Swiss or a round robin, and see its results.\n\nPlayers enter with 'logik join LINK'."),
    'logik tournament create "Club night" --clock 3+2',
    "logik tournament results LINK --csv > results.csv",
)

app = Typer(description=_HELP, no_args_is_help=True)
app.command(description=creating.CREATE_HELP)(creating.create)
app.command("list", description=reading.LIST_HELP)(reading.list_tournaments)
app.command(description=reading.RESULTS_HELP)(reading.results)
app.command(description=changing.START_HELP)(changing.start)
app.command(description=changing.CORRECT_HELP)(changing.correct)
app.command(description=changing.REMOVE_HELP)(changing.remove)
app.command("bot", description=changing.ADD_BOT_HELP)(changing.add_bot)
app.command(description=changing.LEAVE_HELP)(changing.leave)
app.command(description=changing.END_HELP)(changing.end)
app.command(description=changing.CANCEL_HELP)(changing.cancel)
