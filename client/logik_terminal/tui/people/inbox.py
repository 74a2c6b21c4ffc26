"""The inbox: challenges, offers of a rematch and due moves, missed endings, and the player's own challenges."""

from collections.abc import Iterator
from contextlib import suppress

from logik_protocol.errors import Refusal
from logik_protocol.messages import replies, requests
from logik_protocol.messages.lists import Listing
from logik_protocol.translation import N_, _, translate
from logik_terminal.controllers import pages
from logik_terminal.controllers.inbox import Item, Kind
from logik_terminal.text import listings, offers, results, wording
from logik_terminal.tui.people.server_dialog import ServerDialog
from logik_terminal.tui.session import PlayerSession
from logik_terminal.tui.widgets.entries import Entry, section

_TITLES = {Kind.MOVE: N_("Your move"), Kind.CHALLENGE: N_("Challenges to you"), Kind.REMATCH: N_("Offers of a rematch")}


class InboxDialog(ServerDialog):
    def __init__(self, session: PlayerSession) -> None:
        super().__init__(_("Inbox"), session)
        self._own: list[Listing] | None = None
        self._missed: tuple[Listing, ...] = ()

    def on_mount(self) -> None:
        self.session.inbox.refresh()
        self.ask(self._read)

    def entries(self) -> Iterator[Entry]:
        if self._own is None or not self.session.inbox.is_read:
            return
        waiting = [item for item in self.session.inbox.items if item.kind != Kind.MISSED]
        for kind, title in _TITLES.items():
            if items := [item for item in waiting if item.kind == kind]:
                yield section(kind.name, translate(title))
                yield from (entry for item in items for entry in self._answers(item))
        if not waiting:
            yield section("empty", _("Nothing waits for you."))
        if self.session.inbox.waits.more:
            yield section("more", _("More will show as you deal with these."))
        if self._missed:
            yield section("missed", _("While you were away"))
        for ended in self._missed:
            other = offers.other_player(ended)
            label = wording.tagged(other) if other else listings.game(ended)
            yield Entry((ended.match, "missed"), label, results.listed_ending(ended), self.doing(self._look_at, ended))
        if self._own:
            yield section("own", _("Your challenges"))
        for own in self._own:
            name = wording.tagged(own.invited)
            stakes = offers.stakes(own.settings, own.rated)
            yield Entry((own.match, "open"), _("Wait for {name}", name=name), stakes, self.doing(self._open, own))
            yield Entry((own.match, "withdraw"), "  " + _("Withdraw"), "", self.doing(self._withdraw, own))

    def _answers(self, item: Item) -> Iterator[Entry]:
        listing = item.listing
        other = offers.other_player(listing)
        if item.kind == Kind.MOVE:
            detail = wording.joined(
                ", ", listings.time_left(listing), listings.progress(listing), listings.game(listing)
            )
            label = wording.rated(other) if other else _("Solo")
            yield Entry((listing.match, "play"), label, detail, self.doing(self._open, listing))
            return
        if item.kind == Kind.CHALLENGE:
            detail = offers.stakes(listing.settings, listing.rated)
            accept = self.doing(self._open, listing)
        else:
            detail = offers.stakes(listing.settings, listing.rematch_rated)
            accept = self.doing(self._accept_rematch, listing)
        yield Entry((listing.match, "accept"), _("Accept {name}", name=wording.rated(other)), detail, accept)
        yield Entry((listing.match, "decline"), "  " + _("Decline"), "", self.doing(self._decline, item))

    async def _read(self) -> None:
        """The missed endings stay in this dialog, though showing them takes them out of the inbox."""
        await self._read_own()
        self._missed = (await self.client.inbox()).missed
        self.redraw()
        await self.session.inbox.mark_seen(self._missed)

    async def _look_at(self, listing: Listing) -> None:
        self.session.go_to(await self.client.watch(listing.match), "")

    async def _read_own(self) -> None:
        try:
            self._own = await pages.own_challenges(self.client)
        finally:
            self._own = self._own or []

    async def _open(self, listing: Listing) -> None:
        self.session.inbox.refresh()
        self.session.go_to(await self.client.join(listing.match), "")

    async def _accept_rematch(self, listing: Listing) -> str:
        agreed = (await self.client.request(requests.OfferRematch(listing.match), replies.Rematched)).match
        if agreed:
            self.session.go_to(await self.client.watch(agreed), "")
            return ""
        name = wording.tagged(offers.other_player(listing))
        return _("{name} cannot play now, so your offer waits for them.", name=name)

    async def _decline(self, item: Item) -> str:
        await self.client.decline(item.listing.match)
        self.session.inbox.refresh()
        name = wording.tagged(offers.other_player(item.listing))
        if item.kind == Kind.CHALLENGE:
            return _("You have declined the challenge from {name}.", name=name)
        return _("You have declined a rematch with {name}.", name=name)

    async def _withdraw(self, listing: Listing) -> None:
        try:
            await self.client.request(requests.Resign(listing.match, "start"), replies.Ok)
            self.message = _("Your challenge to {name} is withdrawn.", name=wording.tagged(listing.invited))
        finally:
            with suppress(Refusal):
                await self._read_own()
