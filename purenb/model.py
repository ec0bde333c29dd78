"""How do the pieces make a classifier?

`NaiveBayes` is a recipe: it names the strategies, and holds no data. Given counts, it makes a
`Model`, which takes each cell of a new row down the same path, and joins them at the end:

    cell  ->  bucket or scale  ->  log P(value | class)  ->  add to the log prior  ->  verdict

Here is the message from posterior.py, a stranger's with 6 links, from start to finish:

>>> from purenb.discretizers import Above
>>> from purenb.example import INBOX
>>> model = NaiveBayes(Discrete(smoothing=1), Above(2)).from_counts(INBOX.counts)
>>> [round(math.exp(log_p), 3) for log_p in evidence(model.features[0], 6)]    # 2/5 and 2/4
[0.4, 0.5]
>>> [round(math.exp(score), 3) for score in model.score_row([6, "stranger"])]
[0.096, 0.15]
>>> model.predict_proba([[6, "stranger"]])
[{'ham': 0.390..., 'spam': 0.609...}]
>>> model.predict([[6, "stranger"]])
['spam']

The tables/ folder turns your rows into counts and cells, and saves work on large tables. It has no
maths of its own, so you need not open it.

Read next: metrics.py.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import cast

from purenb import posterior
from purenb.counts import ColumnCounts, Counts
from purenb.discretizers import Discretizer
from purenb.explanation import Explanation, leads
from purenb.features import (
    Feature,
    learn_categories,
    learn_count_columns,
    learn_numbers,
    learn_text,
)
from purenb.likelihoods import Discrete, Gaussian, Likelihood
from purenb.posterior import Scores
from purenb.priors import Prior, prior_weights
from purenb.tables import matching, scoring
from purenb.tables.dataset import Dataset
from purenb.tables.fitting import TakesRows, check_columns, check_recipe
from purenb.tables.rows import Row, Rows
from purenb.terms import Cell, Label, Task
from purenb.words import Multinomial, WordModel
from purenb.working.layout import Page, shown


@dataclass(frozen=True)
class NaiveBayes(TakesRows["Model"]):
    """A recipe for a classifier.

    From TakesRows it inherits `fit`, which makes your rows into a Dataset and calls `fit_data`.
    """

    likelihood: Likelihood[float] | WordModel = Gaussian()  # for number columns
    discretizer: Discretizer | None = None  # for number columns
    categories: Likelihood[Cell] | Likelihood[str] | None = None  # None means "count them"
    text: WordModel | None = None  # None means multinomial
    prior: Prior = "data"
    min_messages: int = 1  # a word in fewer training messages than this is ignored

    def __post_init__(self) -> None:
        check_recipe(self)

    def fit_data(self, data: Dataset) -> Model:
        """Count the rows, and learn from the counts."""
        return self.from_counts(data.counts)

    def from_counts(self, counts: Counts) -> Model:
        """Learn a model. The counts are all that it takes."""
        check_columns(self, counts)
        classes = counts.task.classes
        # The priors come from the sizes of the classes: 3/5 and 2/5.
        priors = posterior.log_priors(prior_weights(self.prior, counts, self.smoothing))
        # A special case: a word model takes all the number columns together, as counts of words.
        together = {}
        if isinstance(self.likelihood, WordModel):
            together = learn_count_columns(
                counts, self.likelihood, self.discretizer, self.min_messages
            )
        # Here is the naive assumption at work: each other column is learnt on its own.
        features = []
        for column in counts.columns:
            features.append(together.get(column.heading.name) or self.learn_column(column, classes))
        return Model(self, counts, tuple(priors), tuple(features))

    def learn_column(self, column: ColumnCounts, classes: Sequence[Label]) -> Feature:
        """Pick the strategy that suits the column's kind, and fit it."""
        # No bell curve fits "friend" and "stranger", so categories are counted.
        if column.heading.kind == "category":
            chosen = cast("Likelihood[Cell]", self.categories or Discrete(self.smoothing))
            return learn_categories(column, classes, chosen)
        # Text gets the word model that was asked for, or else the usual one.
        if column.heading.kind == "words":
            asked = self.likelihood if isinstance(self.likelihood, WordModel) else None
            model = self.text or asked or Multinomial(self.smoothing)
            return learn_text(column, classes, model, self.min_messages)
        # A measurement gets the recipe's likelihood, after its buckets if it has them.
        likelihood = cast("Likelihood[float]", self.likelihood)
        return learn_numbers(column, classes, likelihood, self.discretizer)

    @property
    def smoothing(self) -> float:
        """A, for whatever was not given its own: that of the first strategy to have one, or 1."""
        for strategy in (self.categories, self.likelihood, self.text):
            if isinstance(strategy, (Discrete, WordModel)):
                return strategy.smoothing
        return 1.0


# ---- One row, from cell to verdict


