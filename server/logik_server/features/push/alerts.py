"""What a player is alerted to, whether that is still so, and how it is said."""

from enum import Enum, auto
from typing import NamedTuple

import msgspec
from babel.dates import format_timedelta

from logik_protocol import languages
from logik_protocol.messages.state import Player
from logik_protocol.titles import bot_name
from logik_protocol.translation import _
from logik_server.features.blocks import has_blocked
from logik_server.match.state import Match
from logik_server.match.timing import Moment, deadline, deadline_of
from logik_server.store import match_log, tags
from logik_server.store.database import Transaction


class Kind(Enum):
    CHALLENGE = auto()
    ROUND = auto()
    MOVE = auto()
    LAST_WARNING = auto()


class Alert(NamedTuple):
    """`move` is the round and turn that it is about."""

    kind: Kind
    player: int
    match: str
    move: tuple[int, int] | None = None


class Facts(NamedTuple):
    other: Player | None
    seconds_left: float


async def facts_of(tx: Transaction, alert: Alert, moment: Moment) -> Facts | None:
    """Gives `None` if the alert is out of date, or comes from somebody whom the player has blocked."""
    stored = await match_log.load(tx, alert.match)
    if stored is None or not _holds(alert, stored.match):
        return None
    match = stored.match
    if alert.kind is Kind.CHALLENGE:
        withheld = await tx.run("SELECT 1 FROM matches WHERE key = ? AND withheld", stored.key)
        if withheld or await has_blocked(tx, alert.player, match.seats[0]):
            return None
    other = next((each for each in stored.lineup.players if each.id != str(alert.player)), None)
    seat = match.seat_of(alert.player)
    if match.prompt and seat is not None and alert.move:
        return Facts(other, deadline_of(match.setup, match.prompt, seat, moment) - moment.now)
    return Facts(other, (deadline(match, moment) or 0) - moment.now)


def payload(alert: Alert, facts: Facts, language: str) -> bytes:
    """It changes the language of its context, and may take a while to read a catalogue."""
    languages.speak(language)
    left = format_timedelta(round(facts.seconds_left), threshold=1.5, locale=language)
    body = _sentence(alert.kind, facts.other, left)
    return msgspec.json.encode({"body": str(body), "match": alert.match, "player": tags.tag_of(alert.player)})


def _holds(alert: Alert, match: Match) -> bool:
    if match.end:
        return False
    if alert.kind is Kind.CHALLENGE:
        return match.prompt is None
    return alert.move is None or match.due_from(match.seats.index(alert.player)) == alert.move


def _sentence(kind: Kind, other: Player | None, time: str) -> str:
    if other is None:
        if kind is Kind.LAST_WARNING:
            return _("You have {time} left for your move in a solo game.", time=time)
        return _("It is your move in a solo game.")
    name = bot_name(other.level) if other.level else other.name
    match kind:
        case Kind.CHALLENGE:
            return _("{name} challenges you.", name=name)
        case Kind.ROUND:
            return _("A round of your tournament has begun. You play {name}.", name=name)
        case Kind.MOVE:
            return _("It is your move against {name}.", name=name)
        case Kind.LAST_WARNING:
            return _("You have {time} left for your move against {name}.", time=time, name=name)
