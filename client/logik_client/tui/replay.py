"""A finished match, one turn at a time, with its analysis."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from logik_client import wording
from logik_client.tui.boards import Boards, Scene
from logik_client.tui.canvas import Drawing
from logik_client.tui.dialogs import Notice
from logik_client.tui.stage import Key, Stage
from logik_protocol.analysis import Analysis
from logik_protocol.messages.state import State


class ReplayStage(Stage[None]):
    """`news` gives a line about the match that may change meanwhile."""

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
        yield Drawing("keys")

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

    def keys(self) -> Iterator[Key]:
        yield Key("left", "back", partial(self._step, -1))
        yield Key("right", "next", partial(self._step, 1))
        yield Key("home", "first", partial(self._step, -len(self._steps)))
        yield Key("end", "last", partial(self._step, len(self._steps)))
        yield from (Key(name, "", partial(self._step, step)) for name, step in (("up", -1), ("down", 1), (" ", 1)))
        yield Key("?", "what the figures mean", self._explain)
        yield Key("escape", "close", partial(self.leave, None))
        yield Key("q", "quit", self.app.exit)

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

    def _step(self, by: int) -> None:
        self._at = max(0, min(self._at + by, len(self._steps) - 1))

    def _explain(self) -> None:
        key = wording.ANALYSIS_KEY.replace("\n", " ").replace("Before and After", "The first two figures")
        self.app.push_screen(Notice("Analysis", f"{key} {wording.SAMPLED_KEY}"))
