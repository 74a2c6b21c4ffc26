"""All the commands, put together."""

from typing import Annotated, Any

import typer

from logik_console.running import MISUSED, fail
from logik_console.variables import VariableAwareGroup
from logik_protocol import languages
from logik_protocol.translation import _, pgettext
from logik_server.commands import add_host_commands

# Each adds its commands, and `logik identity --help` lists these first.
from logik_terminal.commands import identity  # noqa: F401  # isort: skip
from logik_terminal.commands import (  # noqa: F401
    chat,
    devices,
    history,
    inbox,
    load,
    matches,
    move,
    people,
    play,
    programs,
    records,
    resign,
    statistics,
    tournament,
    variants,
    watch,
)
from logik_terminal.commands.language import HOST_COMMANDS
from logik_terminal.commands.support import connecting, display, groups, options

# A line of \b keeps the paragraph after it from being wrapped.
_HELP = "\n".join(
    [
        _("Logik, the two-player Mastermind duel. With no command, it opens the lobby."),
        "\n\b",
        _("Alone:"),
        "  logik learn",
        "  logik daily",
        "  logik play --bot",
        "  logik solo",
        "\n\b",
        _("With others:"),
        "  logik serve     # " + _("in one terminal"),
        "  logik play      # " + _("in two others"),
        "  logik watch     # " + _("in a fourth"),
    ]
)

_LANGUAGE_HELP = _(
    "The language, for any player's command: {choices}. Default: your locale's.",
    choices=", ".join(languages.available()),
)

_SECTIONS = {
    pgettext("commands", "Play:"): "learn play daily solo join watch move rematch retry decline resign chat",
    _("Look up:"): "rules variants inbox matches history stats leaderboard analyse replay export verify",
    _("People:"): "identity profile block report",
    _("Organise:"): "tournament",
    _("Programs:"): "arena bot",
    _("Host:"): " ".join(HOST_COMMANDS),
}
_LONGEST_SUMMARY = 200
_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100}


class _Logik(VariableAwareGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """Each has its whole first sentence, however long a language makes that."""
        for heading, names in _SECTIONS.items():
            summaries = [(name, self.commands[name].get_short_help_str(_LONGEST_SUMMARY)) for name in names.split()]
            formatter.write_paragraph()
            formatter.write_text(heading)
            with formatter.indentation():
                formatter.write_dl(summaries)


app = groups.logik
add_host_commands(app)
app.add_typer(groups.tournament, name="tournament", description=tournament.HELP)
app.add_typer(groups.identity, name="identity")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"logik {version('logik-duel')}")
        raise typer.Exit


@app.callback(cls=_Logik, invoke_without_command=True, description=_HELP, context_settings=_SETTINGS)
def logik(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, description=_("Print the version and exit.")),
    ] = False,
    # Here for the help alone: `language.settle` has taken it out of the command line.
    lang: Annotated[str | None, typer.Option(metavar="CODE", description=_LANGUAGE_HELP)] = None,
    server: Annotated[str | None, options.server_option(_("The lobby's server."))] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", description=_("Who you are in the lobby."))
    ] = None,
) -> None:
    if context.invoked_subcommand is not None:
        if server is not None or name is not None:
            fail(_("Put --server and --name after the command."), MISUSED)
        return
    if display.full_screen(plain=False):
        connecting.run(play.lobby(server, name))
    else:
        print(context.get_help())
