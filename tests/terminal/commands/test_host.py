"""`logik report`, and what the host's title and rename mean for a player's commands."""

import re

import pytest

from logik_server.admin import Admin
from tests.terminal.hosting import reports

pytestmark = pytest.mark.slow

INSULT = "you are hopeless"


@pytest.fixture
async def insulted(host, ada):
    """A match in which Bo has insulted Ada, and then given up."""
    bo = await host.player("Bo")
    match = await ada.create()
    await bo.ok("join", match=match)
    await bo.ok("chat", match=match, text=INSULT)
    await bo.ok("resign", match=match)
    return match


async def test_a_name_is_reported_with_a_reason(host, ada, output):
    rude = await host.player("Rude Name")
    said = await output("report", "rude", "name", "--reason", "Look at it")
    assert said == f"The host has your report about Rude Name#{rude.tag}.\n"
    assert await reports(host) == [("Rude Name", "Look at it", [])]


@pytest.mark.parametrize("flag", [["--match"], []])
async def test_a_finished_match_is_reported_by_its_link(host, insulted, output, flag):
    await output("report", *flag, f"http://127.0.0.1:{host.port}/m/{insulted}")
    assert await reports(host) == [("Bo", "", [INSULT])]


async def test_of_two_namesakes_the_one_who_spoke_in_the_match_is_reported(host, insulted, output):
    cy, _namesake = await host.player("Cy"), await host.player("Cy")
    await cy.ok("watch", match=insulted)
    await cy.ok("chat", match=insulted, text="so true")
    await output("report", "cy", "--match", insulted)
    (report,) = (await Admin(host.db).reports()).entries
    assert report.player.tag == cy.tag


@pytest.mark.parametrize(
    ("words", "code", "sentence"),
    [([], 2, "Name a player, or a match with --match."), (["hard"], 1, "There is nobody here to report.")],
)
async def test_a_report_of_nobody_is_refused(ada, output, words, code, sentence):
    assert await output("report", *words, code=code) == f"{sentence}\n"


async def test_a_name_that_the_host_gave_cannot_be_changed(host, ada, output):
    await Admin(host.db).rename(ada.tag, "Polite")
    refusal = await output("identity", "rename", "Rude", code=1)
    assert refusal == "The host gave you this name, and only the host can change it.\n"


async def test_the_list_of_matches_begins_with_the_clubs_title_and_line(new_host, output):
    host = await new_host(title="Sofia Chess Club", about="Be kind.")
    assert (await output("matches", "--server", host.url)).startswith("Sofia Chess Club\nBe kind.\n")


async def test_announce_is_listed_among_the_hosts_commands(output):
    assert re.search(r"\nHost:\n(  .*\n)*  announce ", await output("--help"))
