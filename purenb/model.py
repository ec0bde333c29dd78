"""How do the pieces make a classifier?

Every column goes down the same pipeline, on its own, and the posterior joins them at the end:

    cell  ->  scale or bucket  ->  log P(value | class)  ->  add to the log prior  ->  verdict

`NaiveBayes` is a recipe: it names the strategies and holds no data. Fitting it gives a `Model`.
Here is the message from posterior.py, a stranger's with 6 links, worked out from start to finish:

>>> from purenb.discretizers import ClassMeans
>>> from purenb.example import INBOX
>>> model = NaiveBayes(Discrete(smoothing=1), ClassMeans()).fit(INBOX)
>>> model.predict([[6, "stranger"]])
['spam']
>>> model.predict_proba([[6, "stranger"]])
[{'ham': 0.242..., 'spam': 0.757...}]

Read next: metrics.py.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from purenb import posterior
from purenb.counts import Tally, pool, regroup
from purenb.dataset import Cell, Column, Dataset, Label, transpose
from purenb.discretizers import Buckets, Discretizer
from purenb.explanation import Explanation, shown
from purenb.likelihoods import Discrete, Distribution, Gaussian, Likelihood, Silent
from purenb.normalization import MinMax
from purenb.posterior import Scores
from purenb.rows import Rows, as_dataset, cells_for, dataset_for


@dataclass(frozen=True)
class NaiveBayes:
    """A recipe for a classifier."""

    likelihood: Likelihood[Any] = Gaussian()  # for number columns
    discretizer: Discretizer | None = None  # for number columns
    categories: Likelihood[Any] | None = None  # for the others; None means "count them"

    def fit(self, rows: Dataset | Rows, labels: Iterable[Label] | None = None) -> Model:
        """Learn from a Dataset, or from rows and their labels."""
        data = as_dataset(rows, labels)
        priors = posterior.log_priors(data.class_sizes)
        # Here is the naive assumption at work: each column is fitted without a look at any other.
        features = map(self.fit_feature, data.columns, data.tallies)
        return Model(data.classes, data.positive, tuple(priors), tuple(features))

    def fit_feature(self, column: Column, by_class: Sequence[Tally[Any]]) -> Feature:
        """Learn one column from its tally in each class."""
        likelihood = self.likelihood_for(column)
        overall = pool(by_class)

        # Step 1: numbers are bucketed or scaled. There is no need to go back to the rows for that,
        # because changing a tally's values gives the tally of the changed column.
        transform: Buckets | MinMax | None = None
        if column.numeric and len(overall) > 1:
            if self.discretizer is not None:
                transform = Buckets.fit(self.discretizer, by_class, overall)
            elif getattr(likelihood, "scaled", True):  # unless the likelihood opts out
                transform = MinMax.fit(overall)
        if transform is not None:
            by_class = [regroup(own, transform.apply) for own in by_class]
            overall = pool(by_class)

        # Step 2: one distribution for each class. A column that never varied cannot tell the
        # classes apart, so it stays silent, whatever a new row holds.
        varies = len(overall) > 1
        fitted = [likelihood.fit(own, overall) if varies else Silent() for own in by_class]
        return Feature(column.name, column.numeric, transform, tuple(fitted))

    def likelihood_for(self, column: Column) -> Likelihood[Any]:
        """Choose a column's strategy. No bell curve fits "red" and "blue": they are counted."""
        if column.numeric:
            return self.likelihood
        # If the numbers are being counted too, one smoothing serves both.
        counting = self.likelihood if isinstance(self.likelihood, Discrete) else Discrete()
        chosen = self.categories or counting
        return column.adapt(chosen) if column.adapt else chosen


@dataclass(frozen=True)
class Feature:
    """All that was learnt about one column."""

    name: str
    numeric: bool
    transform: Buckets | MinMax | None
    distributions: tuple[Distribution[Any], ...]  # one for each class

    @property
    def silent(self) -> bool:
        """Did the column give nothing to learn?"""
        return isinstance(self.distributions[0], Silent)

    def evidence(self, cells: Sequence[Cell]) -> list[list[float]]:
        """Return log P(cell | class) for each class, for each cell."""
        # A new cell takes the path that the training cells took, with the training cuts or range.
        if transform := self.transform:
            cells = [None if cell is None else transform.apply(cell) for cell in cells]
        # A missing cell adds log 1 = 0 to every class: its factor just drops out of the product.
        return [
            [0.0 if cell is None else own.log_prob(cell) for cell in cells]
            for own in self.distributions
        ]


