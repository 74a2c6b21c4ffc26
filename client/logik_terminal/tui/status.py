"""The lines under the boards, which say whose move is awaited or how the match ended."""

from rich.text import Text

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.judge import breaker_of
from logik_protocol.messages.state import State
from logik_terminal.text import advice, wording
from logik_terminal.text.durations import write_duration

_URGENT_SECONDS = 15


def status(client: Client, match: Match, message: str) -> Text:
    state = match.state
    if match.faults:
        lines = [Text(f"THE SERVER IS CHEATING OR BROKEN. {match.faults[0]}", "reverse bold red")]
        return Text("\n").join([*lines, Text(wording.result(state)) if state.result else _awaited(client, match)])
    if state.result:
        verified = "Every code and hint was verified." * any(board.rows for board in state.boards)
        details = " ".join(filter(None, [wording.scores(state), wording.rating_changes(state), verified]))
        lines = [Text(wording.result(state), "bold"), Text(details), Text(message or rematch(match), "bold")]
        return Text("\n").join(line for line in lines if line)
    if state.prompt is None:
        invitation = advice.invitation(client, match) if state.seat is not None else []
        return Text("\n").join([Text("Waiting for an opponent.", "bold"), *map(Text, invitation), Text(message)])
    score = [_score(state)] if state.settings.rounds else []
    note = Text(message) if message else Text(wording.scoring_rule(state.settings), "dim")
    return Text("\n").join([_awaited(client, match), *score, note])


def _score(state: State) -> Text:
    scores = wording.scores(state)
    return Text.assemble(scores, ("  < looks back", "dim")) if scores else Text("No round is over yet.")


def _awaited(client: Client, match: Match) -> Text:
    """With no connection the clock is not shown: it stands still if the server is down, and runs on if not."""
    state, prompt, left = match.state, match.state.prompt, match.seconds_left
    if prompt is None:
        return Text()
    move = "guess" if prompt.turn else "code"
    if match.due:
        call = Text(" Your guess " if prompt.turn else " Set your code ", "reverse bold")
    else:
        others = wording.names(state, [seat for seat in prompt.seats if seat != state.seat]) or "the server"
        board = state.board(state.seat if prompt.turn else breaker_of(state.seat), prompt.round)
        locked = f"Your {move} is locked in. " * (state.seat is not None and board is not None)
        call = Text(f"{locked}Waiting for {others}{'' if prompt.turn else ' to set a code'}.", "bold")
    round = f"round {prompt.round} of {state.settings.rounds}" if state.settings.rounds else ""
    turn = f"turn {prompt.turn} of {state.rules.rows}" if prompt.turn else ""
    line = Text("  ").join([call, *map(Text, filter(None, [round, turn]))])
    if left is not None and client.connected:
        line.append(f"  {write_duration(left)} left", "bold red" if match.due and left < _URGENT_SECONDS else "bold")
    return line


def rematch(match: Match) -> str:
    state = match.state
    if state.rematch.next:
        return "There is a rematch."
    if state.seat in state.rematch.offers:
        return "You have offered a rematch."
    return f"{wording.names(state, state.rematch.offers)} offers a rematch." if state.rematch.offers else ""
