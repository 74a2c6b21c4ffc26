"""`logik serve`."""

import asyncio
import os
import signal
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import webencodings
from typer import Context, Option

from logik_console.help_text import with_examples
from logik_console.output import print_lines
from logik_console.pasteable import command
from logik_console.variables import variables_used
from logik_server.commands.database import Db, chosen_database, failures_explained
from logik_server.commands.players import restriction_lines
from logik_server.config.errors import CannotStart, blaming

if TYPE_CHECKING:
    from logik_server.server import Server

Many = list[str] | None

_LONGEST_PASSWORD_BYTES = 4096

HELP = with_examples(
    "Host a server.",
    "logik serve",
    "logik serve --host 0.0.0.0 --port 9000",
    "logik serve --trusted-proxy 127.0.0.1 --public-url https://example.org/logik",
)


def serve(
    context: Context,
    host: Annotated[
        str, Option(metavar="ADDRESS", description="Where to listen; 0.0.0.0 lets others in.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(ge=0, le=65535, metavar="N", description="0 picks a free port.")] = 8765,
    db: Db = None,
    redis: Annotated[str | None, Option(metavar="URL", description="Carries news between nodes on PostgreSQL.")] = None,
    public_url: Annotated[str | None, Option(metavar="URL", description="The address that links should name.")] = None,
    title: Annotated[str | None, Option(metavar="TEXT", description="The name of your club.")] = None,
    about: Annotated[
        str | None, Option(metavar="TEXT", description="One line, such as a contact or house rules.")
    ] = None,
    time_zone: Annotated[
        str | None,
        Option(metavar="ZONE", description="Whose midnight brings the daily code, such as Europe/Sofia. It is kept."),
    ] = None,
    password_file: Annotated[
        Path | None, Option(metavar="FILE", description="Ask for this, or $LOGIK_PASSWORD.")
    ] = None,
    tls_cert: Annotated[Path | None, Option(metavar="FILE", description="Serve TLS with this PEM certificate.")] = None,
    tls_key: Annotated[Path | None, Option(metavar="FILE", description="Its PEM key.")] = None,
    trusted_proxy: Annotated[
        Many, Option(metavar="NETWORK", description="Believe its X-Forwarded-For. Repeatable.")
    ] = None,
    allow_origin: Annotated[
        Many, Option(metavar="URL", description="Let that site's pages connect. Repeatable.")
    ] = None,
    metrics_from: Annotated[Many, Option(metavar="NETWORK", description="Open /metrics to it. Repeatable.")] = None,
    push_service: Annotated[Many, Option(metavar="URL", description="Allow web push under it too. Repeatable.")] = None,
    limit: Annotated[Many, Option(metavar="NAME=VALUE", description="Change a limit. Repeatable.")] = None,
    no_rate_limits: Annotated[bool, Option("--no-rate-limits", description="For load tests.")] = False,
    no_chat: Annotated[bool, Option("--no-chat", description="Turn chat off.")] = False,
    log_json: Annotated[bool, Option("--log-json", description="Log one JSON object a line.")] = False,
    verbose: Annotated[bool, Option("--verbose", description="Log each match's start and end.")] = False,
) -> None:
    from logik_server import server
    from logik_server.config.limits import Limits
    from logik_server.config.options import Options
    from logik_server.runtime import logs, process

    with failures_explained(variables_used(context)), suppress(KeyboardInterrupt):
        limits = Limits().without_rates() if no_rate_limits else Limits()
        with blaming("--limit"):
            limits = limits.with_settings(_split(limit))
        with blaming("--password-file"):
            password = _password(password_file)
        options = Options(
            db=chosen_database(db),
            host=host.strip().strip("[]") or "127.0.0.1",
            port=port,
            redis=redis,
            public_url=public_url,
            title=title,
            about=about,
            time_zone=time_zone,
            password=password,
            tls_cert=tls_cert,
            tls_key=tls_key,
            trusted_proxies=_split(trusted_proxy),
            allowed_origins=_split(allow_origin),
            metrics_from=_split(metrics_from),
            push_services=_split(push_service),
            chat=not no_chat,
            limits=limits,
        )
        logs.configure(as_json=log_json, verbose=verbose)
        with asyncio.Runner(loop_factory=process.prepare_for_many_sockets()) as runner:
            runner.run(_serve_until_stopped(server.serve(options)))


async def _serve_until_stopped(serving: AbstractAsyncContextManager["Server"]) -> None:
    stopped = asyncio.Event()
    for number in signal.SIGINT, signal.SIGTERM:
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    async with serving as server:
        _announce(server)
        await stopped.wait()


def _split(values: Many) -> list[str]:
    return [each for value in values or () for each in value.split(",") if each.strip()]


def _password(file: Path | None) -> str | None:
    if file is None:
        return os.environ.get("LOGIK_PASSWORD", "").strip() or None
    try:
        with file.open("rb") as opened:
            content = opened.read(_LONGEST_PASSWORD_BYTES + 1)
        if len(content) > _LONGEST_PASSWORD_BYTES:
            raise CannotStart(f"Cannot read the password in {file}: it is too long.")
        password: str = webencodings.decode(content, "utf-8", "strict")[0].strip()
    except OSError as error:
        raise CannotStart(f"Cannot read the password in {file}: {error.strerror}.") from None
    except ValueError:
        raise CannotStart(f"Cannot read the password in {file}: it is not Unicode text.") from None
    if len(password.splitlines()) != 1:
        raise CannotStart(f"{file} must hold the password on one line, and nothing else.")
    return password


def _announce(server: "Server") -> None:
    here = f"http{server.url.removeprefix('ws').removesuffix('/ws')}"
    if here.startswith("https") and server.public_url:
        here = server.public_url  # A certificate names the public host, and not this machine's loopback address.
    lines: list[str] = [
        f"Logik is listening on {server.url}",
        f"To play, open {here} or run this in two terminals:",
        f"  {command('play', '--server', here)}",
        "To watch:",
        f"  {command('watch', '--server', here)}",
    ]
    if server.public_url:
        lines.append(f"On other machines, open {server.public_url} or run:")
        lines.append(f"  logik play --server {server.public_url}")
    else:
        lines.append("Only this machine can connect. To let others in, add: --host 0.0.0.0")
    if server.node.options.password:
        lines.append("Players and spectators need the password.")
    lines += restriction_lines(server.restrictions)
    lines.append(f"Matches are stored in {server.stored_in}. Ctrl+C stops the server.")
    print_lines(lines)
