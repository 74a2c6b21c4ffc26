"""`logik tournament`."""

from logik_console.help_text import with_examples
from logik_protocol.translation import _

# Each adds its commands, and the help lists them in this order.
from logik_terminal.commands.tournament import creating, reading, changing  # noqa: F401  # isort: skip

HELP = with_examples(
    _("Run a Swiss or a round robin, and see its results.\n\nPlayers enter with 'logik join LINK'."),
    'logik tournament create "Club night" --clock 3+2',
    "logik tournament results LINK --csv > results.csv",
)
