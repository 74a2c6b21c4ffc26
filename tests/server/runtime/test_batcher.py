import asyncio

import pytest

from logik_server.runtime.batcher import Batcher
from logik_server.runtime.tasks import Tasks


async def test_questions_asked_together_share_one_piece_of_work_and_a_stuck_batch_holds_up_no_other():
    batches, began, freed = [], asyncio.Event(), asyncio.Event()

    async def double(numbers):
        batches.append(numbers)
        began.set()
        if 1 in numbers:
            await freed.wait()
        return [2 * number for number in numbers]

    batcher = Batcher(double, Tasks())
    first, given_up, third = map(batcher.ask, (1, 2, 3))
    await began.wait()
    given_up.cancel()
    assert await batcher.ask(4) == 8 and not first.done()
    freed.set()
    assert await asyncio.gather(first, third) == [2, 6]
    assert batches == [[1, 2, 3], [4]]


async def test_a_failure_reaches_everyone_in_its_batch_and_nobody_after():
    async def invert(numbers):
        return [1 / number for number in numbers]

    batcher = Batcher(invert, Tasks())
    for answer in [batcher.ask(0), batcher.ask(1)]:
        with pytest.raises(ZeroDivisionError):
            await answer
    assert await batcher.ask(2) == 0.5
