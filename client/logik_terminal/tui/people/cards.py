"""A player's card, and the two ways to one: by choosing among some players, and by typing a name."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from logik_client.connection import Unreachable
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.messages.replies import Profiled
from logik_protocol.messages.state import Player
from logik_protocol.settings import resolve, untimed_by_default
from logik_protocol.translation import N_, _
from logik_terminal.controllers import pages
from logik_terminal.controllers.awaited import is_being_played
from logik_terminal.controllers.challenges import challenge
from logik_terminal.controllers.players import SeveralPlayers, block, find_player, met_in, read_profile
from logik_terminal.controllers.reports import report
from logik_terminal.text import profiles, wording
from logik_terminal.tui.people.server_dialog import ServerDialog
from logik_terminal.tui.screens.dialogs import Dialog
from logik_terminal.tui.session import PlayerSession
from logik_terminal.tui.widgets.entries import Entry
from logik_terminal.tui.widgets.field import Field

_LONGEST_NAME = 64


def card_of(session: PlayerSession, players: Sequence[Player]) -> Dialog:
    return PlayerCard(session, players[0]) if len(players) == 1 else PlayerChoice(session, players)


class PlayerCard(ServerDialog):
    HOW = N_("↑ ↓ and Enter, or click. PgUp and PgDn scroll.")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "page(-1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
    ]

    def __init__(self, session: PlayerSession, player: Player) -> None:
        super().__init__(wording.tagged(player), session)
        self._player = player
        self._found: Profiled | None = None
        self._blocked: list[Player] = []
        self._profile = Static()

    def content(self) -> ComposeResult:
        yield VerticalScroll(self._profile, id="profile", can_focus=False)
        yield from super().content()

    def on_mount(self) -> None:
        self.ask(self._read)

    def entries(self) -> Iterator[Entry]:
        me = self.client.player
        for each in self._blocked:
            yield Entry(each.id, _("Unblock"), wording.tagged(each), self.doing(self._block, each, False))
        if self._found is None or me is None or me.id == self._player.id or self._player.is_servers_bot:
            return
        if not self._found.blocked and not is_being_played(self.session.shown()):
            yield from self._challenges(can_be_rated=not (me.bot or self._player.bot))
        if self._found.blocked:
            yield Entry("block", _("Unblock"), "", self.doing(self._block, self._player, False))
        else:
            blocking = self.doing(self._block, self._player, True)
            yield Entry("block", _("Block"), _("no pairing, challenges or chat"), blocking)
        match = self._match_met_in()
        evidence = _("show the host their name and this chat") if match else _("show the host their name")
        yield Entry("report", _("Report"), evidence, self.doing(report, self.client, self._player, match))

    def redraw(self) -> None:
        super().redraw()
        self.set_class(not any(self.entries()), "menuless")

    def action_page(self, step: int) -> None:
        scroll = self.query_one("#profile")
        scroll.scroll_relative(y=step * (scroll.size.height - 1), animate=False)

    def _challenges(self, *, can_be_rated: bool) -> Iterator[Entry]:
        terms = wording.terms(resolve(untimed_by_default(self.session.chosen.settings())))
        yield Entry("unrated", _("Challenge, unrated"), terms, self.doing(self._challenge, False))
        if can_be_rated:
            yield Entry("rated", _("Challenge, rated"), terms, self.doing(self._challenge, True))
        yield Entry("settings", _("Settings..."), _("variant, mode, rows, clock, coach"), self.change_settings)

    def _match_met_in(self) -> Match | None:
        match = self.session.shown()
        return match if match and self._player.id in {each.id for each in met_in(self.client, match)} else None

    async def _read(self) -> None:
        found = await self.client.profile(self._player.tag)
        self._show(found)
        if found.progress and found.progress.pending:
            self.run_worker(self._await_skill(), description="profile", group="profile", exclusive=True)
        if self.client.player and self.client.player.id == self._player.id:
            self._blocked = await pages.blocked(self.client)

    async def _await_skill(self) -> None:
        with suppress(Refusal, Unreachable):
            async for found in read_profile(self.client, self._player.tag):
                self._show(found)

    def _show(self, found: Profiled) -> None:
        self._found = found
        self._profile.update(Text("\n".join(profiles.profile(found, self.client.player))))

    async def _challenge(self, rated: bool) -> None:
        notes: list[str] = []
        match = await challenge(self.client, notes.append, self._player, self.session.chosen.settings(), rated)
        self.session.go_to(match, " ".join(notes))

    async def _block(self, player: Player, blocked: bool) -> str:
        done = await block(self.client, player, blocked)
        self.session.inbox.refresh()
        await self._read()
        return done


class PlayerChoice(ServerDialog):
    def __init__(self, session: PlayerSession, players: Sequence[Player], message: str = "") -> None:
        super().__init__(_("Which player?"), session)
        self._players = players
        self.set_reactive(PlayerChoice.message, message)

    def entries(self) -> Iterator[Entry]:
        for player in self._players:
            yield Entry(player.id, wording.rated(player), "", partial(self._open, player))

    def _open(self, player: Player) -> None:
        self.replace_with(PlayerCard(self.session, player))


class NameDialog(ServerDialog):
    AUTO_FOCUS = "Input"
    HOW = N_("Enter finds the player.")

    def __init__(self, session: PlayerSession) -> None:
        super().__init__(_("Find a player"), session)
        self._name_input = Field(self.doing(self._find), _LONGEST_NAME)
        self.menu.display = False

    def content(self) -> ComposeResult:
        yield Static(Text(_("Type a name or a tag:")))
        yield self._name_input
        yield from super().content()

    async def _find(self) -> None:
        try:
            player = await find_player(self.client, self._name_input.value, other=True)
        except SeveralPlayers as several:
            self.replace_with(PlayerChoice(self.session, several.candidates, several.advice))
        else:
            self.replace_with(PlayerCard(self.session, player))
