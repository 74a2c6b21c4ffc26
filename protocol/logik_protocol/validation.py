"""The edge of a client: what a server or a file says is checked here once, so that nothing further in has to.

A field's name means the same in every message, so one walk checks them all. It asks only whether a message is
possible. Whether its hints and its result are true is the audit's business.
"""

import re
from typing import Any, NamedTuple

from msgspec import Struct

from logik_protocol.analysis import Chances
from logik_protocol.colours import COLOURS
from logik_protocol.judge import breaker_of
from logik_protocol.messages.lists import Listing
from logik_protocol.messages.state import Player, State
from logik_protocol.messages.tournaments import MAX_CYCLES, MAX_PLAYERS, Pairing, TournamentListing
from logik_protocol.settings import MAX_CLOCK, MAX_ROUNDS, MAX_ROWS, Terms, rules_for
from logik_protocol.text import MAX_CHAT, MAX_NAME, MAX_TOURNAMENT_NAME
from logik_protocol.translation import _
from logik_protocol.variants import VARIANTS, Rules

_MOST_PEGS = 10
_ROUNDING = 0.001
_LONGEST_TEXT = 500
_LONGEST_LIST = 10_000
_LARGEST_NUMBER = 10**11  # which as seconds since 1970 is still a date
# Only what no release will ever allow, since a later server may take names that this release would refuse.
_NEVER_IN_A_NAME = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")

_SEAT_FIELDS = {"seat", "seats", "maker", "breaker", "winner", "forfeited", "online", "offers"}
_ROW_FIELDS = {"code", "guess", "pending", "better"}
_SIGNED_FIELDS = {"value", "before", "after", "luck", "lucky_points", "lucky_rows"}


class Impossible(ValueError):
    """The message is a sentence that says what cannot be."""


class _Bounds(NamedTuple):
    """What the match at hand allows. The defaults are what any match does."""

    seats: int = 2
    rounds: int = MAX_ROUNDS
    rows: int = MAX_ROWS
    pegs: int | None = None
    colours: int = len(COLOURS)
    name: int = MAX_NAME


def check(message: Struct, about: State | None = None) -> None:
    """Raises `Impossible`. `about` is the match that the message concerns, as it was known until now."""
    if about and isinstance(message, State) and (message.settings, message.rules) != (about.settings, about.rules):
        raise Impossible(_("The rules changed in the middle of the match."))
    _check_struct(message, _bounds(about.settings, about.rules) if about else _Bounds())


def check_boards(state: State) -> None:
    """What no single event shows: that together they have made boards which fit the match."""
    if len({(board.round, board.breaker) for board in state.boards}) < len(state.boards):
        raise Impossible(_("A round has the same board twice."))
    for board in state.boards:
        if board.round < 1 or board.breaker != breaker_of(board.maker):
            raise Impossible(_("A board has the wrong round or the wrong breaker."))
        if len(board.rows) > state.rules.rows:
            raise Impossible(_("A board has more rows than the rules allow."))


def _bounds(terms: Terms, rules: Rules | None = None) -> _Bounds:
    bounds = _Bounds(terms.seats, terms.rounds or 1, terms.rows)
    return bounds._replace(pegs=rules.pegs, colours=rules.colours) if rules else bounds


