"""Whatever a server or a file says is either refused at the edge, or can be shown on every screen."""

import json
from contextlib import suppress
from random import Random
from types import SimpleNamespace

import msgspec
import pytest

from logik_client.address import Address
from logik_protocol import Refusal, State, random_code, validation
from logik_protocol.audit import audit_step
from logik_protocol.messages import replies, requests
from logik_protocol.record import read_record, state_of, verify
from logik_terminal.line import analysis, boards, lists
from logik_terminal.text import results, wording
from logik_terminal.tui.widgets.boards import BoardsView, _Side
from logik_terminal.tui.widgets.clickable_text import ClickableText
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn
from tests.support.records import RECORD

ODD_VALUES = None, -1, 0, 1, 2, 31, 99, 10**18, 1e300, float("nan"), "", "solo", "alternating", "x" * 5000, [], [7] * 9
CLIENT = SimpleNamespace(address=Address(), player=None)


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


def spoilt(message):
    """The message with each of its values in turn replaced by each odd one."""
    for container, key in list(places(message)):
        was = container[key]
        for container[key] in ODD_VALUES:
            yield message
        container[key] = was


def accepted(message, kind, about=None):
    for each in spoilt(message):
        try:
            read = msgspec.convert(each, kind)
            validation.check(read, about)
        except ValueError:
            continue
        yield read


def show(state):
    drawn = ClickableText()
    for breaker in range(len(state.players)):
        side = _Side(BoardsView(state, 80), breaker, 0)
        side.draw_maker(drawn), side.draw_code(drawn), side.draw_breaker(drawn, ()), side.draw_row(drawn, 1)
    random_code(state.rules, Random(0))
    words = wording.title, results.ending, results.scores, results.rating_changes
    return [*(each(state) for each in words), *boards.boards(state, 1, hide_own_code=False), *audit_step(None, state)]


def is_short(lines):
    return len("".join(lines)) < 4000


async def test_a_state_is_refused_or_can_be_shown(host):
    ada = await host.player()
    rated = await host.rated(ada, await host.player("Bo"), winner=ada)
    for match in rated, await ada.create(settings={"mode": "solo"}):
        states = list(accepted(await ada.state(match), State))
        assert len(states) > 50 and all(is_short(show(state)) for state in states)


async def test_a_list_or_an_analysis_is_refused_or_can_be_shown(host):
    ada = await host.player()
    match = await host.rated(ada, await host.player("Bo"), winner=ada)
    await ada.create(bot="easy", settings={"clock": 60})
    for page in accepted(await ada.ok("history"), replies.HistoryPage):
        assert is_short(lists.history(CLIENT, page, requests.History()))
    for page in accepted(await ada.ok("unfinished"), replies.MatchPage):
        assert is_short(lists.unfinished(CLIENT, page, 1))
    for found in accepted(await ada.ok("stats"), replies.Statistics):
        assert is_short(lists.statistics(CLIENT, found))
    state = msgspec.convert(await ada.state(match), State)
    for reply in accepted(await ada.ok("analyse", match=match), replies.Analysed, state):
        assert is_short(analysis.report(state, reply.analysis, with_table=True))


def test_a_record_is_refused_or_can_be_replayed():
    for each in spoilt(json.loads(json.dumps(RECORD))):
        with suppress(Refusal):
            record = read_record(json.dumps(each).encode())
            fault = verify(record)
            assert is_short([fault] if fault else [*boards.replay(state_of(record)), *show(state_of(record))])


def peg_99(message):
    message["boards"][0]["rows"][0]["guess"][0] = 99


@pytest.mark.parametrize(
    ("kind", "spoil", "cause"),
    [
        ("state", peg_99, "A peg is of no colour"),
        ("state", lambda message: message.pop("rules"), "missing required field"),
        ("revealed", lambda message: message["rows"][0].update(black=9), "A hint has more pegs"),
        ("code_opened", lambda message: message.update(code=[1]), "wrong number of pegs"),
    ],
)
async def test_the_command_ends_with_one_sentence(host, proxy, logik, kind, spoil, cause):
    def tamper(message):
        if message["type"] == kind:
            spoil(message)
        return [message]

    match, white, black = await host.duel()
    await turn(match, white, black, 1, (MISS, MISS))
    proxy.down = tamper
    program = await logik("watch", match, "--server", proxy.url)
    await white.next("presence", spectators=1)
    await turn(match, white, black, 2, (BLACK_CODE, WHITE_CODE))
    assert await program.exit_code() == 1 and cause in program.err and program.err.count("\n") == 1


async def test_a_match_id_cannot_drive_the_terminal(host, proxy, logik):
    escape = "\x1b[2J"

    def add_escape(message):
        return [message | {"match": message["match"] + escape} if "match" in message else message]

    proxy.down = add_escape
    program = await logik("solo", "--new", "--server", proxy.url)
    await program.says("Others can watch: .*/m/")
    assert escape not in program.out
