"""Finds pegs in text that is still being typed, or that was meant as chat. `notation` reads a finished line."""

import re
import unicodedata

from logik_protocol.colours import COLOURS
from logik_protocol.notation import AZERTY_DIGITS, SHORTEST_ABBREVIATION
from logik_protocol.variants import Rules

EMPTY = -1
"""A slot that is empty on purpose. In a row that is being made, `None` is one that is not filled yet."""

_SEPARATORS = " \t\n,;|'\"()[]"
_PIECE = re.compile(r"[^\W\d_]+|.", re.DOTALL)


def take_pegs(rules: Rules, text: str, room: int) -> tuple[list[int], str]:
    """As many pegs as the text starts with and there is room for, and the rest of it.

    Letters that could still grow into another word stay in the rest, until something follows them.
    """
    spellings = _spellings()
    pegs: list[int] = []
    rest = _plain(text).lstrip(_SEPARATORS)
    while len(pegs) < room and (found := _first_peg(rules, spellings, rest)):
        peg, length = found
        pegs.append(peg)
        rest = rest[length:].lstrip(_SEPARATORS)
    return pegs, rest


def holds_row(rules: Rules, text: str) -> bool:
    """Whether most of a row is anywhere in a line of chat, which could give a secret away.

    Only a word that is no colour ends a row. A sign or a single letter may be a slip of the finger.
    """
    run = 0
    for piece in _PIECE.findall(unshifted(_plain(text))):
        pegs, rest = take_pegs(rules, f"{piece} ", len(piece))
        run = 0 if rest and len(piece) > 1 else run + sum(0 <= peg < rules.colours for peg in pegs)
        if 2 * run > rules.pegs:
            return True
    return False


def _first_peg(rules: Rules, spellings: dict[str, int], text: str) -> tuple[int, int] | None:
    """With the number of characters that spell it."""
    piece = _PIECE.match(text)
    if not piece:
        return None
    word = piece[0]
    longer = {peg for spelling, peg in spellings.items() if spelling.startswith(word) and spelling != word}
    if longer and word == text:
        return None
    if word in spellings:
        return spellings[word], len(word)
    meant = [peg for peg in longer if peg < rules.colours]
    if len(meant) == 1 and len(word) >= SHORTEST_ABBREVIATION:
        return meant[0], len(word)
    for length in range(len(word) - 1, 0, -1):
        begins_another = any(spelling.startswith(word[length : length + 2]) for spelling in spellings)
        if word[:length] in spellings and begins_another:
            return spellings[word[:length]], length
    return None


def _spellings() -> dict[str, int]:
    """Each way to write one peg. Markers are those of English, and of the player's language."""
    pegs = dict.fromkeys("-._", EMPTY)
    for peg, each in enumerate(COLOURS):
        for spelling in each.key, each.english_marker, each.id, *each.other_names.split(), each.marker, each.name:
            pegs[spelling.lower()] = peg
    return pegs


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def unshifted(text: str) -> str:
    """Reads as digits each word that is nothing but the top row of a French keyboard, and more than punctuation."""
    words = []
    for word in text.split():
        is_top_row = set(word) <= AZERTY_DIGITS.keys() and word.strip("-_!")
        words.append("".join(AZERTY_DIGITS[sign] for sign in word) if is_top_row else word)
    return " ".join(words)
