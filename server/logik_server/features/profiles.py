"""Finds players, and shows what they have done. It keeps each player's record against each opponent."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import asdict

from logik_protocol.concepts import Mode
from logik_protocol.messages import replies, requests
from logik_protocol.messages.lists import Results, Tally
from logik_protocol.messages.state import Player
from logik_server.config.limits import Rate
from logik_server.features import history, ratings, statistics
from logik_server.features.alone import ladder
from logik_server.features.alone.progress import ProgressReports
from logik_server.features.analysis.analyses import Analyses
from logik_server.features.blocks import has_blocked
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.match.bots import KEYS, is_servers_bot
from logik_server.match.state import Match
from logik_server.store import players, tags
from logik_server.store.database import Transaction
from logik_server.store.paging import Page, page_of

_RECENT_MATCHES = 10


class Profiles(Feature):
    def __init__(self, services: Services, analyses: Analyses) -> None:
        super().__init__(services)
        self._progress = ProgressReports(services, analyses)
        self._store.hooks.matches_ended.append(_count)

    @handles(requests.FindPlayers, rate=Rate.LISTS)
    async def find(self, caller: Caller, request: requests.FindPlayers) -> replies.PlayerPage:
        return replies.PlayerPage(*await self._store.read_list(_meant_by, request.name))

    @handles(requests.Profile, rate=Rate.LISTS)
    async def profile(self, caller: Caller, request: requests.Profile) -> replies.Profiled:
        found = await self._store.read_list(self._read, request.player, caller.player)
        if found.player.id == str(caller.player):
            found.progress = await self._progress.of(caller, found.matches)
        found.matches = found.matches[:_RECENT_MATCHES]
        return found

    async def _read(self, tx: Transaction, tag: str, asker: int | None) -> replies.Profiled:
        key, player = await players.reachable(tx, tag, or_bot=True)
        recent = await history.of_player(tx, key, requests.History(), with_private=key == asker)
        histories = await ratings.histories_of(tx, key, with_private=key == asker)
        return replies.Profiled(
            player=player,
            versus=await _versus(tx, asker, key),
            ratings=tuple(each for each in histories if each.mode != ladder.MODE),
            ladder=None if player.bot else ladder.ladder_among(histories),
            results=await _results(tx, key),
            matches=recent.entries,
            connected=is_servers_bot(key) or bool(await self._connections.connected(tx, [key])),
            blocked=await has_blocked(tx, asker, key),
        )


async def _meant_by(tx: Transaction, typed: str) -> Page[Player]:
    """A `#` makes it a tag, if somebody has that tag. So nobody can stand in for another by taking it as a name."""
    found = await players.in_good_standing(tx, [tags.key_in(typed)])
    if not found or "#" not in typed:
        found += await players.in_good_standing(tx, [each.key for each in await players.named(tx, typed)])
    return page_of(list(dict.fromkeys(account.player for account in found)))


async def _count(tx: Transaction, ended: Mapping[int, Match]) -> None:
    counts: dict[tuple[int, int], Counter[str]] = {}
    for match in ended.values():
        for seat, player in enumerate(match.seats):
            opponent = match.opponent_of(player)
            result = statistics.result_of(match, seat)
            if result and opponent is not None and not is_servers_bot(player) and not match.setup.coached:
                counts.setdefault((player, opponent), Counter())[result] += 1
    await tx.each(
        "INSERT INTO versus (player, opponent, wins, losses, draws) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (player, opponent) DO UPDATE SET wins = versus.wins + excluded.wins,"
        " losses = versus.losses + excluded.losses, draws = versus.draws + excluded.draws",
        [(*pair, counts[pair]["win"], counts[pair]["loss"], counts[pair]["draw"]) for pair in sorted(counts)],
    )


async def _versus(tx: Transaction, player: int | None, opponent: int) -> Tally:
    rows = await tx.run("SELECT wins, losses, draws FROM versus WHERE player = ? AND opponent = ?", player, opponent)
    return Tally(*rows[0]) if rows else Tally()


async def _results(tx: Transaction, player: int) -> tuple[Results, ...]:
    """Statistics count the server's bots with the programs, so each level is taken out of those."""
    kinds = "people", *(level.word for level in KEYS), "programs", "solo"
    totals: dict[str, Counter[str]] = {against: Counter() for against in kinds}
    for game in await statistics.of_player(tx, player):
        opponents = "programs" if game.against_bot else "people"
        totals["solo" if game.mode == Mode.SOLO else opponents].update(
            wins=game.wins, losses=game.losses, draws=game.draws
        )
    for level, key in KEYS.items():
        totals[level.word].update(asdict(await _versus(tx, player, key)))
        totals["programs"].subtract(totals[level.word])
    return tuple(Results(against, **counts) for against, counts in totals.items() if counts.total())
