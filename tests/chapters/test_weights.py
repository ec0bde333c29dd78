import math
import pickle
import random

from hypothesis import given, settings
from pytest import approx
from samples import recipes, tables

from purenb import (
    MDL,
    Discrete,
    NaiveBayes,
    Weighted,
    cross_validate,
    evaluate,
    interleaved,
    make_dataset,
)


def echoing(rows, classes):
    """One noisy clue that comes four times over, and one independent clue."""
    generator = random.Random(0)
    labels = [generator.choice(classes) for _ in range(rows)]
    clues = [
        [c if generator.random() < 0.6 else generator.choice(classes) for _ in "xz"] for c in labels
    ]
    return make_dataset([[x] * 4 + [z] for x, z in clues], labels)


def test_copies_share_one_vote_among_three_classes():
    data = echoing(3000, "abc")
    model = Weighted().fit(data)
    assert list(model.weights.values()) == approx([0.25] * 4 + [1], abs=0.06)
    assert evaluate(model, data).log_loss < 0.7 * evaluate(model.plain, data).log_loss


def test_it_is_repeatable_and_pickles():
    data = echoing(200, "ab")
    model = Weighted().fit(data)
    assert pickle.loads(pickle.dumps(model)) == Weighted().fit(data) != Weighted(seed=1).fit(data)


@settings(max_examples=120)
@given(recipes, tables())
def test_it_wraps_any_recipe(recipe, table):
    model = Weighted(recipe).fit(*table)
    assert all(map(math.isfinite, model.weights.values()))
    for p in model.predict_proba([*table[0], [1e300, 1e100, "pink"]]):
        assert sum(p.values()) == approx(1)


def test_a_bell_curves_weight_is_never_negative(spambase):
    assert min(Weighted().fit(spambase).weights.values()) >= 0


def test_spambase(spambase):
    recipe = Weighted(NaiveBayes(Discrete(), MDL()))
    result = cross_validate(recipe, spambase, interleaved(4601, 10))
    assert result.test_error <= 0.063 and result.pooled.log_loss < 0.2
