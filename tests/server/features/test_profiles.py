from logik_server.admin import Admin
from tests.support.host import MISS, WHITE_CODE, turn
from tests.support.services import both_databases

pytestmark = both_databases


async def lose_to_a_bot(peer, level, **fields):
    match = await peer.create(bot=level, **fields)
    await peer.set_code(match, WHITE_CODE)
    await peer.next("prompt", match=match, turn=1)
    await peer.guess(match, 1, MISS)
    await peer.next("revealed", match=match)
    await peer.ok("resign", match=match)
    return match


async def test_a_profile_has_ratings_over_time_results_by_opponent_and_the_askers_record(host):
    ada, bo, program = await host.player("Ada"), await host.player("Bo"), await host.player("Prog", bot=True)
    rated = [await host.rated(ada, bo, winner) for winner in (ada, ada, None, bo)]
    private = await ada.create(opponent=program.tag, private=True)
    await program.ok("join", match=private)
    for player in ada, program:
        await player.set_code(private, WHITE_CODE)
    await turn(private, ada, program, 1, (WHITE_CODE, MISS))
    against_bots = [await lose_to_a_bot(ada, level) for level in ("easy", "hard")]
    coached = await lose_to_a_bot(ada, "hard", coach=True)

    profile = await bo.ok("profile", player=ada.tag)
    assert profile["versus"] == {"wins": 1, "losses": 2, "draws": 1} and profile["connected"]
    assert [tuple(each.values()) for each in profile["results"]] == [
        ("people", 2, 1, 1),
        ("easy", 0, 1, 0),
        ("hard", 0, 1, 0),
        ("programs", 1, 0, 0),
    ]
    (rating,) = profile["ratings"]
    after_each = [(await ada.state(match))["result"]["ratings"][0]["after"] for match in rated]
    assert [point["value"] for point in rating["points"]] == after_each and rating["rating"]["value"] == after_each[-1]
    assert [each["match"] for each in profile["matches"]] == [*rated, *against_bots, coached][::-1]
    assert private in [each["match"] for each in (await ada.ok("profile", player=ada.tag))["matches"]]
    assert (await (await host.guest()).ok("profile", player=ada.tag))["versus"] == {"wins": 0, "losses": 0, "draws": 0}

    by_bot = await ada.ok("history", opponent="EASY")
    assert [each["match"] for each in by_bot["matches"]] == against_bots[:1]


async def test_players_are_found_by_name_in_any_case_or_by_tag(host, db):
    bo, twin, boyan, zoe = [await host.player(name) for name in ("Bo", "bo", "Боян", "Zoé Dupont")]
    await host.player(f"Bo#{bo.tag}")

    async def found(name):
        return [each["tag"] for each in (await zoe.ok("players", name=name))["players"]]

    assert await found(" BO ") == [twin.tag, bo.tag]
    assert await found(f"Bo#{bo.tag}") == await found(bo.tag.upper()) == [bo.tag]
    assert await found("боян") == [boyan.tag] and await found("ZOE\u0301  dupont") == [zoe.tag]
    assert await found("zoe dupont") == await found("Zoë Dupont") == [zoe.tag]
    assert not (await Admin(db).candidates("Zoe Dupont")).entries
    plain = await host.player("Zoe Dupont")
    assert await found("zoe dupont") == [plain.tag] and await found("zoé dupont") == [zoe.tag]
    assert await found("Zoë Dupont") == [plain.tag, zoe.tag]
    assert [each.player.tag for each in (await Admin(db).players("ZOE D")).entries] == [plain.tag, zoe.tag]
    assert await found("B%") == await found("\x00") == await found("") == await found("Hard bot") == []
    await Admin(db).ban(twin.tag)
    assert await found("Bo") == [bo.tag] and await zoe.refused("profile", player=twin.tag) == "no_such_player"


async def test_only_its_owner_sees_the_rating_point_of_a_private_match(host):
    ada, bo, guest = await host.player("Ada"), await host.player("Bo"), await host.guest()
    await host.rated(ada, await host.player("Cy"), winner=ada)
    private = await ada.create(opponent=bo.tag, rated=True, private=True)
    await bo.ok("join", match=private)
    for player in ada, bo:
        await player.set_code(private, WHITE_CODE)
    await turn(private, ada, bo, 1, (WHITE_CODE, MISS))

    async def points(asker, player):
        return (await asker.ok("profile", player=player.tag))["ratings"][0]["points"]

    public, _private = await points(ada, ada)
    assert await points(guest, ada) == [public] and await points(guest, bo) == []


async def test_a_name_is_found_by_its_capitals_in_every_alphabet(host):
    capitals = {"Işık": "IŞIK", "ipek": "İPEK", "Νίκος": "ΝΙΚΟΣ", "Groß": "GROSS", "Արևիկ": "ԱՐԵՎԻԿ", "Боян": "БОЯН"}
    for name, typed in capitals.items():
        player = await host.player(name)
        assert [each["name"] for each in (await player.ok("players", name=typed))["players"]] == [name]
        assert [each.player.name for each in (await Admin(host.db).candidates(typed)).entries] == [name]


async def test_names_that_differ_only_in_small_letters_are_told_apart_in_those(host):
    await host.player("Kız")
    asker = await host.player("Kiz")
    for typed, meant in ("kız", ["Kız"]), ("kiz", ["Kiz"]), ("KIZ", ["Kiz", "Kız"]):
        assert [each["name"] for each in (await asker.ok("players", name=typed))["players"]] == meant
