import pytest

from logik_protocol import VARIANTS, lesson, titles
from logik_protocol.hints import Hint
from logik_protocol.pegs import check_code, check_guess


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_worked_example_is_legal_and_earns_what_its_reasons_say(variant):
    rules = VARIANTS[variant]
    check_code(rules, lesson.example_code(rules))
    for example in lesson.examples(rules):
        check_guess(rules, example.guess, 1)
    assert [example.hint for example in lesson.examples(rules)] == [(1, 1), (1, 0), (0, rules.pegs)]


def test_a_hint_is_told_in_words():
    assert lesson.explain(Hint(2, 1), 5) == [
        "2 pegs are the right colour in the right slot (black).",
        "1 peg is a right colour in a wrong slot (white).",
        "The code has 2 pegs that this row lacks.",
    ]
    assert lesson.explain(Hint(0, 3), 3) == ["3 pegs are a right colour in a wrong slot (white)."]
    assert lesson.explain(Hint(0, 0), 3) == ["None of these colours is in the code."]
    assert lesson.explain(Hint(3, 0), 3) == ["Every peg is the right colour in the right slot: that is the code."]


def test_every_variant_has_a_title_and_words_that_tell_it_from_the_others_of_its_game():
    assert list(titles.VARIANT_TITLES) == list(VARIANTS)
    told = {(title.game, titles.board_in_brief(VARIANTS[name])) for name, title in titles.VARIANT_TITLES.items()}
    assert len(told) == len(VARIANTS)
    assert titles.game_title("master-hard", "alternating") == "Codebreaker Master, Hard · Taking turns"
    assert titles.game_title("later", "relay") == "later · relay"
