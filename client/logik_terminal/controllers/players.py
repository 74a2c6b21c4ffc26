"""Whom a person means by a tag, by `Name#tag` or by a name, and blocking them."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.messages.replies import Profiled
from logik_protocol.messages.state import Player
from logik_protocol.names import bot_tag
from logik_protocol.text import quoted
from logik_protocol.translation import _
from logik_terminal.text import offers, wording

_MOST_READINGS = 20
_PAUSE_SECONDS = 0.3


class SeveralPlayers(Refusal):
    """The message lists the `candidates`. A screen can offer them instead, with the `advice`."""

    def __init__(self, typed: str, candidates: Sequence[Player], more: bool) -> None:
        others = _("More players have that name than are shown. Ask the one that you mean for their tag.")
        self.advice = others if more else _("Several players have that name.")
        self.candidates = tuple(candidates)
        lines: list[str] = [_("{name} could be several players. Choose one by their tag:", name=quoted(typed))]
        lines += [f"  {wording.tagged(player)}" for player in candidates]
        super().__init__("several_players", "\n".join([*lines, others] if more else lines))


async def find_player(client: Client, typed: str, *, other: bool = False) -> Player:
    """It may be one of the server's bots. With `other`, the asker is not meant.

    Raises `SeveralPlayers`, or refuses with `no_such_player`.
    """
    typed = typed.strip()
    if not typed:
        raise Refusal("no_such_player", _("Give a player's name or tag, such as Ada or Ada#k3v7."))
    found = await client.find_players(typed)
    left_out = client.player.id if other and client.player else None
    candidates = [player for player in found.players if player.id != left_out]
    if len(candidates) > 1:
        raise SeveralPlayers(typed, candidates, found.more)
    if candidates:
        return candidates[0]
    if tag := bot_tag(typed):
        return (await client.profile(tag)).player
    if found.players:
        raise Refusal("no_such_player", _("{name} is you. Name another player.", name=wording.tagged(client.player)))
    raise Refusal(
        "no_such_player",
        _("No player on {address} has the name or tag {name}.", address=str(client.address), name=quoted(typed)),
    )


def with_cards(players: Iterable[Player | None]) -> tuple[Player, ...]:
    """The server's bots are not offered, and a player who was erased has none."""
    return tuple(player for player in players if player and player.tag and not player.is_servers_bot)


def met_in(client: Client, match: Match) -> tuple[Player, ...]:
    """The others who play in it, are invited to it, or have been heard in it."""
    state = match.state
    met: dict[str, Player] = {}
    for player in with_cards([*state.players, state.invited, *(line.player for line in state.chat)]):
        if not (client.player and client.player.id == player.id):
            met.setdefault(player.id, player)
    return tuple(met.values())


async def block_opponent(client: Client, match: Match | None, blocked: bool) -> str:
    opponent = offers.opponent(match.state) if match else None
    if opponent is None:
        raise Refusal("no_such_player", _("You have no opponent here."))
    return await block(client, opponent, blocked)


async def read_profile(client: Client, tag: str) -> AsyncIterator[Profiled]:
    """At once, and then again while the server works out the skill of the player's own games."""
    for reading in range(_MOST_READINGS):
        await asyncio.sleep(reading * _PAUSE_SECONDS)
        found = await client.profile(tag)
        yield found
        if not (found.progress and found.progress.pending):
            return


async def block(client: Client, player: Player, blocked: bool) -> str:
    """Gives what to tell the player."""
    if player.is_servers_bot:
        raise Refusal("no_such_player", _("The server's bots play only when you ask, so there is nothing to block."))
    await client.block(player.tag, blocked)
    if blocked:
        return _("You have blocked {name}, who can no longer reach you.", name=wording.tagged(player))
    return _("You no longer block {name}.", name=wording.tagged(player))
