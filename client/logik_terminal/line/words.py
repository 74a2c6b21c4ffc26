"""What line mode says of its words, and the one that stands for a row."""

from collections.abc import Iterator

from logik_protocol.errors import Refusal
from logik_protocol.lesson import example_code
from logik_protocol.messages.state import State
from logik_protocol.notation import read_row, write_keys
from logik_protocol.pegs import Pegs, random_code
from logik_protocol.translation import _
from logik_protocol.variants import Rules
from logik_protocol.words import Word, own_words, read_word
from logik_terminal.text import wording


def read_move(rules: Rules, turn: int, typed: str) -> Pegs:
    """A row, or for a code the word that draws one."""
    if read_word(typed) != Word.RANDOM:
        return read_row(typed, rules)
    if turn:
        raise Refusal("bad_row", _("'{word}' draws a code. A guess is yours to choose.", word=Word.RANDOM.shown))
    return random_code(rules)


def how_to_type_a_row(rules: Rules) -> str:
    example = write_keys(example_code(rules))
    return _("Type a row as keys ({example}), markers or colour names, and press Enter.", example=example)


def list_coach_words() -> str:
    return _(
        "The coach warns of a guess that repeats or contradicts a row. Type '{word}' for a guess.",
        word=Word.SUGGEST.shown,
    )


def list_tournament_words() -> str:
    return _(
        "Between matches: {standings}, {leave} (you are not paired), {join}, {report} (your last match), "
        "{quit} (you stay in), {help}.",
        **own_words(),
    )


def help(state: State | None, *, is_hosted: bool) -> Iterator[str]:
    if state:
        rules = state.rules
        yield from (wording.code_rule(rules), wording.palette(rules), how_to_type_a_row(rules), wording.hint_rule())
    yield _(
        "Commands: {random} (draws your code), {hint} (explains the last one), {board} [ROUND], {code} (shows yours), "
        "{say} TEXT, {mute}, {unmute}, {resign}, {quit} (the match goes on), {help}.",
        **own_words(),
    )
    if state and state.coached:
        yield list_coach_words()
    if is_hosted:
        yield _(
            "Also: {inbox}, {claim} (once your opponent has been gone for a minute), "
            "{block} and {unblock} (your opponent), {report} [PLAYER] [REASON] (shows the host the chat).",
            **own_words(),
        )
        yield _("For the queue: {accept} (whoever is waiting), {bot} [LEVEL] (while you wait), {leave}.", **own_words())
