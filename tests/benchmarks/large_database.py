"""A database that makes every request as dear as it can be."""

from datetime import date, timedelta
from functools import partial
from random import Random

import msgspec

from logik_protocol import Settings
from logik_protocol.concepts import Award, Status
from logik_protocol.messages.tournaments import MAX_PLAYERS
from logik_protocol.settings import resolve, rules_for
from logik_server.cluster.bus import Bus
from logik_server.embedding import Options
from logik_server.features.tournaments import sql as tournaments
from logik_server.features.tournaments.event import Game, Plan
from logik_server.match.commands import Guess, SetCode
from logik_server.match.decide import begin, decide
from logik_server.match.facts import Setup
from logik_server.match.state import Step
from logik_server.match.timing import Moment
from logik_server.node import Node
from logik_server.runtime.clock import Clock
from logik_server.store import match_log, players, tags
from logik_server.store.drivers.sqlite import SQLite

NOW = Moment(0, 0)
LONGEST = Settings(variant="master-extreme", mode="alternating", rounds=20, rows=30, clock=None)
VETERAN, HOARDER, ITS_OPPONENT = (digit * 48 for digit in "012")
VETERANS_TAG = tags.tag_of(1)
HOARDED = 49


async def build(path, count):
    """`count` rated players and finished matches, and a tenth as many live ones.

    The `VETERAN` is in every tenth finished match. The `HOARDER` has matches of the longest kind: `live0`, `live1`...
    stand in their last round, and `over0`, `over1`... are finished. They also organise the longest
    tournament, `league`.
    """
    database = await SQLite.open(path, Clock())
    hooks = Node(database, Bus(), Options(db=str(path))).store.hooks
    await database.write(partial(_populate, count=count, hooks=hooks))
    await database.close()


async def _populate(tx, count, hooks):
    random = Random(0)
    veteran, hoarder, opponent, *others = [(await players.create(tx, "Player", False)).key for _ in range(count + 3)]
    known = {veteran: VETERAN, hoarder: HOARDER, opponent: ITS_OPPONENT}
    devices = [(players.digest(known.get(key, str(key))), key) for key in (*known, *others)]
    await tx.each("INSERT INTO devices (device, player, label) VALUES (?, ?, '')", devices)

    async def add(id, settings, seats, moves, rated=False):
        terms = resolve(settings)
        opening = begin(Setup(id, terms, rules_for(terms), False, 1e9, 1e9, "", rated), seats, NOW)
        key = (await match_log.create(tx, match_log.NewMatch(opening, 1e9, {}), hooks)).key
        match = opening.after
        for _ in range(moves):
            if match.prompt:
                step = _play(match, random, cracks=rated)
                await match_log.append(tx, [match_log.Append(key, step, None)], hooks)
                match = step.after

    for number, player in enumerate(others):
        seats = [player, veteran if number % 10 == 0 else others[number - 1]]
        await add(f"{random.getrandbits(64):016x}", Settings(clock=None), seats, 4, rated=True)
    for _ in range(count // 10):
        await add(f"{random.getrandbits(64):016x}", Settings(clock=None), random.sample(others, 2), 2)
    for number in range(HOARDED):
        await add(f"over{number}", LONGEST, [hoarder, opponent], 20 * 31)
        await add(f"live{number}", LONGEST, [hoarder, opponent], 19 * 31 + 1)
    await add_league(tx, hoarder, [opponent, *others[: MAX_PLAYERS - 1]], random)
    await _add_daily_results(tx, veteran, others, random)


async def _add_daily_results(tx, veteran, others, random):
    """The others have all played today's code, and the veteran that of every earlier day for ten years."""
    today = date.today()
    results = [(player, today) for player in others] + [(veteran, today - timedelta(ago)) for ago in range(1, 3654)]
    await tx.each(
        "INSERT INTO daily_results (player, day, cracked_in) VALUES (?, ?, ?)",
        [(player, day.isoformat(), random.randint(4, 10)) for player, day in results],
    )


async def add_league(tx, organiser, field, random):
    """A full round robin, in the pause before its last round. Its results are stored, but not its matches."""
    plan = Plan("round_robin", resolve(Settings()), pause=30, private=False, rated=False)
    await tx.run(
        "INSERT INTO tournaments (id, organiser, name, plan, listed, created_at, status, cancelled, round, version)"
        " VALUES ('league', ?, 'League', ?, TRUE, 1e9, 'open', FALSE, 0, 0)",
        *(organiser, msgspec.msgpack.encode(plan)),
    )
    header = await tournaments.find(tx, "league")
    await tx.each(
        "INSERT INTO entrants (tournament, player, number, attendance, late) VALUES (?, ?, ?, 'playing', FALSE)",
        [(header.key, player, number) for number, player in enumerate(field)],
    )
    rounds = len(field) - 1
    for round in range(1, rounds):
        order = random.sample(field, len(field))
        pairs = enumerate(zip(order[::2], order[1::2], strict=True))
        await tournaments.add_games(
            tx, header, [Game(round, pair, f"game{round}x{n}", Award.DRAW) for n, pair in pairs]
        )
    await tournaments.save(tx, header._replace(status=Status.LIVE, round=rounds - 1, rounds=rounds, due_at=1e9))


def _play(match, random, cracks):
    """Every code is the same. A guess is that code if it `cracks`, and otherwise any other row."""
    prompt = match.prompt
    rules = match.setup.rules
    player = match.seats[prompt.seats[0]]
    code = tuple(range(rules.pegs))
    if prompt.turn == 0:
        move = SetCode(player, prompt.round, code, "0" * 32)
    else:
        miss = tuple(random.sample(range(1, rules.colours), rules.pegs))
        move = Guess(player, prompt.round, prompt.turn, code if cracks else miss)
    step = Step(match)
    for fact in decide(match, move, NOW).facts:
        step.add(fact)
    return step
