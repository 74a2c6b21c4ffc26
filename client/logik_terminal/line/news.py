"""What line mode says besides the moves of its match: announcements, the inbox, and an opponent who has gone."""

import asyncio
import sys
from contextlib import AbstractContextManager, suppress
from typing import NoReturn

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.translation import _
from logik_protocol.words import Word
from logik_terminal.controllers import announcements, awaited
from logik_terminal.controllers.inbox import Item, Kind
from logik_terminal.text import advice, wording


def printing_announcements(client: Client) -> AbstractContextManager[None]:
    """On standard error, so that a script's output is as it would be without them."""

    def tell() -> None:
        if announced := announcements.in_words(client):
            print(announced, file=sys.stderr)

    return announcements.followed(client, tell)


def arrival(client: Client, item: Item) -> str:
    id = item.listing.match
    if item.kind == Kind.MISSED:
        return item.in_words
    if item.kind == Kind.MOVE:
        return f"{item.in_words} {_how_to_play(client, id)}"
    accepting = advice.command_as(client, "join" if item.kind == Kind.CHALLENGE else "rematch", client.address.link(id))
    return wording.joined(" ", item.in_words, _("To accept: {command}", command=accepting))


def needed_elsewhere(client: Client, id: str) -> str:
    return wording.joined(" ", _("Another match of yours needs you now."), _how_to_play(client, id))


async def tell_of_claims(client: Client, match: Match) -> NoReturn:
    """Says when the countdown begins, and when it is over."""
    was_counting = None
    with match.updates() as updates:
        while True:
            absence = awaited.absence(client, match)
            is_counting = absence.claim_in > 0 if absence else None
            if absence and is_counting != was_counting:
                sentences = [absence.text]
                if not is_counting:
                    sentences.append(awaited.claim_meaning(match.state))
                    sentences.append(_("To claim, type '{word}'.", word=Word.CLAIM.shown))
                print(" ".join(sentences))
            was_counting = is_counting
            with suppress(TimeoutError):
                async with asyncio.timeout(absence.claim_in if absence and is_counting else None):
                    await anext(updates)


def _how_to_play(client: Client, id: str) -> str:
    return _("To play: {command}", command=advice.command_as(client, "join", client.address.link(id)))
