"""Players who drop, resend and run out of time, on a real server that restarts, against the model of a match."""

import asyncio
import tempfile
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from logik_server.embedding import Limits
from tests.server.match.model import (
    ABANDON_SECONDS,
    INVITATION_SECONDS,
    PEOPLE,
    STRANGER,
    WHITE,
    DropAndResend,
    Join,
    Move,
    Outage,
    Resign,
    Wait,
    view_of,
)
from tests.server.match.stories import ENDINGS, stories
from tests.support.host import Host

# A real server notices a deadline a moment late. These clocks are odd, so that no wait ends on a deadline.
CLOCKS = 3, 7
# An outage also gives back the time since the last heartbeat. After one, a player may have this much extra.
HEARTBEAT_SECONDS = 1
LIMITS = Limits(invitation_seconds=INVITATION_SECONDS, abandon_seconds=ABANDON_SECONDS).without_rates()
PHASES = Phase.generate, Phase.shrink  # Explaining a failure as well would start hundreds more servers.
any_story = st.one_of([stories(ending, CLOCKS, drops=True) for ending in ENDINGS.values()])


@pytest.mark.parametrize("ending", ENDINGS)
@settings(max_examples=3, phases=PHASES)
@given(data=st.data())
def test_everyone_sees_the_model_and_no_more(ending, data):
    story = data.draw(stories(ENDINGS[ending], CLOCKS, drops=True))
    simulate([story])


@settings(max_examples=4, phases=PHASES)
@given(st.lists(any_story, min_size=2, max_size=4))
def test_one_match_follows_another_on_the_same_server(matches):
    simulate(matches)


def simulate(matches):
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(host_and_play(Path(folder) / "logik.db", matches))


async def host_and_play(db, matches):
    host = await Host(db, limits=LIMITS).start()
    try:
        simulation = Simulation(host, [await host.player(name) for name in ("Ada", "Bo", "Cy")])
        for story in matches:
            await simulation.play(story)
    finally:
        await host.close()


class Simulation:
    """`peers` are White's connection, Black's and a stranger's."""

    def __init__(self, host, peers):
        self.host = host
        self.peers = peers
        self.match = None
        self.extra_seconds = 0

    async def play(self, story):
        await self.outlast_the_grace()
        self.extra_seconds = 0
        model = story.new_model()
        with drawing(story.drawn):
            self.match = await self.peers[WHITE].create(settings=story.settings)
        await self.check(model)
        for step in story.steps:
            assert await self.take(step) == model.take(step)
            if model.result and isinstance(step, Wait):
                await self.host.clock.advance(self.extra_seconds)
            await self.check(model)

    async def outlast_the_grace(self):
        """A server that has just started gives invitations extra time. Its clocks run only while it has a match."""
        await self.peers[STRANGER].create(settings={"mode": "solo", "clock": 3600})
        await self.host.clock.advance(ABANDON_SECONDS + 1)

    async def take(self, step):
        match step:
            case Join(who):
                return await self.ask(who, "join")
            case Move(who):
                return await self.ask(who, **request_for(step))
            case Resign(who, None):
                return await self.ask(who, "resign")
            case Resign(who, before):
                return await self.ask(who, "resign", before=before)
            case Wait(seconds):
                return await self.host.clock.advance(seconds)
            case Outage():
                return await self.restart()
            case DropAndResend(move, outage):
                peer = self.peers[move.who]
                await peer.send(match=self.match, **request_for(move))
                peer.drop()
                if outage:
                    await self.restart()
                else:
                    self.peers[move.who] = await self.host.again(peer)
                return await self.take(move)

    async def ask(self, who, kind, **fields):
        reply = await self.peers[who].ask(kind, match=self.match, **fields)
        return reply.get("code", "ok")

    async def restart(self):
        for peer in self.peers:
            peer.drop()
        await self.host.restart(after=1000)
        self.extra_seconds = HEARTBEAT_SECONDS
        self.peers = [await self.host.again(peer) for peer in self.peers]

    async def check(self, model):
        states = await asyncio.gather(*(peer.state(self.match) for peer in self.peers))
        for who in PEOPLE:
            seen = view_of(states[who])
            expected = model.view(who)
            left = seen.pop("seconds_left")
            least = expected.pop("seconds_left")
            assert seen == expected
            if least is None:
                assert left is None
            else:
                assert least <= left <= least + self.extra_seconds
            for event in self.peers[who].events():
                if event["match"] == self.match and {"code", "salt", "guess"} & set(event):
                    assert event["type"] == "code_opened"
                    assert model.result or event["round"] < model.round


def request_for(move):
    if move.turn == 0:
        return {"kind": "set_code", "round": move.round, "code": move.pegs}
    return {"kind": "guess", "round": move.round, "turn": move.turn, "guess": move.pegs}


def drawing(code):
    """Load the server's dice, so that the model knows a solo match's code and a failure can be repeated."""
    pegs = iter(code or ())
    return patch("logik_protocol.pegs.SystemRandom", lambda: SimpleNamespace(choice=lambda _: next(pegs)))
