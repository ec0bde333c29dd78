"""Naive Bayes in pure Python, written to be read.

>>> from purenb import Discrete, NaiveBayes, Quantiles, cross_validate, load_spambase
>>> result = cross_validate(NaiveBayes(Discrete(), Quantiles(3)), load_spambase())
>>> round(result.test_error, 2)
0.11

The core, in reading order. Each file imports only those above it, and does no input or output.

    dataset.py        columns of values, and labels
    rows.py           checks on what callers pass in (no maths: skip it at first)
    counts.py         how often each value occurs in each class
    normalization.py  min-max scaling
    discretizers.py   where to cut a measurement into buckets
    likelihoods.py    P(value | class), by counting or by a bell curve
    posterior.py      Bayes' rule in log space
    explanation.py    a verdict, term by term
    model.py          the pipeline: fit, predict, explain
    metrics.py        the confusion matrix, and what follows from it
    folds.py          which rows to hold out
    evaluation.py     cross-validation

Four further chapters plug into it: mdl.py, kernel.py, words.py and weights.py. The folders are the
outer layer: reading files, the commands, the report and the course kit.
"""

from purenb.counts import Tally, mean, size, variance
from purenb.dataset import DataError, Dataset
from purenb.discretizers import Above, ClassMeans, Discretizer, EqualWidth, Quantiles
from purenb.evaluation import Fold, Outcome, Result, cross_validate, evaluate
from purenb.explanation import Explanation
from purenb.folds import contiguous, interleaved, stratified
from purenb.kernel import Kernel
from purenb.likelihoods import Discrete, Distribution, Gaussian, Likelihood
from purenb.mdl import MDL
from purenb.metrics import Confusion, auc, roc_curve
from purenb.model import Model, NaiveBayes
from purenb.reading.table import load_spambase, read_table
from purenb.rows import make_dataset
from purenb.weights import Weighted
from purenb.words import Words, as_text

__all__ = [
    "MDL", "Above", "ClassMeans", "Confusion", "DataError", "Dataset", "Discrete", "Discretizer",
    "Distribution", "EqualWidth", "Explanation", "Fold", "Gaussian", "Kernel", "Likelihood",
    "Model", "NaiveBayes", "Outcome", "Quantiles", "Result", "Tally", "Weighted", "Words",
    "as_text", "auc", "contiguous", "cross_validate", "evaluate", "interleaved", "load_spambase",
    "make_dataset", "mean", "read_table", "roc_curve", "size", "stratified", "variance",
]  # fmt: skip
