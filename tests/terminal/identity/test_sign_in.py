import asyncio
import json
import stat

import pytest

from logik_client.address import read_address
from logik_console.folders import data_folder
from logik_protocol import Refusal
from logik_terminal.identity.sign_in import sign_in


async def player(url, name=None):
    async with sign_in(read_address(url), name, print) as client:
        return client.player


async def test_a_name_is_the_same_player_next_time_by_any_spelling(host):
    ada = await player(host.url, "Ada")
    assert await player(f"localhost:{host.port}", " ada ") == ada != await player(host.url, "Bo")
    assert stat.S_IMODE((data_folder() / "identities.json").stat().st_mode) == 0o600


async def test_a_second_terminal_without_a_name_is_another_player(host, capsys):
    async with sign_in(read_address(host.url), None, print) as first:
        assert (first.player.name, (await player(host.url)).name) == ("sam", "sam-2")
    assert "so here you are sam-2" in capsys.readouterr().out
    assert await player(host.url) == first.player


async def test_one_name_started_twice_at_once_is_one_player(host):
    first, second = await asyncio.gather(player(host.url, "Ada"), player(host.url, "Ada"))
    assert first == second


async def test_a_token_outlives_another_server_at_the_same_address(host, tmp_path, capsys):
    await player(host.url, "Bo")
    ada = await player(host.url, "Ada")
    original, host.db = host.db, tmp_path / "another.db"
    await host.restart()
    assert await player(host.url, "Ada") != ada
    assert "you start as a new player" in capsys.readouterr().err
    host.db = original
    await host.restart()
    assert await player(host.url, "Ada") == ada


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_a_file_saved_by_an_editor_reads_the_same(host, encoding):
    ada = await player(host.url, "Åda")
    path = data_folder() / "identities.json"
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert await player(host.url, "Åda") == ada


@pytest.mark.parametrize(
    ("content", "cause"), [('{"format": 1, "ide', "damaged"), (json.dumps({"format": 2}), "newer")]
)
async def test_a_file_that_cannot_be_read_is_left_alone(host, content, cause):
    await player(host.url)
    path = data_folder() / "identities.json"
    path.write_text(content)
    with pytest.raises(Refusal, match=cause):
        await player(host.url)
    assert path.read_text() == content


async def test_a_name_in_turkish_capitals_is_the_same_player(host):
    assert await player(host.url, "Işık") == await player(host.url, "IŞIK")
