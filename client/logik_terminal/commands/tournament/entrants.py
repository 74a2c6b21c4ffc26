"""Which of a tournament's players, and which of their matches, an organiser means."""

from collections.abc import Sequence

from logik_protocol.errors import Refusal
from logik_protocol.messages.tournaments import Encounter, Placing
from logik_protocol.names import meant_by
from logik_protocol.text import quoted
from logik_protocol.translation import _
from logik_terminal.controllers.players import SeveralPlayers
from logik_terminal.text import wording


def find_entrant(standings: Sequence[Placing], typed: str) -> Placing:
    """A bot's tag is its level."""
    placings = {each.player: each for each in standings}
    meant = meant_by(typed, list(placings))
    if len(meant) > 1:
        raise SeveralPlayers(typed, meant, more=False)
    if not meant:
        raise Refusal("no_such_player", _("Nobody in this tournament has the name or tag {name}.", name=quoted(typed)))
    return placings[meant[0]]


def find_game(placing: Placing, round: int | None) -> Encounter:
    """By default their latest match."""
    games = [game for game in placing.games if game.match and round in (None, game.round)]
    name = wording.tagged(placing.player)
    if games:
        return games[-1]
    if round is None:
        raise Refusal("no_such_match", _("{name} has had no match yet.", name=name))
    raise Refusal("no_such_match", _("{name} had no match in round {round}.", name=name, round=round))
