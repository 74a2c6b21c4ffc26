"""The lines under the boards, which say whose move is awaited or how the match ended."""

from rich.text import Text

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.concepts import Attendance
from logik_protocol.judge import breaker_of, has_rows
from logik_protocol.messages.state import Prompt, State
from logik_protocol.translation import _
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.text import advice, offers, results, tournaments, wording
from logik_terminal.text.durations import write_duration
from logik_terminal.tui.widgets.boards import URGENT_SECONDS


def status(client: Client, match: Match, message: str, tournament: TournamentWatch | None, width: int) -> Text:
    state = match.state
    if match.faults:
        lines = [Text(wording.joined(" ", _("THE SERVER IS CHEATING OR BROKEN."), match.faults[0]), "reverse bold red")]
        return Text("\n").join([*lines, Text(results.ending(state)) if state.result else _awaited(client, match)])
    if state.result:
        verified = _("Every code and hint was verified.") if has_rows(state.boards) else ""
        details = wording.joined(" ", results.scores(state), results.rating_changes(state), verified)
        lines = [
            Text(results.ending(state), "bold"),
            Text(details),
            _next_step(match, message or _in_tournament(match, tournament)),
        ]
        return Text("\n").join(line for line in lines if line)
    if state.invited:
        leaving = (
            ""
            if state.seat is None
            else wording.joined(" ", offers.if_challenger_leaves(state), _("Press f to withdraw it."))
        )
        return Text("\n").join([Text(offers.awaiting_answer(state), "bold"), Text(leaving), Text(message)])
    if state.prompt is None:
        invitation = advice.invitation(client, match, width) if state.seat is not None else []
        return Text("\n").join([Text(_("Waiting for an opponent."), "bold"), *map(Text, invitation), Text(message)])
    score = [_score(state)] if state.settings.rounds else []
    news = [line for line in (_absence(client, match), Text(message)) if line]
    has_hint = state.prompt.turn > 1
    notes = news or [Text(_("e explains the last hint.") if has_hint else wording.scoring_rule(state.settings), "dim")]
    return Text("\n").join([_awaited(client, match), *score, *notes])


def _absence(client: Client, match: Match) -> Text:
    left = match.claim_in
    if left is None or not client.connected:
        return Text()
    how = "" if left else _("Press k to claim the match.")
    return Text(wording.joined(" ", offers.absence(match.state, left), how), "bold")


def _next_step(match: Match, message: str) -> Text:
    if news := message or rematch(match):
        return Text(news, "bold")
    return Text(_("Press a to see where it was decided.") if has_rows(match.state.boards) else "")


def _in_tournament(match: Match, watch: TournamentWatch | None) -> str:
    if watch is None:
        return ""
    if watch.attendance == Attendance.REMOVED:
        return tournaments.own_place(watch)
    return wording.joined(" ", tournaments.meaning(watch.own_game(match.id)), tournaments.progress(watch))


def _score(state: State) -> Text:
    scores = results.scores(state)
    return Text.assemble(scores, ("  " + _("< looks back"), "dim")) if scores else Text(_("No round is over yet."))


def _awaited(client: Client, match: Match) -> Text:
    """With no connection the clock is not shown: it stands still if the server is down, and runs on if not."""
    state = match.state
    prompt = match.state.prompt
    left = match.seconds_left
    if prompt is None:
        return Text()
    if match.due:
        move = _("Your guess") if prompt.turn else _("Set your code")
        call = Text(f" {move} ", "reverse bold")
    else:
        call = Text(wording.joined(" ", _locked_in(state, prompt), _waiting_for(state, prompt)), "bold")
    round = (
        _("round {round} of {rounds}", round=prompt.round, rounds=state.settings.rounds)
        if state.settings.rounds
        else ""
    )
    turn = _("turn {turn} of {rows}", turn=prompt.turn, rows=state.rules.rows) if prompt.turn else ""
    line = Text("  ").join([call, *map(Text, filter(None, [round, turn]))])
    if left is not None and client.connected and not match.banks:
        line.append(
            "  " + _("{time} left", time=write_duration(left)),
            "bold red" if match.due and left < URGENT_SECONDS else "bold",
        )
    return line


def _locked_in(state: State, prompt: Prompt) -> str:
    if state.seat is None:
        return ""
    if prompt.turn:
        return _("Your guess is locked in.") if state.board(state.seat, prompt.round) else ""
    return _("Your code is locked in.") if state.board(breaker_of(state.seat), prompt.round) else ""


def _waiting_for(state: State, prompt: Prompt) -> str:
    names = wording.others(state, prompt.seats)
    if prompt.turn:
        return _("Waiting for {names}.", names=names) if names else _("Waiting for the server.")
    if names:
        return _("Waiting for {names} to set a code.", names=names)
    return _("Waiting for the server to set a code.")


def rematch(match: Match) -> str:
    state = match.state
    if state.rematch.next:
        return _("There is a rematch.")
    if state.seat in state.rematch.offers:
        return _("You have offered a rated rematch.") if state.rematch_rated else _("You have offered a rematch.")
    if state.rematch.offers:
        return offers.rematch_offered_by(wording.others(state, state.rematch.offers), rated=state.rematch_rated)
    return ""
