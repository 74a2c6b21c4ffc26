"""Tells how a program fares on a server."""

import sys
from contextlib import suppress

from logik_client.client import Client
from logik_client.match import Match
from logik_client.tournament import Tournament
from logik_console.pasteable import command
from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_terminal.controllers.awaited import until_over
from logik_terminal.line.arena import fault_lines
from logik_terminal.line.standings import standings
from logik_terminal.programs import seats
from logik_terminal.programs.entrants import Entrant
from logik_terminal.programs.program import Fault, Program
from logik_terminal.text import results, wording


class ProgramPlayer:
    def __init__(self, client: Client, entrant: Entrant, seconds_a_move: float) -> None:
        self.has_faulted = False
        self.met_a_false_match = False
        self._client = client
        self._entrant = entrant
        self._seconds_a_move = seconds_a_move
        print(_("Playing as {name}", name=wording.tagged(client.player)))

    async def play(self, match: Match) -> None:
        """With a fresh copy of the program. A fault resigns the match."""
        print(wording.labelled(match.link, wording.title(match.state)))
        try:
            await seats.Seat(Program(self._entrant, self._seconds_a_move), match).play()
        except Fault as fault:
            self.has_faulted = True
            print(wording.labelled(match.link, "\n".join(fault_lines(fault.reason, fault.lines))), file=sys.stderr)
            with suppress(Refusal):  # It may have ended meanwhile.
                await match.resign()
            await until_over(match)
        self.met_a_false_match |= bool(match.faults)
        for line in *match.faults, *results.summary(match.state):
            print(wording.labelled(match.link, line))

    async def play_tournament(self, tournament: Tournament) -> None:
        await tournament.join()
        async for match in tournament.matches():
            await self.play(match)
        print(*standings(tournament.state.standings), sep="\n")

    async def take_challenges(self) -> None:
        tag = self._client.player.tag if self._client.player else ""
        challenge = command("play", "--with", tag, "--server", str(self._client.address))
        print(_("It takes challenges until you press Ctrl+C. To play it: {command}", command=challenge))
        await seats.take_challenges(self._client, self.play)
