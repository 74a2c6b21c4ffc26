"""Players who drop, resend and run out of time, on a server that restarts, against a model of a duel."""

import asyncio
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.support.host import Host

ROWS, CLOCK, TICK = 3, 5, 2
seats = st.sampled_from([0, 1])
rows = st.sampled_from([[0, 1, 2, 3], [3, 2, 1, 0], [0, 0, 1, 1], [5, 5, 4, 2], [4, 4, 4, 4]])


def hint(code, guess):
    black = sum(a == b for a, b in zip(code, guess, strict=True))
    return black, sum(min(code.count(peg), guess.count(peg)) for peg in set(code)) - black


class Model:
    """`moves[seat]` holds that seat's code and then its guesses, so a move's index is its turn."""

    def __init__(self):
        self.moves, self.waited, self.result, self.resigner = ([], []), 0, None, None

    @property
    def turn(self):
        return min(map(len, self.moves))

    def move(self, seat, turn, pegs):
        own = self.moves[seat]
        if turn < len(own):
            return "ok" if own[turn] == pegs else "already_played"
        if self.result or turn != self.turn:
            return "match_over" if self.result else "wrong_turn"
        own.append(pegs)
        if self.turn > turn:
            self.waited = 0
            cracked = [each for each in (0, 1) if turn and self.moves[each][turn] == self.moves[1 - each][0]]
            if len(cracked) == 1:
                self.result = "won", cracked[0], "cracked"
            elif cracked or turn == ROWS:
                self.result = "draw", None, "both_cracked" if cracked else "out_of_rows"
        return "ok"

    def forfeit(self, losers, reason):
        outcome = ("aborted", None) if self.turn < 2 else ("draw", None) if losers[1:] else ("won", 1 - losers[0])
        self.result = *outcome, reason

    def boards(self, viewer):
        for maker in 0, 1:
            if self.moves[maker]:
                code, guesses = self.moves[maker][0], self.moves[1 - maker]
                pending = guesses[self.turn] if viewer == 1 - maker and len(guesses) > self.turn else None
                shown = code if viewer == maker or self.result else None
                yield maker, shown, pending, [(guess, *hint(code, guess)) for guess in guesses[1 : self.turn]]


class Simulation(RuleBasedStateMachine):
    @initialize()
    def start(self):
        self.folder, self.runner = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.run = self.runner.run
        self.host = self.run(Host(Path(self.folder.name) / "logik.db").start())
        self.begin()

    def teardown(self):
        self.run(self.host.close())
        self.runner.close()
        self.folder.cleanup()

    def begin(self):
        self.model = Model()
        self.match, *self.players = self.run(self.host.duel(None, variant="mastermind", rows=ROWS, clock=CLOCK))
        self.spectator = self.run(self.host.guest())

    def request(self, turn, pegs):
        kind, fields = ("guess", {"turn": turn, "guess": pegs}) if turn else ("set_code", {"code": pegs})
        return kind, {"match": self.match, "round": 1, **fields}

    @precondition(lambda self: self.model.result)
    @rule()
    def another_match(self):
        self.begin()

    @rule(seat=seats, offset=st.sampled_from([0, 0, 0, -1, 1]), pegs=rows)
    def move(self, seat, offset, pegs):
        kind, fields = self.request(turn := max(self.model.turn + offset, 0), pegs)
        reply = self.run(self.players[seat].ask(kind, **fields))
        assert reply.get("code", "ok") == self.model.move(seat, turn, pegs)

    @rule(pegs=st.tuples(rows, rows))
    def both_move(self, pegs):
        turn = self.model.turn
        for seat in 0, 1:
            self.move(seat, turn - self.model.turn, pegs[seat])

    @rule(seat=seats, pegs=rows, restart=st.booleans())
    def drop_after_sending_and_resend(self, seat, pegs, restart):
        kind, fields = self.request(turn := self.model.turn, pegs)
        self.run(self.players[seat].send(kind, **fields))
        self.players[seat].drop()
        if restart:
            self.restart()
        self.players[seat] = self.run(self.host.again(self.players[seat]))
        assert self.run(self.players[seat].ask(kind, **fields)).get("code", "ok") == self.model.move(seat, turn, pegs)

    @rule()
    def restart(self):
        for peer in *self.players, self.spectator:
            peer.drop()
        self.run(self.host.restart(after=1000))
        self.players = [self.run(self.host.again(player)) for player in self.players]
        self.spectator = self.run(self.host.guest())
        self.model.waited = 0

    @rule(ticks=st.integers(1, 2))
    def tick(self, ticks):
        model = self.model
        self.run(self.host.clock.advance(ticks * TICK))
        model.waited += ticks * TICK
        if model.waited > CLOCK and not model.result:
            model.forfeit([seat for seat in (0, 1) if len(model.moves[seat]) == model.turn], "timeout")

    @precondition(lambda self: self.model.turn > 1)
    @rule(seat=seats)
    def resign(self, seat):
        if not self.model.result:
            self.model.forfeit([seat], "resigned")
            self.model.resigner = seat
        reply = self.run(self.players[seat].ask("resign", match=self.match))
        assert reply.get("code") == (None if self.model.resigner == seat else "match_over")

    @invariant()
    def everyone_sees_the_model_and_no_more(self):
        for viewer, peer in [*enumerate(self.players), (None, self.spectator)]:
            state = self.run(peer.state(self.match))
            seen = [
                (b["maker"], b["code"], b["pending"], [tuple(r.values()) for r in b["rows"]]) for b in state["boards"]
            ]
            assert sorted(seen) == list(self.model.boards(viewer))
            assert (state["result"] and tuple(state["result"].values())[:3]) == self.model.result
            assert self.model.result or not any(b["salt"] for b in state["boards"])
            assert self.model.result or not any({"code", "salt", "guess"} & set(event) for event in peer.events())


TestSimulation = Simulation.TestCase
TestSimulation.settings = settings(max_examples=10, stateful_step_count=30)
