"""What the boards of the match screen show, and what the coach says under them."""

from collections.abc import Callable

from msgspec.structs import replace

from logik_protocol.translation import _
from logik_terminal.text import wording
from logik_terminal.tui.match.series import Series
from logik_terminal.tui.widgets.boards import Bank, Scene
from logik_terminal.tui.widgets.canvas import Hit


def coaching(series: Series) -> str:
    due = series.match.due
    if not (series.match.state.coached and due and due.turn):
        return ""
    if series.moves.objection:
        return wording.joined(" ", series.moves.objection, _("Change it, or press a to play it anyway."))
    return _("Coach: press c for a suggestion.")


def _banks(series: Series) -> list[Bank]:
    """With no connection there is no telling whether they run."""
    prompt = series.match.state.prompt
    if not (prompt and series.client.connected):
        return []
    return [Bank(seconds, seat in prompt.seats) for seat, seconds in enumerate(series.match.banks or ())]


def scene(series: Series, hit: Callable[..., Hit], *, hide_code: bool, has_keyboard: bool) -> Scene:
    state = series.match.state
    moves = series.moves
    if series.earlier_round:
        boards = tuple(board for board in state.boards if board.round == series.earlier_round)
        earlier = replace(state, boards=boards, prompt=None)
        return Scene(earlier, hit, round=series.earlier_round, banks=_banks(series))
    return Scene(
        state,
        hit,
        editor=moves.editor if moves.active else None,
        editing_code=moves.on_code,
        hide_code=hide_code,
        sending=moves.sending,
        codes_left=series.codes_left,
        has_keyboard=has_keyboard,
        banks=_banks(series),
    )
