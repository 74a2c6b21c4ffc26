"""A link as a QR code made of text. It is scannable on any theme only in its own two colours."""

from itertools import zip_longest

# Themes redefine the first 16 of a terminal's colours, and leave these alone.
DARK = 16
LIGHT = 231

_BLOCKS = " ▄▀█"


def draw_qr_code(link: str, margin: int) -> list[str]:
    """Each character is two modules, one above the other. The dark ones are the foreground."""
    import segno

    rows = list(segno.make_qr(link, error="l").matrix_iter(border=margin))
    return [
        "".join(_BLOCKS[2 * upper + lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip_longest(rows[::2], rows[1::2], fillvalue=(0,) * len(rows))
    ]
