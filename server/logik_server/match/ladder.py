"""Which matches move a ladder rating, and where each level stands on its scale."""

from logik_protocol.concepts import Level, Mode
from logik_protocol.settings import has_usual_rows
from logik_server.match.bots import has_bot
from logik_server.match.state import Match

VARIANT = "logik"
RATINGS = {level: 1000 + 140 * rung for rung, level in enumerate(Level)}
"""The model expects of such a step what the arena measures, which is a score of about 62%."""


def is_on_the_ladder(match: Match) -> bool:
    terms = match.setup.terms
    is_usual = (terms.variant, terms.mode) == (VARIANT, Mode.DUEL) and has_usual_rows(terms)
    return has_bot(match.seats) and is_usual and not match.setup.coached


def even_level(rating: int) -> Level:
    return min(RATINGS, key=lambda level: abs(RATINGS[level] - rating))
