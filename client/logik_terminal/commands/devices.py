"""`logik identity link`, `recovery`, `devices`, `sign-out` and `forget`."""

import os
from shutil import get_terminal_size
from typing import Annotated

from typer import Argument, Option

from logik_client.client import Client
from logik_console.output import Json, print_json, print_lines, table
from logik_console.running import fail
from logik_protocol.errors import Refusal
from logik_protocol.messages.lists import Device
from logik_protocol.names import caseless
from logik_protocol.text import printable
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, display, groups, options
from logik_terminal.controllers.kept import KeptFile
from logik_terminal.identity import ways_back
from logik_terminal.identity.identities import Identities
from logik_terminal.identity.questions import agrees, confirm
from logik_terminal.identity.sign_in import saved_under
from logik_terminal.text import advice, wording
from logik_terminal.text.dates import write_moment
from logik_terminal.text.durations import write_duration


@groups.identity.add(_("Add a device, by a link that works once."), "logik identity link")
async def link(server: options.Server = None, name: options.Name = None, plain: options.Plain = False) -> None:
    async with connecting.as_saved_player(server, name) as client:
        _check_is_hosted(client)
        linked = await client.link()
        address = advice.shareable_address(client)
        url = printable(f"{address}/#player={linked.code}")
        who = wording.tagged(client.player)
        print(
            _(
                "To be {name} on another device, open this there. It works once, within {time}:",
                name=who,
                time=write_duration(linked.expires_in),
            )
        )
        display.print_qr_code(url, plain, margin=2)  # So that it fits 24 lines with the rest.
        print_lines([f"  {url}", _("or run:"), f'  logik identity import "{url}"'])
        if address.on_this_machine:
            print(advice.reach(client))


@groups.identity.add(
    _("Get a code to write down, which brings your player back on any device."), "logik identity recovery"
)
async def recovery(server: options.Server = None, name: options.Name = None, yes: options.Yes = False) -> None:
    async with connecting.as_saved_player(server, name) as client:
        _check_is_hosted(client)
        if any(device.recovery for device in await client.devices()):
            confirm(yes, _("You have a recovery code already, and a new one replaces it."))
        code = await client.recovery()
        address = str(advice.shareable_address(client))
        print(_("The recovery code of {name} on {address}:", name=wording.tagged(client.player), address=address))
        print(f"  {printable(code)}")
        print(_("Write it down: it is not shown again. Anyone who has it can play as you."))
        print(_("It works until you replace it, or sign this device out."))
        importing = f"logik identity import --server {address}"
        print(_("To use it: {command}", command=importing))


@groups.identity.add(_("List the devices that can play as you."), "logik identity devices")
async def devices(server: options.Server = None, name: options.Name = None, json: Json = False) -> None:
    async with connecting.as_saved_player(server, name) as client:
        found = await client.devices()
        if json:
            print_json({"devices": found})
        else:
            heading = _("Id"), _("Device"), _("Last seen"), ""
            print_lines(table(heading, [_row(each) for each in found], "<<<<", max(get_terminal_size().columns, 80)))
            print(_("To sign one out: {command}", command="logik identity sign-out ID"))


def _row(device: Device) -> list[str]:
    notes = (
        _("this device") if device.current else "",
        _("may be shared") if device.shared else "",
        _("made the recovery code") if device.recovery else "",
    )
    seen = _("never") if device.last_seen is None else write_moment(device.last_seen)
    return [printable(device.device), printable(device.label), seen, wording.joined(", ", *notes)]


@groups.identity.add(_("Stop one of your devices from playing as you."), "logik identity sign-out ID")
async def sign_out(
    device: Annotated[
        list[str], Argument(metavar="DEVICE", description=_("Its id or its name in 'logik identity devices'."))
    ],
    server: options.Server = None,
    name: options.Name = None,
    yes: options.Yes = False,
) -> None:
    async with connecting.as_saved_player(server, name) as client:
        found = await client.devices()
        typed = caseless(" ".join(device))
        meant = [each for each in found if caseless(each.device) == typed]
        meant = meant or [each for each in found if typed and caseless(each.label).startswith(typed)]
        if len(meant) != 1:
            fail(_("That is not the id of one of your devices. 'logik identity devices' lists them."))
        if meant[0].current:
            await _forget(client, found, yes=yes, everywhere=True)
            return
        if meant[0].recovery:
            confirm(yes, _("That device made your recovery code, which will stop working."))
        await client.sign_out(meant[0].device)
        print(_("Signed out: {device}", device=printable(f"{meant[0].device} {meant[0].label}".strip())))


@groups.identity.add(_("Sign this terminal out, and remove its saved token."), "logik identity forget --name Ada")
async def forget(
    server: options.Server = None,
    name: options.Name = None,
    yes: options.Yes = False,
    everywhere: Annotated[
        bool | None,
        Option(
            "--everywhere/--only-here",
            description=_("Whether a shared token stops working wherever it is. Default: ask."),
        ),
    ] = None,
) -> None:
    async with connecting.as_player_or_guest(server, name) as client:
        if client.player is None and (dead := saved_under(client.address, name)):
            confirm(yes, ways_back.signed_out(client.address, dead[0].name))
            for each in dead:
                Identities(client.address).replace(each.token, None)
            print(_("This terminal has forgotten {name}.", name=printable(dead[0].name)))
            return
        connecting.require_player(client, name)
        found = await client.devices()
        if everywhere is None and found[0].shared:
            shared = _("This token may also be in other browsers and programs.")
            if not os.isatty(0):
                fail(wording.joined(" ", shared, _("Add --everywhere or --only-here.")))
            everywhere = agrees(wording.joined(" ", shared, _("Should it stop working everywhere?")))
        await _forget(client, found, yes=yes, everywhere=everywhere is not False)


async def _forget(client: Client, found: tuple[Device, ...], *, yes: bool, everywhere: bool) -> None:
    this, *others = found
    name = wording.tagged(client.player)
    loses_code = this.recovery and everywhere
    used = [
        f"{printable(each.label or each.device)} ({write_moment(each.last_seen)})" for each in others if each.last_seen
    ]
    if used:  # A device that is lost stays in the list.
        way_back = _("Make sure that you still have one of these devices: {devices}.", devices=", ".join(used[:3]))
    else:
        way_back = _("You may have no other way to be {name}, and only the host could bring them back.", name=name)
    confirm(
        yes,
        _("This device made your recovery code, which will stop working.") if loses_code else "",
        "" if this.recovery and not everywhere else way_back,
    )
    identities = Identities(client.address)
    identities.check_writable()
    try:
        if everywhere:
            await client.sign_out(this.device)
    except Refusal as refusal:
        if refusal.code != "bad_token":  # It has worked, and the reply was lost.
            raise
    identities.replace(client.token or "", None)
    for match in client.unfinished:  # A draft may be a secret code.
        KeptFile(client, match).discard()
    print(_("This terminal has forgotten {name}.", name=name))


def _check_is_hosted(client: Client) -> None:
    if client.address.local:
        fail(_("Games on 'local' stay on this machine, so no other device can reach them."))
