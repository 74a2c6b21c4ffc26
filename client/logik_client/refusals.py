"""Turns a server's error into a `Refusal` in the player's language.

The server says its `message` in English, and may add the `key` and `parameters` that it was made from. All three are
untrusted.
"""

from logik_protocol.errors import Refusal
from logik_protocol.messages.replies import Error
from logik_protocol.text import printable
from logik_protocol.translation import translate_received

_LONGEST_TEXT = 500


def harmless(text: str) -> str:
    return printable(text[:_LONGEST_TEXT])


def refusal_from(error: Error) -> Refusal:
    given = error.parameters or {}
    parameters = {name: harmless(value) if isinstance(value, str) else value for name, value in given.items()}
    translated = translate_received(error.key, parameters) if error.key else None
    refusal = Refusal(error.code, translated or error.message, error.retry_after)
    refusal.key = error.key
    refusal.parameters = given
    return refusal
