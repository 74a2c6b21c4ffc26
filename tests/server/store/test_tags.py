from hypothesis import given
from hypothesis import strategies as st

from logik_server.store import tags


@given(st.integers(1, 2**55) | st.integers(2**20 - 5, 2**20 + 5) | st.integers(1, 1000))
def test_a_tag_belongs_to_one_key(key):
    assert tags.key_of(tags.tag_of(key)) == key and (key >= 2**20 or len(tags.tag_of(key)) == 4)
