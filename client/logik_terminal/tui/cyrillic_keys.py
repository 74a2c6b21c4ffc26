"""The letter keys on a Bulgarian keyboard. A terminal gives the letter, and never says which key was pressed."""

from collections.abc import Container

_LATIN = "abcdefghijklmnopqrstuvwxyz"
_PHONETIC = "абцдефгхийклмнопярстужвьъз"
_STANDARD = "ьфъаеожгстнвпхдз ияшкэуйщю"


class CyrillicKeys:
    """Two layouts are in use. Where both give a letter a meaning, the one that made sense last decides."""

    def __init__(self) -> None:
        self._layouts = [dict(zip(letters, _LATIN, strict=True)) for letters in (_PHONETIC, _STANDARD)]

    def read(self, key: str, in_use: Container[str]) -> str:
        """Gives the Latin letter on that key, if it is in use."""
        fitting = [layout for layout in self._layouts if key in layout and layout[key] in in_use]
        if len(fitting) == 1 and fitting[0] is not self._layouts[0]:
            self._layouts.reverse()
        return fitting[0][key] if fitting else key
