from random import Random

from logik_protocol.analysis import Chances, Remark
from logik_protocol.analysis_words import Kind, remark_in_words


def test_percentages_add_up_stay_near_and_claim_no_certainty():
    random = Random(0)
    for _ in range(2000):
        weights = [random.choice([0, 1e-6, 1, random.random()]) for _ in range(3)]
        if sum(weights):
            white, draw, black = shares = [weight / sum(weights) for weight in weights]
            shown = Chances((white, black), draw).percentages()
            assert sum(shown) == 100 and [bool(each) for each in shown] == [bool(each) for each in shares]
            assert all(abs(each - 100 * share) <= 2 for each, share in zip(shown, shares, strict=True))
    assert Chances((0.294, 0.294), 0.412).percentages() == (29, 42, 29)


def test_every_kind_of_remark_has_a_sentence_and_an_unknown_one_is_passed_over():
    for kind in Kind:
        assert remark_in_words(Remark(kind, 1, 2, 4, 1200, 3, 40), ["Ada", "{Bo}"], with_round=False).endswith(".")
    missed = remark_in_words(Remark(Kind.MISSED_ONLY_CODE, 1, 2, 4), ["Ada", "{Bo}"], with_round=True)
    assert missed == "Round 2, row 4: {Bo} had only one code left, and this guess was not it."
    assert remark_in_words(Remark("later", 0), ["Ada"], with_round=False) is None
