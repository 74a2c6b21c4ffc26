"""Random commands, legal and not, against the match machine in every mode."""

from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from logik_protocol import VARIANTS, Player, Refusal, Settings, random_code, score, view
from logik_protocol.audit import audit_step
from logik_protocol.concepts import Mode
from logik_protocol.settings import resolve, rules_for
from logik_server.match import public
from logik_server.match.commands import Expire, Guess, Join, Resign, SetCode
from logik_server.match.decide import begin, decide
from logik_server.match.facts import Fact, Setup
from logik_server.match.state import Match, Step
from logik_server.match.timing import Moment

PLAYERS = Player("1", "Ada"), Player("2", "Bo")
NOW = Moment(100, 0)


@st.composite
def stories(draw):
    """The steps of one match, each with the command that made it."""
    asked = Settings(
        variant=draw(st.sampled_from(list(VARIANTS))),
        mode=draw(st.sampled_from([mode.value for mode in Mode])),
        rows=draw(st.integers(1, 4)),
        clock=60,
    )
    terms = resolve(asked)
    random = Random(draw(st.integers()))
    setup = Setup("m", terms, rules_for(terms), False, 1000, 1000)
    drawn = (random_code(setup.rules, random), "salt") if terms.mode == "solo" else None
    story = [(None, begin(setup, [1], NOW, drawn))]
    for _ in range(200):
        match = story[-1][1].after
        command = any_command(match, random)
        try:
            story.append((command, decide(match, command, Moment(2000, 0) if command == Expire() else NOW)))
        except Refusal:
            continue
    return [(command, step) for command, step in story if step.facts]


def any_command(match, random):
    player = random.choice([1, 2, 3])
    round, turn = (match.prompt.round, match.prompt.turn) if match.prompt else (1, 0)
    pegs = random.choice([*(b.code for b in match.boards), *(random_code(match.setup.rules, random) for _ in "abcde")])
    commands = {
        Join(player if player < 3 else 2): 20,
        SetCode(player, round + random.choice([0, 0, 0, 1, -1]), pegs, f"salt{player}"): 30,
        Guess(player, round, turn + random.choice([0, 0, 0, 1, -1]), pegs): 60,
        Guess(player, round, turn, pegs[1:]): 5,
        Resign(player): 1,
        Expire(): 1,
    }
    return random.choices(list(commands), list(commands.values()))[0]


def seen(match, seat):
    return public.state_for(match, seat, PLAYERS[: len(match.seats)], (), NOW)


@given(stories())
def test_replaying_the_stored_facts_gives_the_same_match(story):
    last = story[-1][1].after
    stored = msgspec.msgpack.encode([fact for _, step in story for fact in step.facts])
    assert Step(Match(last.setup), msgspec.msgpack.decode(stored, type=list[Fact])).after == last


@given(stories())
def test_events_bring_a_spectator_to_the_state_that_a_latecomer_gets(story):
    followed = seen(story[0][1].after, None)
    for _, step in story[1:]:
        for event in public.events_of(step, PLAYERS, (), NOW):
            assert event.seq == followed.seq + 1
            followed = view.fold(followed, event)
        assert followed == seen(step.after, None)


@given(stories())
def test_every_hint_is_true_and_every_view_passes_its_audit(story):
    for board in story[-1][1].after.boards:
        assert all(score(board.code, row.guess) == (row.black, row.white) for row in board.rows)
    for _, step in story[1:]:
        for seat in None, 0:
            assert list(audit_step(seen(step.before, seat), seen(step.after, seat))) == []


@given(stories())
def test_a_resent_move_changes_nothing_however_late(story):
    for at, (command, _) in enumerate(story):
        if isinstance(command, SetCode | Guess | Resign | Join):
            assert all(decide(later.after, command, NOW).facts == [] for _, later in story[at:])


@given(stories())
def test_a_match_ends_once_with_every_code_open(story):
    assert not any(step.after.end for _, step in story[:-1])
    last = story[-1][1].after
    assert not last.end or (all(board.opened for board in last.boards) and last.prompt is None)


@settings(max_examples=50)
@given(stories())
def test_no_view_depends_on_a_secret_that_its_viewer_may_not_know(story):
    for _, step in story:
        for seat in None, 0, 1:
            other = replace(step.after, boards=tuple(scrambled(board, seat) for board in step.after.boards))
            assert without_commitments(seen(other, seat)) == without_commitments(seen(step.after, seat))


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
