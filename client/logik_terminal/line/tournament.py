"""Stays with a tournament in line mode: the standings, then the round's match, then the standings again."""

import asyncio
from collections.abc import Awaitable
from functools import partial
from typing import NoReturn

from logik_client.match import Match
from logik_console.output import print_lines
from logik_console.pasteable import command
from logik_protocol.concepts import Status
from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_protocol.words import Word, read_word
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers import finders, tournament_status
from logik_terminal.controllers.inbox import InboxWatch
from logik_terminal.controllers.reports import report_chat
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.line import news, script
from logik_terminal.line.interpreter import Quit
from logik_terminal.line.keyboard import Keyboard
from logik_terminal.line.player import LinePlayer
from logik_terminal.line.standings import standings
from logik_terminal.line.tournament_commentary import TournamentCommentary
from logik_terminal.line.waiting import tell_of_the_connection
from logik_terminal.line.words import list_tournament_words
from logik_terminal.text import offers, tournaments, wording


class LineTournament:
    """With no `keyboard` it only watches. A script's rows feed one match after another."""

    def __init__(self, watch: TournamentWatch, keyboard: Keyboard | None) -> None:
        self.played: list[Match] = []
        self._watch = watch
        self._keyboard = keyboard
        self._is_typing = keyboard is not None and keyboard.is_terminal
        self._commentary = TournamentCommentary(watch)
        self._just_played: str | None = None
        self._was_sitting_out = False

    async def stay(self) -> None:
        watch = self._watch
        _print_some(tournaments.title(watch.state.about))
        if not watch.is_over:
            _print_some(tournament_status.own_place(watch), self._words() if self._is_typing else "")
        try:
            while (match := await self._between_matches()) and self._keyboard:
                await self._play(self._keyboard, match)
        except BaseException as cause:
            if self._keyboard and not isinstance(cause, Refusal):
                _print_some(*tournament_status.on_quitting(watch))
            raise
        await self._tell_standings()
        _print_some(tournament_status.progress(watch), *tournaments.podium(watch.state.about, watch.leaders))
        if watch.state.round:
            results = command("tournament", "results", watch.tournament.link)
            _print_some(_("For the cross table and every match: {command}", command=results))

    async def _between_matches(self) -> Match | None:
        """Gives the round's match, or for a person any that needs them now. At the end it gives `None`."""
        watch = self._watch
        client = watch.client
        inbox = InboxWatch(client)
        found: asyncio.Queue[str | None] = asyncio.Queue()

        def look() -> None:
            self._tell_news()
            if watch.is_over or (self._keyboard and watch.own_match):
                found.put_nowait(watch.own_match)

        async def next_round() -> Match | None:
            id = await found.get()
            return await client.watch(id) if id else None

        async def be_called() -> Match:
            match = await inbox.next_call()
            await watch.read()  # A round is told before its match.
            self._tell_news()
            return match

        waits: list[Awaitable[Match | None]] = [next_round(), watch.follow(look), tell_of_the_connection(client)]
        if self._keyboard and not watch.is_over:
            waits.append(self._obey(self._keyboard))
        if self._is_typing and client.player:
            waits.append(inbox.follow(lambda items: print_lines(news.arrival(client, item) for item in items)))
            waits.append(be_called())
        return await first_finished(*waits)

    async def _play(self, keyboard: Keyboard, called_to: Match) -> None:
        keyboard.discard_typed_ahead()
        print_lines(["", offers.called_to(called_to.state)])
        player = LinePlayer(self._watch.client, keyboard)
        match = await player.play(partial(finders.watch, id=called_to.id))
        match.leave()
        self.played.append(match)
        self._just_played = match.id

    def _tell_news(self) -> None:
        watch = self._watch
        if self._just_played:
            _print_some(tournaments.meaning(watch.own_game(self._just_played)))
        print_lines(self._commentary.news())
        if self._just_played and self._is_typing and not (watch.is_over or watch.own_match):
            is_round_over = watch.next_round_in is not None  # Then the news has said what comes next.
            _print_some("" if is_round_over else tournament_status.progress(watch), self._words())
        self._just_played = None
        if self._keyboard and self._is_typing and watch.is_sitting_out and not self._was_sitting_out:
            self._keyboard.discard_typed_ahead()
            print(_("Press Enter to come back."))
        self._was_sitting_out = watch.is_sitting_out

    async def _obey(self, keyboard: Keyboard) -> NoReturn:
        if not keyboard.is_terminal:
            is_open = self._watch.state.status == Status.OPEN
            await script.until_leaving(keyboard, [Word.QUIT, None] if is_open else [Word.QUIT])
        while (line := await keyboard.line()) is not None:
            try:
                await self._carry_out(line)
            except Refusal as refusal:
                print(refusal.message)
        raise Quit if keyboard.is_terminal else Quit(_("The input ended before the match did."))

    async def _carry_out(self, line: str) -> None:
        watch = self._watch
        word = read_word(line)
        leading, _space, rest = line.strip().partition(" ")
        if word == Word.QUIT:
            raise Quit
        if word == Word.JOIN or (watch.is_sitting_out and not line.strip()):
            await watch.tournament.join()
        elif word == Word.LEAVE:
            await watch.tournament.leave()
            _print_some("" if watch.tournament.state.own else _("You have left, so you are not paired."))
        elif word == Word.START:
            await watch.tournament.start(watch.state.round + 1)
        elif word == Word.STANDINGS:
            await self._tell_standings()
            _print_some(tournament_status.progress(watch))
        elif read_word(leading) == Word.REPORT:
            print(await report_chat(watch.client, self.played[-1] if self.played else None, rest))
        elif word == Word.HELP:
            _print_some(self._words())
        elif line.strip():
            _print_some(wording.joined(" ", _("You have no match now, so that line is dropped."), self._words()))

    async def _tell_standings(self) -> None:
        if placings := await self._watch.tournament.standings():
            print("")
            _print_some(*standings(placings), tournament_status.own_place(self._watch))

    def _words(self) -> str:
        starting = (
            _("Type '{word}' to begin the next round.", word=Word.START.shown) if self._watch.is_organiser else ""
        )
        return wording.joined(" ", list_tournament_words(), starting)


def _print_some(*lines: str) -> None:
    """Those that are not empty."""
    print_lines(filter(None, lines))
