"""Signs that stand for digits: a French keyboard's without Shift, and what Textual makes of Esc and a digit at once."""

from logik_protocol.entry.state import Entry
from logik_protocol.notation import AZERTY_DIGITS

_ALSO_EMPTY_SLOTS = "-_"
_AFTER_ESC = dict(zip("¡™£¢∞§¶•ªº", "1234567890", strict=True))


def allows_empty(entry: Entry) -> bool:
    """In the row being made."""
    return entry.rules.empty == "peg" or (entry.rules.empty == "guesses" and entry.turn != 0)


class TopRow:
    """A terminal does not say which key gave a dash, so the layout is learnt from the other keys."""

    def __init__(self) -> None:
        self._is_azerty: bool | None = None

    def read(self, key: str, entry: Entry) -> list[str]:
        """The keys that were pressed. Within text, a French sign is a sign."""
        may_be_french = key in AZERTY_DIGITS and self._is_azerty is not False
        if key in _AFTER_ESC and not may_be_french and not entry.is_command:
            return ["Escape", _AFTER_ESC[key]]
        if entry.text or entry.turn is None:
            return [key]
        if key.isdecimal():
            self._is_azerty = False
        elif key in AZERTY_DIGITS and key not in _ALSO_EMPTY_SLOTS:
            self._is_azerty = True
        is_azerty = not allows_empty(entry) if self._is_azerty is None else self._is_azerty
        return [AZERTY_DIGITS.get(key, key) if is_azerty else key]
