"""Colours typed otherwise than as digits: by name, or on the top row of a French keyboard, which gives signs."""

from collections.abc import Callable
from math import inf

from logik_protocol.colours import COLOURS
from logik_protocol.notation import AZERTY_DIGITS
from logik_protocol.translation import _
from logik_terminal.tui.widgets.clickable_text import Action

PAUSE_SECONDS = 1
_ALSO_EMPTY_SLOTS = "-_"
_RANDOM_KEY = "r"


class Speller:
    """A letter that is no key begins a `text`, which takes every key until Enter gives it to `fill_row`.

    A text that is no row, or is cancelled, was most likely meant for the chat. Its first letters may have been keys, as
    the s of "sorry" is. So `remember` is called as each burst of typing begins, and gives a way to undo the burst.
    `undo_random` is for the r of "red".

    On a Cyrillic keyboard, several keys give a letter that begins a colour. Such a key is held back as a text, and
    goes to `press_key` if Enter is all that follows.
    """

    def __init__(
        self,
        fill_row: Callable[[str], bool],
        remember: Callable[[], Action],
        undo_random: Action,
        press_key: Callable[[str], None],
    ) -> None:
        self.text = ""
        self._press_key = press_key
        self._held_key = ""
        self._fill_row = fill_row
        self._remember = remember
        self._undo_random = undo_random
        self._undo_burst: Action = lambda: None
        self._previous = ""
        self._typed_at = -inf

    def prompt(self, *, hidden: bool) -> str:
        if not self.text:
            return ""
        shown = "*" * len(self.text) if hidden else self.text
        if self._held_key:
            how = _("Type the rest of the colour, or Enter for the key {key}", key=self._held_key)
        else:
            how = _("Enter fills the row, Esc cancels")
        return f"{shown}_  ({how})"

    def press(self, key: str, character: str, time: float, *, is_key: bool, has_row: bool) -> bool:
        """Returns whether the press was taken. `is_key` says that the screen has a use for it."""
        if not self.text:
            if is_key and has_row and key != _RANDOM_KEY and not character.isascii() and _begins_a_colour(character):
                self._held_key = key
                is_key = False
            self._watch_for_text(character, time, is_key=is_key)
            if len(self.text) > 1:
                self._held_key = ""
            return bool(self.text)
        held_key = self._held_key
        self._held_key = ""
        if held_key and key == "enter":
            self.text = ""
            self._press_key(held_key)
        elif key in ("enter", "escape"):
            text = self.text
            self.text = ""
            self._typed_at = -inf
            if key == "escape" or not self._fill_row(text):
                self._undo_burst()
        else:
            self.text = self.text[:-1] if key == "backspace" else self.text + character
        return True

    def _watch_for_text(self, character: str, time: float, *, is_key: bool) -> None:
        follows_on = not is_key or time - self._typed_at <= PAUSE_SECONDS
        if character.isalpha() and self._previous and follows_on and _begins_a_colour(self._previous + character):
            self.text = self._previous + character
            self._undo_random()
        elif character.isalpha() and not is_key:
            self.text = character
        self._previous = character if is_key and not self.text else ""
        if time - self._typed_at > PAUSE_SECONDS:
            self._undo_burst = self._remember()
        self._typed_at = time if character else -inf


def _begins_a_colour(letters: str) -> bool:
    names = [name for each in COLOURS for name in (each.id, each.name, each.english_marker, each.marker)]
    names += (name for each in COLOURS for name in each.other_names.split())
    return any(name.lower().startswith(letters.lower()) for name in names)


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
