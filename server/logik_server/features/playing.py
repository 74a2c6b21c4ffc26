"""Following a match, and making its moves."""

from logik_protocol.messages import requests
from logik_server.features.feature import Caller, Feature, handles
from logik_server.live import randomness
from logik_server.match import commands


class Playing(Feature):
    @handles(requests.Watch)
    async def watch(self, caller: Caller, request: requests.Watch) -> None:
        self._quotas.check_can_watch(caller, request.match)
        await self._rooms.watch(request.match, caller)

    @handles(requests.Unwatch)
    async def unwatch(self, caller: Caller, request: requests.Unwatch) -> None:
        self._rooms.unwatch(request.match, caller)

    @handles(requests.SetCode, urgent=True, flat=True)
    async def set_code(self, caller: Caller, request: requests.SetCode) -> None:
        move = commands.SetCode(caller.account.key, request.round, request.code, randomness.salt())
        await self._rooms.play(request.match, move)

    @handles(requests.Guess, urgent=True, flat=True)
    async def guess(self, caller: Caller, request: requests.Guess) -> None:
        move = commands.Guess(caller.account.key, request.round, request.turn, request.guess)
        await self._rooms.play(request.match, move)

    @handles(requests.Resign, urgent=True)
    async def resign(self, caller: Caller, request: requests.Resign) -> None:
        await self._rooms.play(request.match, commands.Resign(caller.account.key, request.before))

    def caller_left(self, caller: Caller) -> None:
        for id in list(caller.watching):
            self._rooms.unwatch(id, caller)
