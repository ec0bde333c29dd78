"""What if two features say the same thing?

Naive Bayes hears it twice, and grows too sure. So give each feature a volume knob, and each class
a bias in place of its log prior:

    score(c) = bias(c) + Σ weight(j) · log P(xj | c)

Weight 1 is naive Bayes, and weight 0 is silence. We start from naive Bayes and walk downhill on the
training rows' log loss, one row at a time: stochastic gradient descent. For a row of class y, the
slope of the loss along weight j is

    Σ over the rival classes c of  P(c | row) · (log P(xj | c) - log P(xj | y))

A feature that spoke for a rival is turned down, and the more so the more we believed the rival.
Here the sender column comes three times over. Naive Bayes is sure that a stranger means spam,
though it is so only two times in three. The weights bring it most of the way back:

>>> from purenb import NaiveBayes, make_dataset
>>> from purenb.example import INBOX
>>> echo = make_dataset([[sender] * 3 for _, sender in INBOX.rows] * 200, INBOX.labels * 200)
>>> for recipe in NaiveBayes(), Weighted(NaiveBayes()):
...     print(round(recipe.fit(echo).predict_proba([["stranger"] * 3])[0]["spam"], 1))
0.9
0.7
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import mul, sub
from typing import NoReturn

from purenb.evaluation import Recipe
from purenb.features import Feature
from purenb.likelihoods import Distribution, Frequencies
from purenb.model import Model, NaiveBayes
from purenb.posterior import log_posterior
from purenb.tables import matching
from purenb.tables.dataset import Dataset
from purenb.tables.fitting import TakesRows
from purenb.tables.rows import Row, Rows
from purenb.terms import Cell, DataError, Label, require
from purenb.words import WordScorer, weighed
from purenb.working.layout import Grid, Page

PASSES = 6  # times through the training rows
RATE = 0.2  # the size of the first step...
PLENTY = 8000  # ...on a table with this many rows, and in proportion on a smaller one
PULL = 1.0  # the loss gains PULL / 2 · Σ (weight - 1)²
BATCH = 10  # rows between two pulls
NEGLIGIBLE = 0.01  # a rival that is less probable than this is not worth a step

# One training row: (class, that class's evidence from each feature), the true class first.
Example = list[tuple[int, Sequence[float]]]


@dataclass(frozen=True)
class Weighted(TakesRows["WeightedModel"]):
    """A recipe that fits another recipe, and then learns how far to trust each feature."""

    recipe: Recipe[Model] = NaiveBayes()
    seed: int = 0

    def __post_init__(self) -> None:
        require(
            getattr(self.recipe, "prior", "data") in ("data", "smoothed"),
            "a weighted model learns its own priors from the rows, so it takes no other prior",
        )

    def fit_data(self, data: Dataset) -> WeightedModel:
        """Fit naive Bayes, and walk downhill from there. Unlike counting, this needs the rows."""
        plain = self.recipe.fit(data)
        weights, biases = descend(examples(plain, data), plain, random.Random(self.seed))
        # Shifted so that their e^bias add up to 1, the biases can stand in for the log priors.
        return WeightedModel.of(plain, weights, log_posterior(biases))


@dataclass(frozen=True, repr=False)
class WeightedModel(Model):
    """A model that remembers its weights, and the model that they were put on."""

    weights: dict[str, float]
    plain: Model

    @classmethod
    def of(cls, plain: Model, weights: Sequence[float], priors: Sequence[float]) -> WeightedModel:
        """Put weights on a model. The result predicts and explains like any other."""
        features = [turned(feature, weight) for feature, weight in zip(plain.features, weights)]
        named = {feature.name: weight for feature, weight in zip(features, weights)}
        return cls(plain.recipe, plain.counts, tuple(priors), tuple(features), named, plain)

    def learn(self, rows: Rows, labels: Iterable[Label] | None = None) -> NoReturn:
        raise DataError(
            "a weighted model cannot learn more: its weights need all the training rows together, "
            "and a model keeps only their counts; fit it again on the old and new rows"
        )

    def tables(self) -> Page:
        """Return naive Bayes' tables, and then what was put on top of them."""
        priors = [[str(c), math.exp(p)] for c, p in zip(self.classes, self.log_priors)]
        parts: list[str | Grid] = ["", "Each feature's factor is raised to the power of its weight"]
        parts += [Grid([("Feature", "Weight"), *self.weights.items()]), ""]
        parts += ["These take the place of the priors", Grid([["Class", "As learnt"], *priors])]
        return Page.of([*self.plain.tables().parts, *parts])

    def working(self, row: Row, threshold: float = 0.5) -> Page:
        """Return one row's calculation, with each factor raised to its weight."""
        from purenb.working.calculation import working

        return working(self, matching.one_row(self, row), threshold, self.plain, self.weights)


