"""Tells a tournament as it happens. Each thing is told once, however often the tournament is read."""

from collections.abc import Iterator

from logik_protocol.concepts import Status
from logik_protocol.messages.tournaments import Pairing, TournamentListing
from logik_protocol.translation import _, ngettext
from logik_terminal.controllers import tournament_status
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.line.standings import standings
from logik_terminal.text import tournaments, wording


class TournamentCommentary:
    def __init__(self, watch: TournamentWatch) -> None:
        self._watch = watch
        self._round = 0
        self._results: dict[str | None, str] = {}
        self._summed_up = 0
        self._waiting = False
        self._entrants: int | None = None
        self._attendance = watch.attendance
        self._own_games = watch.own_games

    def news(self) -> Iterator[str]:
        watch = self._watch
        state = watch.state
        if state.status == Status.OPEN and state.about.entrants != self._entrants:
            yield tournament_status.progress(watch)
        self._entrants = state.about.entrants
        yield from self._results_since() if state.round == self._round else self._new_round()
        yield from self._own_corrections()
        if watch.next_round_in is not None and self._summed_up < state.round:
            self._summed_up = state.round
            yield from self.table()
            yield tournament_status.progress(watch)
        elif watch.next_round_in is not None and state.waiting != self._waiting:
            yield tournament_status.progress(watch)
        self._waiting = state.waiting
        if watch.attendance != self._attendance and not watch.is_over:
            yield from filter(None, [tournament_status.sitting_out(watch) or tournament_status.own_place(watch)])
        self._attendance = watch.attendance

    def table(self) -> Iterator[str]:
        yield ""
        yield from standings(self._watch.state.standings)
        if self._watch.state.more:
            yield ngettext(
                "Those are the leaders, of {count} player.",
                "Those are the leaders, of {count} players.",
                self._watch.state.about.entrants,
            )
        yield from filter(None, [tournament_status.own_place(self._watch)])

    def _new_round(self) -> Iterator[str]:
        """With no pause, a round's end is seen only in the start of the next."""
        state = self._watch.state
        self._round = state.round
        self._results = {each.match: tournaments.score(state.about, each) for each in state.pairings}
        if self._watch.is_over:
            return
        if self._summed_up < state.round - 1 and self._watch.next_round_in is None:
            self._summed_up = state.round - 1
            yield from self.table()
        yield ""
        yield _("Round {round} of {rounds}:", round=state.round, rounds=state.about.rounds or state.round)
        yield from (f"  {_announced(state.about, each)}" for each in state.pairings)

    def _own_corrections(self) -> Iterator[str]:
        before = self._own_games
        self._own_games = self._watch.own_games
        yield from (tournaments.correction(game) for game in self._own_games if game.corrected and game not in before)

    def _results_since(self) -> Iterator[str]:
        about = self._watch.state.about
        for pairing in self._watch.state.pairings:
            if self._results.get(pairing.match) != tournaments.score(about, pairing):
                self._results[pairing.match] = tournaments.score(about, pairing)
                yield tournaments.pairing_line(about, pairing)


def _announced(about: TournamentListing, pairing: Pairing) -> str:
    if pairing.award is None:
        return wording.versus([wording.tagged(each) for each in pairing.players])
    return tournaments.pairing_line(about, pairing)
