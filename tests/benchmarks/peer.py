"""purenb's job, done with scikit-learn: peer.py FILE METHOD TRANSFORMATION [--predict FILE2]

It reads the file, and scores the training and the testing rows of ten stratified folds. It imports
only what the job needs, unless --with-pandas lets scikit-learn import what it likes.
"""

import csv
import sys
import warnings


class NoPandas:
    """scikit-learn imports pandas if it can. The job does not need it, so that is not timed."""

    def find_spec(self, name, *_):
        if name == "pandas":
            raise ModuleNotFoundError(name)


if __name__ == "__main__" and "--with-pandas" not in sys.argv:
    sys.meta_path.insert(0, NoPandas())

# ruff: noqa: E402
import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer, MinMaxScaler, OrdinalEncoder


class Cuts(TransformerMixin, BaseEstimator):
    """The discretizers that scikit-learn lacks."""

    def __init__(self, rule):
        self.rule = rule

    def fit(self, x, y):
        if self.rule == "1":
            means = np.sort([x[y == c].mean(axis=0) for c in np.unique(y)], axis=0)
            self.cuts_ = (means[1:] + means[:-1]) / 2
        else:
            self.cuts_ = [x.mean(axis=0) if self.rule == "above:mean" else 0]
        return self

    def transform(self, x):
        return sum((x > cut).astype(int) for cut in self.cuts_)


def pipeline(method, transformation, x):
    if method == "words":
        from sklearn.feature_extraction.text import CountVectorizer

        return make_pipeline(CountVectorizer(token_pattern=r"\w+"), MultinomialNB())
    if transformation.startswith("above"):
        return make_pipeline(Cuts(transformation), BernoulliNB())
    if transformation == "0":
        if method == "0":
            return make_pipeline(MinMaxScaler(), GaussianNB())
        return CategoricalNB(min_categories=x.max(axis=0) + 1)
    if transformation == "1":
        steps = [Cuts("1")]
    else:
        strategy = "uniform" if "width" in transformation else "quantile"
        bins = int(transformation.removeprefix("width:"))
        steps = [MinMaxScaler(), KBinsDiscretizer(bins, encode="ordinal", strategy=strategy)]
    return make_pipeline(*steps, GaussianNB() if method == "0" else CategoricalNB())


def read(path):
    try:
        table = np.loadtxt(path, delimiter=",")
    except ValueError:
        with open(path) as file:
            table = np.array(list(csv.reader(file)), dtype=object)
    return table[:, :-1], table[:, -1].astype(int)


def main(path, method, transformation, *more):
    warnings.simplefilter("ignore")
    x, y = read(path)
    if "--text" in more:
        method, x = "words", x[:, 0]
    elif (method, transformation) == ("1", "0"):
        x = OrdinalEncoder(dtype=int).fit_transform(x)
    if "--predict" in more:
        model = pipeline(method, transformation, x).fit(x, y)
        probabilities = model.predict_proba(read(more[-1])[0])
        csv.writer(sys.stdout).writerows([p.argmax(), *p.tolist()] for p in probabilities)
        return
    errors = []
    for train, test in StratifiedKFold(10, shuffle=True, random_state=0).split(x, y):
        model = pipeline(method, transformation, x).fit(x[train], y[train])
        errors.append([np.mean(model.predict(x[rows]) != y[rows]) for rows in (train, test)])
    print("Average Testing Misclassification:", np.mean(errors, axis=0)[1])


if __name__ == "__main__":
    main(*sys.argv[1:])
