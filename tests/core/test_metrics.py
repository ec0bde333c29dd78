import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from purenb import Confusion, DataError, auc, roc_curve


def test_every_measure_by_hand():
    confusion = Confusion((0, 1), {(0, 0): 50, (0, 1): 10, (1, 0): 5, (1, 1): 35}, positive=1)
    assert (confusion.tp, confusion.tn, confusion.fp, confusion.fn) == (35, 50, 10, 5)
    assert (confusion.accuracy, confusion.error) == approx((0.85, 0.15))
    assert confusion.false_positive_rate == approx(10 / 60)
    assert confusion.false_negative_rate == approx(5 / 40)
    assert (confusion.precision, confusion.recall) == approx((35 / 45, 35 / 40))
    assert confusion.f1 == approx(70 / 85)
    assert confusion.kappa == approx((0.85 - 0.51) / 0.49)


def test_one_class_against_two_others():
    view = Confusion.of("aabbbc", "abbbcb", positive="c", classes="d").for_class("b")
    assert view.counts == ((1, 1, 0, 0), (0, 2, 1, 0), (0, 1, 0, 0), (0, 0, 0, 0))
    assert (view.tp, view.tn, view.fp, view.fn) == (2, 1, 2, 1)


def test_an_undefined_measure_is_none():
    confusion = Confusion.of("aa", "aa", positive="b")
    assert [confusion.precision, confusion.recall, confusion.f1, confusion.kappa] == [None] * 4
    assert auc(roc_curve("aa", [1, 2], "b")) is auc(roc_curve("bb", [1, 2])) is None


def test_lists_that_do_not_match_are_refused():
    with pytest.raises(DataError, match="2 labels and 1 predictions"):
        Confusion.of("ab", "a", positive="b")
    with pytest.raises(DataError, match="0 labels"):
        Confusion.of([], [], positive="b")
    with pytest.raises(DataError, match="0 labels"):
        roc_curve([], [])
    with pytest.raises(DataError, match="2 labels and 1 scores"):
        roc_curve("ab", [1])


@given(st.lists(st.integers(0, 4), min_size=1), st.lists(st.integers(0, 4), min_size=1))
def test_auc_is_the_share_of_pairs_in_order_with_ties_as_half(hams, spams):
    pairs = [(spam > ham) + (spam == ham) / 2 for spam in spams for ham in hams]
    labels = [0] * len(hams) + [1] * len(spams)
    assert auc(roc_curve(labels, hams + spams)) == approx(sum(pairs) / len(pairs))
    assert auc(roc_curve(labels, hams + spams, 0)) == approx(1 - sum(pairs) / len(pairs))
