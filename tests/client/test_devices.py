import pytest

from logik_client import connect
from logik_protocol import Refusal
from tests.support.host import until


async def test_a_code_signs_in_with_a_token_of_the_devices_own(host):
    ada = await host.client("Ada")
    code = (await ada.link()).code
    phone = await host.client(token=code, label="Phone")
    assert phone.player == ada.player and phone.token not in (ada.token, code)
    assert [each.label.partition(",")[0] for each in await ada.devices()] == ["Python", "Phone"]


async def test_a_device_reconnects_after_its_code_is_spent(host):
    phone = await host.client(token=(await (await host.client("Ada")).link()).code)
    await host.restart()
    assert len(await phone.devices()) == 2


async def test_a_lost_welcome_burns_no_code(host, proxy):
    ada = await host.client("Ada")
    proxy.cut_once("down", type="ok")
    phone = await host.client(url=proxy.url, token=(await ada.link()).code)
    assert (phone.player, proxy.connections, len(await ada.devices())) == (ada.player, 2, 2)


async def test_a_lost_welcome_makes_no_namesake(host, proxy):
    proxy.cut_once("down", type="ok")
    ada = await host.client("Ada", proxy.url)
    assert (await ada.find_players("Ada")).players == (ada.player,)


async def test_a_client_that_is_signed_out_ends_with_a_refusal(host):
    ada = await host.client("Ada")
    async with connect(host.url, token=await ada.recovery()) as phone:
        match = await phone.create()
        await ada.sign_out((await phone.devices())[0].device)
        with pytest.raises(Refusal, match="has been signed out") as refused:
            await anext(match.prompts())
    assert refused.value.code == "bad_token"


async def test_visible_is_said_again_before_a_match_is_watched_again(host, proxy):
    ada, sent = await host.client("Ada", proxy.url), []
    await ada.create()
    ada.set_visible(False)
    await ada.inbox()
    proxy.up = lambda message: sent.append(message) or [message]
    await host.restart()
    await until(lambda: sent and sent[-1]["type"] == "watch")
    assert sent[-2] == {"type": "visible", "visible": False}
