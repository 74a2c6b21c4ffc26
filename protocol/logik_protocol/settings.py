"""What a match's creator chooses, and the defaults for what they leave out."""

from collections.abc import Collection

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from logik_protocol.concepts import LEVEL_BY_WORD, Level, Mode, Scoring, TimeControl
from logik_protocol.errors import Refusal
from logik_protocol.text import quoted
from logik_protocol.translation import N_, _, translate
from logik_protocol.variants import VARIANTS, Rules

MAX_ROWS = 30
MAX_ROUNDS = 20
MAX_CLOCK = 14 * 24 * 3600
DEFAULT_CLOCK = 180

_MODES = tuple(Mode)


class Settings(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Settings as they are asked for. `clock` is seconds a move, or `None` for no clock.

    A `bank` takes the clock's place: it is each player's seconds for the whole match, and gains `increment` a move.
    """

    variant: str = "logik"
    mode: str = "duel"
    rows: int | None = None
    rounds: int | None = None
    scoring: str | None = None
    clock: int | UnsetType | None = UNSET
    bank: int | None = None
    increment: int | None = None


class Terms(Struct, frozen=True, omit_defaults=True, gc=False):
    """Settings with every default filled in. `rounds` and `scoring` belong to `alternating` alone.

    Without a bank, `bank` and `increment` are left out. The queue pairs on encoded terms, across releases too.
    """

    variant: str
    mode: str
    rows: int
    rounds: int | None
    scoring: str | None
    clock: int | None
    bank: int | None = None
    increment: int | None = None

    @property
    def seats(self) -> int:
        return 1 if self.mode == Mode.SOLO else 2

    @property
    def time_control(self) -> TimeControl:
        return TimeControl(self.clock, self.bank, self.increment or 0)

    def as_settings(self) -> Settings:
        return Settings(**asdict(self))


def resolve(settings: Settings, bot: str | None = None) -> Terms:
    """Fill in the defaults, or refuse with `bad_settings`. `bot` is the level of a bot opponent."""
    check_choice(settings.variant, VARIANTS, N_("There is no variant {name}. Choose from {choices}."))
    check_choice(settings.mode, _MODES, N_("There is no mode {name}. Choose from {choices}."))
    if bot is not None:
        read_level(bot)
        if settings.mode == Mode.SOLO:
            raise _bad(_("A solo match has no seat for a bot."))

    rows = VARIANTS[settings.variant].rows if settings.rows is None else settings.rows
    if not 1 <= rows <= MAX_ROWS:
        raise _bad(_("A board has 1 to {most} rows.", most=MAX_ROWS))

    rounds = settings.rounds
    scoring = settings.scoring
    if settings.mode == Mode.ALTERNATING:
        rounds = 2 if rounds is None else rounds
        scoring = Scoring.BEST.value if scoring is None else scoring
        if rounds % 2 or not 2 <= rounds <= MAX_ROUNDS:
            raise _bad(
                _(
                    "Rounds must be an even number from 2 to {most}, so that both players break as often.",
                    most=MAX_ROUNDS,
                )
            )
        check_choice(scoring, list(Scoring), N_("There is no scoring {name}. Choose from {choices}."))
    elif rounds is not None or scoring is not None:
        raise _bad(_("Rounds and scoring belong to the alternating mode. In any other, a match is a single round."))

    if settings.bank is not None or settings.increment is not None:
        return Terms(settings.variant, settings.mode, rows, rounds, scoring, None, *_bank_and_increment(settings))

    clock = settings.clock
    if clock is UNSET:
        clock = None if bot or settings.mode == Mode.SOLO else DEFAULT_CLOCK
    if clock is not None and not 1 <= clock <= MAX_CLOCK:
        raise _bad(_("The clock must be between 1 second and 14 days a move, or none."))

    return Terms(settings.variant, settings.mode, rows, rounds, scoring, clock)


def read_level(word: str) -> Level:
    if word not in LEVEL_BY_WORD:
        raise _bad(_("There is no bot {name}. Choose a level from 1 to 8, or easy, medium or hard.", name=quoted(word)))
    return LEVEL_BY_WORD[word]


def has_usual_rows(terms: Terms) -> bool:
    return terms.rows == VARIANTS[terms.variant].rows


def rules_for(terms: Terms) -> Rules:
    return replace(VARIANTS[terms.variant], rows=terms.rows)


def untimed_by_default(settings: Settings) -> Settings:
    """For a friend, who may take a while to come."""
    return replace(settings, clock=None) if settings.clock is UNSET else settings


def with_time_control(settings: Settings, control: TimeControl) -> Settings:
    if control.bank is None:
        return replace(settings, clock=control.seconds_a_move)
    return replace(settings, bank=control.bank, increment=control.increment)


def _bank_and_increment(settings: Settings) -> tuple[int, int]:
    increment = settings.increment or 0
    if settings.bank is None:
        raise _bad(_("An increment is added to a time bank, so it needs one."))
    if settings.clock not in (UNSET, None):
        raise _bad(_("A match has a clock for each move or a time bank, not both."))
    if not 1 <= settings.bank <= MAX_CLOCK:
        raise _bad(_("A time bank must be between 1 second and 14 days."))
    if not 0 <= increment <= MAX_CLOCK:
        raise _bad(_("An increment must be between 0 seconds and 14 days."))
    return settings.bank, increment


def check_choice(name: str, choices: Collection[str], complaint: str) -> None:
    if name not in choices:
        raise _bad(translate(complaint, name=quoted(name), choices=", ".join(choices)))


def _bad(message: str) -> Refusal:
    return Refusal("bad_settings", message)
