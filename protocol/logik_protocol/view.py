"""Folds events and notices into a `State`, giving what the server would send that viewer now."""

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
            return _moved(replace(view, boards=(*view.boards, board)), event.maker, event)
        case events.Guessed():
            return _moved(view, event.seat, event)
        case events.Revealed():
            for row in event.rows:
                if played := view.board(row.seat, event.round):
                    rows = (*played.rows, Row(row.guess, row.black, row.white))
                    view = amend(view, event.round, row.seat, rows=rows, pending=None)
            return view
        case events.CodeOpened():
            return amend(view, event.round, breaker_of(event.maker), code=event.code, salt=event.salt)
        case events.Ended():
            result = Result(
                event.outcome, event.winner, event.reason, event.ratings, event.forfeited, event.cause, event.ladder
            )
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
    """Take a fresh state, but keep the chat that was heard, since a server keeps less of it.

    Lines have no ids. So of the lines with the same speaker and words, the first fresh ones are taken for the last
    that were heard. A line that was missed goes before the next that was not.
    """
    chat = list(view.chat)
    said = list(map(_said, fresh.chat))
    accounted_for = set(map(id, fresh.chat))
    place = len(chat)
    for number, line in reversed(list(enumerate(fresh.chat))):
        heard = [at for at, each in enumerate(chat) if id(each) not in accounted_for and _said(each) == said[number]]
        if len(heard) > said[:number].count(said[number]):
            place = heard[-1]
            accounted_for.add(id(chat[place]))
        else:
            chat.insert(place, line)
    return replace(fresh, chat=tuple(chat[-_CHAT_KEPT:]))


def amend(view: State, round: int, breaker: int, **changes: Any) -> State:
    """Change one board."""
    boards = (replace(b, **changes) if (b.round, b.breaker) == (round, breaker) else b for b in view.boards)
    return replace(view, boards=tuple(boards))


def _said(line: ChatLine) -> tuple[str, str]:
    return line.player.id, line.text


def _moved(view: State, seat: int | None, move: events.CodeSet | events.Guessed) -> State:
    if view.prompt is None:
        return view
    prompt = replace(view.prompt, seats=tuple(each for each in view.prompt.seats if each != seat))
    if banks := move.banks:
        least = min((banks[each] for each in prompt.seats), default=0)
        prompt = replace(prompt, banks=banks, seconds_left=max(least, move.grace))
    return replace(view, prompt=prompt)
