"""The refusals that several of a tournament's requests share."""

from logik_protocol.concepts import Status
from logik_protocol.errors import Refusal
from logik_protocol.messages.tournaments import MAX_PLAYERS
from logik_protocol.translation import _, ngettext
from logik_server.config.limits import Limits
from logik_server.features.tournaments import sql
from logik_server.features.tournaments.event import Header
from logik_server.store.database import Transaction


def check_organiser(header: Header, player: int) -> None:
    if player != header.organiser:
        raise Refusal("not_the_organiser", _("Only the tournament's organiser can do that."))


def check_not_cancelled(header: Header) -> None:
    if header.cancelled:
        raise Refusal("tournament_over", _("This tournament was cancelled."))


def check_not_over(header: Header) -> None:
    check_not_cancelled(header)
    if header.status == Status.OVER:
        raise Refusal("tournament_over", _("This tournament is over."))


async def check_quota(tx: Transaction, player: int, limits: Limits) -> None:
    """One that they have left counts until it ends, since they could come back to it."""
    count = await sql.count_unfinished(tx, player)
    if count >= limits.tournaments_per_player:
        message = ngettext(
            "You are in {count} unfinished tournament. Wait for it to end.",
            "You are in {count} unfinished tournaments. Wait for one to end.",
            count,
        )
        raise Refusal("too_many", message)


async def check_has_room(tx: Transaction, header: Header) -> None:
    """Those who were removed give up their places."""
    if await sql.count_entrants(tx, header) >= MAX_PLAYERS:
        raise full()


def full() -> Refusal:
    return Refusal("tournament_full", _("This tournament is full: it takes {most} players.", most=MAX_PLAYERS))
