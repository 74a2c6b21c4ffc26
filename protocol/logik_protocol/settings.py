"""What a match's creator chooses, and the defaults for what they leave out."""

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from logik_protocol.errors import Refusal
from logik_protocol.text import quoted
from logik_protocol.variants import VARIANTS, Rules

MODES = "duel", "solo", "alternating"
SCORINGS = "best", "total"
LEVELS = "easy", "medium", "hard"
MAX_ROWS = 30
MAX_ROUNDS = 20
MAX_CLOCK = 14 * 24 * 3600
DEFAULT_CLOCK = 180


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
        return 1 if self.mode == "solo" else 2

    def as_settings(self) -> Settings:
        return Settings(**asdict(self))


def resolve(settings: Settings, bot: str | None = None) -> Terms:
    """Fill in the defaults, or refuse with `bad_settings`. `bot` is the level of a bot opponent."""
    _one_of("variant", settings.variant, *VARIANTS)
    _one_of("mode", settings.mode, *MODES)
    if bot is not None:
        _one_of("bot", bot, *LEVELS)
        if settings.mode == "solo":
            raise _bad("A solo match has no seat for a bot.")

    rows = VARIANTS[settings.variant].rows if settings.rows is None else settings.rows
    if not 1 <= rows <= MAX_ROWS:
        raise _bad(f"A board has 1 to {MAX_ROWS} rows.")

    rounds, scoring = settings.rounds, settings.scoring
    if settings.mode == "alternating":
        rounds, scoring = 2 if rounds is None else rounds, "best" if scoring is None else scoring
        if rounds % 2 or not 2 <= rounds <= MAX_ROUNDS:
            raise _bad(f"Rounds must be an even number from 2 to {MAX_ROUNDS}, so that both players break as often.")
        _one_of("scoring", scoring, *SCORINGS)
    elif rounds is not None or scoring is not None:
        raise _bad(f"Rounds and scoring belong to the alternating mode; a {settings.mode} match is a single round.")

    clock = settings.clock
    if clock is UNSET:
        clock = None if bot or settings.mode == "solo" else DEFAULT_CLOCK
    if clock is not None and not 1 <= clock <= MAX_CLOCK:
        raise _bad("The clock must be between 1 second and 14 days a move, or none.")

    return Terms(settings.variant, settings.mode, rows, rounds, scoring, clock)


def rules_for(terms: Terms) -> Rules:
    return replace(VARIANTS[terms.variant], rows=terms.rows)


def _one_of(kind: str, value: str, *choices: str) -> None:
    if value not in choices:
        raise _bad(f"There is no {kind} {quoted(value)}. Choose from {', '.join(choices)}.")


def _bad(message: str) -> Refusal:
    return Refusal("bad_settings", message)
