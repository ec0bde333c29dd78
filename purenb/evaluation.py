"""How well will the model do on messages that it has never seen?

We cannot know, but we can rehearse. Hide one fold, fit on the others, and count the mistakes on the
hidden rows. Do that for every fold, and we have cross-validated:

    test error = the mean, over folds f, of the error on f of a model fitted without f

With five folds of one e-mail each, the model gets both friends right, and every stranger wrong.
Four rows are very little to learn from:

>>> from purenb import ClassMeans, Discrete, NaiveBayes, interleaved
>>> from purenb.example import INBOX
>>> result = cross_validate(NaiveBayes(Discrete(), ClassMeans()), INBOX, interleaved(5, 5))
>>> [fold.test.confusion.error for fold in result.folds]
[0.0, 0.0, 1.0, 1.0, 1.0]
>>> result.test_error
0.6

This is the end of the core. Read next, in any order: mdl.py, kernel.py, words.py, weights.py.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from purenb import metrics, posterior
from purenb.dataset import DataError, Dataset, Label, picker
from purenb.folds import stratified
from purenb.metrics import Confusion, Curve
from purenb.model import Model
from purenb.posterior import Scores


@dataclass(frozen=True, repr=False)
class Outcome:
    """What a model made of some rows whose classes we know."""

    classes: tuple[Label, ...]  # the model's
    positive: Label
    labels: Sequence[Label]  # the truth about each row
    predicted: Sequence[Label]
    scores: Sequence[Scores]

    def __repr__(self) -> str:
        return f"<Outcome: {len(self.labels)} rows, error {self.confusion.error:.4f}>"

    def take(self, rows: Sequence[int]) -> Outcome:
        """Return the outcome for these rows alone."""
        parts = map(picker(rows), (self.labels, self.predicted, self.scores))
        return Outcome(self.classes, self.positive, *parts)

    @cached_property
    def confusion(self) -> Confusion:
        """The counts of each pairing of actual and predicted class."""
        return Confusion.of(self.labels, self.predicted, self.positive, self.classes)

    @cached_property
    def log_posteriors(self) -> list[list[float]]:
        """log P(class | row), for each row and class."""
        return [posterior.log_posterior(scores) for scores in self.scores]

    @property
    def log_odds(self) -> list[float]:
        """Each row's log-odds of being in the positive class."""
        chosen = self.classes.index(self.positive)
        return [posterior.log_odds(scores, chosen) for scores in self.scores]

    def roc_curve(self, label: Label = None) -> Curve:
        """Return the ROC curve of one class, by default the positive one, against the rest."""
        label = self.positive if label is None else label
        c = self.classes.index(label)
        # A curve needs only the rows' order. While P is small, log P gives it; log-odds, which
        # cost a sum over all the classes, take over before P gets near enough to 1 to round.
        rows = zip(self.log_posteriors, self.scores)
        ranks = [log_ps[c] if log_ps[c] < -1 else posterior.log_odds(s, c) for log_ps, s in rows]
        return metrics.roc_curve(self.labels, ranks, label)

    @cached_property
    def auc(self) -> float | None:
        """The area under the ROC curve. With more than two classes, the mean of each one's."""
        chosen = self.classes if len(self.classes) > 2 else [self.positive]
        areas = [metrics.auc(self.roc_curve(label)) for label in chosen]
        # A class that these rows happen to lack has no curve, and is left out of the mean.
        defined = [area for area in areas if area is not None]
        return metrics.ratio(sum(defined), len(defined))

    @property
    def log_loss(self) -> float:
        """The mean of -log P(true class). Unlike error, it punishes being sure and wrong."""
        rows = zip(self.labels, self.log_posteriors)
        # A class that the model has never heard of had probability 0.
        surprises = [-dict(zip(self.classes, row)).get(label, -math.inf) for label, row in rows]
        return sum(surprises) / len(surprises)


def evaluate(model: Model, data: Dataset, threshold: float = 0.5) -> Outcome:
    """Classify every row, and keep the answers beside the truth."""
    scores = model.scores(data)
    predicted = model.decide(scores, threshold)
    return Outcome(model.classes, model.positive, data.labels, predicted, scores)


@dataclass(frozen=True)
class Fold:
    """One model, and how it did on the rows that it learnt from and on those held out."""

    model: Model
    train: Outcome
    test: Outcome


@dataclass(frozen=True)
class Result:
    """Every fold of a cross-validation."""

    folds: tuple[Fold, ...]

    @property
    def train_error(self) -> float:
        """The mean error on training rows. Far below the test error, it shows overfitting."""
        return 1 - sum(fold.train.confusion.accuracy for fold in self.folds) / len(self.folds)

    @property
    def test_error(self) -> float:
        """The mean error on held-out rows: our estimate for new data."""
        return 1 - sum(fold.test.confusion.accuracy for fold in self.folds) / len(self.folds)

    @property
    def min_test_error(self) -> float:
        """The error of the luckiest fold, which is no estimate of anything."""
        return min(fold.test.confusion.error for fold in self.folds)

    @cached_property
    def pooled(self) -> Outcome:
        """The held-out rows of all the folds together, fold after fold."""
        tests = [fold.test for fold in self.folds]
        return Outcome(
            tests[0].classes,
            tests[0].positive,
            [label for test in tests for label in test.labels],
            [label for test in tests for label in test.predicted],
            [scores for test in tests for scores in test.scores],
        )


class Recipe(Protocol):
    """Anything that can be fitted, such as NaiveBayes."""

    def fit(self, data: Dataset, /) -> Model:
        """Learn from these rows, and from no others."""


def cross_validate(
    recipe: Recipe, data: Dataset, folds: int | Iterable[Sequence[int]] = 10, threshold: float = 0.5
) -> Result:
    """Fit and test once for each fold. A number of folds means that many stratified ones."""
    done = []
    for test in folds if isinstance(folds, Iterable) else stratified(data.labels, folds):
        train = data.rows_outside(test)
        if len(test) == 0 or len(train) + len(test) != len(data):
            raise DataError(f"a fold must list different row numbers from 0 to {len(data) - 1}")
        # A subset's rows, labels and tallies are of the training rows alone. The recipe learns from
        # those, so no test row can leak into the range, the cuts, the counts or the priors.
        model = recipe.fit(data.take(train))
        # Scoring a row changes nothing, so one pass can serve for both sorts of row.
        outcome = evaluate(model, data, threshold)
        done.append(Fold(model, outcome.take(train), outcome.take(test)))
    if not done:
        raise DataError("there are no folds")
    return Result(tuple(done))
