"""How pegs and hints look. A peg always carries its marker, and hints differ in shape, so no hue is needed."""

import os

from rich.text import Text

from logik_protocol import rulebook
from logik_protocol.colours import COLOURS
from logik_protocol.entry.typed_pegs import EMPTY
from logik_protocol.translation import translate

WIDTH = 4

_DARK = "#000000"
_LIGHT = "#ffffff"
_BED = "#008787"  # no peg has this colour, and both black and white show on it, even in 16 colours
_RIM = "#585858"  # without which a black peg has no shape on a black background
_PAINTS = (
    ("#d70000", _LIGHT),
    ("#ffd700", _DARK),
    ("#005fd7", _LIGHT),
    ("#ff8700", _DARK),
    ("#8700af", _LIGHT),
    ("#00af5f", _DARK),
    ("#875f00", _LIGHT),
    (_DARK, _LIGHT),
    ("#b2b2b2", _DARK),
    ("#ffafd7", _DARK),
)


def peg(colour: int | None, *, selected: bool = False, faded: bool = False) -> Text:
    if colour is None or colour == EMPTY:
        return hole("--", selected=selected, style="dim strike" if faded else "")
    if faded or "NO_COLOR" in os.environ:
        return hole(COLOURS[colour].marker, selected=selected, style="dim strike" if faded else "bold")
    paint, ink = _PAINTS[colour]
    rim = _RIM if paint == _DARK else paint
    left, right = [("[", "bold"), ("]", "bold")] if selected else [("▐", rim), ("▌", rim)]
    return Text.assemble(left, (COLOURS[colour].marker, f"{ink} on {paint}"), right)


def hole(mark: str, *, selected: bool = False, style: str = "") -> Text:
    return Text.assemble(("[" if selected else " ", "bold"), (mark, style), ("]" if selected else " ", "bold"))


def hint(black: int, white: int, pegs: int, margin: str = "") -> Text:
    """The terminal's ink may be of any colour, so hints lie on a bed of their own. With no colour, they are letters."""
    if "NO_COLOR" in os.environ:
        return Text.assemble(margin, ("B" * black + "w" * white, "bold"), ("·" * (pegs - black - white), "dim"))
    return Text.assemble(
        (margin + "●" * black, f"{_DARK} on {_BED}"),
        ("○" * white, f"bold {_LIGHT} on {_BED}"),
        (" " * (pegs - black - white) + margin, f"on {_BED}"),
    )


def legend() -> Text:
    return Text.assemble(
        hint(1, 0, 1, " "),
        (f" {translate(rulebook.BLACK_LEGEND)}   ", "dim"),
        hint(0, 1, 1, " "),
        (f" {translate(rulebook.WHITE_LEGEND)}", "dim"),
    )
