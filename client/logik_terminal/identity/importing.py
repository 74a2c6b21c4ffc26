"""Becomes a player by a token, a link or a code from somewhere else."""

import re
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from logik_client.address import Address, read_address
from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Player
from logik_protocol.notation import normalise
from logik_protocol.text import MAX_NAME, printable
from logik_protocol.translation import _
from logik_terminal.identity.identities import Identities
from logik_terminal.identity.passwords import connect_with_password
from logik_terminal.text import Reporter

_LINK = re.compile(r"([^\s#]*)#player=", re.IGNORECASE)
_TOKEN = re.compile(r"[0-9a-f]{48}")
_CODE_AS_PRINTED = re.compile(r"\b[0-9a-z]{4}(?:-[0-9a-z]{4}){4}\b|^[0-9a-z]{20}\b")
_CODE_LENGTH = 20


class Secret(NamedTuple):
    """`address` is the only server that it may go to."""

    address: Address
    text: str


def holds_a_player(link: str) -> bool:
    return _LINK.search(link) is not None


def read_secret(typed: str, server: str | None) -> Secret:
    """A link names its own server. What surrounds the secret, or breaks it into lines, is left out."""
    link = _LINK.search(typed)
    if link and "://" not in link[1] and "://" in typed:
        raise Refusal("bad_address", _("That link is broken in two. Paste it as one line."))
    address = read_address(link[1] if link and link[1] else server)
    text = normalise(typed[link.end() :] if link else typed)
    bare = re.sub(r"[\W_]", "", text)
    if found := _TOKEN.search(text) or _TOKEN.fullmatch(bare) or _CODE_AS_PRINTED.search(text):
        return Secret(address, found[0])
    if len(bare) == _CODE_LENGTH:
        return Secret(address, bare)
    raise Refusal(
        "bad_token", _("That holds no link, code or token. A code has 20 letters and digits, and a token has 48.")
    )


async def import_player(address: Address, secret: str, report: Reporter) -> tuple[Player, str]:
    """Saves the player under their name, and gives them with this device's token."""
    Identities(address).check_writable()  # A code may work only once.
    try:
        async with connect_with_password(address, token=secret) as client:
            assert client.player and client.token
            await save_under_name(address, client.player, client.token, report)
            return client.player, client.token
    except Refusal as refusal:
        if refusal.code != "bad_token":
            raise
        if _TOKEN.fullmatch(secret):
            raise Refusal("bad_token", _("{address} does not know that token.", address=str(address))) from None
        complaint = _(
            "{address} does not know that code. It is mistyped, used, replaced or expired.", address=str(address)
        )
        raise Refusal("bad_token", complaint) from None


async def save_under_name(address: Address, player: Player, token: str, report: Reporter) -> None:
    """Make the player's name select this token. Another player whom it selected until now gets their tag as well."""
    identities = Identities(address)
    name = player.name
    newer = list(takewhile(lambda each: each != token, (each.token for each in identities.saved(name))))
    identities.save(name, token)
    for other_token in newer:
        with suppress(Refusal):
            async with connect_with_password(address, token=other_token) as client:
                other = client.player or player
            if other.id == player.id:
                identities.replace(other_token, token)
                continue
            tagged = f"{name[: MAX_NAME - 1 - len(other.tag)]}#{other.tag}"
            identities.save(tagged, other_token)
            how = _("To be the {name} that you were here until now, use --name '{tagged}'.", name=name, tagged=tagged)
            report(printable(how))
            return
