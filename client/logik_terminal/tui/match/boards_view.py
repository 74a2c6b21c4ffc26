"""What the boards of the match screen show, and what the coach says under them."""

from collections.abc import Callable

from msgspec.structs import replace

from logik_protocol.translation import _
from logik_terminal.controllers import awaited
from logik_terminal.text import wording
from logik_terminal.tui.match.shown_match import ShownMatch
from logik_terminal.tui.widgets.boards import Bank, BoardsView
from logik_terminal.tui.widgets.clickable_text import Hit


def coaching(shown: ShownMatch) -> str:
    due = shown.match.due
    if not (shown.match.state.coached and due and due.turn):
        return ""
    if shown.moves.objection:
        return wording.joined(" ", shown.moves.objection, _("Change it, or press a to play it anyway."))
    return _("Coach: press c for a suggestion.")


def _banks(shown: ShownMatch) -> list[Bank]:
    prompt = shown.match.state.prompt
    running = prompt.seats if prompt else ()
    return [Bank(seconds, seat in running) for seat, seconds in enumerate(awaited.banks(shown.client, shown.match))]


def boards_view(shown: ShownMatch, hit: Callable[..., Hit], *, hide_code: bool, has_keyboard: bool) -> BoardsView:
    state = shown.match.state
    moves = shown.moves
    if shown.earlier_round:
        boards = tuple(board for board in state.boards if board.round == shown.earlier_round)
        earlier = replace(state, boards=boards, prompt=None)
        return BoardsView(earlier, hit, round=shown.earlier_round, banks=_banks(shown))
    return BoardsView(
        state,
        hit,
        editor=moves.editor if moves.active else None,
        editing_code=moves.on_code,
        hide_code=hide_code,
        sending=moves.sending,
        codes_left=shown.counts.codes if shown.counts else {},
        has_keyboard=has_keyboard,
        banks=_banks(shown),
    )
