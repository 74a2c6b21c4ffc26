"""What the browser takes from Python is up to date. `npm test` then holds the JavaScript to it."""

import pytest

from tests.generators import message_types, vectors


@pytest.mark.parametrize(("module", "generate"), [(vectors, vectors.text), (message_types, message_types.source)])
def test_a_generated_file_is_not_stale(module, generate):
    is_fresh = module.PATH.read_text() == generate()
    assert is_fresh, f"Run: python -m {module.__name__}"
