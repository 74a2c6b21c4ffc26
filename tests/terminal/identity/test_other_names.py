"""A login, or a program's file, whose name a server has reserved."""

import pytest

from logik_client.address import read_address
from logik_protocol import Refusal
from logik_server.admin import Admin
from logik_terminal.identity.identities import Identities
from logik_terminal.identity.sign_in import sign_in

QUESTION = r"would pass for the host or for a bot. Choose another.\s+What is your name\? "


@pytest.fixture(autouse=True)
def admin(home, monkeypatch):
    monkeypatch.setenv("LOGNAME", "admin")


@pytest.fixture
def answer(logik):
    """Starts a solo game at a terminal, and gives each of the names when it is asked."""

    async def start(*names, flags=()):
        program = await logik("solo", "--plain", *flags, terminal=True)
        for name in names:
            await program.says(QUESTION)
            program.type(f"{name}\n")
        return program

    return start


async def player(host, name=None, **options):
    async with sign_in(read_address(host.url), name, print, **options) as client:
        return client.player


async def as_ada(answer, *flags):
    program = await answer(" Ada ", flags=flags)
    await program.says("Your guess")
    await program.kill()


@pytest.mark.slow
async def test_a_person_is_asked_until_they_give_a_name_that_is_free(answer):
    program = await answer("Host", "Ada")
    assert await program.says("Ada against the server's code")


@pytest.mark.slow
async def test_the_answer_is_the_same_player_next_time(host, answer):
    await as_ada(answer, "--server", host.url)
    assert await player(host) == await player(host, "Ada")
    assert len((await Admin(host.db).players()).entries) == 1


@pytest.mark.slow
async def test_an_answer_given_offline_holds_on_a_server(host, answer):
    await as_ada(answer)
    assert (await player(host)).name == "Ada"


@pytest.mark.slow
async def test_a_second_terminal_is_named_after_the_answer(host, answer, capsys):
    await as_ada(answer, "--server", host.url)
    async with sign_in(read_address(host.url), None, print):
        assert (await player(host)).name == "Ada-2"
    assert "so here you are Ada-2." in capsys.readouterr().out


@pytest.mark.slow
async def test_an_empty_answer_gives_up(answer):
    program = await answer("")
    assert await program.exit_code() == 2 and "choose another with --name." in program.out


@pytest.mark.slow
async def test_a_script_is_told_to_give_a_name(logik):
    program = await logik("solo")
    assert await program.exit_code() == 2
    assert program.err == "The name 'admin' would pass for the host or for a bot, so choose another with --name.\n"


@pytest.mark.slow
async def test_a_reserved_name_that_was_chosen_is_an_error_even_at_a_terminal(answer):
    program = await answer(flags=("--name", "Host"))
    assert await program.exit_code() == 2
    assert program.out.strip() == "The name 'Host' would pass for the host or for a bot. Choose another."


async def test_a_reserved_name_from_the_environment_says_where_it_came_from(host, monkeypatch):
    monkeypatch.setenv("LOGIK_NAME", "Host")
    with pytest.raises(Refusal, match=r"Choose another. --name was set by \$LOGIK_NAME"):
        await player(host)


async def test_a_player_who_has_the_name_already_keeps_it(host):
    _added, token = await Admin(host.db).add("admin")
    Identities(read_address(host.url)).save("admin", token)
    assert (await player(host)).name == "admin"


@pytest.mark.parametrize(("program", "name"), [("hard-bot", "my-hard-bot"), ("admin-bot", "program-")])
async def test_a_program_takes_another_name_and_keeps_its_player(host, program, name):
    first = await player(host, program=program)
    assert first.name.startswith(name) and first.bot and await player(host, program=program) == first
