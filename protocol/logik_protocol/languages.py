"""The languages that Logik speaks. Each but English is one gettext catalogue in `catalogues/`, named for its code.

A catalogue is read as it is written, so nothing has to be compiled. The reader is imported only when one is needed.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from gettext import GNUTranslations
from importlib.resources import files
from io import BytesIO
from typing import TYPE_CHECKING

from babel import Locale

from logik_protocol import translation
from logik_protocol.translation import ENGLISH as ENGLISH

if TYPE_CHECKING:
    from babel.messages import Catalog

_FOLDER = files("logik_protocol") / "catalogues"
_PLAIN_LOCALES = "C", "POSIX"


@cache
def available() -> tuple[str, ...]:
    return ENGLISH, *sorted(file.name.removesuffix(".po") for file in _FOLDER.iterdir() if file.name.endswith(".po"))


def first_available(wanted: Iterable[str]) -> str | None:
    """Each may be spelt as a browser or a locale does it: `fr`, `fr-CA` or `fr_FR.UTF-8`."""
    for each in wanted:
        language = re.split(r"[-_.@]", each.strip().lower())[0]
        if language in available():
            return language
    return None


def of_environment(variables: Mapping[str, str]) -> str:
    """As gettext chooses. The first variable that is set decides, but `LANGUAGE` gives way to the locale `C`."""
    locale = variables.get("LC_ALL") or variables.get("LC_MESSAGES") or variables.get("LANG") or ""
    if locale in _PLAIN_LOCALES:
        return ENGLISH
    wanted = (variables.get("LANGUAGE") or locale).split(":")
    return first_available(ENGLISH if each in _PLAIN_LOCALES else each for each in wanted) or ENGLISH


def own_name(language: str) -> str:
    """As its speakers write it."""
    return (Locale.parse(language).language_name or language).capitalize()


def speak(language: str) -> None:
    """Translate into this language from now on."""
    if language != ENGLISH:
        translation.use(translations_of(language), language)


def source_of(language: str) -> bytes:
    return (_FOLDER / f"{language}.po").read_bytes()


def catalogue_of(language: str) -> "Catalog":
    from babel.messages.pofile import read_po

    return read_po(BytesIO(source_of(language)), locale=language)


@cache
def translations_of(language: str) -> GNUTranslations:
    from babel.messages.mofile import write_mo

    compiled = BytesIO()
    write_mo(compiled, catalogue_of(language))
    return GNUTranslations(BytesIO(compiled.getvalue()))
