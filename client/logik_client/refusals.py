"""Turns a server's error into a `Refusal` in the player's language.

The server says its `message` in English, and may add the `key` and `parameters` that it was made from. All three are
untrusted. The key is only ever looked up: what gets filled in is our own catalogue's template for it.
"""

from logik_protocol import translation
from logik_protocol.errors import Refusal
from logik_protocol.messages.replies import Error
from logik_protocol.text import printable

_LONGEST_TEXT = 500


def harmless(text: str) -> str:
    return printable(text[:_LONGEST_TEXT])


def refusal_from(error: Error) -> Refusal:
    refusal = Refusal(error.code, _translated(error) or error.message, error.retry_after)
    refusal.key = error.key
    refusal.parameters = error.parameters or {}
    return refusal


def _translated(error: Error) -> str | None:
    """Gives `None` if our catalogue lacks the key, or the parameters do not fit its template."""
    key = error.key
    if not key:  # The empty key is a catalogue's header.
        return None
    given = error.parameters or {}
    parameters = {name: harmless(value) if isinstance(value, str) else value for name, value in given.items()}
    count = parameters.get("count")
    catalogue = translation._catalogue
    template = catalogue.ngettext(key, key, count) if isinstance(count, int) else key
    if template == key:
        template = catalogue.gettext(key)
    if template == key:
        return None
    try:
        return translation._fill(template, key, parameters)
    except KeyError:
        return None
