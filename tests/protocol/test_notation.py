import pytest
from hypothesis import given
from hypothesis import strategies as st

from logik_protocol import VARIANTS, Refusal, check_guess
from logik_protocol.notation import read_row, write_keys, write_markers

LOGIK = VARIANTS["logik"]


@pytest.mark.parametrize(
    "typed",
    [
        "12348",
        "1 2 3 4 8",
        " 1,2, 3;4\t8 \r\n",
        "\ufeff12348",
        "１２３４８",
        "１，２，３，４，８",
        "1\u00a02\u00a03\u00a04\u00a08",
        "1-2-3-4-8",
        "[1, 2, 3, 4, 8]",
        "red yellow blue orange black",
        "RED, Yellow, bLuE, ORANGE, Black",
        "rouge jaune bleu orange noir",
        "Червен жълт син оранжев ЧЕРЕН",
        "Re Ye Bl Or Bk",
        "reyeblorbk",
        "red 2 Bl оранжев noir",
        "red yel blu ora bla",
        "&é\"'_",
        "& é \" ' !",
        "&É3'8",
        '"12348"',
    ],
)
def test_a_row_is_read_as_people_type_it(typed):
    assert read_row(typed, LOGIK) == (0, 1, 2, 3, 7)


@pytest.mark.parametrize("empty", ["-", "–", "—", "−", "_", ".", "－", "‑"])
def test_any_dash_is_an_empty_slot(empty):
    rules = VARIANTS["master-easy"]
    assert read_row(f"1{empty}3{empty}", rules) == read_row(f"red {empty} blue {empty}", rules) == (0, None, 2, None)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1234", "needs 5 pegs, and this has 4"),
        ("123456", "needs 5 pegs, and this has 6"),
        ("12349", r"grey \(9\) is not among them"),
        ("1234-", "cannot have an empty slot"),
        ("red yellow blue orange cyan", "'cyan' is not a colour"),
        ("b 2 3 4 5", r"could be blue \(3\), brown \(7\) or black \(8\)"),
        ("чер 2 3 4 5", r"could be червен \(1\) or черен \(8\)"),
        ("1234\x1b", "'\ufffd' is not a colour"),
    ],
)
def test_a_wrong_row_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        check_guess(LOGIK, read_row(typed, LOGIK), 1)


@pytest.mark.parametrize(
    ("typed", "keys"),
    [("-è_çà", "67890"), ('"\'(("', "34553"), ("&.§.à", "1-6-0"), ("--_--", "-----"), ("1-3--", "1-3--")],
)
def test_the_azerty_top_row_is_digits_unless_it_can_be_something_else(typed, keys):
    assert write_keys(read_row(typed, VARIANTS["master-extreme"])) == keys


def test_a_row_in_a_legacy_encoding_is_refused_as_such():
    with pytest.raises(Refusal, match="UTF-8"):
        read_row("син син син син син".encode("cp1251").decode(errors="replace"), LOGIK)


def test_ten_is_ambiguous_where_there_are_ten_colours():
    with pytest.raises(Refusal, match="Type 0 for pink"):
        read_row("1 2 3 4 5 10", VARIANTS["master-extreme"])


@given(st.lists(st.none() | st.integers(0, 9), min_size=7, max_size=7).map(tuple))
def test_what_is_written_reads_back(row):
    rules = VARIANTS["master-extreme"]
    assert read_row(write_keys(row), rules) == read_row(write_markers(row), rules) == row


@given(st.text() | st.text("0123456789-_., bBlkre１²½٣"), st.sampled_from(list(VARIANTS.values())))
def test_any_text_gives_pegs_or_a_printable_refusal(text, rules):
    try:
        assert set(read_row(text, rules)) <= {None, *range(10)}
    except Refusal as refusal:
        assert refusal.code == "bad_row" and "\x1b" not in refusal.message
