"""A player leaves a trace wherever one can be left, and is erased. Every reply and every table is then searched."""

import json
from hashlib import sha256

import pytest

from logik_server.admin import Admin
from tests.support.club import Club
from tests.support.services import both_databases

pytestmark = both_databases

TRACE = "Zebulon"
RATING = 1605


async def leave_traces(host, other_node, zeb, bo):
    """Gives the matches and the tournaments that have any."""
    rated = await host.rated(zeb, bo, winner=zeb)
    await zeb.ok("chat", match=rated, text=f"{TRACE} played here")
    await zeb.ok("rematch", match=rated)
    watched, *_ = await host.duel()
    await (await other_node.guest()).state(watched)
    await zeb.ok("chat", match=watched, text=f"{TRACE} watched here")
    await bo.ok("report", match=rated)
    await bo.ok("report", match=watched)
    await zeb.ok("report", player=bo.tag, text=f"{TRACE} objects")
    await Admin(host.db).rename(zeb.tag, TRACE)
    challenges = [await zeb.create(opponent=bo.tag, key=TRACE), await bo.create(opponent=zeb.tag)]
    await zeb.ok("block", player=(await host.player("Cy")).tag)
    await (await host.player("Di")).ok("block", player=zeb.tag)

    own = (await zeb.ok("create_tournament", name=f"{TRACE}'s cup", format="swiss", key=TRACE))["tournament"]
    club = await Club(host).open(1)
    await zeb.ok("join_tournament", tournament=club.id)
    await club.players["P0"].ok("resign", match=(await club.start())["pairings"][0]["match"])
    await zeb.ok("queue", key=f"{TRACE} waits")
    return [rated, watched, *challenges], [own, club.id]


async def every_reply(peer, tag, matches, tournaments):
    peer.forget()
    for kind in "lobby", "browse", "playing", "unfinished", "history", "stats", "leaderboard", "inbox", "blocked":
        await peer.ask(kind)
    await peer.ask("history", everyone=True)
    await peer.ask("players", name=TRACE)
    for kind in "profile", "history":
        await peer.ask(kind, player=tag)
    for finished in False, True:
        await peer.ask("tournaments", finished=finished)
    for id in tournaments:
        await peer.ask("tournament", tournament=id, games=True)
    for id in matches:
        await peer.ask("watch", match=id)
        await peer.ask("export", match=id)
    return json.dumps(peer.log)


async def every_table(host):
    async def read(tx):
        listing = "SELECT name FROM sqlite_master WHERE type = 'table'"
        if str(host.db).startswith("postgres"):
            listing = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        return {name: list(map(tuple, await tx.run(f"SELECT * FROM {name}"))) for (name,) in await tx.run(listing)}

    return await host.node.store.read(read)


@pytest.fixture
async def erased(new_host, db):
    here, there = await new_host(shared=True), await new_host(shared=True)
    zeb, bo = await here.player(TRACE), await here.player("Bo")
    places = await leave_traces(here, there, zeb, bo)
    askers = [bo, await here.guest(), await there.again(bo)]
    for asker in askers:
        assert TRACE in await every_reply(asker, zeb.tag, *places)
    await Admin(db).erase(zeb.tag)
    for node in here, there:
        await node.clock.advance(1)
    return here, zeb, askers, places


async def test_no_reply_has_their_name_their_words_or_their_rating(erased):
    host, zeb, askers, places = erased
    for asker in askers:
        await asker.ok("ping")
        replies = await every_reply(asker, zeb.tag, *places)
        assert TRACE not in replies and f": {RATING}" not in replies
    for path in f"/p/{zeb.tag}", *(f"/m/{id}" for id in places[0]), *(f"/t/{id}" for id in places[1]):
        assert TRACE.encode() not in (await host.get(path))[2]


async def test_their_matches_cannot_be_listed_by_their_tag(erased):
    _host, zeb, (bo, *_), _places = erased
    assert (
        await bo.refused("history", player=zeb.tag) == await bo.refused("history", opponent=zeb.tag) == "no_such_player"
    )


async def test_no_table_has_their_name_their_words_their_keys_or_their_results(erased):
    host, zeb, *_ = erased
    tables = await every_table(host)
    digests = {sha256(secret.encode()).digest() for secret in (zeb.token, TRACE, f"{TRACE} waits")}
    for name, rows in tables.items():
        assert TRACE.lower() not in repr(rows).lower(), name
        assert not {RATING, *digests} & {value for row in rows for value in row}, name
    for name in "ratings", "rating_log", "tallies", "queue":
        assert int(zeb.id) not in [row[0] for row in tables[name]], name
    assert tables["versus"] == tables["blocks"] == []


async def test_a_line_that_is_said_after_an_erasure_still_arrives(host, db):
    match, white, black = await host.duel()
    await white.ok("chat", match=match, text="last words")
    await Admin(db).erase(white.tag)
    await black.ok("chat", match=match, text="hello")
    assert [line["text"] for line in await black.heard("chat")] == ["last words", "hello"]


async def test_a_spectators_lines_take_the_name_that_the_host_gives_them(host, db):
    match, *_ = await host.duel()
    rude = await host.player(TRACE)
    await rude.ok("chat", match=match, text="hello")
    await Admin(db).rename(rude.tag, "Polite")
    await host.clock.advance(1)
    guest = await host.guest()
    await guest.comes_to_see(match, lambda state: [line["player"]["name"] for line in state["chat"]] == ["Polite"])
