"""Colours typed by name, on a screen where some letters are keys."""

from collections.abc import Callable

from logik_protocol.colours import COLOURS

_BEGINNINGS = {name[:2] for colour in COLOURS for name in (colour.name, *colour.other_names.split())}


class Speller:
    """A letter that is no key begins a `text`, which takes every key until Enter gives it to `done`.

    `undo` is called when the key before it turns out to have been a letter too, as the r of "red" does.
    """

    def __init__(self, done: Callable[[str], None], undo: Callable[[], None]) -> None:
        self.text = ""
        self._done, self._undo = done, undo
        self._previous = ""

    def prompt(self, *, hidden: bool) -> str:
        return self.text and f"{'*' * len(self.text) if hidden else self.text}_  (Enter fills the row, Esc cancels)"

    def press(self, key: str, character: str, *, is_key: bool) -> bool:
        """Returns whether the press was taken. `is_key` says that the screen has a use for it."""
        previous, self._previous = self._previous, ""
        if not self.text:
            if character.isalpha() and not is_key:
                self.text = character
                if (previous + character).lower() in _BEGINNINGS:
                    self.text = previous + character
                    self._undo()
            self._previous = character * is_key
            return bool(self.text)
        if key in ("enter", "escape"):
            text, self.text = self.text, ""
            if key == "enter":
                self._done(text)
        else:
            self.text = self.text[:-1] if key == "backspace" else self.text + character
        return True
