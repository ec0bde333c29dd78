"""How much does one feature tell?

Let it speak alone, and see how far it lifts the probability of each row's true class above the
prior. The mean of that, with every class counting equally, is its gain. Unlike large log-odds, a
gain cannot be had by shouting, or by always naming the largest class. A missing cell lifts nothing.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from purenb.counts import ColumnCounts, Counts, Tally, pool
from purenb.features import Feature
from purenb.posterior import Scores, log_posterior, log_priors, usable
from purenb.tables.scoring import answers
from purenb.terms import Cell, in_order


def evidence_of(feature: Feature, values: Iterable[Cell]) -> dict[Cell, Scores]:
    """Return each value's log-likelihood in each class."""
    ordered = in_order(values)
    return dict(zip(ordered, zip(*answers(feature, ordered))))


def column_merits(
    feature: Feature, column: ColumnCounts, counts: Counts
) -> dict[tuple[Cell, int], float]:
    """Return the merits of a column of numbers or categories, from its counts alone."""
    by_class = [column.tallies.get(label, {}) for label in counts.task.classes]
    sizes = [counts.sizes.get(label, 0) for label in counts.task.classes]
    return merits(evidence_of(feature, pool(by_class)), by_class, sizes)


def merits(
    evidence: Mapping[Cell, Scores], by_class: Sequence[Tally[Cell]], sizes: Sequence[int]
) -> dict[tuple[Cell, int], float]:
    """Return what each value, in the rows of each class, adds to the gain."""
    priors = log_priors(sizes)
    classes = sum(map(bool, sizes))

    @cache  # all the values in one bucket have the same evidence
    def lifts(terms: Scores) -> list[float]:
        after = log_posterior(usable([p + term for p, term in zip(priors, terms)], priors))
        return [math.exp(new) - math.exp(old) for new, old in zip(after, priors)]

    return {
        (value, c): count * lifts(evidence[value])[c] / sizes[c] / classes
        for c, own in enumerate(by_class)
        for value, count in own.items()
    }
