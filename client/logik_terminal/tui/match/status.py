"""The lines under the boards, which say whose move is awaited or how the match ended."""

from rich.text import Text

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.concepts import Attendance
from logik_protocol.judge import breaker_of, has_rows
from logik_protocol.messages.state import Prompt, State
from logik_protocol.translation import _
from logik_terminal.controllers import awaited, rematches, tournament_status
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.text import advice, offers, results, tournaments, wording
from logik_terminal.tui.widgets.boards import URGENT_SECONDS


def status(client: Client, match: Match, message: str, tournament: TournamentWatch | None, width: int) -> Text:
    state = match.state
    if match.faults:
        lines = [Text(advice.cheating(match.faults[0]), "reverse bold red")]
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
    absence = awaited.absence(client, match)
    if absence is None:
        return Text()
    how = "" if absence.claim_in else _("Press k to claim the match.")
    return Text(wording.joined(" ", absence.text, how), "bold")


def _next_step(match: Match, message: str) -> Text:
    if news := message or rematches.status(match):
        return Text(news, "bold")
    return Text(_("Press a to see where it was decided.") if has_rows(match.state.boards) else "")


def _in_tournament(match: Match, watch: TournamentWatch | None) -> str:
    if watch is None:
        return ""
    if watch.attendance == Attendance.REMOVED:
        return tournament_status.own_place(watch)
    return wording.joined(" ", tournaments.meaning(watch.own_game(match.id)), tournament_status.progress(watch))


def _score(state: State) -> Text:
    scores = results.scores(state)
    return Text.assemble(scores, ("  " + _("< looks back"), "dim")) if scores else Text(_("No round is over yet."))


def _awaited(client: Client, match: Match) -> Text:
    state = match.state
    prompt = state.prompt
    if prompt is None:
        return Text()
    if match.due:
        call = Text(f" {awaited.own_move(prompt)} ", "reverse bold")
    elif _has_moved(state, prompt):
        call = Text(awaited.locked_in(state, state.seat, is_code=not prompt.turn), "bold")
    else:
        call = Text(awaited.others_move(state, prompt), "bold")
    left = match.seconds_left
    is_urgent = match.due and left is not None and left < URGENT_SECONDS
    clock = Text(awaited.move_clock(client, match), "bold red" if is_urgent else "bold")
    return Text("  ").join(part for part in (call, Text(awaited.place(state, prompt)), clock) if part)


def _has_moved(state: State, prompt: Prompt) -> bool:
    """In `alternating`, only one of the players has a move in each turn."""
    breaker = state.seat if prompt.turn else breaker_of(state.seat)
    return state.seat is not None and state.board(breaker, prompt.round) is not None
