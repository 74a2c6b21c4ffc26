import pytest

from tests.browser import firefox
from tests.browser.chromium import LAN_NAME
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, until
from tests.support.peer import board


@pytest.fixture
async def window():
    if not firefox.FIREFOX:
        pytest.skip("firefox is not on PATH")
    async with firefox.running() as opened:
        yield opened


@pytest.mark.slow
async def test_a_whole_match_with_an_outage_in_which_no_socket_is_opened(host, gateway, window):
    ada = await host.player()
    match = await ada.create(private=True)
    await window.visit(f"{gateway.url.replace(LAN_NAME, '127.0.0.1')}m/{match}")
    await window.click("[aria-label=Invitation] input")
    await window.enter("Bo")
    await window.shows("set your secret code")
    await window.enter("76553")
    await ada.set_code(match, WHITE_CODE)
    await window.shows("Turn 1 of")
    await window.enter("11223")
    await ada.guess(match, 1, MISS)
    await window.shows("Turn 2 of")

    await window.has_fetched_ahead()
    await host.stop()
    await window.shows("The connection is lost")
    await window.enter("14482")
    await window.shows("…")
    await until(lambda: len(gateway.turned_away) >= 3)
    # Each failed socket would make Firefox hold back the next one for longer.
    assert set(gateway.turned_away) == {"HEAD /logik/"}

    await host.start()
    await window.hides("The connection is lost")
    ada = await host.again(ada)
    await ada.guess(match, 2, MISS)
    await window.shows("You win")
    await window.shows("verified")
    state = await ada.state(match)
    assert board(state, 0)["code"] == BLACK_CODE
    assert [row["guess"] for row in board(state, 1)["rows"]] == [MISS, WHITE_CODE]
    assert not gateway.strays
