import pytest

from logik_server.runtime.pace import Pace


def wait_after(items_a_second):
    """One second of a batch every 10 ms."""
    now = 0
    pace = Pace(lambda: now, busy=1000)
    for batch in range(100):
        now = batch / 100
        pace.begin_batch(items_a_second // 100)
    return pace.seconds_to_wait()


def test_the_wait_grows_with_the_load_up_to_a_limit():
    assert [wait_after(load) for load in (200, 600, 50_000)] == pytest.approx([0.0012, 0.006, 0.012], rel=0.05)


def test_items_that_come_one_after_another_never_wait():
    pace = Pace(lambda: 0, busy=1000)
    for _item in range(1000):
        pace.begin_batch(1)
    assert pace.seconds_to_wait() == 0


def test_an_item_that_comes_after_a_pause_does_not_wait():
    now = 0
    pace = Pace(lambda: now, busy=1000)
    assert pace.seconds_to_wait() == 0
    pace.begin_batch(50_000)
    now = 0.013
    assert pace.seconds_to_wait() == 0
