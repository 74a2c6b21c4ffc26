"""A finished match, one turn at a time, with its analysis: first the story and the chances, and on request the bits."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.reactive import var
from textual.widgets import Static

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.analysis import Analysis, RowAnalysis
from logik_protocol.messages.state import State
from logik_protocol.translation import _, ngettext, translate
from logik_terminal.controllers import rematches
from logik_terminal.controllers.mistakes import Place, mistakes, story_row
from logik_terminal.text import analyses, chances, results, wording
from logik_terminal.tui.screens.base import QUIT, ShortcutScreen
from logik_terminal.tui.screens.dialogs import Notice
from logik_terminal.tui.widgets import pegs
from logik_terminal.tui.widgets.boards import Boards, BoardsView
from logik_terminal.tui.widgets.chances import draw_chart
from logik_terminal.tui.widgets.clickable_text import Action, ClickableStatic

_RETRY_BUTTON = Style(reverse=True, meta={"@click": "screen.retry"})


class ReplayScreen(ShortcutScreen[Place | None]):
    """Gives a mistake of the `seat` that the viewer wants to try again.

    It tells of a rematch of the `match`, if that is still followed.
    """

    at = var(0, init=False)
    shows_bits = var(False, init=False)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,up", "step(-1)", _("back")),
        Binding("right,down,space", "step(1)", _("next")),
        Binding("home", "first", _("first")),
        Binding("end", "last", _("last")),
        Binding("t", "retry", show=False),
        Binding("b", "show_bits", _("bits")),
        Binding("b", "show_story", _("story")),
        Binding("question_mark,f1", "explain", _("help")),
        Binding("escape", "leave(None)", _("close")),
        QUIT,
    ]

    def __init__(
        self,
        state: State,
        analyse: Callable[[], Awaitable[Analysis]],
        seat: int | None,
        match: Match | None = None,
        client: Client | None = None,
    ) -> None:
        super().__init__(client)
        self._state = state
        self._analyse = analyse
        self._seat = seat
        self._match = match
        self._analysis: Analysis | None = None
        self._steps = sorted({(b.round, turn) for b in state.boards for turn in range(1, len(b.rows) + 1)}) or [(1, 0)]
        if chances.result_is_a_step(state):
            self._steps.append(self._steps[-1])

    def compose(self) -> ComposeResult:
        yield ClickableStatic("title")
        yield Static(id="story")
        yield ClickableStatic("chart", repeats=True)
        yield Boards()
        yield Static(pegs.legend(), id="legend")
        yield Static(id="status")
        yield ClickableStatic("keys")

    async def follow(self) -> Place | None:
        async def analyse() -> None:
            self._analysis = await self._analyse()
            if self.at == 0 and (place := story_row(self._analysis)) in self._steps:
                self.at = self._steps.index(place)

        self.act(analyse())
        if self._match:
            with self._match.updates() as updates:
                async for _update in updates:
                    self.redraw()
        return await super().follow()

    def watch_at(self) -> None:
        self.redraw()

    def watch_shows_bits(self) -> None:
        self.redraw()

    def heading(self) -> tuple[list[str], str]:
        round, turn = self._steps[self.at]
        if self._is_at_result:
            place = _("Result")
        elif self._state.settings.rounds:
            place = _("round {round}, turn {turn}", round=round, turn=turn)
        else:
            place = _("turn {turn}", turn=turn)
        game = [_("Replay"), *wording.parts_of_terms(self._state)]
        return game, f"{place} ({self.at + 1}/{len(self._steps)})"

    def conditions(self) -> Mapping[str, object]:
        has_bits_to_show = self._story() and not self.shows_bits
        return {"show_bits": has_bits_to_show, "show_story": self.shows_bits, "retry": self._is_at_a_mistake}

    def action_retry(self) -> None:
        self.leave(self._steps[self.at])

    def action_show_bits(self) -> None:
        self.shows_bits = True

    def action_show_story(self) -> None:
        self.shows_bits = False

    def action_first(self) -> None:
        self.at = 0

    def action_last(self) -> None:
        self.at = len(self._steps) - 1

    def action_step(self, by: int) -> None:
        self._go_to(self.at + by)

    def action_explain(self) -> None:
        if self.shows_bits:
            key = [analyses.REPLAY_KEY, analyses.BITS_KEY, analyses.WORTH_KEY, analyses.BEST_KEY, analyses.SAMPLED_KEY]
        else:
            key = [analyses.CHANCES_KEY, analyses.REPLAY_KEY]
        self.app.push_screen(Notice(_("Analysis"), " ".join(map(translate, [*key, analyses.POINTS_KEY]))))

    def draw(self) -> None:
        round, turn = self._steps[self.at]
        self._draw_story(turn + 1 if self._is_at_result else turn)
        boards = tuple(replace(b, rows=b.rows[:turn]) for b in self._state.boards if b.round == round)
        self.query_one(Boards).show(BoardsView(replace(self._state, boards=boards), self.width, round))
        self.query_one("#status", Static).update(Text("\n").join(self._comments(round, turn)))

    @property
    def _is_at_result(self) -> bool:
        return chances.result_is_a_step(self._state) and self.at == len(self._steps) - 1

    @property
    def _is_at_a_mistake(self) -> bool:
        own = mistakes(self._analysis, self._seat) if self._analysis else []
        return self._steps[self.at] in own and not self._is_at_result

    def _story(self) -> list[str]:
        return analyses.story(self._state, self._analysis) if self._analysis else []

    def _draw_story(self, step: int) -> None:
        story = self.query_one("#story", Static)
        story.display = not self.shows_bits
        story.update(Text.assemble((results.ending(self._state), "bold"), "\n", "\n".join(self._story())))
        history = chances.steps(self._state, self._analysis) if self._analysis and len(self._state.players) == 2 else ()
        chart = self.query_one("#chart", ClickableStatic)
        chart.display = story.display and step < len(history)
        if chart.display:
            chart.show(draw_chart(self._state, history, step, self.width, self._hit_turn))

    def _hit_turn(self, turn: int) -> Action:
        """Only a duel has a chart, and there each turn is a step."""
        return partial(self._go_to, turn - 1)

    def _go_to(self, step: int) -> None:
        self.at = max(0, min(step, len(self._steps) - 1))

    def _comments(self, round: int, turn: int) -> Iterator[Text]:
        state = self._state
        analysis = self._analysis
        if self._match and (news := rematches.status(self._match)):
            yield Text(wording.joined(" ", news, _("Esc goes back to the match.")), "bold")
        if analysis is None:
            yield Text(self.message or _("Analysing..."), "dim")
        for board in analysis.boards if analysis and not self._is_at_result else ():
            if board.round == round and 0 < turn <= len(board.rows):
                name = wording.labelled(wording.name(state, board.breaker), "")
                yield Text.assemble((name, "bold"), self._comment(board.rows[turn - 1]))
                if board.breaker == self._seat and self._is_at_a_mistake:
                    yield Text.assemble("  ", (" t " + _("Try that row again") + " ", _RETRY_BUTTON))
        if self.shows_bits and self.at == len(self._steps) - 1:
            yield Text(results.ending(state), "bold")
            yield from (Text(analyses.verdict(state, each)) for each in (analysis.players if analysis else ()))

    def _comment(self, row: RowAnalysis) -> str:
        if row.black == self._state.rules.pegs:
            codes = ngettext("Cracked, with {count} code left.", "Cracked, with {count} codes left.", row.before)
        else:
            codes = ngettext("{before} → {count} code.", "{before} → {count} codes.", row.after, before=row.before)
        note = analyses.note(self._state.rules, row)
        if not self.shows_bits:
            return wording.joined(" ", codes, note)
        worth, best, luck = analyses.bits(row)
        bits = _("Worth {worth} bits, best {best}, luck {luck}.", worth=worth, best=best, luck=luck)
        return f"{codes} {bits}\n  " + (note or _("No guess was clearly better."))
