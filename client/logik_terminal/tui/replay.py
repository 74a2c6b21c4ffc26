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
from logik_terminal.text import wording
from logik_terminal.tui.boards import Boards, Scene
from logik_terminal.tui.canvas import Drawing
from logik_terminal.tui.dialogs import Notice
from logik_terminal.tui.stage import QUIT, Stage


class ReplayStage(Stage[None]):
    """`news` gives a line about the match that may change meanwhile."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,up", "step(-1)", "back"),
        Binding("right,down,space", "step(1)", "next"),
        Binding("home", "first", "first"),
        Binding("end", "last", "last"),
        Binding("question_mark", "explain", "what the figures mean"),
        Binding("escape", "leave", "close"),
        QUIT,
    ]

    def __init__(self, state: State, analyse: Callable[[], Awaitable[Analysis]], news: Callable[[], str] = str) -> None:
        super().__init__(None)
        self._state, self._analyse, self._news = state, analyse, news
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
        place = f"round {round}, " * bool(self._state.settings.rounds)
        return (
            f"replay: {wording.terms(self._state.settings)}",
            f"{place}turn {turn} ({self._at + 1}/{len(self._steps)})",
        )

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
        state, analysis = self._state, self._analysis
        if news := self._news():
            yield Text(f"{news} Esc goes back to the match.", "bold")
        if analysis is None:
            yield Text(self.message or "Analysing...", "dim")
        for board in analysis.boards if analysis else ():
            if board.round == round and 0 < turn <= len(board.rows):
                row = board.rows[turn - 1]
                worth, best, luck = wording.bits(row)
                figures = f"{row.before:,} → {row.after:,} codes. Worth {worth} of {best} bits, luck {luck}."
                yield Text.assemble((f"{wording.name(state, board.breaker)}: ", "bold"), figures)
                yield Text(f"  {wording.note(row) or 'as good as any guess found'}")
        if self._at == len(self._steps) - 1:
            yield Text(wording.result(state), "bold")
            yield from (Text(wording.verdict(state, each)) for each in (analysis.players if analysis else ()))

    def action_step(self, by: int) -> None:
        self._at = max(0, min(self._at + by, len(self._steps) - 1))

    def action_explain(self) -> None:
        key = wording.ANALYSIS_KEY.replace("\n", " ").replace("Before and After", "The first two figures")
        self.app.push_screen(Notice("Analysis", f"{key} {wording.SAMPLED_KEY}"))
