"""What waits for a player, each entry with the commands that answer it."""

from collections.abc import Iterator
from typing import Any

import msgspec

from logik_client.client import Client
from logik_console.output import table
from logik_console.pasteable import command
from logik_protocol.messages.lists import Listing
from logik_protocol.messages.replies import Waits
from logik_protocol.titles import title_of
from logik_protocol.translation import N_, _
from logik_terminal.controllers.inbox import Kind, items_of
from logik_terminal.text import listings, results, wording

_ACTIONS = {
    "accept": N_("Accept:"),
    "decline": N_("Decline:"),
    "play": N_("Play:"),
    "move": N_("Or one move:"),
}


def lines(client: Client, found: Waits, name: str | None) -> Iterator[str]:
    """`name` is the `--name` that the commands need."""
    for each in found.missed:
        yield from (results.missed(each), f"  {client.address.link(each.match)}", "")
    entries = [item for item in items_of(found) if item.kind != Kind.MISSED]
    if not entries:
        me = wording.tagged(client.player)
        yield _("Nothing is waiting for {name} on {address}.", name=me, address=str(client.address))
        return
    rows = [
        [_what(kind, each), listings.opponent(each), listings.game(each), listings.time_left(each)]
        for kind, each in entries
    ]
    heading, *written = table((_("Waiting"), _("Opponent"), _("Game"), _("Time left")), rows, "<<<<")
    yield heading
    for line, (kind, listing) in zip(written, entries, strict=True):
        yield line
        commands = _commands(client, kind, listing, name)
        actions = [[title_of(_ACTIONS, action), typed] for action, typed in commands.items()]
        yield from (f"  {each}" for each in table(actions[0], actions[1:], "<<"))
    if found.more:
        yield ""
        yield _("More will show as you deal with these.")


def data(client: Client, found: Waits, name: str | None) -> dict[str, Any]:
    def described(kind: Kind, listing: Listing) -> dict[str, Any]:
        added = {"link": client.address.link(listing.match), "commands": _commands(client, kind, listing, name)}
        return {**msgspec.to_builtins(listing), **added}

    items = items_of(found)
    lists = {kind.value: [described(*item) for item in items if item.kind == kind] for kind in Kind}
    return {**lists, "more": found.more, "now": described(Kind.MOVE, found.now) if found.now else None}


def _what(kind: Kind, listing: Listing) -> str:
    if kind == Kind.CHALLENGE:
        return listings.progress(listing)
    if kind == Kind.REMATCH:
        return _("rated rematch") if listing.rematch_rated else _("rematch")
    if listing.prompt and listing.prompt.turn:
        return _("your guess ({turn})", turn=listings.progress(listing))
    return _("your code")


def _commands(client: Client, kind: Kind, listing: Listing, name: str | None) -> dict[str, str]:
    def typed(verb: str, *words: str) -> str:
        return command(verb, client.address.link(listing.match), *words, *(["--name", name] if name else []))

    if kind == Kind.MISSED:
        return {}
    if kind != Kind.MOVE:
        return {"accept": typed("join" if kind == Kind.CHALLENGE else "rematch"), "decline": typed("decline")}
    prompt = listing.prompt or listing
    round = ["--round", str(prompt.round)] if listing.settings.rounds else []
    return {"play": typed("join"), "move": typed("move", "ROW", *round, "--turn", str(prompt.turn))}
