from logik_server.admin import Admin
from tests.support.services import both_databases


async def texts(peer):
    return [each["text"] for each in await peer.heard("announcement")]


@both_databases
async def test_players_and_guests_on_every_node_hear_each_one_once(new_host, db):
    here, there = await new_host(shared=True), await new_host(shared=True)
    peers = [await here.player(), await there.guest()]
    for text in "A restart\nat 20:00", "At 21:00, sorry":
        await Admin(db, here.clock).announce(text, 900)
    for node in here, there:
        await node.clock.advance(2)
    assert [await texts(peer) for peer in peers] == [["A restart at 20:00", "At 21:00, sorry"]] * 2


async def test_a_newcomer_hears_it_after_their_welcome_even_after_a_restart(host):
    await Admin(host.db, host.clock).announce("Welcome", 900)
    await host.restart(after=600)
    await host.clock.advance(1)
    ada = await host.player()
    assert (await ada.next("announcement"))["expires_in"] == 299
    assert [message["type"] for message in ada.log] == ["ok", "announcement"]


async def test_once_it_has_expired_neither_it_nor_the_one_before_is_heard(host):
    admin = Admin(host.db, host.clock)
    await admin.announce("A long one", 3600)
    await admin.announce("A short one", 60)
    host.clock.jump(60)
    await host.clock.advance(1)
    assert await texts(await host.player()) == []
