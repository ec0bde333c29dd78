"""Wherever the conventions are the same, purenb and scikit-learn must agree to 1e-9."""

import random

import pytest

from purenb import Above, Discrete, NaiveBayes, Quantiles, as_text, cross_validate, make_dataset

pytest.importorskip("sklearn", reason="run tests/check.py --peers")

import numpy as np  # noqa: E402
from sklearn import metrics, naive_bayes  # noqa: E402
from sklearn.feature_extraction.text import CountVectorizer  # noqa: E402


def same(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-9)


def probabilities(recipe, data):
    """Fit on the even rows, and predict the odd ones."""
    model = recipe.fit(data.take(range(0, len(data), 2)))
    return model, [list(p.values()) for p in model.predict_proba(data.take(range(1, len(data), 2)))]


@pytest.mark.parametrize("smoothing", [1, 0.3])
def test_categorical(spambase, smoothing):
    model, ours = probabilities(NaiveBayes(Discrete(smoothing), Quantiles(3)), spambase)
    columns = zip(model.features, np.array(spambase.rows).T)
    x = np.array([np.digitize(cells, f.transform.cuts, right=True) for f, cells in columns]).T
    theirs = naive_bayes.CategoricalNB(alpha=smoothing).fit(x[::2], spambase.labels[::2])
    same(ours, theirs.predict_proba(x[1::2]))


def test_bernoulli(spambase):
    x = np.array(spambase.rows)[:, :54]  # the other three are never 0, and so are silent in purenb
    theirs = naive_bayes.BernoulliNB(binarize=0).fit(x[::2], spambase.labels[::2])
    same(
        probabilities(NaiveBayes(Discrete(), Above(0)), spambase)[1], theirs.predict_proba(x[1::2])
    )


def test_gaussian_once_its_variance_divides_by_n_minus_one():
    y = np.arange(90) % 3
    x = np.random.default_rng(0).normal(size=(90, 4)) + y[:, None]
    theirs = naive_bayes.GaussianNB(var_smoothing=0).fit(x[::2], y[::2])
    theirs.var_ *= 15 / 14
    same(probabilities(NaiveBayes(), make_dataset(x, y))[1], theirs.predict_proba(x[1::2]))


@pytest.mark.parametrize("smoothing", [1, 0.1])
def test_words(smoothing):
    generator = random.Random(0)
    words = [*(f"w{i}" for i in range(400)), "Café", "a", "don't", "$5", "WIN!"]
    texts = [" ".join(generator.choices(words[i % 3 * 50 :], k=i % 20 + 1)) for i in range(300)]
    labels = [i % 3 for i in range(300)]
    data = as_text(make_dataset([[text] for text in texts], labels), "column 1")
    counter = CountVectorizer(token_pattern=r"\w+").fit(texts[::2])
    theirs = naive_bayes.MultinomialNB(alpha=smoothing).fit(
        counter.transform(texts[::2]), labels[::2]
    )
    ours = probabilities(NaiveBayes(Discrete(smoothing)), data)[1]
    same(ours, theirs.predict_proba(counter.transform(texts[1::2])))


@pytest.mark.parametrize("classes", [2, 4])
def test_measures(classes):
    generator = np.random.default_rng(1)
    y = generator.integers(classes, size=300)
    data = make_dataset(generator.normal(size=(300, 3)) + y[:, None] / 2, y)
    pooled = cross_validate(NaiveBayes(Discrete(), Quantiles(3)), data).pooled
    actual, said, p = pooled.labels, pooled.predicted, np.exp(pooled.log_posteriors)
    views = [pooled.confusion.for_class(c) for c in range(classes)]
    same(pooled.confusion.counts, metrics.confusion_matrix(actual, said))
    same(pooled.confusion.kappa, metrics.cohen_kappa_score(actual, said))
    same(pooled.log_loss, metrics.log_loss(actual, p))
    same(
        pooled.auc,
        metrics.roc_auc_score(actual, pooled.log_odds if classes == 2 else p, multi_class="ovr"),
    )
    theirs = metrics.precision_recall_fscore_support(actual, said)[:3]
    same([[view.precision, view.recall, view.f1] for view in views], np.transpose(theirs))
