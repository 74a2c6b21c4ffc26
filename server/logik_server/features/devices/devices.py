"""What a player can do about their devices.

Each write first finds the device that asks, under the player's lock. So one that has just been signed out, and whose
connection has yet to be closed, can leave no code behind and sign nobody out.
"""

import asyncio

from logik_protocol.messages import replies, requests
from logik_protocol.messages.lists import Device
from logik_server.config.limits import Rate
from logik_server.features.devices import codes, tokens
from logik_server.features.feature import Caller, Feature, handles
from logik_server.store.database import Transaction
from logik_server.store.news import Changed

_LINK_SECONDS = 600


class Devices(Feature):
    @handles(requests.Link, rate=Rate.DEVICES)
    async def link(self, caller: Caller, request: requests.Link) -> replies.Linked:
        return replies.Linked(await self._store.write([caller.account.key], _link, caller.device), _LINK_SECONDS)

    @handles(requests.Recovery, rate=Rate.DEVICES)
    async def recovery(self, caller: Caller, request: requests.Recovery) -> replies.RecoveryCode:
        return replies.RecoveryCode(await self._store.write([caller.account.key], _recovery, caller.device))

    @handles(requests.Devices, rate=Rate.LISTS)
    async def devices(self, caller: Caller, request: requests.Devices) -> replies.DeviceList:
        player = caller.account.key
        connected = {each.device for each in self._connections.of(player)}
        return replies.DeviceList(await self._store.read_list(_list, player, caller.device, connected))

    @handles(requests.SignOut, rate=Rate.CHANGES)
    async def sign_out(self, caller: Caller, request: requests.SignOut) -> None:
        player = caller.account.key
        await self._store.write([player], _sign_out, caller.device, request.device)
        closing = self._relay.hear(Changed(player))
        if request.device != tokens.public_id(caller.device):  # The caller gets its reply before it is closed.
            await asyncio.gather(*closing)


async def _link(tx: Transaction, device: bytes) -> str:
    return await codes.make_link(tx, await tokens.owner(tx, device), device, _LINK_SECONDS)


async def _recovery(tx: Transaction, device: bytes) -> str:
    return await codes.make_recovery(tx, await tokens.owner(tx, device), device)


async def _sign_out(tx: Transaction, asker: bytes, id: str) -> None:
    player = await tokens.owner(tx, asker)
    await tokens.remove(
        tx, player, [each for each in await tokens.of_player(tx, player) if tokens.public_id(each) == id]
    )


async def _list(tx: Transaction, player: int, current: bytes, connected: set[bytes]) -> tuple[Device, ...]:
    now = await tx.now()
    recovery = "SELECT 1 FROM codes WHERE codes.player = devices.player AND maker = device AND expires_at IS NULL"
    rows = await tx.run(
        f"SELECT device, label, last_seen, shared, EXISTS ({recovery}) FROM devices WHERE player = ?", player
    )
    found = [
        Device(
            device=tokens.public_id(device),
            label=label,
            last_seen=now if device in connected else last_seen,
            current=device == current,
            shared=bool(shared),
            recovery=bool(made_recovery),
        )
        for device, label, last_seen, shared, made_recovery in rows
    ]
    return tuple(sorted(found, key=lambda each: (each.current, each.last_seen or 0), reverse=True))
