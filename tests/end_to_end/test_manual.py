import re
import sys
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


async def test_the_bot_in_the_manual_plays_a_match_against_itself(host, logik):
    source = re.search(r"```python\n(.*?)```", (DOCS / "library.md").read_text(), re.DOTALL)[1]
    assert len([line for line in source.splitlines() if line]) <= 20
    bots = [await logik("-c", source, program=sys.executable, env={"LOGIK_SERVER": host.url}) for _ in range(2)]
    assert [await bot.exit_code() for bot in bots] == [0, 0]
    assert bots[0].out == bots[1].out and "cracked" in bots[0].out and not bots[0].err
