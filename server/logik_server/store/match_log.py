"""A match's log, and the rows derived from it, which change in the same transaction."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from math import inf
from typing import NamedTuple

import msgspec

from logik_protocol.concepts import Status
from logik_server.match.bots import is_servers_bot
from logik_server.match.facts import CodeSet, Ended, Fact, Guessed, Prompted, Setup
from logik_server.match.ladder import is_on_the_ladder
from logik_server.match.state import Match, Step, after_move
from logik_server.store.database import Transaction
from logik_server.store.lineup import Lineup, lineup_of, lineups_of
from logik_server.store.news import Changed, News, Topic

_encode = msgspec.msgpack.Encoder().encode
_decode_facts = msgspec.msgpack.Decoder(list[Fact]).decode
decode_setup = msgspec.msgpack.Decoder(Setup).decode


class Hooks:
    """What features do inside the log's transactions. They register here, so that the store imports none of them.

    `news_of_status` give what is to be told of a match that has just opened, begun or ended. `matches_ended` are given
    all the matches that end in one commit, by their keys. On PostgreSQL, no two have a person in common.
    """

    def __init__(self) -> None:
        self.news_of_status: list[Callable[[Match], Iterable[News]]] = []
        self.matches_ended: list[Callable[[Transaction, Mapping[int, Match]], Awaitable[None]]] = []


class ShownTo(IntEnum):
    """In whose history a finished match appears. It is kept with each seat, so that one index gives a page of it."""

    NOBODY = 0
    ITS_PLAYERS = 1
    EVERYONE = 2


class Append(msgspec.Struct):
    """A step of the match stored under `key`, and when that match needs attention if that is now sooner.

    Without time banks a move only puts the deadline off, so it leaves `due_at` to be found early and postponed then.
    A step that ends a match on time is stored only if, when its turn comes, `stands` says that it is still fair.
    """

    key: int
    step: Step
    due_at: float | None
    stands: Callable[[], bool] | None = None


class Appended(NamedTuple):
    """A step is stored. `lineup` is the match's new one, if the step filled a seat or changed ratings."""

    lineup: Lineup | None = None


_LINEUP_UNCHANGED = Appended()


class Stored(NamedTuple):
    key: int
    match: Match
    lineup: Lineup


class NewMatch(NamedTuple):
    """The first step of a match. `requests` holds, by player, the hashed key of the request that asked for it."""

    step: Step
    due_at: float | None
    requests: Mapping[int, bytes | None]


def locks_of(match: Match) -> list[Topic]:
    """To begin or end a match, with its tournament's. Nothing that is kept of the server's bots needs a lock."""
    return [match.setup.id, *(player for player in match.seats if not is_servers_bot(player))]


async def create(tx: Transaction, new: NewMatch, hooks: Hooks) -> Stored:
    """The caller has seen that none of the requests is `requested` already."""
    match = new.step.after
    setup = match.setup
    key = await tx.insert_keyed(
        "INSERT INTO matches (id, setup, variant, mode, private, status, started, due_at, reserved_for, short_clock,"
        " created_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, unix_now())",
        *(setup.id, _encode(setup), setup.terms.variant, setup.terms.mode, setup.private),
        *(Status.LIVE if match.prompt else Status.OPEN, match.prompt is not None, new.due_at),
        *(None if match.prompt else setup.invited, setup.terms.time_control.is_one_sitting),
    )
    await tx.run("INSERT INTO log (match, seq, facts) VALUES (?, 0, ?)", key, _encode(new.step.facts))
    seats = [(key, seat, player, new.requests.get(player)) for seat, player in enumerate(match.seats)]
    await tx.each("INSERT INTO seats (match, seat, player, request) VALUES (?, ?, ?, ?)", seats)
    _tell_of_status(tx, match, hooks)
    return Stored(key, match, await lineup_of(tx, key))


async def append(tx: Transaction, appends: Sequence[Append], hooks: Hooks) -> list[Appended | None]:
    """Store each step, or give `None` in its place if the match's log has moved on.

    A log row is keyed by the `seq` that it follows, so of two steps from one state only the first gets in.
    """
    rows = sorted([(each.key, each.step.before.seq, _encode(each.step.facts)) for each in appends])
    stored = dict.fromkeys(await tx.insert_new("log", rows), _LINEUP_UNCHANGED)

    sooner = []
    ended = {}
    for each in appends:
        key, step, due_at = each.key, each.step, each.due_at
        if key not in stored:
            continue
        if step.is_a_move:
            if due_at is not None:
                sooner.append((due_at, key))
            continue
        tx.news.append(Changed(step.after.setup.id))
        _tell_of_status(tx, step.after, hooks)
        if step.after.end:
            ended[key] = step.after
        else:
            stored[key] = Appended(await _begin(tx, key, step.after, due_at))
    await tx.each("UPDATE matches SET due_at = ? WHERE key = ?", sooner)
    if ended:
        await _end(tx, ended, hooks)
        rated = [key for key, match in ended.items() if match.setup.rated or is_on_the_ladder(match)]
        lineups = await lineups_of(tx, rated)
        stored |= {key: Appended(lineup) for key, lineup in lineups.items()}
    return [stored.get(each.key) for each in appends]


async def load(tx: Transaction, id: str) -> Stored | None:
    for key, setup in await tx.run("SELECT key, setup FROM matches WHERE id = ?", id):
        step, lineup = await since(tx, key, Match(decode_setup(setup)), None)
        return Stored(key, step.after, lineup)
    return None


