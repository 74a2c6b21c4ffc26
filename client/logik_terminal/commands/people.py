"""`logik profile`, `block` and `report`."""

from collections.abc import Sequence
from typing import Annotated

from typer import Argument, Option

from logik_client.client import Client
from logik_console.output import Json, print_lines
from logik_console.pasteable import command
from logik_console.running import MISUSED, fail
from logik_protocol.messages.state import Player
from logik_protocol.names import meant_by
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, display, groups, options
from logik_terminal.controllers import pages, players, reports
from logik_terminal.controllers.players import find_player
from logik_terminal.text import profiles, wording

TypedPlayer = Annotated[
    list[str] | None,
    Argument(metavar="[PLAYER]", description=_("A name, a tag, or both as in Ada#k3v7."), show_default=False),
]


@groups.logik.add(
    _("Show a player's ratings, results and recent matches, or your own."), "logik profile", "logik profile Ada#k3v7"
)
async def profile(
    player: TypedPlayer = None, server: options.Server = None, name: options.Name = None, json: Json = False
) -> None:
    async with connecting.as_player_or_guest(server, name, or_local=True) as client:
        meant = await find_player(client, " ".join(player)) if player else connecting.require_player(client, name)
        if client.address.local:  # That server ends with this command, so it can work nothing out later.
            found = [each async for each in players.read_profile(client, meant.tag)][-1]
        else:
            found = await client.profile(meant.tag)
        display.answer(found, profiles.profile(found, client.player), json)
        if not (json or player) and (blocked := await pages.blocked(client)):
            print_lines(["", *_listed(blocked, client, name)])


@groups.logik.add(
    _("Never meet a player, nor hear from them. With no player, list whom you block."),
    "logik block Ada#k3v7",
    "logik block --undo Ada",
    "logik block",
)
async def block(
    player: TypedPlayer = None,
    undo: Annotated[bool, Option("--undo", description=_("Stop blocking that player."))] = False,
    server: options.Server = None,
    name: options.Name = None,
    json: Json = False,
) -> None:
    if undo and not player:
        fail(_("--undo needs a player. To see whom you block, leave it out."), MISUSED)
    async with connecting.as_saved_player(server, name) as client:
        said: list[str] = []
        if player:
            typed = " ".join(player)
            said = await _unblock(client, typed) if undo else await _block(client, typed, name)
        blocked = await pages.blocked(client)
        display.answer({"players": blocked}, said or _listed(blocked, client, name), json)


def _listed(blocked: list[Player], client: Client, name: str | None) -> list[str]:
    if not blocked:
        return [_("You block nobody on {address}.", address=str(client.address))]
    return [_("You block:"), *(f"  {wording.tagged(each)}" for each in blocked), _how_to_undo(client, "PLAYER", name)]


async def _block(client: Client, typed: str, name: str | None) -> list[str]:
    player = await find_player(client, typed, other=True)
    return [await players.block(client, player, True), _how_to_undo(client, player.tag, name)]


def _how_to_undo(client: Client, tag: str, name: str | None) -> str:
    flags = "--server", str(client.address), *(["--name", name] if name else [])
    return _("To undo it: {command}", command=command("block", "--undo", tag, *flags))


async def _find_first_among(likely: Sequence[Player], client: Client, typed: str) -> Player:
    """A name may be unique among those, and a banned player is found nowhere else."""
    meant = meant_by(typed, likely)
    return meant[0] if len(meant) == 1 else await find_player(client, typed, other=True)


async def _unblock(client: Client, typed: str) -> list[str]:
    blocked = await pages.blocked(client)
    player = await _find_first_among(blocked, client, typed)
    if player.id not in {each.id for each in blocked}:
        return [_("You do not block {name}.", name=wording.tagged(player))]
    return [await players.block(client, player, False)]


@groups.logik.add(
    _("Show the host a player's name, a match's chat, or both."),
    "logik report Ada#k3v7",
    "logik report --match k3v7q2m5x4c6w2zb --reason 'See the second line'",
)
async def report(
    player: TypedPlayer = None,
    link: Annotated[str | None, Option("--match", metavar="LINK", description=_("A match's link, or its id."))] = None,
    reason: Annotated[str, Option(metavar="TEXT", description=_("What the host should know."))] = "",
    server: options.Server = None,
    name: options.Name = None,
) -> None:
    typed = " ".join(player or ())
    if link is None and "/m/" not in typed:
        if not typed:
            fail(_("Name a player, or a match with --match."), MISUSED)
        async with connecting.as_saved_player(server, name) as client:
            print(await reports.report(client, await find_player(client, typed, other=True), None, reason))
        return
    async with connecting.match_as_player(link or typed, server, name) as (client, match):
        meant = await _find_first_among(players.met_in(client, match), client, typed) if link and typed else None
        print(await reports.report(client, meant, match, reason))
