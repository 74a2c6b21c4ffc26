"""The host's commands. Each imports the server only when it runs, so that `logik` starts quickly."""

from typer import Typer

from logik_server.commands import announce, backup, players, serve


def add_host_commands(app: Typer) -> None:
    app.command(description=serve.HELP, context_settings={"auto_envvar_prefix": "LOGIK"})(serve.serve)
    app.command(description=announce.HELP)(announce.announce)
    app.command(description=backup.BACKUP_HELP)(backup.backup)
    app.command(description=backup.RESTORE_HELP)(backup.restore)
    app.command(description=backup.TRANSFER_HELP)(backup.transfer)
    app.add_typer(players.app, name="players")
