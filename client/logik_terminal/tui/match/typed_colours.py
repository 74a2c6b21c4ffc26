"""Colours typed otherwise than as digits: by name, or on the top row of a French keyboard, which gives signs."""

from collections.abc import Callable

from logik_protocol.colours import COLOURS
from logik_protocol.notation import AZERTY_DIGITS
from logik_protocol.translation import _

_ALSO_EMPTY_SLOTS = "-_"
_BEGINNINGS = {name[:2] for colour in COLOURS for name in (colour.id, *colour.other_names.split())}


class Speller:
    """A letter that is no key begins a `text`, which takes every key until Enter gives it to `done`.

    `undo` is called when the key before it turns out to have been a letter too, as the r of "red" does.
    """

    def __init__(self, done: Callable[[str], None], undo: Callable[[], None]) -> None:
        self.text = ""
        self._done = done
        self._undo = undo
        self._previous = ""

    def prompt(self, *, hidden: bool) -> str:
        if not self.text:
            return ""
        shown = "*" * len(self.text) if hidden else self.text
        how = _("Enter fills the row, Esc cancels")
        return f"{shown}_  ({how})"

    def press(self, key: str, character: str, *, is_key: bool) -> bool:
        """Returns whether the press was taken. `is_key` says that the screen has a use for it."""
        previous = self._previous
        self._previous = ""
        if not self.text:
            if character.isalpha() and not is_key:
                self.text = character
                if (previous + character).lower() in _BEGINNINGS:
                    self.text = previous + character
                    self._undo()
            self._previous = character if is_key else ""
            return bool(self.text)
        if key in ("enter", "escape"):
            text = self.text
            self.text = ""
            if key == "enter":
                self._done(text)
        else:
            self.text = self.text[:-1] if key == "backspace" else self.text + character
        return True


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
