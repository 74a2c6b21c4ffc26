"""The top row of a French keyboard, which gives signs where others give digits."""

from logik_protocol.notation import AZERTY_DIGITS

_ALSO_EMPTY_SLOTS = "-_"


class TopRow:
    """A terminal does not say which key gave a dash, so the layout is learnt from the other keys."""

    def __init__(self) -> None:
        self._is_azerty: bool | None = None

    def read(self, character: str, *, allows_empty: bool) -> str:
        if character.isdecimal():
            self._is_azerty = False
        elif character in AZERTY_DIGITS and character not in _ALSO_EMPTY_SLOTS:
            self._is_azerty = True
        is_azerty = not allows_empty if self._is_azerty is None else self._is_azerty
        return AZERTY_DIGITS.get(character, character) if is_azerty else character
