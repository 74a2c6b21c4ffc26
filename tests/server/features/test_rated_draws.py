async def test_a_draw_moves_unequal_ratings_towards_each_other(host):
    ada, bo, cy = [await host.player(name) for name in ("Ada", "Bo", "Cy")]
    await host.rated(ada, cy, winner=ada)
    state = await ada.state(await host.rated(ada, bo, winner=None))
    stronger, weaker = (state["result"]["ratings"][seat] for seat in (state["seat"], 1 - state["seat"]))
    assert weaker["before"] < weaker["after"] < stronger["after"] < stronger["before"]
