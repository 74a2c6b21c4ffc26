"""Tells a player, on all their connections, that their inbox has changed or that a match of theirs has begun.

Moves are many, and one who follows a quick match hears of them there. So that a turn costs no more messages, a *quick*
match tells only its players' other connections. It tells other nodes only of its start and end, and of moves that a
player is not there to see.
"""

from logik_protocol.messages import notices
from logik_server.features.blocks import Blocks
from logik_server.features.feature import Feature
from logik_server.live.connections import Connections, News
from logik_server.live.rooms import Rooms
from logik_server.live.viewer import Outgoing
from logik_server.match.bots import has_bot, is_servers_bot
from logik_server.match.state import Match, Step

_CHANGED = Outgoing(notices.InboxChanged())


class InboxNews(News, frozen=True):
    """It goes to nobody who has blocked its `sender`, nor to a connection that follows the match `heard_in`."""

    sender: int | None = None
    heard_in: str | None = None


class MatchBegan(News, frozen=True):
    match: str


class InboxNotifier(Feature):
    def __init__(self, rooms: Rooms, connections: Connections, blocks: Blocks) -> None:
        self._rooms = rooms
        self._connections = connections
        self._blocks = blocks
        rooms.when_committed.append(self._note_move)
        rooms.when_status_changed.append(self._note_status)
        connections.listen(InboxNews, self._hear_inbox_news)
        connections.listen(MatchBegan, self._hear_match_began)

    def _note_status(self, step: Step) -> None:
        match = step.after
        if len(match.seats) < match.setup.terms.seats:
            if match.setup.invited is not None:
                self._connections.send(match.setup.invited, InboxNews(sender=match.seats[0]))
        else:
            self._note_start_or_end(match)

    def _note_start_or_end(self, match: Match) -> None:
        people = [player for player in match.seats if not is_servers_bot(player)]
        for player in people:
            if match.prompt and (len(people) == 2 or match.setup.tournament):
                self._connections.send(player, MatchBegan(match.setup.id))
            quiet = _is_quick(match) and match.setup.invited is None
            self._connections.send(player, InboxNews(heard_in=match.setup.id if quiet else None))

    def _note_move(self, step: Step) -> None:
        match = step.after
        if not (step.before.prompt and match.prompt):
            return
        id = match.setup.id
        is_quick = _is_quick(match)
        for seat, player in enumerate(match.seats):
            here = self._connections.of(player)
            if len(here) == 1 and id in here[0].watching and is_quick:
                continue  # The usual case, which has to be cheap.
            if is_servers_bot(player) or step.before.due_from(seat) == match.due_from(seat):
                continue
            if not is_quick:
                self._connections.send(player, InboxNews())
            elif (room := self._rooms.in_memory(id)) and seat in room.presence().online:
                self._connections.send_here(player, InboxNews(heard_in=id))
            else:
                self._connections.send(player, InboxNews(heard_in=id))

    def _hear_inbox_news(self, player: int, news: InboxNews) -> None:
        if not self._blocks.hides(player, news.sender):
            self._connections.tell(player, _CHANGED, unless_following=news.heard_in)

    def _hear_match_began(self, player: int, news: MatchBegan) -> None:
        self._connections.tell(player, Outgoing(notices.Started(news.match)), unless_following=news.match)


def _is_quick(match: Match) -> bool:
    return match.setup.terms.time_control.is_one_sitting or len(match.seats) == 1 or has_bot(match.seats)