@dataclass(frozen=True)
class Power:
    """A likelihood raised to a power, which in log space is multiplied by it."""

    weight: float
    inner: Distribution[Cell]

    def log_prob(self, value: Cell) -> float:
        """Return the weighted evidence."""
        return weighed(self.inner.log_prob(value), self.weight)


def turned(feature: Feature, weight: float) -> Feature:
    """Return the feature with its volume turned to this weight."""
    # A scorer of words has a knob of its own, so that it can still be heard word by word.
    powers = [
        replace(own, weight=weight) if isinstance(own, WordScorer) else Power(weight, own)
        for own in feature.distributions
    ]
    return feature if feature.silent else replace(feature, distributions=tuple(powers))


def examples(model: Model, data: Dataset) -> list[Example]:
    """Look up every training row's evidence once, ahead of all the passes."""
    found = []
    for truth, *evidence in zip(map(model.classes.index, data.labels), *model.evidence(data)):
        # No weight can bring back a class that is impossible, so it takes no part.
        alive = {c: e for c, e in enumerate(evidence) if model.log_priors[c] + sum(e) > -math.inf}
        if truth in alive:
            found.append([(truth, alive.pop(truth)), *alive.items()])
    return found


def descend(
    rows: list[Example], start: Model, generator: random.Random
) -> tuple[list[float], list[float]]:
    """Return the weights and the biases, after some passes through the rows in random order."""
    weights, biases = [1.0] * len(start.features), list(start.log_priors)
    # A count can take a negative weight, to cancel a neighbour's echo. A bell curve cannot: its
    # evidence has no bound, so a value that is absurd for a class would win the row for it.
    counted = (isinstance(f.distributions[0], Frequencies) for f in start.features)
    floors = [-math.inf if is_count else 0.0 for is_count in counted]
    n = len(rows)
    order = [row for _ in range(PASSES) for row in generator.sample(rows, n)]
    for done, row in enumerate(order):
        # Steps shrink to nothing, so that we settle. A small table is mostly luck, and gets small
        # steps from the start.
        rate = RATE * min(n / PLENTY, 1) * (1 - done / len(order))
        learn_from(row, weights, biases, rate)
        # Now and then, and last of all, pull every weight a little towards 1. A feature that few
        # rows speak about then stays as naive Bayes had it, and is not fitted to their luck.
        if done % BATCH == 0 or done == len(order) - 1:
            keep = 1 / (1 + rate * PULL * BATCH / n)
            weights = [1 + (weight - 1) * keep for weight in map(max, weights, floors)]
    return weights, biases


def learn_from(row: Example, weights: list[float], biases: list[float], rate: float) -> None:
    """Move the weights and the biases one step down the slope of this row's loss."""
    (truth, own), *rivals = row
    log_ps = log_posterior([biases[c] + sum(map(mul, weights, terms)) for c, terms in row])
    for (rival, theirs), log_p in zip(rivals, log_ps[1:]):
        belief = math.exp(log_p)
        if belief > NEGLIGIBLE:
            # How far each feature spoke for the rival, and against the truth.
            gaps = list(map(sub, theirs, own))
            step = nudge(weights, gaps, belief, rate)
            # The biases take the same step: down for the rival, and up for the true class.
            biases[rival] -= step
            biases[truth] += step


def nudge(weights: list[float], gaps: Sequence[float], belief: float, rate: float) -> float:
    """Turn down the features that spoke for a wrong class, and return the size of the step."""
    # The more we believed the wrong class, the larger the step. A bell curve's gaps can run to
    # millions, and a full step would overshoot, so large gaps put a brake on it.
    length = math.hypot(*gaps)  # the square root of the sum of their squares
    brake = 1 + rate * length * length / 4
    step = rate * belief / brake
    # Each weight moves against its own gap. ([:] changes the caller's list.)
    weights[:] = [weight - step * gap for weight, gap in zip(weights, gaps)]
    return step
