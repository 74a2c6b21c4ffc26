"""A match's log, and the rows derived from it, which change in the same transaction."""

from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from math import inf
from typing import NamedTuple

import msgspec

from logik_protocol.concepts import Status
from logik_server.match.facts import CodeSet, Ended, Fact, Guessed, Prompted, Seated, Setup
from logik_server.match.state import Match, Step, after_move
from logik_server.store.database import Transaction
from logik_server.store.hooks import Hooks
from logik_server.store.lineup import Lineup, lineup_of, lineups_of

_encode = msgspec.msgpack.Encoder().encode
_decode_facts = msgspec.msgpack.Decoder(list[Fact]).decode
decode_setup = msgspec.msgpack.Decoder(Setup).decode


class ShownTo(IntEnum):
    """In whose history a finished match appears. It is kept with each seat, so that one index gives a page of it."""

    NOBODY = 0
    ITS_PLAYERS = 1
    EVERYONE = 2


class Append(NamedTuple):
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


async def create(tx: Transaction, new: NewMatch) -> Stored:
    """The caller has excluded others, and has seen that none of the requests is `requested` already."""
    match = new.step.after
    setup = match.setup
    key = await tx.insert_keyed(
        "INSERT INTO matches (id, setup, variant, mode, private, status, started, due_at, created_at, reserved_for,"
        " short_clock) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(setup.id, _encode(setup), setup.terms.variant, setup.terms.mode, setup.private),
        *(Status.LIVE if match.prompt else Status.OPEN, match.prompt is not None, new.due_at, await tx.now()),
        *(None if match.prompt else setup.invited, setup.terms.time_control.is_one_sitting),
    )
    await tx.run("INSERT INTO log (match, seq, facts) VALUES (?, 0, ?)", key, _encode(new.step.facts))
    seats = [(key, seat, player, new.requests.get(player)) for seat, player in enumerate(match.seats)]
    await tx.each("INSERT INTO seats (match, seat, player, request) VALUES (?, ?, ?, ?)", seats)
    return Stored(key, match, await lineup_of(tx, key))


async def append(tx: Transaction, appends: Sequence[Append], hooks: Hooks) -> list[Appended | None]:
    """Store each step, or give `None` in its place if the match's log has moved on.

    A log row is keyed by the `seq` that it follows, so of two steps from one state only the first gets in.
    """
    rows = sorted([(key, step.before.seq, _encode(step.facts)) for key, step, _due_at, _stands in appends])
    stored = dict.fromkeys(await tx.insert_new("log", rows), _LINEUP_UNCHANGED)

    sooner = []
    ended = {}
    for key, step, due_at, _stands in appends:
        if key not in stored:
            continue
        first = step.facts[0]
        if isinstance(first, Seated):
            await tx.run("INSERT INTO seats (match, seat, player) VALUES (?, ?, ?)", key, first.seat, first.player)
            await tx.run("UPDATE matches SET status = 'live', started = TRUE, reserved_for = NULL WHERE key = ?", key)
            stored[key] = Appended(await lineup_of(tx, key))
        if step.after.end:
            ended[key] = step.after
        elif due_at is not None:
            sooner.append((due_at, key))
    await tx.each("UPDATE matches SET due_at = ? WHERE key = ?", sooner)
    if ended:
        await _end(tx, ended, hooks)
        stored |= {key: Appended(await lineup_of(tx, key)) for key, match in ended.items() if match.setup.rated}
    return [stored.get(each.key) for each in appends]


async def load(tx: Transaction, id: str) -> Stored | None:
    return (await load_each(tx, [id]))[0]


async def load_each(tx: Transaction, ids: Sequence[str]) -> list[Stored | None]:
    rows = await tx.each("SELECT key, setup FROM matches WHERE id = ?", [(id,) for id in set(ids)])
    unread = [Known(key, Match(decode_setup(setup))) for key, setup in rows]
    found = {
        each.match.setup.id: Stored(each.key, step.after, lineup)
        for each, (step, lineup) in zip(unread, await since(tx, unread), strict=True)
    }
    return [found.get(id) for id in ids]


class Known(NamedTuple):
    """A match as far as it has been read."""

    key: int
    match: Match
    lineup: Lineup | None = None


async def since(tx: Transaction, matches: Sequence[Known]) -> list[tuple[Step, Lineup]]:
    """All that each log holds beyond what is known, and the lineup, which is read again unless moves alone are new."""
    steps = {key: Step(match) for key, match, _lineup in matches}
    sql = "SELECT match, facts FROM log WHERE match = ? AND seq >= ? ORDER BY seq"
    for key, facts in await tx.each(sql, [(key, match.seq) for key, match, _lineup in matches]):
        for fact in _decode_facts(facts):
            steps[key].add(fact)
    lineups = {
        key: lineup
        for key, match, lineup in matches
        if lineup is not None and steps[key].after.seats == match.seats and not steps[key].after.end
    }
    if unknown := [key for key in steps if key not in lineups]:
        lineups |= await lineups_of(tx, unknown)
    return [(steps[key], lineups[key]) for key, _match, _lineup in matches]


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


async def requested(tx: Transaction, player: int, request: bytes | None) -> Stored | None:
    """The match that this request has already made, if any."""
    if request is not None:
        sql = "SELECT id FROM seats JOIN matches ON key = match WHERE player = ? AND request = ?"
        for (id,) in await tx.run(sql, player, request):
            return await load(tx, id)
    return None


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


async def postpone(tx: Transaction, id: str, was: float, due_at: float) -> None:
    """Does nothing if a move has changed `due_at` meanwhile, or is changing it."""
    unchanged = f"SELECT key FROM matches WHERE id = ? AND due_at = ?{tx.skip_locked}"
    await tx.run(f"UPDATE matches SET due_at = ? WHERE key IN ({unchanged})", due_at, id, was)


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
