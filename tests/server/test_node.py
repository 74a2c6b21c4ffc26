import asyncio

from logik_protocol.errors import Refusal
from logik_server.features.players import Players
from logik_server.runtime.clock import Clock
from tests.support.club import Club, games


async def fail(_feature):
    raise Refusal("unavailable", "No database.")


async def hang(_feature):
    await asyncio.Future()


async def test_rounds_start_though_another_features_tick_fails(new_host, monkeypatch):
    monkeypatch.setattr(Players, "tick", fail)
    host = await new_host()
    club = await Club(host).open(4, format="round_robin", pause=5)
    await club.start()
    await club.play_round()
    await host.clock.advance(7)
    assert games(await club.after(1))


async def test_rounds_start_though_another_features_tick_hangs(new_host, monkeypatch):
    monkeypatch.setattr(Players, "tick", hang)
    host = await new_host(clock=Clock())  # The fake one would wait for that tick to end.
    club = await Club(host).open(4, format="round_robin", pause=1)
    await club.start()
    await club.play_round()
    assert games(await club.after(1))
