"""What a match's creator chooses, and the defaults for what they leave out."""

from collections.abc import Collection

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from logik_protocol.concepts import Level, Mode, Scoring, TimeControl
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
    """Settings as they are asked for. `clock` is seconds a move, or `None` for no clock."""

    variant: str = "logik"
    mode: str = "duel"
    rows: int | None = None
    rounds: int | None = None
    scoring: str | None = None
    clock: int | UnsetType | None = UNSET


class Terms(Struct, frozen=True, gc=False):
    """Settings with every default filled in. `rounds` and `scoring` belong to `alternating` alone."""

    variant: str
    mode: str
    rows: int
    rounds: int | None
    scoring: str | None
    clock: int | None

    @property
    def seats(self) -> int:
        return 1 if self.mode == Mode.SOLO else 2

    @property
    def time_control(self) -> TimeControl:
        return TimeControl(self.clock)

    def as_settings(self) -> Settings:
        return Settings(**asdict(self))


def resolve(settings: Settings, bot: str | None = None) -> Terms:
    """Fill in the defaults, or refuse with `bad_settings`. `bot` is the level of a bot opponent."""
    _check_choice(settings.variant, VARIANTS, N_("There is no variant {name}. Choose from {choices}."))
    _check_choice(settings.mode, _MODES, N_("There is no mode {name}. Choose from {choices}."))
    if bot is not None:
        _check_choice(bot, list(Level), N_("There is no bot {name}. Choose from {choices}."))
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
        _check_choice(scoring, list(Scoring), N_("There is no scoring {name}. Choose from {choices}."))
    elif rounds is not None or scoring is not None:
        raise _bad(_("Rounds and scoring belong to the alternating mode. In any other, a match is a single round."))

    clock = settings.clock
    if clock is UNSET:
        clock = None if bot or settings.mode == Mode.SOLO else DEFAULT_CLOCK
    if clock is not None and not 1 <= clock <= MAX_CLOCK:
        raise _bad(_("The clock must be between 1 second and 14 days a move, or none."))

    return Terms(settings.variant, settings.mode, rows, rounds, scoring, clock)


def rules_for(terms: Terms) -> Rules:
    return replace(VARIANTS[terms.variant], rows=terms.rows)


def _check_choice(name: str, choices: Collection[str], complaint: str) -> None:
    if name not in choices:
        raise _bad(translate(complaint, name=quoted(name), choices=", ".join(choices)))


def _bad(message: str) -> Refusal:
    return Refusal("bad_settings", message)
