"""The lobby's first lines: today's code, the next bot, and a person to play."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from logik_protocol.messages.lists import Ladder
from logik_protocol.messages.replies import Day
from logik_protocol.settings import Settings, resolve
from logik_protocol.text import printable
from logik_protocol.titles import bot_name
from logik_protocol.translation import _
from logik_terminal.controllers import finders
from logik_terminal.controllers.lesson import Lesson
from logik_terminal.text import daily, profiles, wording
from logik_terminal.tui.screens.new_match import Destination
from logik_terminal.tui.session import PlayerSession
from logik_terminal.tui.widgets.entries import Entry, section


class Standing(NamedTuple):
    """A newcomer stays one for the whole visit, so that no line goes from under them."""

    is_newcomer: bool
    day: Day
    ladder: Ladder


def entries(session: PlayerSession, standing: Standing, go: Callable[[Destination], None]) -> Iterator[Entry]:
    """Each is the usual game, whatever settings are chosen further in."""
    client = session.client
    yield section("play", _("Play"))
    if standing.is_newcomer:
        yield Entry("learn", _("Learn"), _("A guided game of two minutes"), lambda: go(Lesson()))
    yield Entry("daily", _("Today's code"), daily.standing(standing.day), partial(go, finders.daily))
    rating = profiles.ladder_rating(standing.ladder) if standing.ladder.matches else ""
    even = wording.joined(". ", bot_name(printable(standing.ladder.level)), rating)
    yield Entry("even", _("Play a bot"), even, partial(go, finders.resume_or_bot))
    if not client.address.local:
        terms = wording.joined(", ", _("rated"), wording.clock(resolve(Settings())))
        yield Entry("anyone", _("Play anyone"), terms, partial(session.queue.want, Settings()))
        invite = partial(go, partial(finders.invite, settings=Settings()))
        yield Entry("invite", _("Invite a friend"), _("Get a private link to send to a friend."), invite)
