"""What Logik's server and clients agree on: the rules, the messages and their encoding. No I/O."""

from logik_protocol.errors import Refusal
from logik_protocol.hints import Hint, score
from logik_protocol.messages.state import Board, Player, Prompt, Result, Row, State
from logik_protocol.pegs import Pegs, check_code, check_guess, random_code
from logik_protocol.settings import Settings
from logik_protocol.variants import VARIANTS, Rules

__all__ = [
    "VARIANTS",
    "Board",
    "Hint",
    "Pegs",
    "Player",
    "Prompt",
    "Refusal",
    "Result",
    "Row",
    "Rules",
    "Settings",
    "State",
    "check_code",
    "check_guess",
    "random_code",
    "score",
]
