"""`logik serve`."""

import json
import os
from pathlib import Path
from typing import Annotated

from typer import Option

from logik_client.address import read_address
from logik_client.cli import host as hosting
from logik_client.cli import options
from logik_client.cli.running import fail
from logik_client.commands import command

Many = list[str] | None


def serve(
    host: Annotated[str, Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 lets others in.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 picks a free port.")] = 8765,
    db: options.Db = None,
    redis: Annotated[str | None, Option(metavar="URL", help="Carries news between nodes on PostgreSQL.")] = None,
    public_url: Annotated[str | None, Option(metavar="URL", help="The address that links should name.")] = None,
    password_file: Annotated[Path | None, Option(metavar="FILE", help="Ask for this, or $LOGIK_PASSWORD.")] = None,
    tls_cert: Annotated[Path | None, Option(metavar="FILE", help="Serve TLS with this PEM certificate.")] = None,
    tls_key: Annotated[Path | None, Option(metavar="FILE", help="Its PEM key.")] = None,
    trusted_proxy: Annotated[Many, Option(metavar="NETWORK", help="Believe its X-Forwarded-For. Repeatable.")] = None,
    allow_origin: Annotated[Many, Option(metavar="URL", help="Let that site's pages connect. Repeatable.")] = None,
    metrics_from: Annotated[Many, Option(metavar="NETWORK", help="Open /metrics to it. Repeatable.")] = None,
    limit: Annotated[Many, Option(metavar="NAME=VALUE", help="Change a limit. Repeatable.")] = None,
    no_rate_limits: Annotated[bool, Option("--no-rate-limits", help="For load tests.")] = False,
    no_chat: Annotated[bool, Option("--no-chat", help="Turn chat off.")] = False,
    log_json: Annotated[bool, Option("--log-json", help="Log one JSON object a line.")] = False,
    verbose: Annotated[bool, Option("--verbose", help="Log each match's start and end.")] = False,
) -> None:
    """Host a server.

    \b
    Examples:
      logik serve
      logik serve --host 0.0.0.0 --port 9000
      logik serve --trusted-proxy 127.0.0.1 --public-url https://example.org/logik
    """
    hosting.serve_until_stopped(
        _announce,
        limits=_split(limit),
        rates=not no_rate_limits,
        logging={"log_json": log_json, "verbose": verbose},
        db=hosting.database(db),
        host=host.strip().strip("[]") or "127.0.0.1",
        port=port,
        redis=redis,
        public_url=public_url,
        password=_password(password_file),
        tls_cert=tls_cert,
        tls_key=tls_key,
        trusted_proxies=_split(trusted_proxy),
        allowed_origins=_split(allow_origin),
        metrics_from=_split(metrics_from),
        chat=not no_chat,
    )


def _split(values: Many) -> list[str]:
    return [each for value in values or () for each in value.split(",") if each.strip()]


def _password(file: Path | None) -> str | None:
    if file is None:
        return os.environ.get("LOGIK_PASSWORD", "").strip() or None
    try:
        content = file.read_bytes()
        password = content.decode(json.detect_encoding(content)).strip()
    except OSError as error:
        fail(f"Cannot read the password in {file}: {error.strerror}.")
    except ValueError:
        fail(f"Cannot read the password in {file}: it is not Unicode text.")
    if len(password.splitlines()) != 1:
        fail(f"{file} must hold the password on one line, and nothing else.")
    return password


def _announce(url: str, public_url: str | None, db: str) -> None:
    address = read_address(url)
    # A certificate names the public host, and not this machine's loopback address.
    here = public_url if address.secure and public_url else str(address)
    if public_url:
        others = f"On other machines, open {public_url} or run:\n  logik play --server {public_url}"
    else:
        others = "Only this machine can connect. To let others in, add: --host 0.0.0.0"
    print(
        f"Logik is listening on {url}\n"
        f"To play, open {here} or run this in two terminals:\n  {command('play', '--server', here)}\n"
        f"To watch:\n  {command('watch', '--server', here)}\n"
        f"{others}\n"
        f"Matches are stored in {db}. Ctrl+C stops the server.",
        flush=True,
    )
