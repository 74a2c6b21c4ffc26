"""A gettext catalogue in the shape that `game/translation.js` reads."""

import msgspec
from babel import Locale

from logik_protocol.languages import catalogue_of, translations_of

TERMINAL_ONLY = "In the terminal."
"""A message with this comment is not sent to browsers."""

_COUNTS = range(200)  # enough to meet each plural form that a whole number can take


def catalogue_json(language: str) -> bytes:
    """Gettext numbers a plural's forms and `Intl` names them, so each name gets the form of one of its counts."""
    plural_form = Locale.parse(language).plural_form
    counts = {plural_form(count): count for count in _COUNTS}
    translations = translations_of(language)
    messages: dict[str, object] = {}
    for message in catalogue_of(language):
        if TERMINAL_ONLY in message.auto_comments:
            continue
        if not isinstance(message.id, str):
            singular, plural = message.id
            messages[singular] = {name: translations.ngettext(singular, plural, n) for name, n in counts.items()}
        elif message.id and message.string:
            messages[f"{message.context}\x04{message.id}" if message.context else message.id] = message.string
    return msgspec.json.encode({"locale": language, "messages": messages})
