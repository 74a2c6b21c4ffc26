"""What line mode says besides the moves of its match: arrivals in the inbox, and an opponent who has gone."""

import asyncio
from contextlib import suppress
from typing import NoReturn

from logik_client.client import Client
from logik_client.match import Match
from logik_console.pasteable import command
from logik_protocol.translation import _
from logik_terminal.controllers.inbox import Item, Kind
from logik_terminal.line.words import Word
from logik_terminal.text import Reporter, offers


def arrival(client: Client, item: Item) -> str:
    listing = item.listing
    if item.kind == Kind.CHALLENGE:
        how = _("To accept: {command}", command=_as_this_player(client, "join", listing.match))
        return f"{offers.challenged(listing)} {how}"
    if item.kind == Kind.REMATCH:
        how = _("To accept: {command}", command=_as_this_player(client, "rematch", listing.match))
        return f"{offers.rematch_offered(listing)} {how}"
    return f"{offers.move_due(listing)} {how_to_play(client, listing.match)}"


def how_to_play(client: Client, id: str) -> str:
    return _("To play: {command}", command=_as_this_player(client, "join", id))


async def tell_of_claims(match: Match, report: Reporter) -> NoReturn:
    """Says when the countdown begins, and when it is over."""
    was_counting = None
    with match.updates() as updates:
        while True:
            left = match.claim_in
            is_counting = None if left is None else left > 0
            if left is not None and is_counting != was_counting:
                sentences = [offers.absence(match.state, left)]
                if not is_counting:
                    sentences += offers.claim_meaning(match.state), _("To claim, type '{word}'.", word=Word.CLAIM.shown)
                report(" ".join(sentences))
            was_counting = is_counting
            with suppress(TimeoutError):
                async with asyncio.timeout(left or None):
                    await anext(updates)


def _as_this_player(client: Client, verb: str, id: str) -> str:
    name = ("--name", client.player.name) if client.player else ()
    return command(verb, client.address.link(id), *name)
