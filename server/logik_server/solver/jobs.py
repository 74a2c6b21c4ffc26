"""What a worker can be asked. This module alone is safe to import without numpy."""

from msgspec import Struct

from logik_protocol.messages.state import Row
from logik_protocol.variants import Rules


class ChooseGuess(Struct, frozen=True, tag=True):
    level: str
    rules: Rules
    rows: tuple[Row, ...]
    seed: str


class CountCodes(Struct, frozen=True, tag=True):
    rules: Rules
    rows: tuple[Row, ...]


class AnalyseRow(Struct, frozen=True, tag=True):
    rules: Rules
    rows: tuple[Row, ...]


Job = ChooseGuess | CountCodes | AnalyseRow