async def since(tx: Transaction, key: int, match: Match, lineup: Lineup | None) -> tuple[Step, Lineup]:
    """All that the log holds beyond `match`, and the lineup, which is read again unless moves alone are new."""
    rows = await tx.run("SELECT facts FROM log WHERE match = ? AND seq >= ? ORDER BY seq", key, match.seq)
    step = Step(match, [fact for (facts,) in rows for fact in _decode_facts(facts)])
    if lineup is None or step.after.seats != match.seats or (step.after.end and not match.end):
        lineup = await lineup_of(tx, key)
    return step, lineup


class Latest(NamedTuple):
    """A match's last prompt, with the seats that have yet to answer it, and its end."""

    prompt: Prompted | None = None
    end: Ended | None = None


async def latest(tx: Transaction, keys: Sequence[int]) -> dict[int, Latest]:
    """At most one move, and then the end, can follow a prompt without another, so three rows of each log are enough."""
    sql = "SELECT match, facts FROM log WHERE match = ? ORDER BY seq DESC LIMIT 3"
    found = dict.fromkeys(keys, Latest())
    for key, facts in reversed(await tx.each(sql, [(key,) for key in keys])):
        prompt, end = found[key]
        for fact in _decode_facts(facts):
            match fact:
                case Prompted():
                    prompt = fact
                case Guessed() | CodeSet():
                    prompt = after_move(prompt, fact)
                case Ended():
                    end = fact
        found[key] = Latest(prompt, end)
    return found


async def moved_on(tx: Transaction, known: Sequence[tuple[int, int]]) -> set[int]:
    """Given `(key, seq)` pairs, the keys of the matches whose logs go further."""
    return {key for (key,) in await tx.each("SELECT match FROM log WHERE match = ? AND seq = ?", known)}


async def requested(tx: Transaction, player: int | None, request: bytes | None) -> str | None:
    """The id of the match that this request has already made, if any."""
    sql = "SELECT id FROM seats JOIN matches ON key = match WHERE player = ? AND request = ?"
    rows = await tx.run(sql, player, request) if request else ()
    return rows[0][0] if rows else None


async def unfinished(tx: Transaction, player: int) -> tuple[str, ...]:
    sql = "SELECT id FROM seats JOIN matches ON key = match WHERE player = ? AND seats.ended_at IS NULL"
    return tuple(id for (id,) in await tx.run(f"{sql} ORDER BY match DESC", player))


async def reserved_for(tx: Transaction, player: int) -> tuple[str, ...]:
    """The open challenges to this player."""
    return tuple(
        id for (id,) in await tx.run("SELECT id FROM matches WHERE reserved_for = ? AND status = 'open'", player)
    )


async def next_due(tx: Transaction) -> float:
    due_at: float | None = (await tx.run("SELECT min(due_at) FROM matches WHERE due_at IS NOT NULL"))[0][0]
    return inf if due_at is None else due_at


async def due(tx: Transaction, now: float, limit: int) -> list[tuple[str, float]]:
    rows = await tx.run("SELECT id, due_at FROM matches WHERE due_at <= ? ORDER BY due_at LIMIT ?", now, limit)
    return [(id, due_at) for id, due_at in rows]


async def postpone(tx: Transaction, id: str, was: float, due_at: float) -> bool:
    """Gives `False`, having done nothing, if a move or another node has changed `due_at` or is changing it."""
    unchanged = await tx.run(f"SELECT key FROM matches WHERE id = ? AND due_at = ?{tx.skip_locked}", id, was)
    await tx.each("UPDATE matches SET due_at = ? WHERE key = ?", [(due_at, key) for (key,) in unchanged])
    return bool(unchanged)


def _tell_of_status(tx: Transaction, match: Match, hooks: Hooks) -> None:
    for news_of in hooks.news_of_status:
        tx.news.extend(news_of(match))


async def _begin(tx: Transaction, key: int, match: Match, due_at: float | None) -> Lineup:
    """Somebody has taken the free seat."""
    await tx.run("INSERT INTO seats (match, seat, player) VALUES (?, 1, ?)", key, match.seats[1])
    sql = "UPDATE matches SET status = 'live', started = TRUE, reserved_for = NULL, due_at = ? WHERE key = ?"
    await tx.run(sql, due_at, key)
    return await lineup_of(tx, key)


async def _end(tx: Transaction, ended: Mapping[int, Match], hooks: Hooks) -> None:
    """Every match ends here, whether by a move, a deadline or a ban."""
    now = await tx.now()
    await tx.each(
        "UPDATE matches SET status = 'over', due_at = NULL, ended_at = ?, outcome = ?, winner = ?, reason = ?"
        " WHERE key = ?",
        [(now, end.outcome, end.winner, end.reason, key) for key, match in ended.items() if (end := match.end)],
    )
    await tx.each(
        "UPDATE seats SET ended_at = ?, shown_to = ?, opponent = ? WHERE match = ? AND seat = ?",
        [
            (now, int(_shown_to(match)), match.opponent_of(player), key, seat)
            for key, match in ended.items()
            for seat, player in enumerate(match.seats)
        ],
    )
    for hook in hooks.matches_ended:
        await hook(tx, ended)


def _shown_to(match: Match) -> ShownTo:
    if len(match.seats) < match.setup.terms.seats:
        return ShownTo.NOBODY
    return ShownTo.ITS_PLAYERS if match.setup.private else ShownTo.EVERYONE
