"""All that is stored about one player: how it is erased, and a copy with no token, live code or reporter's name."""

from datetime import UTC, datetime
from urllib.parse import urlsplit

from logik_protocol.messages.state import State
from logik_server.features.hosting import acts
from logik_server.live import play_time
from logik_server.match import public
from logik_server.match.timing import Moment
from logik_server.store import match_log, tags
from logik_server.store.database import Transaction

_OF_MATCH = "JOIN matches ON matches.key = match"
_OF_TOURNAMENT = "JOIN tournaments ON tournaments.key = tournament"

SECTIONS = {
    "player": (
        "key AS player, name, bot, created_at, last_seen_at AS signed_out_at, banned, muted, name_locked",
        "players WHERE key = ?",
    ),
    "devices": ("label, shared, last_seen AS last_seen_at", "devices WHERE player = ?"),
    "codes": ("expires_at", "codes WHERE player = ?"),
    "subscriptions": ("endpoint AS service, language, renewed_at", "subscriptions WHERE player = ?"),
    "seats": (
        "id AS match, seat, created_at, seats.ended_at AS ended_at, rating_before, rating_after, skill",
        f"seats {_OF_MATCH} WHERE player = ? ORDER BY matches.key",
    ),
    "challenges": ("id AS match, created_at", "matches WHERE reserved_for = ? AND NOT withheld"),
    "chat": (
        "id AS match, line",
        f"chat JOIN seats USING (match, seat) {_OF_MATCH} WHERE player = ? AND line <> '' ORDER BY matches.key, number",
    ),
    "ratings": ("variant, mode, rating, mu, sigma, provisional, matches", "ratings WHERE player = ?"),
    "rating_log": ("variant, mode, ended_at, rating, opponent", "rating_log WHERE player = ?"),
    "tallies": ("variant, mode, against_bot, what, count", "tallies WHERE player = ?"),
    "versus": ("opponent, wins, losses, draws", "versus WHERE player = ?"),
    "daily_results": ("day, cracked_in", "daily_results WHERE player = ?"),
    "blocks": ("blocked AS player", "blocks WHERE player = ?"),
    "tournaments": ("id AS tournament, name, created_at, address", "tournaments WHERE organiser = ?"),
    "entrants": ("id AS tournament, name, attendance, late", f"entrants {_OF_TOURNAMENT} WHERE player = ?"),
    "games": (
        "id AS tournament, games.round AS round, white, black, match, award, forfeit, corrected",
        f"games {_OF_TOURNAMENT} WHERE ? IN (white, black)",
    ),
    "reports": ("created_at, closed_at, player, match, note", "reports WHERE reporter = ?"),
    "reported": ("created_at, closed_at, name", "reports WHERE player = ?"),
    "evidence": ("DISTINCT line", "evidence WHERE speaker = ? ORDER BY line"),
    "acts": ("at, act, detail", "acts WHERE player = ? ORDER BY key"),
}
"""The columns of each, and the rows. It is named after its table, unless that has two."""

_THEIR_REPORTS = "reports WHERE reporter = ? OR player = ?"
_ERASURES = (
    "UPDATE players SET name = 'Erased player', search_name = NULL, token = NULL, created_at = 0, muted = FALSE,"
    " name_locked = FALSE, last_seen_at = NULL WHERE key = ?",
    "UPDATE seats SET request = NULL, rating_before = NULL, rating_after = NULL, provisional = NULL, skill = NULL"
    " WHERE player = ?",
    # The rows stay, since a number that a node has read must never be given again.
    "UPDATE chat SET line = '', withheld = FALSE WHERE (match, seat) IN"
    " (SELECT match, seat FROM seats WHERE player = ?)",
    "UPDATE acts SET detail = '' WHERE player = ?",
    "DELETE FROM blocks WHERE player = ? OR blocked = ?",
    "DELETE FROM versus WHERE player = ? OR opponent = ?",
    f"DELETE FROM evidence WHERE speaker = ? OR report IN (SELECT key FROM {_THEIR_REPORTS})",
    f"DELETE FROM {_THEIR_REPORTS}",
    *(f"DELETE FROM {table} WHERE player = ?" for table in ("subscriptions", "codes", "devices")),
    *(f"DELETE FROM {table} WHERE player = ?" for table in ("ratings", "rating_log", "tallies", "daily_results")),
)

_PLAYERS = "player", "opponent", "white", "black"
_FLAGS = [
    "bot",
    "banned",
    "muted",
    "name_locked",
    "shared",
    "provisional",
    "against_bot",
    "late",
    "forfeit",
    "corrected",
]


async def sections_of(tx: Transaction, player: int) -> dict[str, list[dict[str, object]]]:
    found = {}
    for section, (columns, rows) in SECTIONS.items():
        names = [column.split()[-1] for column in columns.split(",")]
        found[section] = [
            {name: _readable(name, value) for name, value in zip(names, row, strict=True)}
            for row in await tx.run(f"SELECT {columns} FROM {rows}", player)
        ]
    return found


async def as_watched(tx: Transaction, id: str) -> State | None:
    """A spectator's view, so that it lacks even the player's own live code."""
    stored = await match_log.load(tx, id)
    now = Moment(await play_time.stored_now(tx), 0)
    return stored and public.state_for(stored.match, None, stored.lineup.players, stored.lineup.ratings, now)


async def erase(tx: Transaction, player: int) -> None:
    """Their matches stay, since they are their opponents' too, but nothing says who they were."""
    for sql in _ERASURES:
        await tx.run(sql, *[player] * sql.count("?"))
    await acts.note(tx, "erase", player)


def _readable(name: str, value: object) -> object:
    if name in _PLAYERS and isinstance(value, int):
        return tags.tag_of(value)
    if name.rpartition("_")[2] == "at" and isinstance(value, int | float):
        return datetime.fromtimestamp(round(value), UTC)
    if name == "service":
        return urlsplit(str(value)).hostname  # Whoever has the whole address can push to it.
    return bool(value) if name in _FLAGS else value
