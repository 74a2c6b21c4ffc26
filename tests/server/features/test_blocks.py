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
