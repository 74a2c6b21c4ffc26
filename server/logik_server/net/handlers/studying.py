"""Requests that wait for the solver. Other requests may overtake them."""

from logik_protocol.errors import Refusal
from logik_protocol.messages import requests
from logik_protocol.messages.replies import Analysed, CodesLeft, Counted
from logik_server.net.handlers import allowances
from logik_server.net.session import Session


async def analyse(session: Session, request: requests.Analyse) -> Analysed:
    allowances.room_to_think(session.hall.analyst.worker, session.hall.limits.analysis_backlog, "analysis")
    view = await session.hall.rooms.state(request.match, None)
    if view.result is None:
        raise Refusal("match_running", "A match can be analysed only when it is over.")
    return Analysed(await session.hall.analyst.analyse(view.rules, view.boards, view.settings.seats))


async def count(session: Session, request: requests.Count) -> Counted:
    allowances.room_to_think(session.hall.analyst.worker, session.hall.limits.analysis_backlog, "analysis")
    view = await session.hall.rooms.state(request.match, session.player)
    if view.seat is not None and view.result is None:
        raise Refusal("match_running", "Players get no help while their match runs.")
    counts = []
    for board in view.boards:
        if board.round == request.round:
            rows = board.rows[: max(request.turn, 0)]
            counts.append(CodesLeft(board.breaker, len(rows), await session.hall.analyst.count(view.rules, rows)))
    return Counted(tuple(sorted(counts, key=lambda each: each.seat)))
