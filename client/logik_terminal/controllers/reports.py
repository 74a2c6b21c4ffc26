"""Shows the host a player's name, or a match's chat."""

from logik_client.client import Client
from logik_client.match import Match
from logik_console.pasteable import command
from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Player
from logik_protocol.names import meant_by
from logik_protocol.translation import _
from logik_terminal.controllers.players import SeveralPlayers, find_player, met_in
from logik_terminal.text import offers, wording

_AFTER_A_NAME = ",.:;!"


async def report(client: Client, player: Player | None, match: Match | None, reason: str = "") -> str:
    """Gives what to tell the player. With no `player`, it is about the opponent, if there is one."""
    player = player or (offers.opponent(match.state) if match else None)
    if client.address.local or (player and player.is_servers_bot):
        raise _nobody()
    await client.report(player.tag if player else None, match=match.id if match else None, text=reason)
    if player is None:
        return _("The host has your report.")
    return _("The host has your report about {name}.", name=wording.tagged(player))


async def report_chat(client: Client, match: Match | None, typed: str) -> str:
    """What is typed is the reason. If it begins with a tagged name, or somebody met in the match, it is about them."""
    met = met_in(client, match) if match else ()
    if match is None or not met:
        raise _nobody()
    if client.player is None:
        as_a_player = command("report", "--match", match.link)
        raise Refusal("not_a_player", _("A guest cannot report. As a player, run: {command}", command=as_a_player))
    words = typed.split()
    for length in range(len(words), 0, -1):
        name = " ".join(words[:length])
        meant = meant_by(name, met) or meant_by(name.rstrip(_AFTER_A_NAME), met)
        if len(meant) > 1:
            raise SeveralPlayers(name, meant, more=False)
        if meant:
            return await report(client, meant[0], match, typed)
    if words and "#" in words[0][1:]:
        return await report(client, await find_player(client, words[0].rstrip(_AFTER_A_NAME), other=True), match, typed)
    return await report(client, met[0] if len(met) == 1 else None, match, typed)


def _nobody() -> Refusal:
    return Refusal("no_such_player", _("There is nobody here to report."))
