"""A rating against the server's bots. It is kept with the other ratings, under a mode that no match has."""

from collections.abc import Mapping, Sequence

from logik_protocol.concepts import Level
from logik_protocol.messages import replies, requests
from logik_protocol.messages.lists import Ladder, RatingHistory
from logik_protocol.messages.state import Rating
from logik_server.config.limits import Rate
from logik_server.features import ratings, statistics
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.features.ratings import Skill
from logik_server.match.bots import LEVEL_BY_KEY, is_servers_bot
from logik_server.match.ladder import RATINGS, VARIANT, even_level, is_on_the_ladder
from logik_server.match.state import Match
from logik_server.store.database import Transaction

MODE = "ladder"
_GAME = VARIANT, MODE
_NEWCOMER = Skill.shown_as(RATINGS[Level.FIRST])
_DRIFT = 0.6
"""How far skill may change from one match to the next. It is large, since people climb the ladder to improve."""


class Ladders(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store.hooks.matches_ended.append(_rate_all)

    @handles(requests.GetLadder, rate=Rate.LISTS)
    async def ladder(self, caller: Caller, request: requests.GetLadder) -> replies.LadderFound:
        histories = await self._store.read_list(ratings.histories_of, caller.account.key, with_private=True)
        return replies.LadderFound(ladder_among(histories))


def ladder_among(histories: Sequence[RatingHistory]) -> Ladder:
    for each in histories:
        if each.mode == MODE:
            return Ladder(each.rating, even_level(each.rating.value), each.matches, each.points)
    return Ladder(Rating(_NEWCOMER.shown, provisional=True), Level.FIRST)


async def _rate_all(tx: Transaction, ended: Mapping[int, Match]) -> None:
    for key, match in ended.items():
        if is_on_the_ladder(match) and statistics.result_of(match, 0):
            await _rate(tx, key, match)


async def _rate(tx: Transaction, key: int, match: Match) -> None:
    """Programs have no ratings, and in a tournament two bots may meet."""
    player = max(match.seats)
    if await tx.run("SELECT 1 FROM players WHERE key = ? AND NOT bot", player):
        own = (await ratings.skills_of(tx, _GAME, [player])).get(player, _NEWCOMER)
        before = [
            Skill.shown_as(RATINGS[LEVEL_BY_KEY[each]], 0) if is_servers_bot(each) else own for each in match.seats
        ]
        await ratings.move(tx, key, match, _GAME, before, _DRIFT)
