"""Folds events and notices into a `State`, giving what the server would send that viewer now."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from logik_protocol.judge import breaker_of
from logik_protocol.messages import events, notices
from logik_protocol.messages.state import Board, ChatLine, Prompt, Rematch, Result, Row, State

_CHAT_KEPT = 200


def fold(view: State, event: events.Event) -> State:
    view = replace(view, seq=event.seq)
    match event:
        case events.Joined():
            players = tuple(event.player if seat == event.seat else each for seat, each in enumerate(view.players))
            return replace(view, players=players, invited=None)
        case events.Prompted():
            return replace(view, prompt=Prompt(event.round, event.turn, event.seats, event.seconds_left, event.banks))
        case events.CodeSet():
            board = Board(event.round, event.maker, breaker_of(event.maker), event.commitment, None, None, None, ())
            return _moved(replace(view, boards=(*view.boards, board)), event.maker, event.banks)
        case events.Guessed():
            return _moved(view, event.seat, event.banks)
        case events.Revealed():
            for row in event.rows:
                if played := view.board(row.seat, event.round):
                    rows = (*played.rows, Row(row.guess, row.black, row.white))
                    view = amend(view, event.round, row.seat, rows=rows, pending=None)
            return view
        case events.CodeOpened():
            return amend(view, event.round, breaker_of(event.maker), code=event.code, salt=event.salt)
        case events.Ended():
            result = Result(event.outcome, event.winner, event.reason, event.ratings, event.forfeited)
            return replace(view, prompt=None, result=result, claim_in=None)
    return view


def note(view: State, notice: notices.Notice) -> State:
    match notice:
        case notices.Presence():
            return replace(view, online=notice.online, spectators=notice.spectators)
        case notices.Chatted():
            return replace(view, chat=(*view.chat, ChatLine(notice.player, notice.seat, notice.text))[-_CHAT_KEPT:])
        case notices.RematchChanged():
            return replace(view, rematch=Rematch(notice.offers, notice.next))
        case notices.Claimable():
            return replace(view, claim_in=notice.claim_in)
    return view


def renew(view: State, fresh: State) -> State:
    """Take a fresh state, but keep the chat that was heard. A server keeps less of it."""
    known = Counter(map(_said, view.chat))
    chat = list(view.chat)
    for line in fresh.chat:
        if known[_said(line)]:
            known[_said(line)] -= 1
        else:
            chat.append(line)
    return replace(fresh, chat=tuple(chat[-_CHAT_KEPT:]))


def amend(view: State, round: int, breaker: int, **changes: Any) -> State:
    """Change one board."""
    boards = (replace(b, **changes) if (b.round, b.breaker) == (round, breaker) else b for b in view.boards)
    return replace(view, boards=tuple(boards))


def _said(line: ChatLine) -> tuple[str, str]:
    return line.player.id, line.text


def _moved(view: State, seat: int | None, banks: tuple[float, ...] | None) -> State:
    if view.prompt is None:
        return view
    prompt = replace(view.prompt, seats=tuple(each for each in view.prompt.seats if each != seat))
    if banks:
        prompt = replace(prompt, banks=banks, seconds_left=min((banks[each] for each in prompt.seats), default=0))
    return replace(view, prompt=prompt)
