from tests.support.services import both_databases

pytestmark = both_databases


async def test_history_is_paged_and_private_matches_are_in_nobody_elses(host):
    private, ada, bo = await host.duel(private=True)
    await ada.ok("resign", match=private)
    public = [await host.rated(ada, bo, winner=ada) for _ in range(26)]

    async def listed(peer, **fields):
        pages = [await peer.ok("history", page=page, **fields) for page in (1, 2)]
        assert [page["more"] for page in pages] == [True, False]
        return [each["match"] for page in pages for each in page["matches"]][::-1]

    guest, tag = await host.guest(), ada.welcome["player"]["tag"]
    assert await listed(ada) == await listed(ada, player=tag) == [private, *public]
    assert await listed(guest, player=f"Ada#{tag.upper()}") == await listed(guest, everyone=True) == public
    assert await guest.refused("history", player="Ada") == "no_such_player"
    newest = (await ada.ok("history"))["matches"][0]
    assert newest["result"]["winner"] == newest["seat"] and len(newest["result"]["ratings"]) == 2


async def test_history_filters_by_opponent_and_date(host):
    ada, bo, cy = [await host.player(name) for name in ("Ada", "Bo", "Cy")]
    played = []
    for opponent in bo, cy, bo:
        played.insert(0, await host.rated(ada, opponent, winner=ada))
        await host.clock.advance(1)

    async def listed(**filters):
        return [each["match"] for each in (await ada.ok("history", **filters))["matches"]]

    middle = (await ada.ok("history"))["matches"][1]["ended_at"]
    assert await listed(opponent=bo.tag) == [played[0], played[2]]
    assert await listed(since=middle) == await listed(since=middle, everyone=True) == played[:2]
    assert await listed(until=middle) == await listed(player=bo.tag, opponent=ada.tag, until=middle) == played[2:]
    assert await ada.refused("history", opponent="nobody!") == "no_such_player"
    assert await ada.refused("history", everyone=True, opponent=bo.tag) == "bad_message"
    assert await ada.refused("history", since=float("nan")) == "bad_message"
