"""The `logik` command."""

import gc
import io
import logging
import sys
from typing import Annotated

import typer

from logik_console.running import odd_streams_explained
from logik_server.commands import add_host_commands
from logik_terminal.commands import acts, identity, lists, load, play, screens, study

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command(context_settings={"allow_extra_args": True})(play.play)
for _command in (
    *(play.solo, play.join, play.watch, play.rematch, acts.resign, acts.chat),
    *(lists.matches, lists.history, lists.stats, lists.leaderboard),
    *(study.analyse, study.replay, study.export, study.verify, study.variants),
):
    app.command()(_command)
add_host_commands(app)
app.command()(load.load)
app.add_typer(identity.app, name="identity")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"logik {version('logik-duel')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def logik(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """Logik, the two-player Mastermind duel. With no command, it opens the lobby.

    \b
    Alone:
      logik solo
      logik play --bot medium

    \b
    With others:
      logik serve     # in one terminal
      logik play      # in two others
      logik watch     # in a fourth
    """
    if context.invoked_subcommand is None:
        play.lobby() if screens.full_screen(plain=False) else print(context.get_help())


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
    with odd_streams_explained():
        app([*words[1:], "--help"] if words[:1] == ["help"] else words, prog_name="logik")
