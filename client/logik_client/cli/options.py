"""Options that several commands share."""

from typing import Annotated

from typer import Option

Server = Annotated[
    str | None,
    Option("--server", metavar="URL", help="host, host:port or a URL. Default: $LOGIK_SERVER, then this machine."),
]
Name = Annotated[str | None, Option("--name", metavar="NAME", help="Who you are. Default: your login name.")]
Plain = Annotated[bool, Option("--plain", help="Line mode, for scripts and screen readers.")]
Clock = Annotated[
    str | None,
    Option("--clock", metavar="TIME", help="Time for each move: 90s, 5m, 2d or none. Default: 3m in the queue."),
]
