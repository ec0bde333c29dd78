"""Naive Bayes in pure Python, written to be read.

>>> from purenb import Discrete, NaiveBayes, Quantiles, cross_validate, load_spambase
>>> result = cross_validate(NaiveBayes(Discrete(), Quantiles(3)), load_spambase())
>>> round(result.test_error, 2)
0.11

The reading path, in order. No file on it does input or output.

    terms.py          the few shared names (skip most of it)
    counts.py         how often each value occurs in each class: all that is ever learnt from
    likelihoods.py    P(value | class), by counting or by a bell curve
    posterior.py      Bayes' rule in log space
    discretizers.py   where to cut a measurement into buckets
    normalization.py  min-max scaling
    tokens.py         what a word is
    words.py          four ways to score a message
    features.py       one column, from its tallies to its distributions
    explanation.py    a verdict, term by term
    priors.py         what we believe beforehand
    model.py          counts to model, and one row from cell to verdict
    metrics.py        the confusion matrix, and what follows from it
    outcomes.py       a model's answers beside the truth
    folds.py          which rows to hold out
    evaluation.py     cross-validation

Three further chapters plug into it: mdl.py, kernel.py and weights.py. Two folders serve it, and
hold no maths: tables/ has the checks on your rows and all the speed, and working/ sets out a
model's working. The other folders are the outer layer, which the core never imports.
"""

from typing import TYPE_CHECKING

from purenb.counts import Counts, Tally, mean, size, variance
from purenb.discretizers import Above, ClassMeans, Discretizer, EqualWidth, Quantiles
from purenb.evaluation import Classifier, Fold, Recipe, Result, cross_validate, evaluate
from purenb.explanation import Explanation
from purenb.folds import contiguous, interleaved, stratified
from purenb.likelihoods import Discrete, Distribution, Gaussian, Likelihood
from purenb.metrics import Confusion, auc, roc_curve
from purenb.model import Model, NaiveBayes
from purenb.outcomes import Outcome
from purenb.reading.table import load_spambase, read_table
from purenb.tables.dataset import Dataset
from purenb.tables.making import as_text, make_dataset
from purenb.terms import DataError
from purenb.words import Bernoulli, Binary, Complement, Multinomial

if TYPE_CHECKING:
    from purenb.keeping.files import load, save
    from purenb.kernel import Kernel
    from purenb.mail.folders import read_folder
    from purenb.mail.message import read_message
    from purenb.mdl import MDL
    from purenb.weights import Weighted
else:

    def __getattr__(name: str) -> object:
        """Import these when they are first asked for, so that the plain command starts quickly."""
        from importlib import import_module

        homes = {"load": "keeping.files", "save": "keeping.files"}
        homes |= {"read_folder": "mail.folders", "read_message": "mail.message"}
        homes |= {"Kernel": "kernel", "MDL": "mdl", "Weighted": "weights"}
        if name not in homes:
            raise AttributeError(f"module 'purenb' has no attribute {name!r}")
        return getattr(import_module(f"purenb.{homes[name]}"), name)


__all__ = [
    "MDL", "Above", "Bernoulli", "Binary", "ClassMeans", "Classifier", "Complement", "Confusion",
    "Counts", "DataError", "Dataset", "Discrete", "Discretizer", "Distribution", "EqualWidth",
    "Explanation", "Fold", "Gaussian", "Kernel", "Likelihood", "Model", "Multinomial",
    "NaiveBayes", "Outcome", "Quantiles", "Recipe", "Result", "Tally", "Weighted", "as_text",
    "auc", "contiguous", "cross_validate", "evaluate", "interleaved", "load", "load_spambase",
    "make_dataset", "mean", "read_folder", "read_message", "read_table", "roc_curve", "save",
    "size", "stratified", "variance",
]  # fmt: skip
