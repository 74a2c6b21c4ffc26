"""Stories of commands, legal and not, against the match machine: every mode, scoring and kind of clock."""

from typing import NamedTuple

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from logik_protocol import Player, Refusal, Settings, score, view
from logik_protocol.audit import audit_step
from logik_protocol.settings import resolve, rules_for
from logik_server.match import commands, public
from logik_server.match.decide import Puzzle, begin, decide
from logik_server.match.facts import Fact, Setup
from logik_server.match.state import Match, Step
from logik_server.match.timing import Moment
from tests.server.match.model import (
    ABANDON_SECONDS,
    INVITATION_SECONDS,
    STRANGER,
    Join,
    Move,
    Outage,
    Resign,
    Wait,
    view_of,
)
from tests.server.match.stories import ENDINGS, stories

PLAYERS = Player("1", "Ada"), Player("2", "Bo")
START = Moment(now=1000, resumed=0)

# 4 is met to the instant, and 60 is longer than the grace after an outage.
CLOCKS = 4, 60
any_story = st.one_of([stories(ending, CLOCKS) for ending in ENDINGS.values()])


class Played(NamedTuple):
    """What the machine made of one step of a story."""

    command: commands.Command | None
    answer: str | None
    step: Step
    moment: Moment


def play(story):
    """The opening of the match, and then each step of the story."""
    terms = resolve(Settings(**story.settings))
    setup = Setup("m", terms, rules_for(terms), False, START.now + INVITATION_SECONDS, ABANDON_SECONDS)
    played = [Played(None, None, begin(setup, [1], START, story.drawn and Puzzle(story.drawn, "salt")), START)]
    for step in story.steps:
        match = played[-1].step.after
        moment = moment_after(step, played[-1].moment)
        command = command_for(step)
        try:
            answer = None if command == commands.Expire() else "ok"
            played.append(Played(command, answer, decide(match, command, moment), moment))
        except Refusal as refusal:
            played.append(Played(command, refusal.code, Step(match), moment))
    return played


def moment_after(step, moment):
    match step:
        case Wait(seconds):
            return Moment(moment.now + seconds, moment.resumed)
        case Outage():
            return Moment(moment.now, resumed=moment.now)
    return moment


def command_for(step):
    """Players' keys count from 1."""
    match step:
        case Join(who):
            return commands.Join(who + 1)
        case Move(who, round, 0, pegs):
            return commands.SetCode(who + 1, round, pegs, f"salt {who} {round}")
        case Move(who, round, turn, pegs):
            return commands.Guess(who + 1, round, turn, pegs)
        case Resign(who, before):
            return commands.Resign(who + 1, before)
    return commands.Expire()


def changes(story):
    return [each for each in play(story) if each.step.facts]


def seen(match, seat, moment=START):
    return public.state_for(match, seat, PLAYERS[: len(match.seats)], (), moment)


@pytest.mark.parametrize("ending", ENDINGS)
@settings(max_examples=12)
@given(data=st.data())
def test_every_answer_and_every_view_is_the_models(ending, data):
    story = data.draw(stories(ENDINGS[ending], CLOCKS))
    model = story.new_model()
    for step, played in zip(story.steps, play(story)[1:], strict=True):
        assert played.answer == model.take(step)
        for seat in None, *model.seated:
            state = msgspec.to_builtins(seen(played.step.after, seat, played.moment))
            assert view_of(state) == model.view(STRANGER if seat is None else seat)


@settings(max_examples=50)
@given(any_story)
def test_replaying_the_stored_facts_gives_the_same_match(story):
    steps = [played.step for played in play(story)]
    last = steps[-1].after
    stored = msgspec.msgpack.encode([fact for step in steps for fact in step.facts])
    assert Step(Match(last.setup), msgspec.msgpack.decode(stored, type=list[Fact])).after == last


@settings(max_examples=50)
@given(any_story)
def test_events_bring_a_spectator_to_the_state_that_a_latecomer_gets(story):
    opening, *later = changes(story)
    followed = seen(opening.step.after, None)
    for played in later:
        for event in public.events_of(played.step, PLAYERS, (), START):
            assert event.seq == followed.seq + 1
            followed = view.fold(followed, event)
        assert followed == seen(played.step.after, None)


@settings(max_examples=50)
@given(any_story)
def test_every_hint_is_true_and_every_view_passes_its_audit(story):
    steps = [played.step for played in changes(story)]
    for board in steps[-1].after.boards:
        assert all(score(board.code, row.guess) == (row.black, row.white) for row in board.rows)
    for step in steps[1:]:
        for seat in None, 0, 1:
            assert list(audit_step(seen(step.before, seat), seen(step.after, seat))) == []


@settings(max_examples=50)
@given(any_story)
def test_a_resent_move_changes_nothing_however_late(story):
    played = changes(story)
    for at, first in enumerate(played):
        if first.answer == "ok":
            assert all(decide(later.step.after, first.command, later.moment).facts == [] for later in played[at:])


@settings(max_examples=50)
@given(any_story)
def test_a_match_ends_once_with_every_code_open(story):
    *earlier, last = [played.step.after for played in changes(story)]
    assert not any(match.end for match in earlier)
    assert last.end and last.prompt is None
    assert all(board.opened for board in last.boards)


@settings(max_examples=50)
@given(any_story)
def test_no_view_depends_on_a_secret_that_its_viewer_may_not_know(story):
    for match in [played.step.after for played in changes(story)]:
        for seat in None, 0, 1:
            other = replace(match, boards=tuple(scrambled(board, seat) for board in match.boards))
            assert without_commitments(seen(other, seat)) == without_commitments(seen(match, seat))


def scrambled(board, seat):
    secret = not board.opened
    return replace(
        board,
        salt="other" if secret else board.salt,
        code=("other",) if secret and (seat is None or board.maker != seat) else board.code,
        pending=("other",) if board.pending and board.breaker != seat else board.pending,
    )


def without_commitments(state):
    return replace(state, boards=[replace(board, commitment="") for board in state.boards])
