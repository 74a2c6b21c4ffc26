"""What a fresh state may say of a guess that is in, but not yet revealed."""

import pytest

from logik_protocol import view
from logik_protocol.audit import audit_step
from tests.support.host import MISS


@pytest.fixture
async def states(host):
    """Ada's, before and after her guess."""
    id, white, _ = await host.duel()
    match = await (await host.client(token=white.token)).watch(id)
    before = match.state
    await match.play(match.due, MISS)
    return before, match.state


@pytest.mark.parametrize("shown", [(4, 4, 4, 4, 4), None])
async def test_it_may_be_neither_swapped_nor_hidden(states, shown):
    _, guessed = states
    faults = list(audit_step(guessed, view.amend(guessed, 1, 0, pending=shown)))
    assert faults == ["You played 11223, but the server shows another guess."]


async def test_a_node_that_is_a_move_behind_is_not_accused(states):
    before, guessed = states
    assert list(audit_step(guessed, before)) == []
