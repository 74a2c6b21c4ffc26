import pytest

from logik_server.admin import Admin
from tests.support.services import both_databases

PASSING = [
    *(
        "Admin",
        "ADMIN-2",
        "A d m i n",
        "Adm1n",
        "Аdmin",
        "Ａｄｍｉｎ",
        "Adrnin",
        "The Host",
        "H0st",
        "Ada (host)",
        "l'hôte",
    ),
    *("Logik", "Logik server", "Modérateur", "Домакин", "Erased player", "Sofia Chess-Club"),
    *("Hard bot", "hardbot", "Easy Bot 2", "Level 3 bot", "LeveI 8 BOT", "Bot niveau 4", "Бот ниво 1", "Труден бот"),
    *("ClubHost", "AdminAda", "Logik bot", "Bot de niveau 3"),
]
ORDINARY = ["Ghost", "Badminton", "Server Yılmaz", "Hardy", "Easy", "Bot", "solver-bot", "root", "Sofia", "007", "🙂"]


async def test_no_name_may_pass_for_the_host_or_a_bot(new_host):
    host = await new_host(title="Sofia Chess Club")
    ada, newcomer = await host.player(), await host.connect()
    for name in PASSING:
        assert await ada.refused("rename", name=name) == "bad_name", name
        assert await newcomer.refused("hello", protocol=1, name=name) == "bad_name", name


@pytest.mark.parametrize("title", ["Sofia Chess Club", "1984"])
async def test_names_that_are_merely_like_those_are_free(new_host, title):
    ada = await (await new_host(title=title)).player()
    assert [(await ada.ok("rename", name=name))["player"]["name"] for name in ORDINARY] == ORDINARY


async def test_the_host_may_give_out_such_a_name(host):
    _player, token = await Admin(host.db).add("Host")
    assert (await host.player(token=token)).welcome["player"]["name"] == "Host"


@both_databases
async def test_a_hosts_rename_sticks_at_once_and_until_it_is_lifted(host):
    bo, admin = await host.player("Rude"), Admin(host.db)
    await admin.rename(bo.tag, "Bo")
    assert await bo.refused("rename", name="Rude") == "name_locked"
    await admin.unlock(bo.tag)
    assert (await bo.ok("rename", name="Bob"))["player"]["name"] == "Bob"
