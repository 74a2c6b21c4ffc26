"""The lines under the boards, which say whose move is awaited or how the match ended."""

from collections.abc import Sequence

from rich.text import Text

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.concepts import Attendance
from logik_protocol.entry.state import Entry
from logik_protocol.judge import breaker_of, has_rows
from logik_protocol.messages.state import Prompt, State
from logik_protocol.translation import _
from logik_protocol.words import Word
from logik_terminal.controllers import awaited, rematches, tournament_status
from logik_terminal.controllers.mistakes import Place
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.text import advice, offers, results, tournaments, wording


def news(entry: Entry, earlier_round: int | None, message: str) -> Text:
    """What the screen has to tell, and why a row does not go."""
    lines = [Text(message), Text("" if entry.card else entry.problem, "bold")]
    if entry.warned:
        how = _("F8 plays it anyway, and Esc takes it back.")
        lines.append(Text(wording.joined(" ", entry.warned.warning, how), "bold"))
    if earlier_round:
        lines.append(Text(_("This is round {round}. Esc returns to the present.", round=earlier_round)))
    return Text("\n").join(line for line in lines if line)


def tip(match: Match) -> Text:
    state = match.state
    if state.coached and match.due and match.due.turn:
        return Text(_("Coach: type /{suggest} for a suggestion.", suggest=Word.SUGGEST.shown))
    if state.prompt and state.prompt.turn > 1:
        return Text(_("/{hint} explains the last hint.", hint=Word.HINT.shown), "dim")
    return Text(wording.scoring_rule(state.settings) if state.prompt else "", "dim")


def card(entry: Entry) -> Text:
    how = (entry.problem, "reverse") if entry.problem else (_("Press Esc or click here to go on."), "dim")
    return Text.assemble((entry.card, "bold"), "\n", how) if entry.card else Text()


def status(
    client: Client, match: Match, news: Text, tournament: TournamentWatch | None, width: int, mistakes: Sequence[Place]
) -> Text:
    state = match.state
    if match.faults:
        lines = [Text(advice.cheating(match.faults[0]), "reverse bold red")]
        return Text("\n").join([*lines, Text(results.ending(state)) if state.result else _awaited(client, match), news])
    if state.result:
        verified = _("Every code and hint was verified.") if has_rows(state.boards) else ""
        details = wording.joined(" ", results.scores(state), results.rating_changes(state), verified)
        lines = [
            Text(results.ending(state), "bold"),
            Text(details),
            _next_step(match, tournament, mistakes),
            news,
        ]
        return Text("\n").join(line for line in lines if line)
    if state.invited:
        how = _("/{resign} withdraws it.", resign=Word.RESIGN.shown)
        leaving = "" if state.seat is None else wording.joined(" ", offers.if_challenger_leaves(state), how)
        return Text("\n").join([Text(offers.awaiting_answer(state), "bold"), Text(leaving), news])
    if state.prompt is None:
        invitation = advice.invitation(client, match, width) if state.seat is not None else []
        return Text("\n").join([Text(_("Waiting for an opponent."), "bold"), *map(Text, invitation), news])
    score = [_score(state)] if state.settings.rounds else []
    return Text("\n").join(line for line in (_awaited(client, match), *score, _absence(client, match), news) if line)


def _absence(client: Client, match: Match) -> Text:
    absence = awaited.absence(client, match)
    if absence is None:
        return Text()
    how = "" if absence.claim_in else _("/{claim} claims the match.", claim=Word.CLAIM.shown)
    return Text(wording.joined(" ", absence.text, how), "bold")


def _next_step(match: Match, tournament: TournamentWatch | None, mistakes: Sequence[Place]) -> Text:
    if step := _in_tournament(match, tournament) or rematches.status(match):
        return Text(step, "bold")
    how = _("/{analysis} shows where it was decided.", analysis=Word.ANALYSIS.shown)
    retry = _("/{retry} tries row {row} again.", retry=Word.RETRY.shown, row=mistakes[0][1]) if mistakes else ""
    return Text(wording.joined(" ", how, retry) if has_rows(match.state.boards) else "")


def _in_tournament(match: Match, watch: TournamentWatch | None) -> str:
    if watch is None:
        return ""
    if watch.attendance == Attendance.REMOVED:
        return tournament_status.own_place(watch)
    return wording.joined(" ", tournaments.meaning(watch.own_game(match.id)), tournament_status.progress(watch))


def _score(state: State) -> Text:
    scores = results.scores(state)
    how = _("/{board} looks back", board=Word.BOARD.shown)
    return Text.assemble(scores, (f"  {how}", "dim")) if scores else Text(_("No round is over yet."))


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
    clock = Text(awaited.move_clock(client, match), "reverse bold red" if awaited.is_low(client, match) else "bold")
    return Text("  ").join(part for part in (call, Text(awaited.place(state, prompt)), clock) if part)


def _has_moved(state: State, prompt: Prompt) -> bool:
    """In `alternating`, only one of the players has a move in each turn."""
    breaker = state.seat if prompt.turn else breaker_of(state.seat)
    return state.seat is not None and state.board(breaker, prompt.round) is not None
