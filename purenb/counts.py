"""What must we remember about the training rows?

Only how often each value of each column occurs in each class. Such a record is a tally. Everything
that naive Bayes fits, from a column's range to a bell curve, can be worked out from tallies:

    n        = Σ count
    mean     = Σ count · value / n
    variance = Σ count · (value - mean)² / (n - 1)

The three ham messages have 0, 0 and 3 links, and the two spam messages have 2 and 8:

>>> ham, spam = {0: 2, 3: 1}, {2: 1, 8: 1}
>>> size(ham), mean(ham), variance(ham)
(3, 1.0, 3.0)
>>> pool([ham, spam])
{0: 2, 3: 1, 2: 1, 8: 1}

Read next: normalization.py.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from operator import mul
from typing import TypeVar

V = TypeVar("V")  # the type of a column's values
W = TypeVar("W")

# value -> count. A tally covers training rows only, and has no zero counts and no missing cells.
Tally = Mapping[V, int]


def size(tally: Tally[V]) -> int:
    """Return n, the number of cells that were counted. (`len` gives the distinct values.)"""
    return sum(tally.values())


def mean(tally: Tally[float]) -> float:
    """Return the average of the counted cells.

    >>> mean({2: 1, 8: 1})
    5.0
    """
    # Each count times its value: a value that was seen three times weighs three times.
    return sum(map(mul, tally.values(), tally.keys())) / size(tally)


def variance(tally: Tally[float]) -> float:
    """Return the sample variance, Σ count · (value - mean)² / (n - 1), of two or more cells.

    >>> variance({2: 1, 8: 1})                                 # (3² + 3²) / 1
    18.0
    """
    # Subtract the mean before squaring. The shortcut "mean of squares minus square of mean" takes
    # one huge number from another, and rounding can leave nothing of the answer.
    centre = mean(tally)
    squares = sum([count * (value - centre) * (value - centre) for value, count in tally.items()])
    # Cells lie closer to their own mean than to the true one. Dividing by n - 1 makes up for that.
    return squares / (size(tally) - 1)


def pool(tallies: Sequence[Tally[V]]) -> dict[V, int]:
    """Add the classes' tallies into one tally of the whole column."""
    first, *others = tallies
    overall = dict(first)
    for tally in others:
        for value, count in tally.items():
            overall[value] = overall.get(value, 0) + count
    return overall


def regroup(tally: Tally[V], change: Callable[[V], W]) -> dict[W, int]:
    """Return the tally that we would have, had every cell been changed before we counted.

    >>> regroup({0: 2, 2: 1, 3: 1, 8: 1}, lambda links: "some" if links else "none")
    {'none': 2, 'some': 3}
    """
    changed: dict[W, int] = {}
    for value, count in tally.items():
        # Several old values may become one new value, so add to its count; don't overwrite it.
        new = change(value)
        changed[new] = changed.get(new, 0) + count
    return changed
