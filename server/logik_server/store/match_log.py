"""A match's log, and the rows derived from it, which change in the same transaction."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec

from logik_server.match.facts import CodeSet, Ended, Fact, Guessed, Prompted, Seated, Setup
from logik_server.match.state import Match, Step, after_move
from logik_server.store import ratings, tallies
from logik_server.store.database import Transaction
from logik_server.store.lineup import Lineup, lineup_of

_encode = msgspec.msgpack.Encoder().encode
_decode_facts = msgspec.msgpack.Decoder(list[Fact]).decode
decode_setup = msgspec.msgpack.Decoder(Setup).decode


class Append(NamedTuple):
    """A step of the match stored under `key`, and when that match needs attention if that is now sooner.

    An ordinary move only puts the deadline off, so it leaves `due_at` to be found early and postponed then.
    """

    key: int
    step: Step
    due_at: float | None


class Stored(NamedTuple):
    key: int
    match: Match
    company: Lineup


class NewMatch(NamedTuple):
    """The first step of a match. `requests` holds, by player, the hashed key of the request that asked for it."""

    step: Step
    due_at: float | None
    requests: Mapping[int, bytes | None]


async def create(tx: Transaction, opening: NewMatch) -> Stored:
    """Store a new match, unless one of its requests has made one already: then give that one."""
    if any(opening.requests.values()):
        await tx.exclude_others()
    for player, request in opening.requests.items():
        if earlier := await requested(tx, player, request):
            return earlier
    match = opening.step.after
    setup = match.setup
    ((key,),) = await tx.run(
        "INSERT INTO matches (id, setup, variant, mode, private, status, started, due_at, created_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING key",
        *(setup.id, _encode(setup), setup.terms.variant, setup.terms.mode, setup.private),
        *("live" if match.prompt else "open", match.prompt is not None, opening.due_at, await tx.now()),
    )
    await tx.run("INSERT INTO log (match, seq, facts) VALUES (?, 0, ?)", key, _encode(opening.step.facts))
    seats = [(key, seat, player, opening.requests.get(player)) for seat, player in enumerate(match.seats)]
    await tx.each("INSERT INTO seats (match, seat, player, request) VALUES (?, ?, ?, ?)", seats)
    return Stored(key, match, await lineup_of(tx, key))


async def append(tx: Transaction, appends: Sequence[Append]) -> list[Lineup | bool]:
    """For each step, whether it was stored, or the match's company if storing it changed that.

    A log row is keyed by the `seq` that it follows, so of two steps from one state only the first gets in.
    """
    rows = sorted([(key, step.before.seq, _encode(step.facts)) for key, step, _ in appends])
    stored: dict[int, Lineup | bool] = dict.fromkeys(await tx.insert_new("log", rows), True)

    sooner, ended = [], {}
    for key, step, due_at in appends:
        first, last = step.facts[0], step.facts[-1]
        if key not in stored:
            continue
        if isinstance(first, Seated):
            await tx.run("INSERT INTO seats (match, seat, player) VALUES (?, ?, ?)", key, first.seat, first.player)
            await tx.run("UPDATE matches SET status = 'live', started = TRUE WHERE key = ?", key)
            stored[key] = await lineup_of(tx, key)
        if isinstance(last, Ended):
            ended[key] = step.after, last
        elif due_at is not None:
            sooner.append((due_at, key))
    await tx.each("UPDATE matches SET due_at = ? WHERE key = ?", sooner)
    if ended:
        stored |= await _finish(tx, ended)
    return [stored.get(each.key, False) for each in appends]


async def load(tx: Transaction, id: str) -> Stored | None:
    for key, setup in await tx.run("SELECT key, setup FROM matches WHERE id = ?", id):
        step, company = await news(tx, key, Match(decode_setup(setup)))
        return Stored(key, step.after, company)
    return None


async def news(tx: Transaction, key: int, known: Match, company: Lineup | None = None) -> tuple[Step, Lineup]:
    """All that the log holds beyond what is known, and the company, which is read again unless moves alone are new."""
    rows = await tx.run("SELECT facts FROM log WHERE match = ? AND seq >= ? ORDER BY seq", key, known.seq)
    step = Step(known, (fact for (facts,) in rows for fact in _decode_facts(facts)))
    same = company and step.after.seats == known.seats and not step.after.end
    return step, company if company and same else await lineup_of(tx, key)


async def latest(tx: Transaction, key: int) -> tuple[Prompted | None, Ended | None]:
    """The last prompt, with the seats that have yet to answer it, and the end.

    At most one move, and then the end, can follow a prompt without another, so three rows of the log are enough.
    """
    rows = await tx.run("SELECT facts FROM log WHERE match = ? ORDER BY seq DESC LIMIT 3", key)
    prompt, end = None, None
    for (facts,) in reversed(rows):
        for fact in _decode_facts(facts):
            match fact:
                case Prompted():
                    prompt = fact
                case Guessed(seat=seat) | CodeSet(maker=seat):
                    prompt = after_move(prompt, seat)
                case Ended():
                    end = fact
    return prompt, end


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


async def next_due(tx: Transaction) -> float | None:
    due_at: float | None = (await tx.run("SELECT min(due_at) FROM matches WHERE due_at IS NOT NULL"))[0][0]
    return due_at


async def due(tx: Transaction, now: float, limit: int) -> list[tuple[str, float]]:
    rows = await tx.run("SELECT id, due_at FROM matches WHERE due_at <= ? ORDER BY due_at LIMIT ?", now, limit)
    return [(id, due_at) for id, due_at in rows]


async def postpone(tx: Transaction, id: str, was: float, due_at: float) -> None:
    """Does nothing if a move has changed `due_at` meanwhile, or is changing it."""
    unchanged = f"SELECT key FROM matches WHERE id = ? AND due_at = ?{tx.skip_locked}"
    await tx.run(f"UPDATE matches SET due_at = ? WHERE key IN ({unchanged})", due_at, id, was)


async def _finish(tx: Transaction, ended: Mapping[int, tuple[Match, Ended]]) -> dict[int, Lineup]:
    """Gives the companies of the matches that were rated."""
    now = await tx.now()
    await tx.each(
        "UPDATE matches SET status = 'over', due_at = NULL, ended_at = ?, outcome = ?, winner = ?, reason = ?"
        " WHERE key = ?",
        [(now, end.outcome, end.winner, end.reason, key) for key, (_, end) in ended.items()],
    )
    await tx.each("UPDATE seats SET ended_at = ? WHERE match = ?", [(now, key) for key in ended])
    if tx.lock_rows:
        seated = sorted({(player,) for match, _ in ended.values() if match.setup.rated for player in match.seats})
        await tx.each(f"SELECT 1 FROM players WHERE key = ?{tx.lock_rows}", seated)
    await tallies.add(tx, [match for match, _ in ended.values()])
    rated = {}
    for key, (match, end) in ended.items():
        if match.setup.rated and end.outcome != "aborted":
            await ratings.rate(tx, key, match, end.winner)
            rated[key] = await lineup_of(tx, key)
    return rated