@dataclass(frozen=True)
class Model:
    """A fitted classifier. Its methods take a Dataset, or rows of cells."""

    classes: tuple[Label, ...]
    positive: Label
    log_priors: tuple[float, ...]
    features: tuple[Feature, ...]

    def evidence(self, rows: Dataset | Rows) -> list[Iterable[Sequence[float]]]:
        """Return log P(cell | class), indexed by class, then row, then feature."""
        # A Dataset lets us ask about each distinct value once, and then spreads the answers out to
        # its rows. With plain rows we ask about every cell, and need only turn the answers round.
        to_rows: Callable[[Any], Iterable[Sequence[float]]]
        if isinstance(rows, Dataset):
            data = dataset_for(self.features, rows)
            asked: Sequence[Sequence[Cell]] = [column.values for column in data.columns]
            to_rows = data.spread
        else:
            asked, to_rows = cells_for(self.features, rows), transpose
        by_feature = map(Feature.evidence, self.features, asked)  # [feature][class][value]
        by_class = transpose(by_feature)  # [class][feature][value]
        return [to_rows(answers) for answers in by_class]  # [class][row][feature]

    def scores(self, rows: Dataset | Rows) -> list[Scores]:
        """Return each row's log prior plus log-likelihoods, for each class."""
        return posterior.log_joint(self.log_priors, self.evidence(rows))

    def decide(self, scores: Iterable[Scores], threshold: float = 0.5) -> list[Label]:
        """Turn scores into verdicts."""
        positive = self.classes.index(self.positive)
        winners = posterior.decide(scores, len(self.classes), positive, threshold)
        return [self.classes[winner] for winner in winners]

    def predict(self, rows: Dataset | Rows, threshold: float = 0.5) -> list[Label]:
        """Return each row's most probable class.

        Of two classes, the positive one wins when its probability is at least `threshold`.
        """
        return self.decide(self.scores(rows), threshold)

    def predict_proba(self, rows: Dataset | Rows) -> list[dict[Label, float]]:
        """Return P(class | row) for each row."""
        posteriors = map(posterior.log_posterior, self.scores(rows))
        return [dict(zip(self.classes, map(math.exp, log_ps))) for log_ps in posteriors]

    def log_odds(self, rows: Dataset | Rows) -> list[float]:
        """Return each row's log-odds of being in the positive class."""
        positive = self.classes.index(self.positive)
        return [posterior.log_odds(scores, positive) for scores in self.scores(rows)]

    def explain(self, row: Any, threshold: float = 0.5) -> Explanation:
        """Weigh the positive class against the other, or the verdict against the runner-up."""
        terms = [own for [own] in self.evidence([row])]  # [class][feature]
        [scores] = posterior.log_joint(self.log_priors, [[own] for own in terms])
        [verdict] = self.decide([scores], threshold)
        # The two classes to weigh against each other: a, and the best of the others.
        a = self.classes.index(self.positive if len(self.classes) == 2 else verdict)
        b = max((c for c in range(len(scores)) if c != a), key=scores.__getitem__, default=a)

        # If every class was impossible, the scores are just the priors, and no feature had a say.
        heard = any(prior + sum(own) > -math.inf for prior, own in zip(self.log_priors, terms))
        leads = [for_a - for_b if heard else 0.0 for for_a, for_b in zip(terms[a], terms[b])]

        names = [feature.name for feature in self.features]
        cells = [cell for [cell] in cells_for(self.features, [row])]
        return Explanation(
            verdict,
            toward=self.classes[a],
            against=self.classes[b],
            prior=self.log_priors[a] - self.log_priors[b],
            evidence=dict(zip(names, leads)),
            cells=dict(zip(names, cells)),
        )

    def __repr__(self) -> str:
        priors = (f"{c!r}: {math.exp(p):.3g}" for c, p in zip(self.classes, self.log_priors))
        return f"<Model: {len(self.features)} features, priors {{{', '.join(priors)}}}>"

    def __str__(self) -> str:
        lines = [repr(self)]
        for feature in self.features:
            lines.append(f"{feature.name}: {feature.transform or 'as it is'}")
            for label, own in zip(self.classes, feature.distributions):
                lines.append(f"  {label}: {shown(own, 90)}")
        return "\n".join(lines)
