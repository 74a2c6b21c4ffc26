"""What a page does when its server says something impossible, or merely something new."""

import json

from playwright.async_api import expect

from logik_protocol import codec, validation
from logik_protocol.errors import Refusal
from logik_protocol.messages import replies
from tests.browser.tab import site
from tests.support.host import BLACK_CODE, MISS, turn

SENTENCE = "The server sent something impossible"


class Tap:
    """Stands in a page's websocket. `alter` changes each frame that the server sends."""

    def __init__(self):
        self.sockets = []
        self.alter = lambda frame: frame

    async def attach(self, page):
        await page.route_web_socket("**/ws", self._relay)
        return self

    def replace(self, old, new):
        self.alter = lambda frame: frame.replace(old, new)

    def say(self, **message):
        self.sockets[-1].send(json.dumps(message))

    def _relay(self, socket):
        self.sockets.append(socket)
        socket.connect_to_server().on_message(lambda frame: socket.send(self.alter(frame)))


async def test_an_impossible_message_gets_one_sentence_and_the_page_hangs_up(host, browse):
    match, white, black = await host.duel()
    await turn(match, white, black, 1)
    page = (await browse("about:blank")).page
    await page.clock.install()
    tap = await Tap().attach(page)
    lies = [
        ("", '{"type":"ok"', "<html>"),
        ("", '"entries":[]', '"entries":7'),
        ("tv", '"name":"Bo"', '"name":"B\\u202eo"'),
        (f"m/{match}", '"guess":[0,', '"guess":[99,'),
        (f"m/{match}", '"rows":10', '"rows":1000000'),
    ]
    for number, (path, old, new) in enumerate(lies, 1):
        tap.replace(old, new)
        await page.goto(site(host) + path)
        await expect(page.get_by_text(SENTENCE)).to_be_visible()
        await page.clock.run_for(10_000)
        assert len(tap.sockets) == number


async def test_events_that_add_up_to_too_many_rows_stop_the_match_and_its_clocks(host, browse):
    match, white, _ = await host.duel(rows=1)
    fan = await browse("about:blank")
    tap = await Tap().attach(fan.page)
    await fan.page.goto(f"{site(host)}m/{match}")
    await expect(fan.page.locator(".clock.running")).to_have_count(2)
    row = {"seat": 0, "guess": MISS, "black": 0, "white": 0}
    tap.say(type="revealed", match=match, seq=(await white.state(match))["seq"] + 1, round=1, turn=1, rows=[row, row])
    await expect(fan.page.get_by_text(SENTENCE)).to_be_visible()
    await expect(fan.page.locator(".clock.running, .row.played")).to_have_count(0)


async def test_what_a_later_server_might_add_is_ignored_or_accepted(host, browse):
    match, white, black = await host.duel()
    fan = await browse("about:blank")
    tap = await Tap().attach(fan.page)
    tap.replace('"variant":"logik"', '"variant":"future","novelty":[{"peg":99}]')
    await fan.page.goto(f"{site(host)}m/{match}")
    await fan.says("Turn 1")
    for kind in "fireworks", "constructor", "refused", "disconnected":
        tap.say(type=kind, match=match, name="")
    tap.replace('"type":"guessed"', '"type":"disconnected"')
    await turn(match, white, black, 1)
    await fan.says("Turn 2")
    await expect(fan.page.locator(".clock.running")).to_have_count(2)
    tap.replace('"resigned"', '"adjudicated"')
    await black.ok("resign", match=match)
    await fan.says("adjudicated")


ODD_NUMBERS = -1, 0, 1, 2, 6, 8, 11, 31, 99, 10**6, 10**7, 10**12, 1.5, "1", None
ODD_TEXTS = "", "x" * 33, "😀" * 32, "x" * 201, "x" * 501, "a\u202e", "a\n", "a\u200d", "solo", "mastermind", 1, None
REPLY_KINDS = {
    "browse": replies.Browsed,
    "playing": replies.BeingPlayed,
    "history": replies.HistoryPage,
    "leaderboard": replies.LeaderboardPage,
    "stats": replies.Statistics,
    "analyse": replies.Analysed,
    "count": replies.Counted,
}
PAGE_ACCEPTS = """async ([state, request, frames]) => {
  const { MessageReader: Checker, Impossible } = await import("./static/net/reader.js");
  return frames.map((frame) => {
    const checker = new Checker();
    if (state) checker.read(state);
    try {
      return Boolean(checker.read(frame, () => request));
    } catch (error) {
      if (error instanceof Impossible) return false;
      throw error;
    }
  });
}"""


def mutations(value):
    """Copies that differ in one place, each with a note of what was put where."""
    if isinstance(value, dict):
        for field in value.keys() - {"type", "match", "id", "seq"}:
            yield from ((f"{field} {note}", {**value, field: odd}) for note, odd in mutations(value[field]))
    elif isinstance(value, list) and value:
        yield from (("shorter", value[1:]), ("longer", value + value[-1:]), ("no list", 1))
        yield from ((note, [odd, *value[1:]]) for note, odd in mutations(value[0]))
    elif isinstance(value, str):
        yield from ((repr(odd)[:20], odd) for odd in ODD_TEXTS)
    else:
        yield from ((repr(odd), odd) for odd in (ODD_NUMBERS if type(value) in (int, float) else [{}]))


def python_accepts(fields, request, about):
    try:
        message = codec.read_as(REPLY_KINDS[request], fields) if request else codec.read_push(fields)
        validation.check(message, about and codec.read_push(about))
    except (Refusal, validation.Impossible):
        return False
    return True


async def test_the_page_and_the_python_client_agree_on_what_is_possible(host, browse):
    match, white, black = await host.duel()
    await white.ok("chat", match=match, text="hello")
    await turn(match, white, black, 1)
    running = await white.state(match)
    await turn(match, white, black, 2, (BLACK_CODE, MISS))
    over = await white.state(match)
    await host.rated(white, black, white)
    await host.duel()
    await (await host.player()).create()
    await (await host.player()).ok("queue")

    news = {each["type"]: each for each in white.log if each.get("match") == match and each["type"] != "ok"}
    # An event out of sequence is checked by itself, as `validation.check` does, and is not added to the boards.
    samples = [(None, running, None), (None, over, None), *((None, each, over) for each in news.values())]
    asking = {"analyse": {"match": match}, "count": {"match": match, "round": 1, "turn": 1}}
    for request in REPLY_KINDS:
        samples.append(
            (request, await white.ok(request, **asking.get(request, {})), over if request in asking else None)
        )

    page = (await browse(site(host))).page
    disagreements = []
    for request, sample, about in samples:
        cases = [("unchanged", sample), *mutations(sample)]
        frames = [json.dumps(fields) for _, fields in cases]
        asked = {"type": request, **asking.get(request, {})}
        verdicts = await page.evaluate(PAGE_ACCEPTS, [about and json.dumps(about), asked, frames])
        assert verdicts[0] and not all(verdicts)
        for (note, fields), accepted in zip(cases, verdicts, strict=True):
            if accepted != python_accepts(fields, request, about):
                disagreements.append(f"{request or sample['type']}: {note}: the page says {accepted}")
    assert not disagreements, "\n".join(disagreements)
