"""The `logik` command."""

import gc
import io
import logging
import sys
from typing import Annotated

import typer

from logik_console.running import odd_streams_explained
from logik_console.variables import VariableAwareGroup
from logik_protocol.translation import _
from logik_server.commands import add_host_commands
from logik_terminal.commands import chat, identity, load, matches, play, records, resign, statistics, variants, watch
from logik_terminal.commands.support import display

# A line of \b keeps the paragraph after it from being wrapped.
_HELP = "\n".join(
    [
        _("Logik, the two-player Mastermind duel. With no command, it opens the lobby."),
        "\n\b",
        _("Alone:"),
        "  logik solo",
        "  logik play --bot medium",
        "\n\b",
        _("With others:"),
        "  logik serve     # " + _("in one terminal"),
        "  logik play      # " + _("in two others"),
        "  logik watch     # " + _("in a fourth"),
    ]
)

app = typer.Typer(
    cls=VariableAwareGroup,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command(help=play.PLAY_HELP, context_settings={"allow_extra_args": True})(play.play)
app.command(help=play.SOLO_HELP)(play.solo)
app.command(help=play.JOIN_HELP)(play.join)
app.command(help=watch.WATCH_HELP)(watch.watch)
app.command(help=play.REMATCH_HELP)(play.rematch)
app.command(help=resign.RESIGN_HELP)(resign.resign)
app.command(help=chat.CHAT_HELP)(chat.chat)
app.command(help=matches.MATCHES_HELP)(matches.matches)
app.command(help=matches.HISTORY_HELP)(matches.history)
app.command(help=statistics.STATS_HELP)(statistics.stats)
app.command(help=statistics.LEADERBOARD_HELP)(statistics.leaderboard)
app.command(help=records.ANALYSE_HELP)(records.analyse)
app.command(help=records.REPLAY_HELP)(records.replay)
app.command(help=records.EXPORT_HELP)(records.export)
app.command(help=records.VERIFY_HELP)(records.verify)
app.command(help=variants.VARIANTS_HELP)(variants.variants)
add_host_commands(app)
app.command(help=load.LOAD_HELP)(load.load)
app.add_typer(identity.app, name="identity")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"logik {version('logik-duel')}")
        raise typer.Exit


@app.callback(invoke_without_command=True, help=_HELP)
def logik(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help=_("Print the version and exit."))
    ] = False,
) -> None:
    if context.invoked_subcommand is not None:
        return
    if display.full_screen(plain=False):
        play.lobby()
    else:
        print(context.get_help())


def main() -> None:
    gc.set_threshold(20_000)  # Importing a screen would otherwise pause to collect dozens of times.
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if stream.encoding in ("ascii", "ANSI_X3.4-1968") else stream.encoding
            stream.reconfigure(encoding=encoding, errors="replace", line_buffering=True)
    # The screens show the library's warnings themselves.
    logging.getLogger("logik").addHandler(logging.NullHandler())
    words = sys.argv[1:]
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    with odd_streams_explained():
        app(words, prog_name="logik")
