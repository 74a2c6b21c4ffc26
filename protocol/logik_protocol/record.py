"""A finished match as a file that anyone can check with no server."""

import json
import re
from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct

from logik_protocol import validation
from logik_protocol.audit import audit_board, audit_result
from logik_protocol.errors import Refusal
from logik_protocol.judge import REASONS, breaker_of, makers, round_over
from logik_protocol.messages.state import Board, Player, Result, Row, Seat, State
from logik_protocol.pegs import Pegs
from logik_protocol.settings import Terms, resolve, rules_for
from logik_protocol.text import printable, quoted
from logik_protocol.variants import Rules

FORMAT = "logik-record"
VERSION = 1
MAX_BYTES = 2**21


class OpenBoard(Struct, frozen=True):
    """A board whose code has been opened."""

    round: int
    maker: Seat | None
    breaker: Seat
    commitment: str
    salt: str
    code: Pegs
    rows: tuple[Row, ...]


class _Header(Struct, frozen=True):
    format: str
    version: int


class Record(_Header, frozen=True):
    """A finished match. Fields may be added within a `version`, and readers ignore those they do not know."""

    match: str
    settings: Terms
    rules: Rules
    players: tuple[Player | None, ...]
    boards: tuple[OpenBoard, ...]
    result: Result


def record_of(state: State) -> Record:
    if state.result is None:
        raise Refusal("match_running", "A match has a record only when it is over.")
    boards = tuple(
        OpenBoard(b.round, b.maker, b.breaker, b.commitment, b.salt or "", b.code or (), b.rows) for b in state.boards
    )
    return Record(FORMAT, VERSION, state.match, state.settings, state.rules, state.players, boards, state.result)


def state_of(record: Record) -> State:
    """What a spectator saw at the end."""
    boards = tuple(
        Board(b.round, b.maker, b.breaker, b.commitment, b.code, b.salt, None, b.rows) for b in record.boards
    )
    return State(
        record.match, 0, record.settings, record.rules, False, None, record.players, boards, None, record.result
    )


def write_record(record: Record) -> str:
    """ASCII JSON with one row on each line."""
    text = json.dumps(msgspec.to_builtins(record), indent=2)
    # A string in JSON holds no line break, so these patterns cannot match inside one.
    for block in r"\[\n[\d\snul,]*\]", r'\{\n\s*"guess":[^{}]*\}':
        text = re.sub(block, lambda found: re.sub(r"\n\s*", "", found[0].replace(",\n", ", \n")), text)
    return text


def read_record(content: bytes) -> Record:
    """Reads UTF-8, -16 or -32, with or without a BOM. Refuses with `bad_record`."""
    if len(content) > MAX_BYTES:
        raise _bad(f"It is larger than any record ({MAX_BYTES // 2**20} MiB).")
    try:
        fields = json.loads(content.decode(json.detect_encoding(content), "replace"))
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise _bad("It is not JSON." if error.doc.strip() else "It is empty.") from None
        cut_short = not error.doc.rstrip().endswith("}") or error.pos >= len(error.doc.rstrip())
        raise _bad("It is cut short." if cut_short else f"Its JSON is broken at line {error.lineno}.") from None
    except (ValueError, RecursionError):
        raise _bad("Its JSON has a number too long or a nesting too deep.") from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise _bad(f'It is not a Logik record: it lacks "format": "{FORMAT}".')
    try:
        version = msgspec.convert(fields, _Header, strict=False).version
        if version != VERSION:
            advice = " Upgrade Logik to read this newer format." * (version > VERSION)
            raise _bad(f"It has version {quoted(str(version))}, and this Logik reads version {VERSION}.{advice}")
        record = msgspec.convert(fields, Record, strict=False)
        msgspec.json.encode(record)  # which refuses text that is not Unicode
        for player in filter(None, record.players):
            validation.check(player)
    except validation.Impossible as error:
        raise _bad(f"It is malformed. {error}") from None
    except ValueError as error:
        raise _bad(f"It is malformed: {printable(str(error)[:200])}.") from None
    return record


def verify(record: Record) -> str | None:
    """The first thing that is wrong with a record, or `None`."""
    return next(_faults(record), None)


def _faults(record: Record) -> Iterator[str]:
    """Each check may rely on those before it having passed."""
    terms, boards = record.settings, state_of(record).boards
    try:
        if resolve(terms.as_settings()) != terms or rules_for(terms) != record.rules:
            yield f"The rules are not those of {terms.variant} in {terms.mode} mode."
    except Refusal as refusal:
        yield f"The settings are impossible. {refusal}"
    if len(record.players) != terms.seats or (boards and None in record.players):
        yield "The players do not fit the seats."
    for board in boards:
        yield from audit_board(record.rules, board)
    yield from _misplayed(terms, boards)
    if record.result.reason not in REASONS or (record.result.outcome, record.result.reason) == ("draw", "resigned"):
        yield f"The result's reason, {quoted(record.result.reason)}, is impossible."
    yield from audit_result(terms, boards, record.result)
    try:
        validation.check(state_of(record))
    except validation.Impossible as error:
        yield str(error)


def _misplayed(terms: Terms, boards: Sequence[Board]) -> Iterator[str]:
    rounds = sorted({board.round for board in boards})
    if rounds != list(range(1, len(rounds) + 1)) or len(rounds) > (terms.rounds or 1):
        yield "The rounds are not numbered as the settings require."
    for round in rounds:
        played = [board for board in boards if board.round == round]
        found, expected = [board.maker for board in played], set(makers(terms, round) or [None])
        complete = len(found) == len(expected) or not any(board.rows for board in played)
        if not complete or len(set(found) & expected) < len(found):
            yield f"Round {round} does not have the boards that {terms.mode} mode requires."
        if len({len(board.rows) for board in played}) > 1:
            yield f"The boards of round {round} have different numbers of rows."
        for board in played:
            if board.breaker != breaker_of(board.maker):
                yield f"A board of round {round} has the wrong breaker."
            early = any(row.black == len(row.guess) for row in board.rows[:-1])
            if early or len(board.rows) > terms.rows:
                yield f"Round {round} goes on after {'a code is cracked' if early else 'its last row'}."
        if round < len(rounds) and not round_over(terms, played):
            yield f"Round {round + 1} begins before round {round} is over."


def _bad(message: str) -> Refusal:
    return Refusal("bad_record", message)
