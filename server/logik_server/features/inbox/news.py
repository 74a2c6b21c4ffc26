"""Tells a player, on all their connections, that their inbox has changed or that a match of theirs has begun.

Moves are many, and one who follows a quick match hears of them there. So that a turn costs no more messages, a *quick*
match tells only its players' other connections. It tells other nodes only of its start and end, and of moves that a
player is not there to see.
"""

from collections.abc import Iterator

from logik_protocol.messages import notices
from logik_server.features.blocks import Blocks
from logik_server.features.feature import Feature, Services
from logik_server.live.viewer import Outgoing, attends
from logik_server.match.bots import has_bot, is_servers_bot
from logik_server.match.state import Match, Step
from logik_server.match.timing import is_one_sitting
from logik_server.store.news import News

_CHANGED = Outgoing(notices.InboxChanged())


class InboxNews(News, frozen=True):
    """It goes to nobody who has blocked its `sender`, nor to a connection that follows the match `heard_in`."""

    topic: int
    sender: int | None = None
    heard_in: str | None = None


class MatchBegan(News, frozen=True):
    topic: int
    match: str


class InboxNotifier(Feature):
    def __init__(self, services: Services, blocks: Blocks) -> None:
        super().__init__(services)
        self._blocks = blocks
        if self._store.shared:
            self._store.hooks.news_of_status.append(_news_of_status)
        self._rooms.when_status_changed.append(self._note_status)
        self._rooms.when_committed.append(self._note_move)
        self._relay.listen(InboxNews, self._hear_inbox_news)
        self._relay.listen(MatchBegan, self._hear_match_began)

    def _note_status(self, step: Step) -> None:
        for news in _news_of_status(step.after):
            self._relay.hear(news)

    def _note_move(self, step: Step) -> None:
        if not step.is_a_move:
            return
        match = step.after
        id = match.setup.id
        is_quick = _is_quick(match)
        for seat, player in enumerate(match.seats):
            here = self._connections.of(player)
            if len(here) == 1 and is_quick and attends(here[0], id):
                continue  # The usual case, which has to be cheap.
            if is_servers_bot(player) or step.before.due_from(seat) == match.due_from(seat):
                continue
            news = InboxNews(player, heard_in=id if is_quick else None)
            self._hear_inbox_news(news)
            if not (is_quick and (room := self._rooms.in_memory(id)) and room.is_attended(seat)):
                self._relay.post_later(news)

    def _hear_inbox_news(self, news: InboxNews) -> None:
        if not self._blocks.hides(news.topic, news.sender):
            self._connections.tell(news.topic, _CHANGED, unless_following=news.heard_in)

    def _hear_match_began(self, news: MatchBegan) -> None:
        self._connections.tell(news.topic, Outgoing(notices.Started(news.match)), unless_following=news.match)


def _news_of_status(match: Match) -> Iterator[News]:
    if len(match.seats) < match.setup.terms.seats:
        if match.setup.invited is not None:
            yield InboxNews(match.setup.invited, sender=match.seats[0])
        if match.end:
            yield InboxNews(match.seats[0])
        return
    people = [player for player in match.seats if not is_servers_bot(player)]
    quiet = _is_quick(match) and match.setup.invited is None
    for player in people:
        if match.prompt and (len(people) == 2 or match.setup.tournament):
            yield MatchBegan(player, match.setup.id)
        yield InboxNews(player, heard_in=match.setup.id if quiet else None)


def _is_quick(match: Match) -> bool:
    return is_one_sitting(match.setup.terms) or len(match.seats) == 1 or has_bot(match.seats)
