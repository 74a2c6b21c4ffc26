"""A tournament's standings beside its round. Until it starts, its QR code stands in for the round."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from logik_client.match import Match
from logik_protocol.concepts import Status
from logik_protocol.messages.tournaments import Pairing, Placing
from logik_protocol.text import printable
from logik_protocol.translation import _, pgettext, short_number
from logik_terminal.controllers import tournament_status
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.text import tournaments, wording
from logik_terminal.tui.screens.base import QUIT, ShortcutScreen
from logik_terminal.tui.screens.dialogs import Confirm
from logik_terminal.tui.screens.link import LinkDialog, qr_code
from logik_terminal.tui.screens.menu_dialog import ChoiceDialog
from logik_terminal.tui.tournament.organiser import OrganiserControls
from logik_terminal.tui.widgets.clickable_text import ClickableStatic, Countdown
from logik_terminal.tui.widgets.entries import Entry, cut
from logik_terminal.tui.widgets.menu import Menu

_LINES_AROUND_THE_PANES = 7
_BESIDE_A_NAME = 15
_BESIDE_TWO_NAMES = 6
_LEAST_DETAIL = 7


class TournamentScreen(ShortcutScreen[Match | None]):
    """Gives the match to show, or `None` for the lobby. Whoever presents it keeps the `watch` up to date."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "pane('standings')", show=False),
        Binding("right", "pane('round')", show=False),
        Binding("m", "own_match", _("my match")),
        Binding("j", "join", _("join")),
        Binding("s", "start", _("start")),
        Binding("c", "correct", _("correct")),
        Binding("o", "organise", _("organise")),
        Binding("x", "drop_out", _("leave")),
        Binding("l", "link", _("link")),
        Binding("escape", "leave(None)", _("lobby")),
        QUIT,
    ]

    def __init__(self, watch: TournamentWatch, message: str = "") -> None:
        super().__init__(watch.client, message)
        self._watch = watch
        self._controls = OrganiserControls(self, watch)
        self._standings = Menu(id="standings", wraps=False)
        self._round = Menu(id="round", wraps=False)
        self._round_shown = 0

    def compose(self) -> ComposeResult:
        yield ClickableStatic("title")
        yield Countdown("summary", self._summary)
        with Horizontal(id="columns"):
            yield Static(id="over-standings", markup=False)
            yield Static(id="over-round", markup=False)
        yield Horizontal(self._standings, self._round, Static(id="qr"), id="panes")
        yield Static(id="status")
        yield ClickableStatic("keys")

    def heading(self) -> tuple[list[str], str]:
        player = self._watch.client.player
        about = self._watch.state.about
        return [printable(about.name), *tournaments.parts_of_terms(about)], wording.tagged(player) if player else ""

    def conditions(self) -> Mapping[str, object]:
        watch = self._watch
        return {
            "own_match": watch.own_match,
            "join": watch.can_join,
            "drop_out": watch.is_playing,
            "start": self._controls.can_start,
            "correct": watch.is_organiser and watch.state.round,
            "organise": watch.is_organiser and not watch.is_over,
            "leave": watch.client.player,
        }

    def draw(self) -> None:
        state = self._watch.state
        self.query_one(Countdown).tick()
        self.query_one("#status", Static).update(self._status())
        self.query_one("#over-standings", Static).update(self._over_standings())
        self.query_one("#over-round", Static).update(
            pgettext("tournament", "Round {round}", round=state.round) if state.round else ""
        )
        self.set_class(not state.round, "unpaired")
        if state.status == Status.OPEN:
            height = self.app.size.height - _LINES_AROUND_THE_PANES
            self.query_one("#qr", Static).update(qr_code(tournament_status.link(self._watch), self.width // 2, height))
        self.query_one("#qr").display = state.status == Status.OPEN
        if state.round != self._round_shown:
            if not self._round_shown and not self._watch.is_over:
                self.call_after_refresh(self.action_pane, "round")
            self._round_shown = state.round
            self._round.highlighted = None
        self._standings.show(list(self._placings()))
        self._round.show([self._pairing(each) for each in state.pairings])
        for menu in self._standings, self._round:
            menu.set_resting(menu is not self.focused)

    def action_pane(self, name: str) -> None:
        if name == "standings" or self._watch.state.round:
            self.set_focus(self.query_one(f"#{name}"))

    def action_own_match(self) -> None:
        self._open(self._watch.own_match)

    def action_join(self) -> None:
        self.act(self._watch.join())

    def action_drop_out(self) -> None:
        question = _("Leave the tournament? You are not paired until you join again. A match under way still counts.")
        self._controls.ask(question, self._watch.leave)

    def action_quit(self) -> None:
        if self._watch.is_playing and self._watch.state.round:
            self.app.push_screen(Confirm(_("Quit? You forfeit any round that you miss."), lambda: True, self.app.exit))
        else:
            self.app.exit()

    def action_start(self) -> None:
        self._controls.start()

    def action_organise(self) -> None:
        self._controls.open_menu()

    def action_correct(self) -> None:
        selected = self._round.selected if self.focused is self._round else None
        for pairing in self._watch.state.pairings:
            if selected and pairing.match and pairing.match == selected.key:
                self._controls.correct(pairing)
                return
        self.message = _("Select a match on the right. For an earlier round, press Enter on a player.")

    def action_link(self) -> None:
        link = tournament_status.link(self._watch)
        self.app.push_screen(LinkDialog(link, _("Projector: {link}", link=tournaments.projector(link))))

    def _summary(self) -> Text:
        watch = self._watch
        state = watch.state
        lines = [Text(tournament_status.progress(watch), "bold")]
        if state.status == Status.OPEN:
            link = tournament_status.link(watch)
            lines.append(Text(_("To join: {link}", link=link)))
            lines.append(Text(_("Projector: {link}", link=tournaments.projector(link))))
        else:
            lines += (Text(line, "bold") for line in tournaments.podium(state.about, watch.leaders))
            lines.append(Text(tournament_status.own_place(watch)))
        return Text("\n").join(lines)

    def _status(self) -> Text:
        watch = self._watch
        if self.message:
            return Text(self.message, "bold")
        if watch.is_sitting_out:
            return Text(
                wording.joined(" ", tournament_status.sitting_out(watch), _("Press j to come back.")), "reverse"
            )
        for game in reversed(watch.own_games):
            if game.corrected and game.round >= watch.state.round - 1:
                return Text(tournaments.correction(game))
        if watch.state.status != Status.OPEN:
            staying = _("Quitting does not leave the tournament.") if watch.is_playing else ""
            return Text(wording.joined(" ", _("Arrows choose, and Enter opens."), staying), "dim")
        if watch.state.own:
            return Text(tournament_status.own_place(watch))
        if watch.is_organiser:
            return Text(_("Press j to play in it yourself, and s once everyone is in."))
        return Text(_("Press j to play in it.") if watch.can_join else "")

    def _over_standings(self) -> str:
        watch = self._watch
        title = _("Points and tie-break") if watch.state.round else _("Players")
        is_paged = watch.state.more or watch.page > 1
        return wording.joined(", ", title, _("page {page}", page=watch.page) if is_paged else "")

    def _placings(self) -> Iterator[Entry]:
        watch = self._watch
        state = watch.state
        remarks = max([_LEAST_DETAIL, *(cell_len(tournaments.remark(each)) for each in state.standings)])
        for each in state.standings:
            name = cut(wording.tagged(each.player), self.width // 2 - _BESIDE_A_NAME - remarks, pad=True)
            own = "*" if state.own and state.own.player.id == each.player.id else " "
            label = f"{each.rank:>3}{own}{name} {tournaments.points(each.points):>3}" if state.round else f"{own}{name}"
            detail = tournaments.remark(each) or (short_number(each.tiebreak) if state.round else "")
            yield Entry(each.player.id, label, detail, partial(self._open_player, each))
        if state.more or watch.page > 1:
            label = _("Next page") if state.more else _("Back to the first page")
            yield Entry("pager", label, "", partial(watch.turn_to, watch.page + 1 if state.more else 1))

    def _pairing(self, pairing: Pairing) -> Entry:
        about = self._watch.state.about
        scores = max(cell_len(tournaments.score(about, each)) for each in self._watch.state.pairings)
        room = self.width // 2 - _BESIDE_TWO_NAMES - scores
        names = [wording.player_name(each) for each in pairing.players]
        longest = max(room // 2, room - min(map(cell_len, names)))
        label = wording.versus([cut(name, longest) for name in names])
        key = pairing.match or pairing.players[0].id
        return Entry(key, label, tournaments.score(about, pairing), partial(self._open, pairing.match))

    def _open(self, id: str | None) -> None:
        async def open(id: str) -> None:
            self.leave(await self._watch.client.watch(id))

        if id:
            self.act(open(id))
        else:
            self.message = _("A bye has no match.")

    def _open_player(self, placing: Placing) -> None:
        async def open() -> None:
            for each in await self._watch.tournament.standings():
                if each.player.id == placing.player.id and self.is_active:
                    self._show_player(each)

        self.act(open())

    def _show_player(self, placing: Placing) -> None:
        entries = []
        for game in placing.games:
            against = wording.tagged(game.opponent) if game.opponent else _("bye")
            undecided = tournaments.undecided(self._watch.state.about)
            points = undecided if game.points is None else tournaments.points(game.points)
            label = wording.labelled(pgettext("tournament", "Round {round}", round=game.round), against)
            detail = wording.joined(" ", points, tournaments.mark(game))
            entries.append(Entry(game.round, label, detail, partial(self._open, game.match)))
        if self._watch.is_organiser:
            entries += self._controls.for_player(placing)
        if entries:
            self.app.push_screen(ChoiceDialog(wording.rated(placing.player), entries))
        else:
            self.message = _("{name} has had no match yet.", name=wording.tagged(placing.player))
