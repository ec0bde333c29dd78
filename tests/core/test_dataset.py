from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import tables

from purenb import DataError, make_dataset
from purenb.counts import mean, pool, regroup, variance
from purenb.terms import in_order
from purenb.example import INBOX
from purenb.normalization import MinMax


@given(tables(), st.data())
def test_any_subset_has_the_tallies_of_its_own_rows(table, source):
    rows, labels = table
    data, every = make_dataset(rows, labels), range(len(rows))
    for _ in range(2):  # a subset, and then a subset of that
        most = st.permutations(range(len(every))).map(lambda order: order[1:])
        with_repeats = most.map(lambda order: order + order[:1])
        chosen = source.draw(
            most | with_repeats | st.lists(st.integers(0, len(every) - 1), min_size=2)
        )
        data, every = data.take(chosen), [every[i] for i in chosen]
        assert data.rows == [tuple(rows[i]) for i in every]
        assert data.class_sizes == [sum(labels[i] == c for i in every) for c in data.classes]
        for j, by_class in enumerate(data.tallies):
            for label, tally in zip(data.classes, by_class):
                cells = [rows[i][j] for i in every if labels[i] == label]
                assert tally == dict(Counter(cell for cell in cells if cell is not None))


@pytest.mark.parametrize("rows", [[5], [-1], [0, 5], [0, -1]])
def test_take_refuses_a_row_that_is_not_there(rows):
    with pytest.raises(DataError, match="from 0 to 4"):
        INBOX.take(rows)


def test_take_refuses_a_mask():
    with pytest.raises(DataError, match="mask"):
        INBOX.take([True, False, True, True, False])


def test_mean_and_variance_weigh_by_count():
    assert mean({1: 3, 5: 1}) == 2
    assert variance({1: 3, 5: 1}) == 4


def test_whole_and_fractional_numbers_sort_together_by_size():
    assert in_order([10, 2.5, 9]) == (2.5, 9, 10)


def test_variance_survives_a_large_offset():
    assert variance({1e9 + 1: 3, 1e9 + 5: 1}) == 4
    assert variance({1e9 + 0.1: 3, 1e9 + 0.3: 4}) == pytest.approx(0.08 / 7, rel=1e-5)


def test_scaling_starts_from_the_minimum():
    assert MinMax.fit({10: 1, 14: 2}).apply(11) == 0.25


def test_pool_and_regroup_add_counts_up():
    first = {"a": 1, "b": 2}
    assert pool([first, {}, {"b": 3}]) == {"a": 1, "b": 5}
    assert first == {"a": 1, "b": 2}
    assert regroup({1: 2, -1: 3, 2: 1}, abs) == {1: 5, 2: 1}
