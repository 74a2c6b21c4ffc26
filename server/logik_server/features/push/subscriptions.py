"""Where a device's pushes go. The server posts to that address, so it must be that of a push service."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from logik_protocol import languages
from logik_protocol.errors import Refusal
from logik_protocol.messages import requests
from logik_protocol.translation import _
from logik_server.config.errors import BadOption
from logik_server.config.limits import Rate
from logik_server.features.devices import tokens
from logik_server.features.feature import Caller, Feature, handles
from logik_server.features.push import keys
from logik_server.store.database import Transaction
from logik_server.store.players import digest

_MOST_OF_A_PLAYER = 10
_PLAIN_URL = re.compile(r"[A-Za-z0-9._~:/?=&%+-]{1,2048}")
# Those of Chrome, Chromium, Firefox, Safari and Edge.
_KNOWN_SERVICES = re.compile(
    r"https://((fcm\.googleapis|jmt17\.google)|[a-z0-9-]+\.(push\.services\.mozilla|push\.apple|notify\.windows))\.com/"
)


class Subscription(NamedTuple):
    """Its service has asked for no push in the next `wait` seconds."""

    endpoint: str
    p256dh: str
    auth: str
    language: str
    wait: float = 0


class Subscriptions(Feature):
    @handles(requests.Subscribe, rate=Rate.DEVICES)
    async def subscribe(self, caller: Caller, request: requests.Subscribe) -> None:
        player = caller.account.key
        if not is_allowed(request.endpoint, self._options.push_services):
            raise Refusal(
                "bad_subscription",
                _("This server does not send to that browser's push service. Its host can add it with --push-service."),
            )
        p256dh, auth = request.p256dh.rstrip("="), request.auth.rstrip("=")
        if not keys.are_a_browsers(p256dh, auth):
            raise Refusal("bad_subscription", _("Those are not the keys of a push subscription."))
        language = languages.first_available([request.language]) or languages.ENGLISH
        await self._store.write([player], _store, caller.device, Subscription(request.endpoint, p256dh, auth, language))

    @handles(requests.Unsubscribe, rate=Rate.CHANGES)
    async def unsubscribe(self, caller: Caller, request: requests.Unsubscribe) -> None:
        player = caller.account.key
        await self._store.write([player], drop, _id_of(player, request.endpoint))


def is_allowed(endpoint: str, more_services: Sequence[str]) -> bool:
    if not _PLAIN_URL.fullmatch(endpoint) or re.search(r"[/\\]\.\.", unquote(endpoint)):
        return False
    return bool(_KNOWN_SERVICES.match(endpoint)) or endpoint.startswith(tuple(more_services))


def prefix_of(service: str) -> str:
    """Raises `BadOption`. It goes beyond the host and the port, so that an endpoint cannot add to them."""
    found = re.fullmatch(r"(https?://[\w.-]+(?::\d{1,5})?)(/\S*)?", service.strip())
    if found is None:
        raise BadOption("--push-service is not a URL like https://push.example.org/.")
    return found[1].lower() + (found[2] or "/")


async def of_player(tx: Transaction, player: int) -> list[bytes]:
    """Their ids, the one that was renewed last first."""
    sql = "SELECT id FROM subscriptions WHERE player = ? ORDER BY renewed_at DESC"
    return [id for (id,) in await tx.run(sql, player)]


async def find(tx: Transaction, id: bytes) -> Subscription | None:
    sql = "SELECT endpoint, p256dh, auth, language, not_before - unix_now() FROM subscriptions WHERE id = ?"
    return next((Subscription(*row) for row in await tx.run(sql, id)), None)


async def put_off(tx: Transaction, id: bytes, seconds: float) -> None:
    await tx.run("UPDATE subscriptions SET not_before = unix_now() + ? WHERE id = ?", seconds, id)


async def drop(tx: Transaction, *ids: bytes) -> None:
    await tx.each("DELETE FROM subscriptions WHERE id = ?", [(id,) for id in ids])


def _id_of(player: int, endpoint: str) -> bytes:
    return digest(f"{player} {endpoint}")


async def _store(tx: Transaction, device: bytes, new: Subscription) -> None:
    """It takes the place of the device's last one, unless that may be another browser's, which shares the token."""
    player = await tokens.owner(tx, device)
    id = _id_of(player, new.endpoint)
    await tx.run(
        "DELETE FROM subscriptions WHERE player = ? AND id <> ?"
        " AND device IN (SELECT device FROM devices WHERE device = ? AND NOT shared)",
        *(player, id, device),
    )
    others = [each for each in await of_player(tx, player) if each != id]
    await drop(tx, *others[_MOST_OF_A_PLAYER - 1 :])
    await tx.run(
        "INSERT INTO subscriptions (id, player, device, endpoint, p256dh, auth, language, renewed_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, unix_now()) ON CONFLICT (id) DO UPDATE SET device = excluded.device,"
        " p256dh = excluded.p256dh, auth = excluded.auth, language = excluded.language, renewed_at = unix_now()",
        *(id, player, device, new.endpoint, new.p256dh, new.auth, new.language),
    )
