import pytest

from logik_server.admin import Admin
from logik_server.config.errors import CannotStart
from logik_server.embedding import Limits
from logik_server.features.chat.transcript import MOST_LINES
from tests.support.services import both_databases

INSULT = "you are hopeless"


async def the_report(host):
    (report,) = (await Admin(host.db).reports()).entries
    return report


def said(report):
    return [(line.player.name, line.text) for line in report.chat]


async def say(peer, match, *texts):
    for text in texts:
        await peer.ok("chat", match=match, text=text)


@both_databases
async def test_more_chat_buries_nothing_even_on_another_node(new_host):
    here, there = await new_host(shared=True), await new_host(shared=True)
    match, ada, bo = await here.duel()
    await say(bo, match, INSULT, *["gg"] * 40)
    await (await there.again(ada)).ok("report", match=match, text=" He was\nrude ")
    report = await the_report(here)
    assert (report.reporter.name, report.player.name, report.match, report.text) == ("Ada", "Bo", match, "He was rude")
    assert said(report) == [("Bo", INSULT), *[("Bo", "gg")] * 40]


async def test_a_speaker_can_push_out_only_their_own_lines(host):
    match, ada, bo = await host.duel()
    await say(ada, match, "good luck")
    await say(bo, match, *map(str, range(503)))
    await host.restart()
    await (await host.again(ada)).ok("report", match=match)
    assert said(await the_report(host)) == [("Ada", "good luck"), *[("Bo", str(each)) for each in range(3, 503)]]
    assert await host.node.store.read(lambda tx: tx.run("SELECT count(*) FROM chat")) == [(501,)]


@pytest.mark.slow
async def test_a_crowd_cannot_bury_one_spectators_line(host):
    match, _ada, _bo = await host.duel()
    rude, witness = await host.player("Rude"), await host.player("Cy")
    await witness.state(match)
    await say(rude, match, INSULT)
    for _ in range(5):
        await say(await host.player("Friend"), match, *["gg"] * 450)
    await witness.ok("report", match=match, player=rude.tag)
    report = await the_report(host)
    assert report.player.name == "Rude" and said(report)[0] == ("Rude", INSULT) and len(report.chat) == MOST_LINES


async def test_it_has_what_the_reporter_could_hear_though_they_have_since_blocked_the_speaker(host):
    match, ada, bo = await host.duel()
    await say(bo, match, INSULT)
    await say(await host.player("Cy"), match, "try red")
    await ada.ok("block", player=bo.tag)
    await say(bo, match, "unheard")
    await ada.ok("report", match=match)
    assert said(await the_report(host)) == [("Bo", INSULT)]


async def test_a_name_is_kept_as_it_was(host):
    ada, rude = await host.player("Ada"), await host.player("Rude name")
    await ada.ok("report", player=rude.tag)
    await rude.ok("rename", name="Angel")
    report = await the_report(host)
    assert (report.name, report.player.name, report.chat) == ("Rude name", "Angel", [])


@both_databases
async def test_a_repeat_is_one_report_and_is_counted_once(host):
    match, ada, bo = await host.duel()
    await say(bo, match, INSULT)
    for _ in range(2):
        await ada.ok("report", match=match)
    assert await the_report(host)
    assert b"\nlogik_reports_total 1.0\n" in (await host.get("/metrics"))[2]


async def test_reports_are_limited_by_address(new_host):
    host = await new_host(limits=Limits(reports_per_address=2))
    ada, bo = await host.player("Ada"), await host.player("Bo")
    for why in "rude", "very rude":
        await ada.ok("report", player=bo.tag, text=why)
    assert await ada.refused("report", player=bo.tag) == "rate_limited"


async def test_a_report_that_makes_no_sense_is_refused(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    assert await ada.refused("report") == "bad_message"
    assert await ada.refused("report", match="nosuchmatch") == "no_such_match"
    assert await ada.refused("report", player="zzzzzz") == "no_such_player"
    assert await ada.refused("report", player=ada.tag) == "bad_settings"
    assert await ada.refused("report", player=bo.tag, text="x" * 201) == "bad_chat"
    assert await (await host.guest()).refused("report", player=bo.tag) == "not_a_player"
    assert not (await Admin(host.db).reports()).entries


@both_databases
async def test_closing_takes_all_the_numbers_or_none_and_keeps_the_evidence(host):
    ada, bo, admin = await host.player("Ada"), await host.player("Bo"), Admin(host.db)
    await ada.ok("report", player=bo.tag)
    with pytest.raises(CannotStart, match="No open report has the number 2"):
        await admin.close_reports([1, 2])
    assert (await admin.restrictions()).open_reports == 1
    await admin.close_reports([1, 1])
    assert not (await admin.reports()).entries
    assert [report.name for report in (await admin.reports(with_closed=True)).entries] == ["Bo"]
