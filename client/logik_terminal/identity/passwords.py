"""Connects for the command line, which asks for a server's password once and then remembers it."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import ContextVar

from logik_client.address import Address, read_address
from logik_client.client import Client, connect
from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_terminal.identity.identities import Identities
from logik_terminal.identity.questions import ask_secret

_TRIES = 3
_named_server: ContextVar[str | None] = ContextVar("named_server", default=None)


def note_named_server(server: str | None) -> str | None:
    """The callback of every `--server`, which says whose password is in the environment."""
    _named_server.set(server)
    return server


@asynccontextmanager
async def connect_with_password(
    address: Address,
    *,
    name: str | None = None,
    token: str | None = None,
    bot: bool = False,
    patience: float | None = None,
) -> AsyncIterator[Client]:
    """Like `connect`, with the password that is known, or else one that is asked for."""
    identities = Identities(address)
    password = known_password(address)
    async with AsyncExitStack() as stack:
        for asked in range(_TRIES + 1):
            try:
                connecting = connect(
                    address, name=name, token=token, bot=bot, password=password, patience=patience, label="Terminal"
                )
                client = await stack.enter_async_context(connecting)
                break
            except Refusal as refusal:
                if asked and refusal.code in ("bad_token", "banned"):
                    identities.save_password(password or "")
                if refusal.code not in ("password_required", "bad_password") or asked == _TRIES:
                    raise
                if _given_password(address) or not os.isatty(0):
                    advice = _("Give it in $LOGIK_PASSWORD, with --server {address}", address=str(address))
                    raise Refusal(refusal.code, f"{refusal.message} {advice}") from None
                question = _("Password for {address}:", address=str(address))
                password = ask_secret(f"{refusal.message} {question}")
                if password is None:
                    raise Refusal("password_required", _("No password was given.")) from None
        if asked:
            identities.save_password(password or "")
        yield client


def known_password(address: Address) -> str | None:
    return _given_password(address) or Identities(address).password()


def _given_password(address: Address) -> str | None:
    """It is for the server that the user has named, or the default one. A link can name anybody's."""
    password = os.environ.get("LOGIK_PASSWORD")
    return password if password and address.canonical == read_address(_named_server.get()).canonical else None
