import pytest

from logik_server.embedding import Limits
from tests.support.services import both_databases

pytestmark = both_databases


async def test_blocked_players_never_meet_until_the_block_is_lifted(host):
    ada, bo, cy = [await host.player(name) for name in ("Ada", "Bo", "Cy")]
    for _ in range(2):
        await ada.ok("block", player=bo.tag)
    await host.restart()
    ada, bo, cy = [await host.again(each) for each in (ada, bo, cy)]
    assert [each["name"] for each in (await ada.ok("blocked"))["players"]] == ["Bo"]

    hers, his = await ada.create(), await bo.create()
    await bo.ok("queue")
    browsed = await ada.ok("browse")
    assert browsed["queue"]["entries"] == browsed["open"]["entries"] == []
    assert await bo.refused("join", match=hers) == "seat_reserved"
    assert await ada.refused("join", match=his) == await ada.refused("create", opponent=bo.tag) == "blocked"
    await ada.ok("queue")
    await bo.ok("queue")
    await host.clock.advance(10)
    await cy.ok("queue")
    assert len(await ada.heard("paired") + await bo.heard("paired")) == 1

    await ada.ok("block", player=bo.tag, blocked=False)
    await bo.ok("join", match=hers)


async def test_a_blocked_players_challenges_offers_and_chat_never_arrive(host):
    match, ada, bo = await host.duel()
    guest = await host.guest()
    await guest.state(match)
    await bo.create(opponent=ada.tag)
    await bo.ok("chat", match=match, text="before")
    await ada.ok("block", player=bo.tag)
    await ada.ok("resign", match=match)
    await ada.ok("ping")
    ada.log.clear()

    await bo.create(opponent=ada.tag)
    await bo.ok("chat", match=match, text="after")
    assert (await bo.ok("rematch", match=match))["match"] is None
    assert await ada.heard("chat", "inbox_changed", "rematch") == []
    inbox = await ada.ok("inbox")
    assert inbox["challenges"] == inbox["rematches"] == (await (await host.again(ada)).state(match))["chat"] == []
    assert await ada.refused("rematch", match=match) == "blocked"
    assert [line["text"] for line in await guest.heard("chat")] == ["before", "after"]


async def test_a_block_list_is_bounded(new_host):
    host = await new_host(limits=Limits(blocks_per_player=1))
    ada, bo, cy = [await host.player() for _ in range(3)]
    assert await ada.refused("block", player=ada.tag) == "bad_message"
    assert await ada.refused("block", player="nobody!") == "no_such_player"
    await ada.ok("block", player=bo.tag)
    await ada.ok("block", player=bo.tag)
    assert await ada.refused("block", player=cy.tag) == "too_many"


@pytest.fixture
async def blocked(host):
    """A finished match, after which Ada has blocked Bo."""
    match, ada, bo = await host.duel()
    await ada.ok("resign", match=match)
    await ada.ok("block", player=bo.tag)
    return match, ada, bo


async def test_a_blocked_players_offer_of_a_rematch_looks_like_any_other_to_all_but_the_blocker(host, blocked):
    match, ada, bo = blocked
    await bo.ok("rematch", match=match)
    assert (await bo.next("rematch"))["offers"] == [1]
    seen = [(await each.state(match))["rematch"]["offers"] for each in (bo, await host.guest(), ada)]
    assert seen == [[1], [1], []]


@pytest.mark.parametrize("restart", [False, True])
async def test_lifting_a_block_delivers_nothing_that_was_sent_under_it(host, blocked, restart):
    match, ada, bo = blocked
    await bo.create(opponent=ada.tag)
    await bo.ok("rematch", match=match)
    await bo.ok("chat", match=match, text="under the block")
    await ada.ok("block", player=bo.tag, blocked=False)
    if restart:
        await host.restart()
        ada, bo = await host.again(ada), await host.again(bo)
    await bo.ok("chat", match=match, text="afterwards")
    challenge = await bo.create(opponent=ada.tag)
    inbox, state = await ada.ok("inbox"), await ada.state(match)
    assert [each["match"] for each in inbox["challenges"]] == [challenge]
    assert inbox["rematches"] == state["rematch"]["offers"] == []
    assert [line["text"] for line in state["chat"]] == ["afterwards"]


async def test_lifting_a_block_delivers_no_line_between_spectators_and_players(host, blocked):
    match, ada, bo = blocked
    heckler, listener = await host.player("Heckler"), await host.player("Listener")
    await listener.state(match)
    ada.drop()
    ada = await host.again(ada)
    for each in ada, listener:
        await each.ok("block", player=heckler.tag)
    await heckler.ok("chat", match=match, text="boo")
    for each in ada, listener:
        await each.ok("block", player=heckler.tag, blocked=False)
    assert [len((await each.state(match))["chat"]) for each in (ada, listener, bo)] == [0, 0, 1]


async def test_blocking_takes_back_ones_own_offers_so_that_no_refusal_gives_it_away(host):
    match, ada, bo = await host.duel()
    await ada.ok("resign", match=match)
    await ada.ok("rematch", match=match)
    await ada.create(opponent=bo.tag)
    await ada.ok("block", player=bo.tag)
    assert (await bo.ok("inbox"))["challenges"] == []
    assert (await bo.ok("rematch", match=match))["match"] is None
    assert (await bo.state(match))["rematch"]["offers"] == [1]


async def test_an_offer_that_stood_at_a_block_is_neither_seen_nor_agreed_to_afterwards(host):
    match, ada, bo = await host.duel()
    await ada.ok("resign", match=match)
    await bo.ok("rematch", match=match)
    await ada.ok("block", player=bo.tag)
    assert (await ada.state(match))["rematch"]["offers"] == []
    await ada.ok("block", player=bo.tag, blocked=False)
    assert (await ada.ok("rematch", match=match))["match"] is None
    assert (await bo.ok("rematch", match=match))["match"]
