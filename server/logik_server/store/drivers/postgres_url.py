"""Reads a PostgreSQL URL as libpq would. Each option is honoured or refused, and none is dropped.

asyncpg knows most of libpq's options, and sends any other to the server as a setting. This sees to the rest.
"""

import os
import ssl
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from logik_server.config.errors import BadOption

APPLICATION = "logik"
"""Every connection's `application_name`. Anything more follows " - ", which is also how PgBouncer adds to it."""

_CONNECT_SECONDS = 5
_FILES = "sslrootcert", "sslcert", "sslkey", "sslcrl"

# The options that asyncpg lacks, each with the values that ask for no more than it does anyway.
_LACKING: dict[str, tuple[str, ...]] = {
    "channel_binding": ("disable", "prefer"),
    "client_encoding": ("utf8", "utf-8", "auto"),
    "gssdelegation": ("0",),
    "gssencmode": ("disable", "prefer"),
    "hostaddr": (),
    "keepalives": ("0",),
    "keepalives_count": (),
    "keepalives_idle": (),
    "keepalives_interval": (),
    "load_balance_hosts": ("disable",),
    "replication": ("0", "false", "off", "no"),
    "require_auth": (),
    "requirepeer": (),
    "requiressl": ("0",),
    "sslcertmode": ("allow",),
    "sslcompression": ("0",),
    "sslcrldir": (),
    "sslsni": ("1",),
}

# A host may demand security in the environment too, and asyncpg would overlook most of these.
_VARIABLES = {
    "channel_binding": "PGCHANNELBINDING",
    "connect_timeout": "PGCONNECT_TIMEOUT",
    "gssencmode": "PGGSSENCMODE",
    "require_auth": "PGREQUIREAUTH",
    "requirepeer": "PGREQUIREPEER",
    "requiressl": "PGREQUIRESSL",
    "sslcertmode": "PGSSLCERTMODE",
    "sslcrldir": "PGSSLCRLDIR",
    "sslrootcert": "PGSSLROOTCERT",
}


class Target(NamedTuple):
    """`url` is for asyncpg. `connect_seconds` is `None` for no limit."""

    url: str
    application_name: str
    connect_seconds: int | None


def read_url(url: str) -> Target:
    address, _mark, query = url.partition("?")
    options = {option: os.environ[name] for option, name in _VARIABLES.items() if os.environ.get(name)}
    try:
        options |= parse_qsl(query, strict_parsing=True)
    except ValueError:
        raise unknown_part() from None

    _refuse_what_is_lacking(options)
    _settle_tls(options)
    connect_seconds = _connect_seconds(options.pop("connect_timeout", str(_CONNECT_SECONDS)))
    fallback_name = options.pop("fallback_application_name", APPLICATION)
    name = options.pop("application_name", fallback_name)
    if name != APPLICATION:
        name = f"{APPLICATION} - {name}"
    return Target(f"{address}?{urlencode(options)}", name, connect_seconds)


def unknown_part() -> BadOption:
    return BadOption("--db has a part or an option that PostgreSQL does not know.")


def _refuse_what_is_lacking(options: dict[str, str]) -> None:
    if options.get("channel_binding") == "require":
        raise BadOption(
            "Logik cannot do channel_binding=require, so remove it and have the server's certificate checked "
            "instead, with sslmode=verify-full&sslrootcert=system."
        )
    for option, harmless in _LACKING.items():
        if option in options and options.pop(option).lower() not in harmless:
            raise BadOption(f"Logik cannot honour the PostgreSQL option {option} as it is set, so remove it.")


def _settle_tls(options: dict[str, str]) -> None:
    if options.get("ssl") == "true":
        del options["ssl"]
        options.setdefault("sslmode", "require")
    if options.get("sslrootcert") == "system":
        # Anybody can get a certificate from a public authority, so only its name proves anything.
        if options.setdefault("sslmode", "verify-full") != "verify-full":
            raise BadOption("sslrootcert=system is safe only with sslmode=verify-full.")
        authorities = ssl.get_default_verify_paths().cafile
        if authorities is None:
            raise BadOption("This system has no file of trusted certificates, so name one with sslrootcert=FILE.")
        options["sslrootcert"] = authorities
    if options.get("sslmode") != "disable":
        for option in _FILES:
            if option in options and not os.access(options[option], os.R_OK):
                raise BadOption(f"The file that {option} names cannot be read.")


def _connect_seconds(text: str) -> int | None:
    try:
        seconds = int(text)
    except ValueError:
        raise BadOption("connect_timeout must be a whole number of seconds.") from None
    return seconds if seconds > 0 else None
