import asyncio

import pytest

from logik_protocol.errors import Refusal
from logik_server.admin import Admin
from logik_server.embedding import Limits
from logik_server.runtime.clock import Clock
from tests.support.services import both_databases

pytestmark = both_databases

KEY = "0123456789abcdef" * 2
WRONG_CODE = "k3v7-q2m5-x4c6-w2zb-9hd4"
DAY = 86400


async def refusal(host, token, **fields):
    return await (await host.connect()).refused("hello", protocol=1, token=token, **fields)


async def code(peer, kind="link"):
    return (await peer.ok(kind))["code"]


async def devices(peer):
    return (await peer.ok("devices"))["devices"]


async def sign_out(peer, device):
    await peer.ok("sign_out", device=(await devices(device))[0]["device"])


async def age_codes(host, seconds):
    """PostgreSQL keeps its own time."""
    await host.node.store.write([], lambda tx: tx.run("UPDATE codes SET expires_at = expires_at - ?", seconds))


async def eventually(peer, condition):
    """Nobody waits for a device's use to be stored."""
    async with asyncio.timeout(20):
        while not condition(await devices(peer)):
            await asyncio.sleep(0.005)


@pytest.fixture
async def laptop(host):
    return await host.player("Ada", label="Firefox, Linux")


@pytest.fixture
async def phone(host, laptop):
    return await host.player(token=await code(laptop), label="Safari, iPhone")


async def test_a_link_gives_the_same_player_another_token(host, laptop, phone):
    assert phone.tag == laptop.tag and phone.token != laptop.token
    assert (await host.again(phone)).tag == laptop.tag


async def test_a_link_works_once(host, laptop):
    link = await code(laptop)
    await host.player(token=link, key="mine")
    assert await refusal(host, link) == await refusal(host, link, key="another") == "bad_token"


async def test_of_many_who_race_for_a_link_one_gets_in(host, laptop):
    link = await code(laptop)
    racers = [await host.connect() for _ in range(8)]
    replies = await asyncio.gather(*(each.ask("hello", protocol=1, token=link) for each in racers))
    assert [each["type"] for each in replies].count("ok") == 1


async def test_a_link_lasts_ten_minutes(host, laptop):
    early, late = await laptop.ok("link"), await code(laptop)
    assert early["expires_in"] == 600
    await age_codes(host, 570)
    await host.player(token=early["code"])
    await age_codes(host, 30)
    assert await refusal(host, late) == "bad_token"


@pytest.mark.parametrize("kind", ["link", "recovery"])
async def test_a_repeated_hello_gets_the_same_device(host, laptop, kind):
    given = await code(laptop, kind)
    tries = await asyncio.gather(*(host.player(token=given, key="k") for _ in range(3)))
    assert len({each.token for each in tries}) == 1 and len(await devices(laptop)) == 2


async def test_a_repeated_hello_makes_no_namesake(host):
    first, second = await asyncio.gather(*(host.player("Ada", key=KEY) for _ in range(2)))
    assert (first.tag, first.token) == (second.tag, second.token)


async def test_a_key_that_could_be_guessed_does_not_lead_to_a_player_by_name(host):
    assert (await host.player("Ada", key="1")).tag != (await host.player("Ada", key="1")).tag


async def test_a_repeated_hello_does_not_bring_back_a_device_that_was_signed_out(host, laptop):
    link = await code(laptop)
    await sign_out(laptop, await host.player(token=link, key=KEY))
    assert await refusal(host, link, key=KEY) == "bad_token"


async def test_a_recovery_code_does_not_bring_back_a_token_that_was_signed_out(host, laptop):
    recovery = await code(laptop, "recovery")
    leaked = await host.player(token=recovery, key=KEY)
    await sign_out(laptop, leaked)
    await host.player(token=recovery, key=KEY)
    assert await refusal(host, leaked.token) == "bad_token"


async def test_a_recovery_code_is_read_however_it_was_copied(host, laptop):
    recovery = await code(laptop, "recovery")
    copies = [
        recovery.upper(),
        f"\ufeff {recovery.replace('-', ' ')}\r\n",
        recovery.replace("-", ""),
        "\u00a0".join(recovery.replace("-", "–")),
        recovery.replace("0", "O").replace("1", "l"),
        recovery.upper().translate(str.maketrans("ABEKMHPCTX", "АВЕКМНРСТХ")),
    ]
    assert {(await host.player(token=each)).tag for each in copies} == {laptop.tag}


async def test_a_new_recovery_code_ends_one_that_another_device_made(host, laptop, phone):
    old, new = await code(laptop, "recovery"), await code(phone, "recovery")
    assert await refusal(host, old) == "bad_token" and (await host.player(token=new)).tag == laptop.tag


async def test_the_list_says_which_device_is_which(laptop, phone):
    await code(laptop, "recovery")
    listed = [(each["label"], each["current"], each["recovery"], each["shared"]) for each in await devices(phone)]
    assert listed == [("Safari, iPhone", True, False, False), ("Firefox, Linux", False, True, False)]


async def test_a_label_is_short_and_cannot_drive_a_terminal(host):
    (device,) = await devices(await host.player("Ada", label="\x1b[2J\0" + "x" * 500))
    assert device["label"] == "\ufffd[2J\ufffd" + "x" * 35


async def test_a_token_that_comes_with_another_label_is_shared(host, laptop):
    await host.player(token=laptop.token, label="Chrome, Android")
    await eventually(laptop, lambda found: found[0]["shared"])
    assert (await devices(laptop))[0]["label"] == "Firefox, Linux"


