"""Tells a match as it happens, to a player or a spectator."""

from logik_client.client import Client
from logik_client.connection import Connected, Disconnected
from logik_client.match import Match, Update
from logik_console.pasteable import command
from logik_protocol.judge import round_over
from logik_protocol.messages import events, notices
from logik_protocol.messages.state import State
from logik_protocol.rulebook import seat_name
from logik_terminal.line.boards import boards
from logik_terminal.text import advice, wording
from logik_terminal.text.durations import write_duration


class Commentary:
    def __init__(self, client: Client, match: Match, *, hide_own_code: bool = False) -> None:
        self._client, self._match, self._hide = client, match, hide_own_code
        self._introduced = False
        self._told: State | None = None
        self._away: set[int] = set()

    def tell(self, update: Update) -> list[str]:
        lines = self._news(update)
        self._told = update.state
        return [*lines, *(f"!!! WARNING: THE SERVER IS CHEATING OR BROKEN. {fault}" for fault in update.faults)]

    def boards(self, state: State, round: int | None = None) -> list[str]:
        round = round or max((board.round for board in state.boards), default=0)
        return boards(state, round, hide_own_code=self._hide) if round else []

    def awaited(self, state: State) -> list[str]:
        prompt = state.prompt
        if prompt is None or not prompt.seats:
            return []
        left = self._match.seconds_left
        clock = "" if left is None else f" {write_duration(left)} left."
        round = f"Round {prompt.round} of {state.settings.rounds}. " if state.settings.rounds else ""
        turn = f"Turn {prompt.turn} of {state.rules.rows}. " if prompt.turn else ""
        if state.seat not in prompt.seats:
            move = f"Waiting for {wording.names(state, prompt.seats)} to {'guess' if prompt.turn else 'set a code'}."
        elif prompt.turn:
            move = "Your guess."
        else:
            move = f"Set your code, or type 'random'.{' It stays hidden as you type.' * self._hide}"
        return [f"{round}{turn}{move}{clock}"]

    def _news(self, update: Update) -> list[str]:
        state = update.state
        match update.cause:
            case State():
                return self._catch_up(state)
            case events.Joined():
                return self._introduce(state)
            case events.Prompted():
                return self.awaited(state)
            case events.CodeSet(maker=seat):
                return self._moved(state, seat, "code")
            case events.Guessed(seat=seat):
                return self._moved(state, seat, "guess")
            case events.Revealed(round=round, rows=rows):
                last = any(row.black == state.rules.pegs for row in rows) or update.cause.turn == state.rules.rows
                return [] if last else self.boards(state, round)
            case events.CodeOpened(round=round) if round < (state.settings.rounds or 1):
                played_out = round_over(state.settings, state.boards[-1:])
                return [*self.boards(state, round), wording.scores(state)] if played_out else []
            case events.Ended():
                return self._ending(state)
            case notices.Presence():
                return self._presence(state)
            case notices.Chatted():
                return [wording.chat(state.chat[-1])]
            case Disconnected():
                return [advice.LOST]
            case Connected():
                return [advice.BACK]
        return []

    def _catch_up(self, state: State) -> list[str]:
        if None in state.players and not state.result:
            if self._told:
                return []
            invitation = advice.invitation(self._client, self._match) if state.seat is not None else []
            return [*invitation, f"Waiting for an opponent ({wording.terms(state.settings)})."]
        lines = [*self._introduce(state), *self._renames(state)]
        if state.result:
            return [*lines, *self._ending(state)]
        rows = [board.rows for board in state.boards]
        if any(rows) and (self._told is None or rows != [board.rows for board in self._told.boards]):
            lines += self.boards(state)
        if self._told is None:
            lines += map(wording.chat, state.chat)
        return [*lines, *self._presence(state), *self.awaited(state)]

    def _presence(self, state: State) -> list[str]:
        lines = []
        for seat, player in enumerate(state.players):
            if player is None or seat == state.seat or state.result:
                continue
            if seat in state.online and seat in self._away:
                self._away.remove(seat)
                lines.append(f"{wording.name(state, seat)} is back.")
            elif seat not in (*state.online, *self._away) and (self._told is None or seat in self._told.online):
                self._away.add(seat)
                lines.append(f"{wording.name(state, seat)} {'has disconnected' if self._told else 'is not connected'}.")
        if state.spectators != (self._told.spectators if self._told else 0):
            lines.append(f"{state.spectators:,} watching.")
        return lines

    def _introduce(self, state: State) -> list[str]:
        if self._introduced or None in state.players:
            return []
        self._introduced = True
        lines = [f"{wording.title(state)}: {wording.terms(state.settings)}."]
        if state.seat is not None and not state.result:
            seat = f"You are {seat_name(state.seat)}. " * (len(state.players) > 1)
            lines.append(f"{seat}Others can watch: {command('watch', self._match.link)}")
            lines.append(f"{wording.code_rule(state.rules)} Type 'help' for more.")
        if not state.result:
            lines += filter(None, [wording.HINT_RULE, wording.scoring_rule(state.settings)])
        return [*lines, f"Colours: {wording.palette(state.rules)}."]

    def _renames(self, state: State) -> list[str]:
        return [
            f"{wording.tagged(old)} is now {wording.tagged(new)}."
            for old, new in zip(self._told.players if self._told else (), state.players, strict=False)
            if old and new and old.name != new.name
        ]

    def _moved(self, state: State, seat: int | None, move: str) -> list[str]:
        others = state.prompt.seats if state.prompt else ()
        if move == "guess" and not others:
            return []
        waiting = f" Waiting for {wording.names(state, others)}." if others and state.seat not in others else ""
        return [f"{wording.whose(state, seat)} {move} is locked in.{waiting}"]

    def _ending(self, state: State) -> list[str]:
        return [*self.boards(state), *advice.aftermath(self._client, self._match)]
