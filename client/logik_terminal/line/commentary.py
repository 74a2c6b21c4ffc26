"""Tells a match as it happens, to a player or a spectator."""

from logik_client.client import Client
from logik_client.connection import Connected, Disconnected
from logik_client.match import Match, Update
from logik_console.pasteable import command
from logik_protocol.judge import round_over
from logik_protocol.messages import events, notices
from logik_protocol.messages.state import Prompt, State
from logik_protocol.translation import _, ngettext, translate
from logik_protocol.words import Word
from logik_terminal.controllers import awaited, coach
from logik_terminal.controllers.counts import Counts
from logik_terminal.line.boards import boards
from logik_terminal.line.words import list_coach_words
from logik_terminal.text import advice, chances, offers, results, wording


class Commentary:
    def __init__(self, client: Client, match: Match, *, hide_own_code: bool = False) -> None:
        self._client = client
        self._match = match
        self._hide = hide_own_code
        self._introduced = False
        self._told: State | None = None
        self._away: set[int] = set()

    def tell(self, update: Update) -> list[str]:
        lines = self._news(update)
        self._told = update.state
        return [*lines, *(f"!!! {advice.cheating(fault)}" for fault in update.faults)]

    def boards(self, state: State, round: int | None = None) -> list[str]:
        round = round or max((board.round for board in state.boards), default=0)
        return boards(state, round, hide_own_code=self._hide) if round else []

    def next_move(self, state: State) -> list[str]:
        prompt = state.prompt
        if prompt is None or not prompt.seats:
            return []
        banks = awaited.banks(self._client, self._match)
        clock = wording.banks(state, banks) if banks else awaited.move_clock(self._client, self._match)
        return [wording.joined(" ", awaited.place(state, prompt), self._move_awaited(state, prompt), clock)]

    def counts(self, counts: Counts) -> list[str]:
        """The coach and the chances name their row, so they hold even if they come late. A spectator's codes do not."""
        state = self._match.state
        if state.seat is not None:
            return [coach.codes_left(counts.prompt, codes) for codes in counts.codes.values()]
        if counts.prompt.turn < 2:
            return []
        lines = []
        if counts.codes and awaited.is_same_turn(counts.prompt, state.prompt):
            lines.append(wording.codes_left(state, counts.codes))
        if counts.chances:
            lines.append(chances.sentence(state, counts.prompt.turn - 1, counts.chances))
        return lines

    def _move_awaited(self, state: State, prompt: Prompt) -> str:
        if state.seat not in prompt.seats:
            return awaited.others_move(state, prompt)
        if prompt.turn:
            return awaited.own_move(prompt)
        call = _("Set your code, or type '{word}'.", word=Word.RANDOM.shown)
        return wording.joined(" ", call, _("It stays hidden as you type.") if self._hide else "")

    def _news(self, update: Update) -> list[str]:
        state = update.state
        match update.cause:
            case State():
                return self._catch_up(state)
            case events.Joined():
                return self._introduce(state)
            case events.Prompted():
                return self.next_move(state)
            case events.CodeSet(maker=seat):
                return [awaited.locked_in(state, seat, is_code=True)]
            # The last guess of a turn is not told, because the rows follow at once.
            case events.Guessed(seat=seat) if state.prompt and state.prompt.seats:
                return [awaited.locked_in(state, seat, is_code=False)]
            case events.Revealed(round=round, rows=rows):
                last = any(row.black == state.rules.pegs for row in rows) or update.cause.turn == state.rules.rows
                return [] if last else self.boards(state, round)
            case events.CodeOpened(round=round) if round < (state.settings.rounds or 1):
                played_out = round_over(state.settings, state.boards[-1:])
                return [*self.boards(state, round), results.scores(state)] if played_out else []
            case events.Ended():
                return self._ending(state)
            case notices.Presence():
                return self._presence(state)
            case notices.Chatted():
                return [wording.chat(state.chat[-1], state.players)]
            case Disconnected():
                return [translate(advice.LOST)]
            case Connected():
                return [translate(advice.BACK)]
        return []

    def _catch_up(self, state: State) -> list[str]:
        if None in state.players and not state.result:
            return self._unheard_chat(state) if self._told else [*self._unheard_chat(state), *self._free_seat(state)]
        lines = [*self._introduce(state), *self._renames(state)]
        if state.result:
            return [*lines, *self._unheard_chat(state), *self._ending(state)]
        rows = [board.rows for board in state.boards]
        if any(rows) and (self._told is None or rows != [board.rows for board in self._told.boards]):
            lines += self.boards(state)
        return [*lines, *self._unheard_chat(state), *self._presence(state), *self.next_move(state)]

    def _free_seat(self, state: State) -> list[str]:
        if state.invited and state.seat is not None:
            how = _(
                "Type '{resign}' to withdraw it, or '{quit}' to leave.", resign=Word.RESIGN.shown, quit=Word.QUIT.shown
            )
            link = advice.shareable_link(self._client, self._match)
            where = _("It is in their inbox, and at {link}", link=link)
            return [offers.awaiting_answer(state), where, f"{offers.if_challenger_leaves(state)} {how}"]
        if state.invited:
            return [offers.awaiting_answer(state)]
        invitation = advice.invitation(self._client, self._match) if state.seat is not None else []
        return [*invitation, _("Waiting for an opponent ({terms}).", terms=wording.terms(state.settings))]

    def _unheard_chat(self, state: State) -> list[str]:
        """What was said before the match was opened, or while the connection was lost."""
        heard = {id(line) for line in self._told.chat} if self._told else set()  # Equal lines may be said twice.
        return [wording.chat(line, state.players) for line in state.chat if id(line) not in heard]

    def _presence(self, state: State) -> list[str]:
        lines: list[str] = []
        for seat, player in enumerate(state.players):
            if player is None or seat == state.seat or state.result:
                continue
            if seat in state.online and seat in self._away:
                self._away.remove(seat)
                lines.append(_("{name} is back.", name=wording.name(state, seat)))
            elif seat not in (*state.online, *self._away) and (self._told is None or seat in self._told.online):
                self._away.add(seat)
                if self._told:
                    lines.append(_("{name} has disconnected.", name=wording.name(state, seat)))
                else:
                    lines.append(_("{name} is not connected.", name=wording.name(state, seat)))
        if state.spectators != (self._told.spectators if self._told else 0):
            lines.append(ngettext("{count} watching.", "{count} watching.", state.spectators))
        return lines

    def _introduce(self, state: State) -> list[str]:
        if self._introduced or None in state.players:
            return []
        self._introduced = True
        return self._introduction(state)

    def _introduction(self, state: State) -> list[str]:
        lines = [wording.title(state)]
        if state.seat is not None and not state.result:
            seat = _("You are White.") if state.seat == 0 else _("You are Black.")
            watching = _("Others can watch: {command}", command=command("watch", self._match.link))
            one_try = _("One try, the same code for everyone.")
            lines.append(f"{seat} {watching}" if len(state.players) > 1 else one_try if state.daily else watching)
            more = _("Type '{word}' for more.", word=Word.HELP.shown)
            lines.append(f"{wording.code_rule(state.rules)} {more}")
            if state.coached:
                lines.append(list_coach_words())
        if not state.result:
            lines += filter(
                None, [wording.hint_rule(), wording.scoring_rule(state.settings), wording.bank_rule(state.settings)]
            )
        return [*lines, wording.palette(state.rules)]

    def _renames(self, state: State) -> list[str]:
        return [
            _("{old} is now {new}.", old=wording.tagged(old), new=wording.tagged(new))
            for old, new in zip(self._told.players if self._told else (), state.players, strict=False)
            if old and new and old.name != new.name
        ]

    def _ending(self, state: State) -> list[str]:
        return [*self.boards(state), *advice.after_the_end(self._client, self._match)]
