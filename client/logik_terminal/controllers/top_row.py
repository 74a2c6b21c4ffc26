"""The top row of a French keyboard, which gives signs unless Shift is held."""

from logik_protocol.entry.state import Entry
from logik_protocol.notation import AZERTY_DIGITS

_ALSO_EMPTY_SLOTS = "-_"


def allows_empty(entry: Entry) -> bool:
    """In the row being made."""
    return entry.rules.empty == "peg" or (entry.rules.empty == "guesses" and entry.turn != 0)


class TopRow:
    """A terminal does not say which key gave a dash, so the layout is learnt from the other keys."""

    def __init__(self) -> None:
        self._is_azerty: bool | None = None

    def read(self, key: str, entry: Entry) -> str:
        """Within text, a sign is a sign."""
        if entry.text or entry.turn is None:
            return key
        if key.isdecimal():
            self._is_azerty = False
        elif key in AZERTY_DIGITS and key not in _ALSO_EMPTY_SLOTS:
            self._is_azerty = True
        is_azerty = not allows_empty(entry) if self._is_azerty is None else self._is_azerty
        return AZERTY_DIGITS.get(key, key) if is_azerty else key
