"""model.tables(): all that was learnt, as the tables of a textbook's solution."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import cast

from purenb.counts import ColumnCounts, pool, size
from purenb.discretizers import Buckets
from purenb.features import Feature
from purenb.kernel import Bumps
from purenb.likelihoods import Frequencies, Gaussian, Normal
from purenb.tables.fitted import Fitted
from purenb.tables.scoring import ask
from purenb.terms import Cell, V, in_order
from purenb.words import Against, CountColumn, Presence, WordScorer
from purenb.working import factors
from purenb.working.factors import best, decimal, equation, grid, left_out
from purenb.working.gain import column_merits, evidence_of
from purenb.working.layout import Grid, Page, shown

MOST_FEATURES = 20
MOST_VALUES = 25

Parts = list[str | Grid]


def tables(model: Fitted) -> Page:
    """Return the priors, and then a table for each feature."""
    sizes = [model.counts.sizes.get(label, 0) for label in model.classes]
    view = View(model, best(sizes, factors.MOST_CLASSES))
    formulas = factors.prior_formulas(model)
    priors = [equation(formulas[c], factors.from_log(model.log_priors[c])) for c in view.classes]
    parts: Parts = [f"Priors, from {sum(sizes):,} rows", view.table("", [["P(class)", *priors]])]
    parts += left_out(len(sizes) - len(view.classes), "classes", "largest")

    # Count columns are one bag, and share one table.
    pairs = list(zip(model.features, model.counts.columns))
    bag = [f for f, _ in pairs if isinstance(f.distributions[0], CountColumn)]
    if bag:
        scorers = [cast(CountColumn, each).scorer for each in bag[0].distributions]
        parts += ["", *view.words("The count columns", scorers, [f.name for f in bag])]
    alone = [pair for pair in pairs if not isinstance(pair[0].distributions[0], CountColumn)]
    chosen = list(range(len(alone)))
    if len(alone) > MOST_FEATURES:
        chosen = best([view.gain(*pair) for pair in alone], MOST_FEATURES)
    for j in chosen:
        parts += ["", *view.feature(*alone[j])]
    if len(chosen) < len(alone):
        parts += ["", *left_out(len(alone) - len(chosen), "features", "most telling")]
    return Page.of(parts)


class View:
    """A model, and the classes that there is room to show."""

    def __init__(self, model: Fitted, classes: list[int]) -> None:
        self.model, self.classes = model, classes

    def table(self, corner: str, rows: Sequence[Sequence[str]]) -> Grid:
        return grid([[corner, *(shown(self.model.classes[c]) for c in self.classes)], *rows])

    def gain(self, feature: Feature, column: ColumnCounts) -> float:
        if feature.heading.kind == "words":
            return math.inf
        return sum(column_merits(feature, column, self.model.counts).values())

    def feature(self, feature: Feature, column: ColumnCounts) -> Parts:
        name, first = shown(feature.name), feature.distributions[0]
        if feature.silent:
            return [f"{name} gives no factor: {factors.why_silent(self.model)}"]
        if isinstance(first, WordScorer):
            scorers = cast("Sequence[WordScorer]", feature.distributions)
            return self.words(name, scorers, in_order(first.word.known))
        if isinstance(first, Frequencies):
            counted = cast("Sequence[Frequencies[Cell]]", feature.distributions)
            values = in_order(first.known)
            names = [factors.level_name(feature, value) for value in values]
            return [f"P({name} | class)", *self.shares(name, counted, values, names, "values")]
        if isinstance(first, Normal):
            return [f"{name}: a bell curve for each class", *self.curves(feature, column)]
        return self.plain_numbers(feature, column)

    def shares(
        self,
        corner: str,
        counted: Sequence[Frequencies[V]],
        values: Sequence[V],
        names: Sequence[str],
        things: str,
    ) -> Parts:
        """Return a row of fractions for each value, or for the most telling."""
        chosen = list(range(len(values)))
        if len(values) > MOST_VALUES:
            # A large lead, on a value that is often seen.
            seen = pool([cast("dict[V, int]", each.own) for each in counted])
            leads = map(factors.spread, zip(*ask(counted, values)))
            weights = [math.log1p(seen.get(value, 0)) for value in values]
            chosen = best([min(lead, 10) * w for lead, w in zip(leads, weights)], MOST_VALUES)
        rows = []
        for i in chosen:
            own = (counted[c] for c in self.classes)
            cells = (
                equation(factors.fraction(e, values[i]), decimal(e.share(values[i]))) for e in own
            )
            rows.append([names[i], *cells])
        return [
            self.table(corner, rows),
            *left_out(len(values) - len(rows), things, "most telling"),
        ]

    def words(self, name: str, scorers: Sequence[WordScorer], words: Sequence[str]) -> Parts:
        first = scorers[0]
        if isinstance(first.word, Presence):
            what = "P(word is present | class), of the class's messages"
        else:
            what = (
                "P(word | any other class)"
                if isinstance(first.word, Against)
                else "P(word | class)"
            )
            what += ", with a word counted at most once a row" * first.once
        counted = [scorer.word for scorer in scorers]
        heading = f"{name}: {what}; the vocabulary has {len(words):,} words"
        return [heading, *self.shares("word", counted, words, list(map(shown, words)), "words")]

    def curves(self, feature: Feature, column: ColumnCounts) -> Parts:
        curves = [cast(Normal, feature.distributions[c]) for c in self.classes]
        labels = [self.model.classes[c] for c in self.classes]
        sizes = [size(column.tallies.get(label, {})) for label in labels]
        means, deviations = zip(*(factors.mean_and_deviation(feature, curve) for curve in curves))
        rows = [
            ["values", *map(str, sizes)],
            ["mean", *map(decimal, means)],
            ["standard deviation", *map(decimal, deviations)],
            [
                "variance" + ", by n - 1" * (type(self.model.recipe.likelihood) is Gaussian),
                *(decimal(deviation * deviation) for deviation in deviations),
            ],
        ]
        parts: Parts = [self.table(shown(feature.name), rows)]
        if isinstance(feature.transform, Buckets):
            count = len(feature.transform.cuts) + 1
            names = [f"{b} is {factors.level_name(feature, b)}" for b in range(count)[:MOST_VALUES]]
            more = f"; and {count - MOST_VALUES:,} more" * (count > MOST_VALUES)
            parts.append(f"These are of bucket numbers: {'; '.join(names)}{more}.")
        return [
            *parts,
            *factors.curve_notes(self.model, self.model.features.index(feature), self.classes),
        ]

    def plain_numbers(self, feature: Feature, column: ColumnCounts) -> Parts:
        """Any likelihood can be shown by what it gives at the training values."""
        values = in_order(pool(list(column.tallies.values())))
        sample = values[:: math.ceil(len(values) / 10)]
        shift = math.log(factors.span(feature))
        rows = [
            [shown(value), *(factors.from_log(terms[c] - shift) for c in self.classes)]
            for value, terms in evidence_of(feature, sample).items()
        ]
        if isinstance(feature.distributions[0], Bumps):
            widths = (cast(Bumps, feature.distributions[c]).width for c in self.classes)
            rows.insert(
                0, ["width of a bump", *(decimal(w * factors.span(feature)) for w in widths)]
            )
        name = shown(feature.name)
        parts: Parts = [f"p({name} | class), at the training values", self.table(name, rows)]
        return parts + left_out(len(values) - len(sample), "values", "ones at even steps")
