"""How pegs and hints look. A peg always carries its marker, and hints differ in shape, so no hue is needed."""

import os

from rich.text import Text

from logik_protocol.colours import COLOURS

WIDTH = 4

_DARK, _LIGHT = "#000000", "#ffffff"
_PAINTS = (
    ("#d70000", _LIGHT),
    ("#ffd700", _DARK),
    ("#005fd7", _LIGHT),
    ("#ff8700", _DARK),
    ("#8700af", _LIGHT),
    ("#00af5f", _DARK),
    ("#875f00", _LIGHT),
    ("#4e4e4e", _LIGHT),
    ("#b2b2b2", _DARK),
    ("#ffafd7", _DARK),
)


def peg(colour: int | None, *, selected: bool = False, faded: bool = False) -> Text:
    if colour is None or not 0 <= colour < len(COLOURS):
        return hole("--", selected=selected)
    if faded or "NO_COLOR" in os.environ:
        return hole(COLOURS[colour].marker, selected=selected, style="dim strike" if faded else "bold")
    paint, ink = _PAINTS[colour]
    left, right = [("[", "bold"), ("]", "bold")] if selected else [("▐", paint), ("▌", paint)]
    return Text.assemble(left, (COLOURS[colour].marker, f"{ink} on {paint}"), right)


def hole(mark: str, *, selected: bool = False, style: str = "") -> Text:
    return Text.assemble(("[" if selected else " ", "bold"), (mark, style), ("]" if selected else " ", "bold"))


def hint(black: int, white: int, pegs: int) -> Text:
    black, white = min(black, pegs), min(white, pegs)
    return Text.assemble(("●" * black + "○" * white, "bold"), ("·" * (pegs - black - white), "dim"))
