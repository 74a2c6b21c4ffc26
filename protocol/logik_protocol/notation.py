"""Reads rows as people type them, and writes them back."""

import re
import unicodedata

from logik_protocol.colours import COLOURS
from logik_protocol.errors import Refusal
from logik_protocol.pegs import Pegs
from logik_protocol.text import quoted
from logik_protocol.translation import _, either
from logik_protocol.variants import Rules

_NAMES = {name: peg for peg, colour in enumerate(COLOURS) for name in (colour.id, *colour.other_names.split())}
_PEG_OF_KEY = bytes.maketrans("".join(colour.key for colour in COLOURS).encode(), bytes(range(len(COLOURS))))
_SEPARATORS = re.compile(r"""[\s,;、|/'"“”‘’()\[\]]+""")
_PIECES = re.compile(r"[^\W\d_]+|.")
SHORTEST_ABBREVIATION = 3

AZERTY_DIGITS = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))
"""What the top row of a French or Belgian keyboard gives without Shift, and the digit on each of those keys."""


def normalise(text: str) -> str:
    """Reduce typed text to one spelling: no case, width or invisible characters."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return "".join(each for each in text if unicodedata.category(each) != "Cf").strip()


def unaccented(text: str) -> str:
    """The database stores names in this form, so a change here needs a migration."""
    letters = unicodedata.normalize("NFD", normalise(text)).replace("’", "'")
    return "".join(each for each in letters if not unicodedata.combining(each))


def read_row(text: str, rules: Rules) -> Pegs:
    """Turn a typed row into pegs, or refuse with `bad_row`. Whether the pegs are legal is `pegs`' business."""
    if text.isascii() and text.isdecimal():  # Programs send thousands of these a second.
        return tuple(text.encode().translate(_PEG_OF_KEY))
    if "\ufffd" in text:
        raise _bad(_("That row is in an encoding that cannot be read. Save it as UTF-8, or use the digits."))
    words = _SEPARATORS.sub(" ", _from_azerty(normalise(text))).split()
    if "10" in words and len(words) > 1 and rules.colours == len(COLOURS):
        raise _bad(_("'10' could be pink, or red and pink. Type 0 for pink."))
    row = tuple(peg for word in words for piece in _PIECES.findall(word) for peg in _read_piece(piece, rules))
    pegs, gaps = row[::2], row[1::2]
    # In 1-2-3-4-5 the dashes cannot be empty slots, because the row would be too long.
    if len(row) == 2 * rules.pegs - 1 and None not in pegs and set(gaps) == {None}:
        return pegs
    return row


def write_keys(row: Pegs) -> str:
    """The row as it is typed: `12-48`."""
    return "".join("-" if peg is None else COLOURS[peg].key for peg in row)


def write_markers(row: Pegs) -> str:
    """The row as it is labelled: `Re Ye -  Or Bk`."""
    return " ".join("- " if peg is None else COLOURS[peg].marker for peg in row)


def _from_azerty(text: str) -> str:
    """Most of those signs mean something else too, so they are digits only in a row that can be nothing else."""
    signs = set(text) - set(" .")
    has_a_sure_sign = signs & set("&éèçà§") and all(each in AZERTY_DIGITS or each.isdecimal() for each in signs)
    has_only_signs = signs - set("-_") and signs <= AZERTY_DIGITS.keys()
    return text.translate(str.maketrans(AZERTY_DIGITS)) if has_a_sure_sign or has_only_signs else text


def _read_piece(piece: str, rules: Rules) -> Pegs:
    if piece.isdecimal():
        return ((int(piece) - 1) % 10,)
    if piece in "_.\u2212" or unicodedata.category(piece[0]) == "Pd":
        return (None,)
    names = _NAMES | {normalise(colour.name): peg for peg, colour in enumerate(COLOURS)}
    if piece in names:
        return (names[piece],)
    markers = _markers()
    pairs = [piece[at : at + 2] for at in range(0, len(piece), 2)]
    if all(pair in markers for pair in pairs):
        return tuple(markers[pair] for pair in pairs)

    matches = {peg: name for name, peg in reversed(names.items()) if name.startswith(piece) and peg < rules.colours}
    if len(matches) == 1 and len(piece) >= SHORTEST_ABBREVIATION:
        return tuple(matches)
    if matches:
        choices = either([f"{name} ({COLOURS[peg].key})" for peg, name in sorted(matches.items())])
        raise _bad(_("{word} is too short to be sure of: it could be {choices}.", word=quoted(piece), choices=choices))
    palette = ", ".join(f"{colour.key} {colour.name}" for colour in COLOURS[: rules.colours])
    raise _bad(_("{word} is not a colour. The colours are {palette}.", word=quoted(piece), palette=palette))


def _markers() -> dict[str, int]:
    """Those of English, and of the player's language."""
    return {normalise(marker): peg for peg, each in enumerate(COLOURS) for marker in (each.english_marker, each.marker)}


def _bad(message: str) -> Refusal:
    return Refusal("bad_row", message)
