"""Drives the entry of one match: keeps it in step, has the coach review its rows, and plays each in its turn."""

import asyncio
from collections.abc import Callable
from typing import NoReturn

from msgspec.structs import replace

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.entry import turns
from logik_protocol.entry.edits import copy_row
from logik_protocol.entry.state import Entry, Waiting, begin
from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Prompt
from logik_protocol.pegs import random_code
from logik_protocol.translation import _
from logik_terminal.controllers.awaited import is_same_turn
from logik_terminal.controllers.coach import Coach
from logik_terminal.controllers.kept import KeptFile
from logik_terminal.text import Reporter, wording


class EntryDriver:
    """`changed` is called after each change of the `entry`."""

    def __init__(self, client: Client, match: Match, changed: Callable[[], None]) -> None:
        self._match = match
        self._changed = changed
        self._coach = Coach()
        self._file = KeptFile(client, match.id)
        self._may_be_due = asyncio.Event()
        fresh = begin(match.state.rules, turns.place_in(match.state, match.due))
        kept = self._file.load(fresh)
        self.entry = turns.resume(fresh, kept) if kept else fresh

    def change(self, entry: Entry) -> None:
        self.entry = entry
        self._file.save(entry)
        self._may_be_due.set()
        self._changed()

    def arrive(self) -> None:
        """Call it after each change of the match."""
        self.change(turns.arrive(self.entry, turns.place_in(self._match.state, self._match.due)))

    def show_card(self, card: str) -> None:
        self.change(replace(self.entry, card=card, problem=""))

    def fill_at_random(self) -> None:
        if self.entry.turn is None:
            raise Refusal("bad_row", _("You have no row to make now."))
        self.change(copy_row(self.entry, random_code(self.entry.rules)))

    async def suggest(self, tell: Reporter) -> None:
        """The guess goes into the row, in place of one that is held back, unless the player has typed meanwhile."""
        before = self.entry
        suggestion = await self._coach.suggest(self._match, tell)
        if suggestion is None:
            tell("")
            return
        entry = turns.take_back(self.entry, suggestion.prompt.turn)
        if _typed(self.entry) == _typed(before) and entry.turn == suggestion.prompt.turn:
            self.change(copy_row(entry, suggestion.guess))
            tell(wording.joined(" ", suggestion.text, _("Enter plays it.")))
        else:
            tell(suggestion.text)

    async def keep_playing(self) -> NoReturn:
        while True:
            await self._may_be_due.wait()
            self._may_be_due.clear()
            if (row := turns.due_row(self.entry)) and (prompt := self._match.due) and self._is_due(row, prompt):
                await self._play(row, prompt)

    def _is_due(self, row: Waiting, prompt: Prompt) -> bool:
        """The match may be ahead of the entry, which has then yet to `arrive`."""
        is_its_turn = (prompt.round, prompt.turn) == (self.entry.place.round, row.turn)
        return is_its_turn and is_same_turn(prompt, self._match.due) and turns.due_row(self.entry) == row

    async def _play(self, row: Waiting, prompt: Prompt) -> None:
        objection = await self._coach.review(self._match, prompt, row.pegs) if row.stage == "new" else None
        if not self._is_due(row, prompt):
            return
        if objection:
            self.change(turns.warn(self.entry, row, objection.text))
            return
        self.change(turns.send(self.entry, row))
        try:
            await self._match.play(prompt, row.pegs)
        except Refusal as refusal:
            self.change(turns.warn(self.entry, row, refusal.message))


def _typed(entry: Entry) -> object:
    return entry.slots, entry.text, entry.waiting
