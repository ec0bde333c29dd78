import math
from decimal import Decimal

import pytest

from purenb import DataError, NaiveBayes, make_dataset

ROWS = [[1.0, "red"], [1.2, "red"], [3.1, "blue"], [2.9, None]]
LABELS = ["a", "a", "b", "b"]
DICTS = [{"size": size, "colour": colour} for size, colour in ROWS]
EXPECTED = NaiveBayes().fit(ROWS, LABELS).predict_proba([[2.0, "blue"], [None, "red"]])


@pytest.mark.parametrize(
    "rows, labels, words",
    [
        ([[1, 2], [3]], "ab", "row 1 has 1 cells"),
        ([[1], [2]], "abc", "2 rows but 3 labels"),
        ([[1], [math.inf]], "ab", "infinite"),
        ([[1], [10**400]], "ab", "too large"),
        ([[1], ["two"]], "ab", "holds numbers, but one cell is 'two'"),
        ([["one"], [2]], "ab", "holds numbers, but one cell is 'one'"),
        ([["1.5"], ["2"]], "ab", "numbers written as text"),
        ([[1], [2]], ["a", None], "row 1 has no label"),
        ([[1], [2]], [math.nan, 1], "row 0 has no label"),
        ([1, 2], "ab", "row 0 is 1"),
        (["ab", "cd"], "ab", "row 0 is 'ab'"),
        ([[[1]], [[2]]], "ab", "one value"),
        ([], [], "no rows"),
        ([[], []], "ab", "no features"),
        (ROWS, None, "rows and their labels"),
    ],
)
def test_fit_names_the_cause(rows, labels, words):
    with pytest.raises(DataError, match=words) as caught:
        NaiveBayes().fit(rows, labels)
    assert isinstance(caught.value, ValueError)


@pytest.mark.parametrize(
    "rows, words",
    [
        ([[1.0]], "2 features, but rows have 1"),
        ([[1.0, "red", 3]], "2 features, but rows have 3"),
        ([[]], "2 features"),
        ([["big", "red"]], "'size' holds numbers"),
        ([[-math.inf, "red"]], "infinite"),
        ([[1.0, ["red"]]], "one value"),
        ([{"szie": 1.0, "colour": "red"}], "has 'szie' but lacks 'size'"),
        ([1.0, "red"], "row 0 is 1.0"),
        (make_dataset([["x", "y"]], ["a"]), "numbers in one dataset"),
    ],
)
def test_predict_names_the_cause(rows, words):
    with pytest.raises(DataError, match=words):
        NaiveBayes().fit(DICTS, LABELS).predict(rows)


def test_dicts_match_by_name_and_a_lacking_key_is_missing():
    model = NaiveBayes().fit(DICTS, LABELS)
    new = [{"colour": "blue", "size": Decimal(2), "id": 7}, {"colour": "red"}]
    assert model.predict_proba(new) == EXPECTED
    assert model.predict([]) == []


def test_a_dataset_matches_by_name():
    new = make_dataset([["red", 9], ["blue", 2], ["red", None]], "aba", names=["colour", "size"])
    assert NaiveBayes().fit(DICTS, LABELS).predict_proba(new.take([1, 2])) == EXPECTED


def test_true_false_and_named_columns_are_categories():
    data = make_dataset([[True, 1, 1], [False, 2, 2]], "ab", categorical=["column 3"], positive="a")
    assert [column.numeric for column in data.columns] == [False, True, False]
    assert data.positive == "a"


def test_numpy_arrays():
    np = pytest.importorskip("numpy")
    x = [[1.0, 5.0], [2.0, None], [4.0, 7.0], [6.0, 9.5], [3.0, 6.0]]
    expected = NaiveBayes().fit(x, [0, 0, 1, 1, 0]).predict_proba(x)
    array, y = np.array(x, dtype=np.float32), np.array([0, 0, 1, 1, 0])
    assert NaiveBayes().fit(array, y).predict_proba(array) == expected
    model = NaiveBayes().fit(list(array), list(y))
    assert model.predict_proba(list(array)) == expected
    assert type(model.predict(array)[0]) is int


def test_pandas_frames():
    pd = pytest.importorskip("pandas")
    new = pd.DataFrame({"id": [1, 2], "colour": ["blue", "red"], "size": [2.0, math.nan]})
    for frame in pd.DataFrame(DICTS), pd.DataFrame(DICTS).convert_dtypes():
        model = NaiveBayes().fit(frame, pd.Series(LABELS))
        assert model.predict_proba(new) == model.predict_proba(new.convert_dtypes()) == EXPECTED
        assert model.explain(frame.iloc[2]).cells == DICTS[2]
    coded = pd.DataFrame({"zone": pd.Categorical([1, 2])})
    assert make_dataset(coded, "ab").columns[0].heading.kind != "number"
