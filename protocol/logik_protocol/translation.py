"""Text for people, marked for gettext.

A message is one whole sentence in a literal, with named placeholders: `_("{name} wins.", name=name)`. It is never
built from parts, split or compared, because other languages order and inflect their words differently.
"""

from collections.abc import Sequence
from functools import reduce
from gettext import NullTranslations

Parameters = dict[str, str | int | float]

_catalogue = NullTranslations()


class Phrase(str):
    """A message with its placeholders filled.

    `key` is its English template. With the `parameters`, that lets a client say it again in another language.
    """

    key: str
    parameters: Parameters


def use(catalogue: NullTranslations) -> None:
    """Translate with this catalogue from now on."""
    global _catalogue
    _catalogue = catalogue


def _(message: str, /, **parameters: str | int | float) -> Phrase:
    return _fill(_catalogue.gettext(message), message, parameters)


def ngettext(singular: str, plural: str, count: int, /, **parameters: str | int | float) -> Phrase:
    """`count` chooses the form, and fills `{count}`."""
    return _fill(_catalogue.ngettext(singular, plural, count), singular, {"count": count, **parameters})


def pgettext(context: str, message: str, /, **parameters: str | int | float) -> Phrase:
    """For a word that English uses in several senses."""
    return _fill(_catalogue.pgettext(context, message), message, parameters)


def N_(message: str) -> str:
    """Marks a message in a table, which `translate` is given later."""
    return message


def translate(marked: str, /, **parameters: str | int | float) -> Phrase:
    return _fill(_catalogue.gettext(marked), marked, parameters)


def translate_received(key: str, parameters: Parameters) -> Phrase | None:
    """Says again what a server said. Gives `None` if the catalogue lacks the key, or the parameters do not fit.

    The key is untrusted, so it is only looked up: what gets filled in is the catalogue's own template.
    """
    count = parameters.get("count")
    template = _catalogue.ngettext(key, key, count) if isinstance(count, int) else key
    if template == key:
        template = _catalogue.gettext(key)
    if template == key:
        return None
    try:
        return _fill(template, key, parameters)
    except KeyError:
        return None


def number(value: int) -> str:
    return f"{value:,}"


def both(items: Sequence[str]) -> str:
    """`a and b`, or an empty text for no items."""
    return reduce(lambda first, second: _("{first} and {second}", first=first, second=second), items or [""])


def either(items: Sequence[str]) -> str:
    return reduce(lambda first, second: _("{first} or {second}", first=first, second=second), items or [""])


def _fill(template: str, key: str, parameters: Parameters) -> Phrase:
    shown = {name: number(value) if type(value) is int else value for name, value in parameters.items()}
    phrase = Phrase(template.format_map(shown))
    phrase.key = key
    phrase.parameters = {name: str(value) if isinstance(value, str) else value for name, value in parameters.items()}
    return phrase
