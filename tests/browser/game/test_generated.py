"""What the browser takes from Python is up to date. `npm test` then holds the JavaScript to it."""

import pytest

from tests.generators import message_types, vectors


@pytest.mark.parametrize(
    ("path", "generate"),
    [
        (vectors.PATH, vectors.text),
        (message_types.PATH, message_types.source),
        (message_types.REPLY_KINDS_PATH, message_types.reply_kinds_source),
    ],
)
def test_a_generated_file_is_not_stale(path, generate):
    is_fresh = path.read_text() == generate()
    assert is_fresh, f"Run: python -m {generate.__module__}"
