"""A finished match, one turn at a time, with its analysis."""

from collections.abc import Awaitable, Callable, Iterator
from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Footer, Static

from logik_protocol.analysis import Analysis
from logik_protocol.messages.state import State
from logik_protocol.translation import _, translate
from logik_terminal.text import figures, results, wording
from logik_terminal.tui.screens.base import QUIT, LogikScreen
from logik_terminal.tui.screens.dialogs import Notice
from logik_terminal.tui.widgets.boards import Boards, Scene
from logik_terminal.tui.widgets.canvas import Drawing


class ReplayScreen(LogikScreen[None]):
    """`news` gives a line about the match that may change meanwhile."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,up", "step(-1)", _("back")),
        Binding("right,down,space", "step(1)", _("next")),
        Binding("home", "first", _("first")),
        Binding("end", "last", _("last")),
        Binding("question_mark", "explain", _("what the figures mean")),
        Binding("escape", "leave", _("close")),
        QUIT,
    ]

    def __init__(self, state: State, analyse: Callable[[], Awaitable[Analysis]], news: Callable[[], str] = str) -> None:
        super().__init__(None)
        self._state = state
        self._analyse = analyse
        self._news = news
        self._analysis: Analysis | None = None
        self._steps = sorted({(b.round, turn) for b in state.boards for turn in range(1, len(b.rows) + 1)}) or [(1, 0)]
        self._at = 0

    def compose(self) -> ComposeResult:
        yield Drawing("title")
        yield Boards()
        yield Static(id="status")
        yield Footer(compact=True)

    async def follow(self) -> None:
        async def analyse() -> None:
            self._analysis = await self._analyse()

        self.act(analyse())
        await super().follow()

    def heading(self) -> tuple[str, str]:
        round, turn = self._steps[self._at]
        if self._state.settings.rounds:
            place = _("round {round}, turn {turn}", round=round, turn=turn)
        else:
            place = _("turn {turn}", turn=turn)
        game = _("replay: {terms}", terms=wording.terms(self._state.settings))
        return game, f"{place} ({self._at + 1}/{len(self._steps)})"

    def action_first(self) -> None:
        self._at = 0

    def action_last(self) -> None:
        self._at = len(self._steps) - 1

    def action_leave(self) -> None:
        self.leave(None)

    def draw(self) -> None:
        round, turn = self._steps[self._at]
        boards = tuple(replace(b, rows=b.rows[:turn]) for b in self._state.boards if b.round == round)
        self.query_one(Boards).show(Scene(replace(self._state, boards=boards), self.hit, round=round), self.width)
        self.query_one("#status", Static).update(Text("\n").join(self._comments(round, turn)))

    def _comments(self, round: int, turn: int) -> Iterator[Text]:
        state = self._state
        analysis = self._analysis
        if news := self._news():
            yield Text(wording.joined(" ", news, _("Esc goes back to the match.")), "bold")
        if analysis is None:
            yield Text(self.message or _("Analysing..."), "dim")
        for board in analysis.boards if analysis else ():
            if board.round == round and 0 < turn <= len(board.rows):
                row = board.rows[turn - 1]
                worth, best, luck = figures.bits(row)
                told = _(
                    "{before} → {after} codes. Worth {worth} of {best} bits, luck {luck}.",
                    before=row.before,
                    after=row.after,
                    worth=worth,
                    best=best,
                    luck=luck,
                )
                yield Text.assemble((f"{wording.name(state, board.breaker)}: ", "bold"), told)
                yield Text("  " + (figures.note(row) or _("as good as any guess found")))
        if self._at == len(self._steps) - 1:
            yield Text(results.ending(state), "bold")
            yield from (Text(figures.verdict(state, each)) for each in (analysis.players if analysis else ()))

    def action_step(self, by: int) -> None:
        self._at = max(0, min(self._at + by, len(self._steps) - 1))

    def action_explain(self) -> None:
        key = figures.REPLAY_KEY, figures.BITS_KEY, figures.WORTH_KEY, figures.SAMPLED_KEY
        self.app.push_screen(Notice(_("Analysis"), " ".join(map(translate, key))))
