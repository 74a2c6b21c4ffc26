"""Fails when the manual and the code disagree."""

import json
import re
import sys
from pathlib import Path

import jsonschema
import pytest
import typer
from msgspec.structs import asdict, fields

import logik_client
import logik_protocol
from logik_protocol.messages import events, notices, requests
from logik_protocol.pegs import count_codes
from logik_server.embedding import Limits
from logik_terminal.commands.program import app
from tests.generators import schema
from tests.support import transcript

ROOT = Path(__file__).parents[1]
PAGES = {path.stem: path.read_text() for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def section(page, heading):
    return re.search(rf"^#+ {heading}\n(.*?)(?=^#|\Z)", PAGES[page], re.DOTALL | re.MULTILINE)[1]


def table(page, heading):
    """The rows of a section's table, by each name in their first cell."""
    body = section(page, heading).split("---|\n", 1)[1]
    rows = [line.split("|")[1:-1] for line in body.splitlines() if line.startswith("| `")]
    return {name: cells for first, *cells in rows for name in re.findall(r"`([\w-]+)`", first)}


def named(cell):
    return re.findall(r"`(\w+)`(\??)", cell)


def commands(group, path=()):
    for name, command in group.commands.items():
        yield (*path, name), command
        yield from commands(command, (*path, name)) if hasattr(command, "commands") else ()


def test_the_schema_is_that_of_the_message_types():
    assert json.loads(schema.PATH.read_text()) == json.loads(json.dumps(schema.schema())), (
        "run: python -m tests.generators.schema"
    )
    assert set(schema.REPLIES) == set(requests.REQUESTS)


def test_every_request_and_reply_is_listed_with_its_fields():
    listed = {
        name: (named(cells[0]), [n for n, _ in named(cells[1])])
        for name, cells in table("protocol", "Requests").items()
    }
    assert listed == {
        schema.tag(request): (
            [(field.name, "" if field.required else "?") for field in fields(request) if field.name != "id"],
            [field.name for field in fields(reply) if field.name != "id"],
        )
        for request, reply in schema.REPLIES.items()
    }


@pytest.mark.parametrize(
    ("heading", "kinds", "common"), [("Events", events.EVENTS, 2), ("Notices", notices.NOTICES, 0)]
)
def test_every_event_and_notice_is_listed_with_its_fields(heading, kinds, common):
    listed = {name: tuple(n for n, _ in named(cells[0])) for name, cells in table("protocol", heading).items()}
    assert listed == {schema.tag(kind): kind.__struct_fields__[common:] for kind in kinds}


def test_every_field_of_every_message_is_mentioned():
    text = PAGES["protocol"] + section("library", "Records")
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", text))))
    assert {name for each in schema.schema()["$defs"].values() for name in each.get("properties", ())} <= words
    assert set(table("protocol", "`state`")) == set(logik_protocol.State.__struct_fields__)


def test_every_error_code_is_listed():
    source = "".join(path.read_text() for side in ("protocol", "server") for path in (ROOT / side).rglob("*.py"))
    raised = set(re.findall(r'Refusal\(\s*"(\w+)"', source)) | {"bad_code", "bad_guess"}
    assert set(table("protocol", "Errors")) == raised - {"bad_row", "bad_record"}


async def test_the_transcript_is_what_a_server_says_and_fits_the_schema(host):
    text = re.search(r"```\n(.*?)```", section("protocol", "A whole match"), re.DOTALL)[1]
    said = await transcript.replay(host, text)
    written = [message for _, _, message in transcript.lines(text)]
    assert len(said) == sum(direction == "<" for _, direction, _ in transcript.lines(text))
    validator = jsonschema.Draft202012Validator(schema.schema())
    assert all(map(validator.is_valid, [*said, *written])) and not validator.is_valid({"type": "guess"})


def test_the_limits_and_variants_are_listed_with_their_values():
    assert {name: int(cells[0]) for name, cells in table("hosting", "Limits").items()} == asdict(Limits())
    variants = {
        name: [int(cells[at].replace(",", "")) for at in (0, 1, 2, 3, 5)]
        for name, cells in table("playing", "Variants").items()
    }
    assert variants == {
        n: [r.pegs, r.colours, r.rows, r.repeats, count_codes(r)] for n, r in logik_protocol.VARIANTS.items()
    }


def test_the_help_of_every_command_has_an_example():
    for path, command in commands(typer.main.get_command(app)):
        assert re.search(rf"Examples?:(?s:.*)logik {' '.join(path)}", command.help), path


def test_every_promised_name_is_in_the_manual():
    promised = [*logik_client.__all__, *logik_protocol.__all__]
    promised += [
        name
        for kind in (logik_client.Client, logik_client.Match, logik_client.Tournament)
        for name in vars(kind)
        if name[0] != "_"
    ]
    assert [name for name in promised if not re.search(rf"`[^`\n]*\b{name}\b", PAGES["library"])] == []


def test_links_between_pages_lead_somewhere():
    for page, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            assert (ROOT / ("" if page == "README" else "docs") / target).exists(), target
            headings = re.findall(r"^#+ (.*)", PAGES.get(Path(target).stem or page, ""), re.MULTILINE)
            assert not anchor or anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


async def test_the_bot_plays_a_match_against_itself(host, logik):
    source = re.search(r"```python\n(.*?)```", PAGES["library"], re.DOTALL)[1]
    assert len([line for line in source.splitlines() if line]) <= 20
    bots = [await logik("-c", source, program=sys.executable, env={"LOGIK_SERVER": host.url}) for _ in range(2)]
    assert [await bot.exit_code() for bot in bots] == [0, 0]
    assert bots[0].out == bots[1].out and "cracked" in bots[0].out and not bots[0].err


async def test_the_program_plays_a_tournament_as_one_player_over_two_runs(host, logik, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = re.search(r"```python\n(.*?)```", section("library", "Playing a tournament"), re.DOTALL)[1]
    settings = logik_protocol.Settings(variant="codebreaker-easy")
    tournament = await (await host.client("Org")).create_tournament("Arena", "round_robin", settings, pause=0)
    for level in "easy", "hard":
        await tournament.join(bot=level)

    first = await logik("-c", source, tournament.link, program=sys.executable)
    async for state in tournament.updates():
        if state.about.entrants == 3:
            break
    await first.kill()
    await tournament.start()
    second = await logik("-c", source, tournament.link, program=sys.executable)
    assert await second.exit_code() == 0
    (dice,) = [placing for placing in await tournament.standings() if placing.player.name == "Dice"]
    assert second.out.split() == [dice.player.tag, str(dice.points)] and tournament.state.status == "over"
    assert len(dice.games) == 3 and not any(game.forfeit for game in dice.games)


async def test_the_solver_is_measured_and_seated_by_the_commands_shown(host, logik, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = re.search(r"```python\n(.*?)```", PAGES["arena"], re.DOTALL)[1]
    assert len([line for line in source.splitlines() if line]) <= 15
    Path("solver.py").write_text(source)
    words = re.search(r"    logik (arena solver.*)", PAGES["arena"])[1].split()
    arena = await logik(*words, "--games", 100, "--json")
    assert await arena.exit_code() == 0
    solver, _medium, _hard = json.loads(arena.out)["entrants"]
    assert (solver["faults"], solver["uncracked"]) == (0, 0) and 4 < solver["mean"] < 5.2
    assert set(solver) <= {name for name, _ in named(section("arena", "The report"))}

    match = await (await host.client("Ada")).create(logik_protocol.Settings(variant="mastermind-advanced"))
    seated = await logik("bot", "solver.py", match.link)
    async for prompt in match.prompts():
        await match.play(prompt, (None, 0, 1, None) if prompt.turn == 0 else (0, 0, 0, 0))
    assert await seated.exit_code() == 0 and match.state.board(1).rows
