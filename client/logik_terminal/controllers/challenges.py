"""The way into a match against one particular player."""

from contextlib import suppress

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.messages.lists import Listing
from logik_protocol.messages.state import Player
from logik_protocol.settings import Settings, resolve, untimed_by_default
from logik_protocol.translation import _
from logik_terminal.controllers import pages
from logik_terminal.controllers.finders import Progress
from logik_terminal.controllers.players import SeveralPlayers, find_player
from logik_terminal.text import Reporter, wording


async def challenge_by_name(client: Client, progress: Progress, name: str, settings: Settings, rated: bool) -> Match:
    try:
        player = await find_player(client, name, other=True)
    except SeveralPlayers as several:
        if progress.choose is None:
            raise
        player = await progress.choose(several)
    if player.level:
        return await client.create(settings, bot=player.level, rated=rated)
    return await challenge(client, progress.note, player, settings, rated)


async def challenge(client: Client, note: Reporter, player: Player, settings: Settings, rated: bool) -> Match:
    """Asking twice makes one challenge, and two who challenge each other to the same game play it."""
    settings = untimed_by_default(settings)
    name = wording.tagged(player)

    def is_the_same(listing: Listing, other: Player | None) -> bool:
        return other is not None and (other.id, listing.settings, listing.rated) == (player.id, terms, rated)

    terms = resolve(settings)
    for theirs in (await client.inbox()).challenges:
        if is_the_same(theirs, theirs.players[0]):
            with suppress(Refusal):  # They have gone, or have just withdrawn it.
                match = await client.join(theirs.match)
                note(_("{name} had already challenged you to this game, so it begins.", name=name))
                return match

    standing = next((own for own in await pages.own_challenges(client) if is_the_same(own, own.invited)), None)
    is_online = (await client.profile(player.tag)).connected
    if standing:
        match = await client.watch(standing.match)
        note(_("You have already made this challenge."))
    else:
        match = await client.create(settings, opponent=player.tag, rated=rated)
    if not is_online:
        note(_("{name} is offline, and will find the challenge in their inbox.", name=name))
    return match
