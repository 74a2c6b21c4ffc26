from tests.support.services import both_databases

pytestmark = both_databases


async def test_a_new_name_shows_everywhere_and_the_tag_stays(host):
    match, white, black = await host.duel()
    assert await white.refused("rename", name="\n") == "bad_name"
    renamed = (await white.ok("rename", name="Bo"))["player"]
    first, second = (await black.state(match))["players"]
    assert first == renamed == white.welcome["player"] | {"name": "Bo"}
    assert first["name"] == second["name"] and first["tag"] != second["tag"]


async def test_a_rename_reaches_the_players_other_connections_once(host):
    ada = await host.player()
    elsewhere = await host.again(ada)
    await ada.ok("rename", name="Adela")
    await host.clock.advance(3)
    assert [each["player"]["name"] for each in await elsewhere.heard("player_changed")] == ["Adela"]
