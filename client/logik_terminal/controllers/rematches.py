"""Offering a rematch, taking the offer back, and going to the rematch."""

import asyncio
from collections.abc import Callable
from typing import NoReturn

from logik_client.client import Client
from logik_client.match import Match
from logik_console.pasteable import command
from logik_protocol.errors import Refusal
from logik_protocol.messages.state import State
from logik_protocol.translation import _
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers.finders import Progress
from logik_terminal.text import offers, wording


def is_possible(state: State) -> bool:
    """Whether the viewer can offer one, or go to one."""
    was_a_player = state.seat is not None and None not in state.players
    stands_alone = state.tournament or state.daily
    return state.result is not None and not stands_alone and (was_a_player or bool(state.rematch.next))


def has_offered(state: State) -> bool:
    return state.seat in state.rematch.offers and not state.rematch.next


def status(match: Match) -> str:
    state = match.state
    if state.rematch.next:
        return _("There is a rematch.")
    if has_offered(state):
        return _("You have offered a rated rematch.") if state.rematch_rated else _("You have offered a rematch.")
    if state.rematch.offers:
        return offers.rematch_offered_by(wording.others(state, state.rematch.offers), rated=state.rematch_rated)
    return ""


async def follow(client: Client, match: Match) -> Match:
    """Waits until there is a rematch, and offers none."""
    return await client.watch(await match.rematched())


async def find(client: Client, progress: Progress, id: str) -> Match:
    match = await client.watch(id)
    state = match.state
    people = [seat for seat, player in enumerate(state.players) if player and not player.bot]

    def tell_of_the_wait() -> None:
        if name := wording.others(state, people):
            how = command("rematch", match.link)
            waiting = _("Waiting for {name} to agree, with: {command}", name=name, command=how)
            progress.waiting(wording.joined(" ", status(match), waiting))

    try:
        return await offer(client, match, tell_of_the_wait)
    finally:
        match.leave()


async def offer(client: Client, match: Match, when_offered: Callable[[], object]) -> Match:
    """Waits for the rematch, and refuses if the offer is turned down."""

    async def until_turned_down() -> NoReturn:
        stands = False
        with match.updates() as updates:
            await anext(updates)  # An offer that is there at first may be one that is just being taken back.
            while True:
                state = (await anext(updates)).state
                stood = stands
                stands = state.seat in state.rematch.offers
                if state.rematch.next:
                    await asyncio.Future()
                if stands and not stood:
                    when_offered()
                if stood and not stands:
                    raise Refusal("declined", _("Your offer of a rematch was turned down."))

    if has_offered(match.state):
        when_offered()
    return await first_finished(client.rematch(match, lasting=offer_lasts(match)), until_turned_down())


def offer_lasts(match: Match) -> bool:
    """By correspondence the opponent is seldom there, so an offer of a rematch waits in their inbox."""
    clock = match.state.settings.time_control
    return clock.is_timed and not clock.is_one_sitting
