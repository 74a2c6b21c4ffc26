import asyncio
import json
import re

import pytest

from tests.support.host import BLACK_CODE, MISS, turn
from tests.support.records import RECORD

pytestmark = pytest.mark.slow


async def test_an_export_verifies_replays_and_analyses_with_no_server(host, output, tmp_path):
    match, white, black = await host.duel()
    link = f"{host.url.removesuffix('/ws')}/m/{match}"
    assert "only when it is over" in await output("export", link, code=1)
    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    exported, online = await asyncio.gather(output("export", link), output("analyse", link))
    assert json.loads(exported) == (await white.ok("export", match=match))["record"]
    await host.stop()

    file = tmp_path / "my match"
    file.write_text(exported, "utf-16", newline="\r\n")
    verified, replayed, analysed = await asyncio.gather(
        *(output(verb, file) for verb in ("verify", "replay", "analyse"))
    )
    assert "2 commitments, 2 hints and the result" in verified and analysed == online
    assert "76553  Br Gr Pu Pu Bl  5 black, 0 white  Ada" in replayed
    assert re.search(
        r"\nStart +(\d+)% +\d+% +\1%  #+\.+=+\n +1 +100% +0% +0%  #{50}\n\nRow 1: Ada had 1 chance", online
    )
    assert "Worth" not in online and "add --table" in online


async def test_a_false_or_unreadable_record(output, tmp_path):
    false = json.dumps(RECORD).replace('"white": 1', '"white": 2')
    for verb in "verify", "analyse":
        assert "The hint for Black's row 1" in await output(verb, "-", stdin=false, code=3)
    long_name = json.dumps(RECORD).replace('"Ada"', f'"{"A" * 1_900_000}"')
    for verb in "verify", "replay":
        assert "A name has 1 to 32 characters" in await output(verb, "-", stdin=long_name, code=1)
    assert "cut short" in await output("verify", "-", stdin=false[:99], code=1)
    assert "No such file" in await output("verify", "missing.json", code=1)
    assert "Is a directory" in await output("verify", tmp_path, code=1)


async def test_analyse_refuses_a_running_match(host, logik):
    match, white, black = await host.duel()
    program = await logik("analyse", match, "--server", host.url)
    assert await program.exit_code() == 1 and "only when it is over" in program.err
    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    program = await logik("analyse", match, "--server", host.url)
    assert await program.exit_code() == 0 and "Ada wins" in program.out


async def test_a_resignation_is_a_step_of_its_own_in_the_chart(host, output):
    match, white, black = await host.duel(([1, 1, 0, 0], [0, 0, 0, 5]), variant="mastermind")
    await turn(match, white, black, 1, ([0, 0, 0, 0], [0, 0, 1, 1]))
    await white.ok("resign", match=match)
    said = await output("analyse", match, "--server", host.url)
    assert re.search(r"\n +1 +0% +5% +95% .*\nResult +0% +0% +100% ", said)