def evidence(feature: Feature, cell: Cell) -> Scores:
    """Step 1. Return log P(cell | class), for each class."""
    # A missing cell says nothing. Its factor is 1 in every class, and log 1 is 0.
    if cell is None:
        return [0.0] * len(feature.distributions)
    # Treat the cell as the training cells were treated: 6 links becomes bucket 1.
    value = feature.prepare(cell)
    # Ask each class how likely that is: log 2/5 for ham, and log 2/4 for spam.
    return [distribution.log_prob(value) for distribution in feature.distributions]


@dataclass(frozen=True, repr=False)
class Model:
    """A fitted classifier. Whatever has an entry for each class has them in sorted order."""

    recipe: NaiveBayes
    counts: Counts
    log_priors: tuple[float, ...]
    features: tuple[Feature, ...]

    def score_row(self, row: Sequence[Cell]) -> Scores:
        """Step 2. Return each class's score: its log prior, plus the evidence of every cell."""
        # Each feature looks at its own cell, and at no other.
        terms = [evidence(feature, cell) for feature, cell in zip(self.features, row)]
        # Add them up for each class: log 0.096 for ham, and log 0.15 for spam.
        return posterior.log_joint(self.log_priors, terms)

    def scores(self, rows: Rows) -> Sequence[Scores]:
        """Return `score_row` for each row. In a long table, equal cells share their work."""
        return scoring.scores(self, rows)

    def predict_proba(self, rows: Rows) -> list[dict[Label, float]]:
        """Step 3. Return P(class | row) for each row."""
        probabilities = []
        for scores in self.scores(rows):
            # Divide each class's product by the sum of them all: 0.15 / (0.096 + 0.15).
            log_ps = posterior.log_posterior(scores)
            # Only now do we leave logarithms, and put each class's name to its probability.
            probabilities.append({c: math.exp(log_p) for c, log_p in zip(self.classes, log_ps)})
        return probabilities

    def predict(self, rows: Rows, threshold: float = 0.5) -> list[Label]:
        """Step 4. Return each row's verdict: its most probable class.

        Of two classes, the positive one wins when its probability is at least `threshold`.
        """
        return posterior.verdicts(self.scores(rows), self.classes, self.positive, threshold)

    # ---- More that a model can do

    def log_odds(self, rows: Rows) -> list[float]:
        """Return each row's log-odds of being in the positive class."""
        positive = self.classes.index(self.positive)
        return [posterior.log_odds(scores, positive) for scores in self.scores(rows)]

    def explain(self, row: Row, threshold: float = 0.5) -> Explanation:
        """Weigh the positive class against the other, or the verdict against the runner-up."""
        cells = matching.one_row(self, row)
        scores = self.score_row(cells)
        [verdict] = posterior.verdicts([scores], self.classes, self.positive, threshold)
        # Choose the two classes to weigh: a, and the best of the others, b.
        a = self.classes.index(self.positive if len(self.classes) == 2 else verdict)
        others = [c for c in range(len(scores)) if c != a]
        b = max(others, key=lambda c: scores[c], default=a)
        # If every class was impossible, `score_row` gave back the priors, and no feature had a say.
        heard = scores is not self.log_priors
        # Each feature's term is how much more it gave to a than to b. Text has one for each word.
        terms, values = {}, {}
        for feature, cell in zip(self.features, cells):
            for name, value, lead in leads(feature, cell, a, b):
                terms[name] = lead if heard else 0.0
                values[name] = value
        prior = self.log_priors[a] - self.log_priors[b]
        return Explanation(verdict, self.classes[a], self.classes[b], prior, terms, values)

    def learn(self, rows: Rows, labels: Iterable[Label] | None = None) -> Model:
        """Return a new model, equal to one that was fitted on the old rows and these."""
        # We no longer have the old rows, but their counts are all that fitting ever used.
        new = matching.lesson(self, rows, labels)
        return self.recipe.from_counts(self.counts + new.counts)

    def evidence(self, rows: Rows) -> list[list[Sequence[float]]]:
        """Return log P(cell | class), as result[class][row][feature]."""
        return scoring.evidence(self, rows)

    def tables(self) -> Page:
        """Return what was learnt, set out as a textbook would: priors, fractions and means."""
        from purenb.working.learnt import tables

        return tables(self)

    def working(self, row: Row, threshold: float = 0.5) -> Page:
        """Return one row's calculation, factor by factor."""
        from purenb.working.calculation import working

        return working(self, matching.one_row(self, row), threshold)

    @property
    def task(self) -> Task:
        """What the model predicts."""
        return self.counts.task

    @property
    def classes(self) -> tuple[Label, ...]:
        """Every class, in sorted order."""
        return self.task.classes

    @property
    def positive(self) -> Label:
        """The class that we are looking for."""
        return self.task.positive

    def __repr__(self) -> str:
        priors = [f"{c!r}: {math.exp(p):.3g}" for c, p in zip(self.classes, self.log_priors)]
        return f"<Model: {len(self.features)} features, priors {{{', '.join(priors)}}}>"

    def __str__(self) -> str:
        lines = [repr(self)]
        for feature in self.features:
            lines.append(f"{feature.name}: {feature.transform or 'as it is'}")
            for label, own in zip(self.classes, feature.distributions):
                lines.append(f"  {label}: {shown(own, 90)}")
        return "\n".join(lines)
