"""Text for people, marked for gettext.

A message is one whole sentence in a literal, with named placeholders: `_("{name} wins.", name=name)`. It is never
built from parts, split or compared, because other languages order and inflect their words differently.

The language belongs to the context: a task inherits it, and a new thread starts in English. So a server that runs
inside a player's process can stay English while the screen is not.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from typing import NamedTuple

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

ENGLISH = "en"

Parameters = dict[str, str | int | float]


class _Speech(NamedTuple):
    catalogue: NullTranslations
    language: str


_IN_ENGLISH = _Speech(NullTranslations(), ENGLISH)
_speech = ContextVar("speech", default=_IN_ENGLISH)


class Phrase(str):
    """A message with its placeholders filled.

    `key` is its English template. With the `parameters`, that lets a client say it again in another language.
    """

    key: str
    parameters: Parameters


def use(catalogue: NullTranslations, language: str = ENGLISH) -> None:
    """Translate with this catalogue from now on, and write numbers as that language does."""
    _speech.set(_Speech(catalogue, language))


@contextmanager
def in_english() -> Iterator[None]:
    """For the block, and for good in the tasks that it starts."""
    token = _speech.set(_IN_ENGLISH)
    try:
        yield
    finally:
        _speech.reset(token)


def language() -> str:
    return _speech.get().language


def _(message: str, /, **parameters: str | int | float) -> Phrase:
    return _fill(_speech.get().catalogue.gettext(message), message, parameters)


def ngettext(singular: str, plural: str, count: int, /, **parameters: str | int | float) -> Phrase:
    """`count` chooses the form, and fills `{count}`."""
    return _fill(_speech.get().catalogue.ngettext(singular, plural, count), singular, {"count": count, **parameters})


def pgettext(context: str, message: str, /, **parameters: str | int | float) -> Phrase:
    """For a word that English uses in several senses."""
    return _fill(_speech.get().catalogue.pgettext(context, message), message, parameters)


def N_(message: str) -> str:
    """Marks a message in a table, which `translate` is given later."""
    return message


def NC_(context: str, message: str) -> str:
    """The same, for `translate_in`."""
    return message


def translate(marked: str, /, **parameters: str | int | float) -> Phrase:
    return _fill(_speech.get().catalogue.gettext(marked), marked, parameters)


def translate_in(context: str, marked: str) -> str:
    return _speech.get().catalogue.pgettext(context, marked)


def translate_received(key: str, parameters: Parameters) -> Phrase | None:
    """Says again what a server said. Gives `None` if the catalogue lacks the key, or the parameters do not fit.

    The key is untrusted, so it is only looked up: what gets filled in is the catalogue's own template.
    """
    count = parameters.get("count")
    template = _speech.get().catalogue.ngettext(key, key, count) if isinstance(count, int) else key
    if template == key:
        template = _speech.get().catalogue.gettext(key)
    if template == key:
        return None
    try:
        return _fill(template, key, parameters)
    except KeyError:
        return None


def _locale() -> str:
    """Whose conventions numbers and lists follow. Logik's English is British."""
    return "en_GB" if language() == ENGLISH else language()


def number(value: float, decimals: int = 0, *, signed: bool = False) -> str:
    """Grouped in thousands."""
    sign = ("-" if round(value, decimals) < 0 else "+") if signed else ""
    return sign + format_decimal(abs(value) if signed else value, f"#,##0.{'0' * decimals}".rstrip("."), _locale())


def short_number(value: float) -> str:
    """With only the decimals that it needs: `3`, `0.25`."""
    return format_decimal(value, locale=_locale(), group_separator=False)


def percent(share: float, decimals: int = 0) -> str:
    """`share` is 1 for the whole."""
    pattern = Locale.parse(_locale()).percent_formats[None].pattern
    return format_percent(share, pattern.replace("0", f"{0:.{decimals}f}"), _locale())


def both(items: Sequence[str]) -> str:
    return format_list(items, locale=_locale())


def either(items: Sequence[str]) -> str:
    return format_list(items, "or", _locale())


def _fill(template: str, key: str, parameters: Parameters) -> Phrase:
    shown = {name: _shown(value) for name, value in parameters.items()}
    phrase = Phrase(template.format_map(shown))
    phrase.key = key
    phrase.parameters = {name: str(value) if isinstance(value, str) else value for name, value in parameters.items()}
    return phrase


def _shown(value: str | int | float) -> str | int | float:
    if type(value) is int:
        return number(value)
    return short_number(value) if type(value) is float else value
