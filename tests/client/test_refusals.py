"""A server's refusal in the player's language."""

from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from logik_client.refusals import refusal_from
from logik_protocol import Refusal, translation
from logik_protocol.messages.replies import Error


@pytest.fixture(autouse=True)
def french(speak):
    catalogue = Catalog("fr", fuzzy=False)
    catalogue.add("A name has at most {most} characters.", "Un nom a au plus {most} caractères.")
    catalogue.add(("{count} row", "{count} rows"), ("{count} ligne", "{count} de lignes", "{count} lignes"))
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    translation.use(GNUTranslations(BytesIO(compiled.getvalue())))


@pytest.mark.parametrize(
    ("key", "parameters", "shown"),
    [
        ("A name has at most {most} characters.", {"most": 32}, "Un nom a au plus 32 caractères."),
        ("A name has at most {most} characters.", {"most": "\x1b{most}"}, "Un nom a au plus \ufffd{most} caractères."),
        ("A name has at most {most} characters.", None, "In English."),
        ("{count} row", {"count": 1}, "1 ligne"),
        ("{count} row", {"count": 2}, "2 lignes"),
        ("{count.__class__}", {"count": 2}, "In English."),
        ("", None, "In English."),
        (None, None, "In English."),
    ],
)
def test_only_a_key_of_our_own_catalogue_is_filled_in(key, parameters, shown):
    assert refusal_from(Error(code="odd", message="In English.", key=key, parameters=parameters)).message == shown


async def test_the_library_raises_it_so(host, proxy):
    known = {"key": "{count} row", "parameters": {"count": 3}}
    proxy.down = lambda message: [message | known if message["type"] == "error" else message]
    with pytest.raises(Refusal, match="3 lignes"):
        await (await host.client("Ada", proxy.url)).watch("nothing")
