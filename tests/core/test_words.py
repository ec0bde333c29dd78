import pytest
from pytest import approx

from purenb import DataError, Discrete, NaiveBayes, as_text, make_dataset

ROWS = [["Win cash", 1.0], ["win win now", 1.0], ["lunch now?", 1.0]]
DATA = as_text(make_dataset(ROWS, ["spam", "spam", "ham"], names=["message", "size"]), "message")


@pytest.mark.parametrize(
    "smoothing, message, spam",
    [
        (1, "WIN a lunch", 16 / 25),
        (0, "now now", 8 / 33),
        (1, "all unknown", 2 / 3),
        (1, None, 2 / 3),
    ],
)
def test_by_hand(smoothing, message, spam):
    model = NaiveBayes(Discrete(smoothing)).fit(DATA)
    assert model.predict_proba([[message, 1.0]])[0]["spam"] == approx(spam)


def test_a_repeated_message_counts_each_time_and_held_out_words_are_unknown():
    model = NaiveBayes().fit(DATA.take([0, 0, 2]))
    assert model.features[0].distributions[1].word.own == {"win": 2, "cash": 2}
    assert set(NaiveBayes().fit(DATA.take([0, 1])).features[0].distributions[0].word.overall) == {
        "win", "cash", "now",
    }  # fmt: skip


def test_an_accent_is_one_letter_however_it_is_stored():
    model = NaiveBayes().fit(as_text(make_dataset([["café"], ["tea"]], "ab"), "column 1"))
    assert model.predict([["CAFE\u0301"]]) == ["a"]


@pytest.mark.parametrize("name", ["size", "subject"])
def test_only_a_column_of_text_can_be_marked(name):
    with pytest.raises(DataError, match=name):
        as_text(DATA, name)
