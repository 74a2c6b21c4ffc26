"""The name to go by when a server has reserved the one that comes from the login, or from a program's file."""

from collections.abc import Awaitable, Callable, Iterable
from zlib import crc32

from logik_client.client import Client
from logik_protocol.errors import Refusal
from logik_protocol.text import clean_name, quoted
from logik_protocol.translation import _
from logik_terminal.identity.identities import Identities
from logik_terminal.identity.questions import ask, can_ask


def for_a_program(name: str) -> list[str]:
    """A word such as `admin` is reserved wherever it stands, so the last has none of the name."""
    return [f"my-{name}", f"program-{crc32(name.encode()) % 10_000}"]


def for_a_login(identities: Identities, login: str, name: str) -> list[str]:
    """What stands in for the login on any server, with the suffix that `name` has in a second terminal."""
    other = identities.other_name(login)
    return [other + name.removeprefix(login)] if other else []


async def enter_by_any(enter: Callable[[str], Awaitable[Client]], name: str, others: Iterable[str]) -> Client:
    """Once the others have been refused too, a person is asked."""
    untried = iter(others)
    tried = name
    while True:
        try:
            return await enter(clean_name(tried))
        except Refusal as refusal:
            if refusal.code != "bad_name":
                raise
            tried = next(untried, None) or _ask_for_another(name, refusal)


def _ask_for_another(name: str, refusal: Refusal) -> str:
    question = _("What is your name?")
    if can_ask() and (typed := ask(f"{refusal.message}\n{question}")):
        return typed
    raise Refusal(
        "bad_name",
        _("The name {name} would pass for the host or for a bot, so choose another with --name.", name=quoted(name)),
    )