def _check_struct(struct: Struct, bounds: _Bounds) -> None:
    if isinstance(struct, State | Listing):
        bounds = _bounds(struct.settings, struct.rules if isinstance(struct, State) else None)
        if len(struct.players) != bounds.seats:
            raise Impossible(_("The players do not fit the seats."))
    elif isinstance(struct, TournamentListing) or hasattr(struct, "pairings"):
        bounds = _Bounds(rounds=MAX_CYCLES * MAX_PLAYERS, name=MAX_TOURNAMENT_NAME)
    elif isinstance(struct, Player):
        bounds = _Bounds()
    for field in struct.__struct_fields__:
        _check_field(field, getattr(struct, field), bounds)

    if isinstance(struct, Terms):
        _check_terms(struct)
    elif isinstance(struct, State):
        _check_rules(struct.settings, struct.rules)
        check_boards(struct)
    elif isinstance(struct, Pairing):
        if len(struct.players) != (1 if struct.match is None else 2):
            raise Impossible(_("The players do not fit the seats."))
    elif isinstance(struct, Chances):
        if len(struct.wins) != 2 or abs(sum(struct.wins) + struct.draw - 1) > _ROUNDING:
            raise Impossible(_("The chances do not add up to 1."))
    elif getattr(struct, "black", 0) + getattr(struct, "white", 0) > (bounds.pegs or _MOST_PEGS):
        raise Impossible(_("A hint has more pegs than a row."))


def _check_field(field: str, value: Any, bounds: _Bounds) -> None:
    if isinstance(value, Struct):
        _check_struct(value, bounds)
    elif isinstance(value, str):
        _check_text(field, value, bounds)
    elif isinstance(value, int | float):
        _check_number(field, value, bounds)
    elif isinstance(value, tuple) and field in _ROW_FIELDS:
        _check_row(value, bounds)
    elif isinstance(value, tuple):
        if field == "banks" and len(value) != bounds.seats:
            raise Impossible(_("The time banks do not fit the seats."))
        if len(value) > (bounds.seats if field in _SEAT_FIELDS else _LONGEST_LIST):
            raise Impossible(_("The list `{field}` is too long.", field=field))
        for each in value:
            _check_field(field, each, bounds)


def _check_text(field: str, text: str, bounds: _Bounds) -> None:
    if field == "name" and not 0 < len(text) <= bounds.name:
        raise Impossible(
            _("A name has 1 to {most} characters, and one here has {length}.", most=bounds.name, length=len(text))
        )
    if field == "name" and _NEVER_IN_A_NAME.search(text):
        raise Impossible(_("A name holds control or text-direction characters."))
    if len(text) > {"text": MAX_CHAT, "tag": MAX_NAME}.get(field, _LONGEST_TEXT):
        raise Impossible(_("The text of `{field}` is too long.", field=field))


def _check_number(field: str, number: float, bounds: _Bounds) -> None:
    least = -_LARGEST_NUMBER if field in _SIGNED_FIELDS else 0
    most = {"round": bounds.rounds, "turn": bounds.rows}.get(field, _LARGEST_NUMBER)
    if field in _SEAT_FIELDS:
        most = bounds.seats - 1
    if not least <= number <= most:
        raise Impossible(_("The number in `{field}` is out of range.", field=field))


def _check_row(row: tuple[int | None, ...], bounds: _Bounds) -> None:
    fits = len(row) <= _MOST_PEGS if bounds.pegs is None else len(row) == bounds.pegs
    if not fits:
        raise Impossible(_("A row has the wrong number of pegs."))
    if any(peg is not None and not 0 <= peg < bounds.colours for peg in row):
        raise Impossible(_("A peg is of no colour that this game has."))


def _check_terms(terms: Terms) -> None:
    limits = (terms.rows, MAX_ROWS), (terms.rounds, MAX_ROUNDS), (terms.clock, MAX_CLOCK), (terms.bank, MAX_CLOCK)
    if any(value is not None and not 1 <= value <= most for value, most in limits):
        raise Impossible(_("The rows, the rounds or the clock are out of range."))


def _check_rules(terms: Terms, rules: Rules) -> None:
    """A variant that this release does not know is welcome, if its board can be drawn and has a legal code."""
    drawable = 1 <= rules.pegs <= _MOST_PEGS and rules.colours <= len(COLOURS) and rules.rows == terms.rows
    has_a_code = rules.colours * rules.repeats >= rules.pegs
    if not (rules == rules_for(terms) if terms.variant in VARIANTS else drawable and has_a_code):
        raise Impossible(_("The rules are not those of the variant."))
