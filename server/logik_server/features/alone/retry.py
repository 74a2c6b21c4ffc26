"""A position of a finished match, in a disguise that leaves every hint as it was."""

from logik_protocol.concepts import Mode
from logik_protocol.errors import Refusal
from logik_protocol.messages.requests import Position
from logik_protocol.messages.state import State
from logik_protocol.pegs import Pegs
from logik_protocol.settings import Settings, Terms, resolve
from logik_protocol.translation import _
from logik_server.live import randomness
from logik_server.match.decide import Puzzle


def disguised(view: State, position: Position) -> tuple[Terms, Puzzle]:
    """`view` is the asker's."""
    if view.seat is None:
        raise Refusal("not_a_player", _("You have no seat in this match."))
    if view.result is None:
        raise Refusal("match_running", _("A row can be tried again only when its match is over."))
    board = view.board(view.seat, position.round)
    if board is None or board.code is None or not 1 <= position.turn <= len(board.rows):
        complaint = _("You played no row {turn} in round {round}.", turn=position.turn, round=position.round)
        raise Refusal("wrong_turn", complaint)

    ring = randomness.shuffled(range(view.rules.colours))
    next_colour: dict[int | None, int] = dict(zip(ring, [*ring[1:], ring[0]], strict=True))  # So none stays itself.
    slots = randomness.shuffled(range(view.rules.pegs))

    def disguise(row: Pegs) -> Pegs:
        return tuple(next_colour.get(row[slot]) for slot in slots)

    terms = resolve(Settings(variant=view.settings.variant, mode=Mode.SOLO, rows=view.settings.rows))
    guesses = [disguise(row.guess) for row in board.rows[: position.turn - 1]]
    return terms, Puzzle(disguise(board.code), randomness.salt(), guesses)
