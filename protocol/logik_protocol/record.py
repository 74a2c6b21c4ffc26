"""A finished match as a file that anyone can check with no server."""

import json
import re
from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct

from logik_protocol import validation
from logik_protocol.audit import audit_board, audit_result
from logik_protocol.concepts import Outcome, Reason
from logik_protocol.errors import Refusal
from logik_protocol.judge import breaker_of, has_rows, makers, round_over, with_cause
from logik_protocol.messages.state import Board, Player, Result, Row, Seat, State
from logik_protocol.pegs import Pegs
from logik_protocol.settings import Terms, resolve, rules_for
from logik_protocol.text import printable, quoted
from logik_protocol.translation import _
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
    coached: bool = False


def record_of(state: State) -> Record:
    if state.result is None:
        raise Refusal("match_running", _("A match has a record only when it is over."))
    boards = tuple(
        OpenBoard(b.round, b.maker, b.breaker, b.commitment, b.salt or "", b.code or (), b.rows) for b in state.boards
    )
    return Record(
        FORMAT, VERSION, state.match, state.settings, state.rules, state.players, boards, state.result, state.coached
    )


def state_of(record: Record) -> State:
    """What a spectator saw at the end."""
    boards = tuple(
        Board(b.round, b.maker, b.breaker, b.commitment, b.code, b.salt, None, b.rows) for b in record.boards
    )
    seats_taken = len(record.players) - record.players.count(None)
    return State(
        record.match,
        0,
        record.settings,
        record.rules,
        False,
        None,
        record.players,
        boards,
        None,
        with_cause(record.result, record.settings, seats_taken=seats_taken, in_tournament=False),
        coached=record.coached,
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
        raise _bad(_("It is larger than any record ({most} MiB).", most=MAX_BYTES // 2**20))
    try:
        fields = json.loads(content)
    except json.JSONDecodeError as error:
        raise _bad(_why_not_json(error)) from None
    except UnicodeDecodeError:
        raise _bad(_("It is not JSON in Unicode, or it is cut short.")) from None
    except (ValueError, RecursionError):
        raise _bad(_("Its JSON has a number too long or a nesting too deep.")) from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise _bad(_('It is not a Logik record: it lacks "format": "{format}".', format=FORMAT))
    try:
        version = msgspec.convert(fields, _Header, strict=False).version
        versions = {"found": quoted(str(version)), "known": str(VERSION)}
        if version > VERSION:
            raise _bad(
                _("It has version {found}, and this Logik reads version {known}. Upgrade Logik to read it.", **versions)
            )
        if version < VERSION:
            raise _bad(_("It has version {found}, and this Logik reads version {known}.", **versions))
        record = msgspec.convert(fields, Record, strict=False)
        msgspec.json.encode(record)  # which refuses text that is not Unicode
        for player in filter(None, record.players):
            validation.check(player)
    except validation.Impossible as error:
        raise _bad(_("It is malformed. {reason}", reason=str(error))) from None
    except ValueError as error:
        raise _bad(_("It is malformed: {detail}.", detail=printable(str(error)[:200]))) from None
    return record


def _why_not_json(error: json.JSONDecodeError) -> str:
    text = error.doc.rstrip()
    if not text:
        return _("It is empty.")
    if not text.lstrip().startswith("{"):
        return _("It is not JSON.")
    if not text.endswith("}") or error.pos >= len(text):
        return _("It is cut short.")
    return _("Its JSON is broken at line {line}.", line=error.lineno)


def verify(record: Record) -> str | None:
    """The first thing that is wrong with a record, or `None`."""
    return next(_faults(record), None)


def _faults(record: Record) -> Iterator[str]:
    """Each check may rely on those before it having passed."""
    terms, boards = record.settings, state_of(record).boards
    try:
        if resolve(terms.as_settings()) != terms or rules_for(terms) != record.rules:
            yield _("The rules are not those of {variant} in {mode} mode.", variant=terms.variant, mode=terms.mode)
    except Refusal as refusal:
        yield _("The settings are impossible. {reason}", reason=refusal.message)
    if len(record.players) != terms.seats or (boards and None in record.players):
        yield _("The players do not fit the seats.")
    for board in boards:
        yield from audit_board(record.rules, board)
    yield from _misplayed(terms, boards)
    outcome, reason = record.result.outcome, record.result.reason
    if reason not in list(Reason) or (outcome, reason) == (Outcome.DRAW, Reason.RESIGNED):
        yield _("The result's reason, {reason}, is impossible.", reason=quoted(reason))
    yield from audit_result(terms, boards, record.result)
    try:
        validation.check(state_of(record))
    except validation.Impossible as error:
        yield str(error)


def _misplayed(terms: Terms, boards: Sequence[Board]) -> Iterator[str]:
    rounds = sorted({board.round for board in boards})
    if rounds != list(range(1, len(rounds) + 1)) or len(rounds) > (terms.rounds or 1):
        yield _("The rounds are not numbered as the settings require.")
    for round in rounds:
        played = [board for board in boards if board.round == round]
        found, expected = [board.maker for board in played], set(makers(terms, round) or [None])
        complete = len(found) == len(expected) or not has_rows(played)
        if not complete or len(set(found) & expected) < len(found):
            yield _("Round {round} does not have the boards that {mode} mode requires.", round=round, mode=terms.mode)
        if len({len(board.rows) for board in played}) > 1:
            yield _("The boards of round {round} have different numbers of rows.", round=round)
        for board in played:
            if board.breaker != breaker_of(board.maker):
                yield _("A board of round {round} has the wrong breaker.", round=round)
            if any(row.black == len(row.guess) for row in board.rows[:-1]):
                yield _("Round {round} goes on after a code is cracked.", round=round)
            if len(board.rows) > terms.rows:
                yield _("Round {round} goes on after its last row.", round=round)
        if round < len(rounds) and not round_over(terms, played):
            yield _("Round {next} begins before round {round} is over.", next=round + 1, round=round)


def _bad(message: str) -> Refusal:
    return Refusal("bad_record", message)