async def test_a_device_was_last_seen_when_it_left(host, laptop, phone):
    await host.node.store.write([], lambda tx: tx.run("UPDATE devices SET last_seen = last_seen - 3600"))
    host.clock.jump(3600)
    phone.drop()
    await eventually(laptop, lambda found: 0 <= found[0]["last_seen"] - found[1]["last_seen"] < 60)
    assert not (await devices(laptop))[1]["current"]


async def test_signing_out_closes_every_connection_of_that_device_alone(host, laptop, phone):
    second_tab = await host.again(phone)
    await sign_out(laptop, phone)
    for each in phone, second_tab:
        assert (await each.next("error"))["code"] == "bad_token" and await each.closed() == 1008
    assert await refusal(host, phone.token) == "bad_token" and len(await devices(laptop)) == 1


async def test_a_device_that_signs_itself_out_gets_its_reply(laptop):
    await sign_out(laptop, laptop)
    assert await laptop.closed() == 1008


async def test_signing_out_ends_the_codes_that_the_device_made(host, laptop, phone):
    made, kept = [await code(phone), await code(phone, "recovery")], await code(laptop)
    await sign_out(laptop, phone)
    assert [await refusal(host, each) for each in made] == ["bad_token"] * 2
    await host.player(token=kept)


async def test_a_request_behind_its_own_sign_out_leaves_no_code(host, laptop):
    await laptop.send("sign_out", device=(await devices(laptop))[0]["device"])
    await laptop.send("recovery")
    await laptop.closed()
    assert not await host.node.store.read(lambda tx: tx.run("SELECT 1 FROM codes"))


async def test_nobody_signs_out_another_players_device(host, laptop):
    await sign_out(await host.player("Bo"), laptop)
    assert len(await devices(await host.again(laptop))) == 1


async def test_a_guest_has_no_devices(host):
    guest = await host.guest()
    assert {await guest.refused(kind) for kind in ("link", "recovery", "devices")} == {"not_a_player"}


async def test_no_secret_is_stored(host, laptop):
    link, recovery = await code(laptop), await code(laptop, "recovery")
    phone = await host.player(token=recovery, key=KEY)
    stored = ""
    for table in "players", "devices", "codes":
        rows = await host.node.store.read(lambda tx, table=table: tx.run(f"SELECT * FROM {table}"))
        stored += repr([tuple(row) for row in rows])
    secrets = laptop.token, phone.token, KEY, link, recovery, link.replace("-", ""), recovery.replace("-", "")
    assert "Ada" in stored and not [each for each in secrets if each in stored]


async def test_wrong_codes_are_limited_though_the_next_is_right(new_host):
    host = await new_host(limits=Limits(wrong_codes_per_address=3))
    ada = await host.player("Ada")
    recovery = await code(ada, "recovery")
    for _ in range(5):
        await host.player(token=recovery)
    assert [await refusal(host, WRONG_CODE) for _ in range(4)] == ["bad_token"] * 3 + ["rate_limited"]
    assert await refusal(host, recovery) == "rate_limited"
    assert (await host.again(ada)).tag == ada.tag


async def test_one_device_too_many_displaces_one_that_nothing_depends_on(new_host):
    host = await new_host(limits=Limits(devices_per_player=3))
    ada = await host.player("Ada")
    recovery = await code(ada, "recovery")
    for _ in range(6):
        latest = await host.player(token=recovery)
    assert len(await devices(latest)) == 3 and (await host.again(ada)).tag == ada.tag


async def test_a_device_has_only_so_many_links(host, laptop):
    for _ in range(30):
        await code(laptop)
    assert len(await host.node.store.read(lambda tx: tx.run("SELECT 1 FROM codes"))) == 10


async def test_a_code_works_on_a_closed_server(host, db, laptop):
    await Admin(db).close_to_new_players()
    assert (await host.player(token=await code(laptop))).tag == laptop.tag


async def test_a_ban_keeps_a_code_out_without_spending_it(host, db, laptop):
    link = await code(laptop)
    await Admin(db).ban(laptop.tag)
    assert await refusal(host, link) == "banned"
    await Admin(db).unban(laptop.tag)
    assert (await host.player(token=link)).tag == laptop.tag


async def test_the_hosts_link_brings_back_a_player_who_has_no_device(new_host, db):
    host = await new_host(clock=Clock())  # as a host's command has
    laptop = await host.player()
    await sign_out(laptop, laptop)
    address, link = (await Admin(db).link(laptop.tag)).split("#player=")
    assert address == f"http://127.0.0.1:{host.port}/" and (await host.player(token=link)).tag == laptop.tag


async def test_the_hosts_link_lasts_a_week(host, db, laptop):
    await Admin(db).link(laptop.tag)
    ((expires_at,),) = await host.node.store.read(lambda tx: tx.run("SELECT expires_at FROM codes"))
    assert round((expires_at - Clock().time()) / DAY) == 7


async def test_the_hosts_link_names_the_public_url(new_host, db):
    host = await new_host(public_url="https://example.org/logik/")
    assert (await Admin(db).link((await host.player()).tag)).startswith("https://example.org/logik/#player=")


async def test_the_host_gets_no_link_to_an_erased_player(db, laptop):
    await Admin(db).erase(laptop.tag)
    with pytest.raises(Refusal, match="erased"):
        await Admin(db).link(laptop.tag)
