"""`fit`, which takes a caller's rows, and the refusal of recipes that mean nothing."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, overload

from purenb.counts import Counts
from purenb.discretizers import Above
from purenb.features import number_tallies
from purenb.likelihoods import Gaussian
from purenb.tables.dataset import Dataset
from purenb.tables.fitted import Settings
from purenb.tables.making import make_dataset
from purenb.tables.matching import EITHER
from purenb.tables.rows import Rows, Table
from purenb.terms import DataError, Label, V_co, require
from purenb.words import Bernoulli, WordModel, check_count

NEEDS_DATASET = (
    "the rows and their labels go in as one Dataset: pass make_dataset(X, y) in place of X, y"
)
OF_A_MODEL = ("predict", "predict_proba", "score", "explain", "tables", "working", "learn")


class NotFitted(DataError, AttributeError):
    """A recipe was asked for what only a model can give."""


class TakesRows(ABC, Generic[V_co]):
    """A recipe that can be fitted on a Dataset, or on rows and their labels."""

    @abstractmethod
    def fit_data(self, data: Dataset) -> V_co:
        """Learn from a Dataset that has rows."""

    @overload
    def fit(self, rows: Dataset) -> V_co: ...
    @overload
    def fit(self, rows: Table, labels: Iterable[Label]) -> V_co: ...
    def fit(self, rows: Rows, labels: Iterable[Label] | None = None) -> V_co:
        """Return a model, learnt from a Dataset or from rows and their labels."""
        if not isinstance(rows, Dataset) and labels is not None:
            rows = make_dataset(rows, labels, counts=self.takes_counts())
        elif not isinstance(rows, Dataset) or labels is not None:
            raise DataError(EITHER)
        require(len(rows), "there are no rows to learn from")
        return self.fit_data(rows)

    def takes_counts(self) -> bool:
        """Are dicts of numbers counts of words? They are if we, or the recipe we wrap, say so."""
        inner = getattr(self, "recipe", self)
        return isinstance(getattr(inner, "likelihood", None), WordModel)

    if not TYPE_CHECKING:  # a type checker should still find the mistake itself

        def __getattr__(self, name: str) -> None:
            if name in OF_A_MODEL:
                raise NotFitted(
                    f"a recipe has no {name}, and fit does not change it but returns a model: "
                    f"write model = recipe.fit(X, y), and then model.{name}(...)"
                )
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")


def check_recipe(recipe: Settings) -> None:
    """Refuse a strategy in the wrong place, and a combination that means nothing."""
    likelihood, discretizer = recipe.likelihood, recipe.discretizer
    words = isinstance(likelihood, WordModel)
    for name, strategy, method, example in (
        ("likelihood", likelihood, "fit_words" if words else "fit", "Gaussian()"),
        ("discretizer", discretizer, "cuts", "Quantiles(3)"),
        ("categories", recipe.categories, "fit", "Discrete()"),
        ("text", recipe.text, "fit_words", "Bernoulli()"),
    ):
        usable = hasattr(strategy, method) and not isinstance(strategy, type)
        if not usable and (strategy is not None or name == "likelihood"):
            raise DataError(f"{name} takes a strategy such as {example}, and not {strategy!r}")
    require(
        not isinstance(recipe.categories, Gaussian),
        "no bell curve fits categories; give categories a Discrete(), or leave it out",
    )
    cut = isinstance(likelihood, Bernoulli) and isinstance(discretizer, Above)
    require(
        not words or discretizer is None or cut,
        f"{type(likelihood).__name__.lower()} takes numbers as they are, with no buckets (only "
        "bernoulli takes a cut, above:X); leave the transformation out, or choose discrete",
    )
    require(
        isinstance(recipe.prior, Mapping) or recipe.prior in ("data", "smoothed", "uniform"),
        f"the prior is 'data', 'smoothed', 'uniform' or each class's share, not {recipe.prior!r}",
    )
    least = recipe.min_messages
    require(
        isinstance(least, int) and least >= 1,
        f"the least number of messages is a whole number from 1, and not {least!r}",
    )


def check_columns(recipe: Settings, counts: Counts) -> None:
    """Refuse columns of which the recipe would silently make nonsense, or nothing."""
    model = recipe.likelihood
    headings = [column.heading for column in counts.columns]
    numbers = [column for column in counts.columns if column.heading.kind == "number"]
    texts = [heading for heading in headings if heading.kind == "words"]
    require(
        recipe.min_messages == 1 or texts or (numbers and isinstance(model, WordModel)),
        "a least number of messages needs a column of text, or counts under a word model",
    )
    for asked in (model, recipe.text):
        if isinstance(asked, WordModel) and not texts and not (numbers and asked is model):
            check_categories(asked, counts)
    if not isinstance(model, WordModel):
        require(
            recipe.text or all(heading.split for heading in texts),
            "a sparse matrix, or dicts of counts, needs a word model such as Multinomial()",
        )
        return
    method = type(model).__name__.lower()
    require(
        recipe.discretizer is None or numbers,
        f"{method} has no number column to cut; leave the transformation out (a sparse matrix "
        "can be cut beforehand, as X > 1)",
    )
    if not isinstance(model, Bernoulli):
        for column in numbers:
            for own in number_tallies(column, list(column.tallies)):
                check_count(column.heading.name, min(own))
        if len(numbers) == 1:
            raise DataError(
                f"{method} shares a class's total out among the number columns, but "
                f"{numbers[0].heading.name!r} is the only one; drop it, or choose gaussian"
            )


def check_categories(model: WordModel, counts: Counts) -> None:
    """A word model has nothing to count here. Short messages can pass for categories."""
    for column in counts.columns:
        values = [str(value) for own in column.tallies.values() for value in own]
        # Bernoulli's model of yes-or-no categories is just what counting them gives.
        yes_or_no = isinstance(model, Bernoulli) and not any(" " in value for value in values)
        if column.heading.kind == "category" and values and not yes_or_no:
            raise DataError(
                f"{type(model).__name__.lower()} counts words, but {column.heading.name!r} was "
                "read as categories; name it in --text (from Python, as_text), or choose discrete"
            )


def check_folds(recipe: object, data: Dataset, folds: Sequence[Sequence[int]]) -> None:
    """Refuse what cannot be fitted, and folds that are empty, or that repeat or invent a row."""
    require(
        hasattr(recipe, "fit") and not isinstance(recipe, type),
        f"each fold fits a recipe afresh, so pass one such as NaiveBayes(), and not {recipe!r}",
    )
    require(len(folds), "there are no folds")
    for rows in folds:
        require(
            hasattr(rows, "__len__")
            and not isinstance(rows, str)
            and len(rows)
            and all(hasattr(row, "__index__") and 0 <= row < len(data) for row in rows)
            and len(set(rows)) == len(rows),
            f"a fold must list different row numbers from 0 to {len(data) - 1}: those to test",
        )
