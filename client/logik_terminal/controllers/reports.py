"""Shows the host a player's name, or a match's chat."""

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Player
from logik_protocol.names import meant_by
from logik_protocol.translation import _
from logik_terminal.controllers.players import SeveralPlayers, met_in


async def report(client: Client, player: Player | None, match: Match | None, reason: str = "") -> str:
    """Gives what to tell the player."""
    if client.address.local or (player and player.is_servers_bot):
        raise _nobody()
    await client.report(player.tag if player else None, match=match.id if match else None, text=reason)
    return _("The host has your report.")


async def report_chat(client: Client, match: Match | None, typed: str) -> str:
    """What is typed is the reason. If it begins with somebody who was met in the match, the report is about them."""
    met = met_in(client, match) if match else ()
    if not met:
        raise _nobody()
    words = typed.split()
    for length in range(len(words), 0, -1):
        name = " ".join(words[:length])
        meant = meant_by(name, met)
        if len(meant) > 1:
            raise SeveralPlayers(name, meant, more=False)
        if meant:
            return await report(client, meant[0], match, typed)
    return await report(client, met[0] if len(met) == 1 else None, match, typed)


def _nobody() -> Refusal:
    return Refusal("no_such_player", _("There is nobody here to report."))
