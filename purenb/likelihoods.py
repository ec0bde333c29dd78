"""How likely is this value, if the message is spam?

That number, P(value | class), is the likelihood. Here are two strategies for estimating it from a
tally. One counts, and the other fits a bell curve:

    discrete:  P(x | c) = (count of x in c + A) / (n_c + A · K)
    Gaussian:  p(x | c) = exp(-(x - mean)² / (2 · variance)) / sqrt(2π · variance)

Neither spam message came from a friend. Plain counting would call that impossible, so we smooth:
add A = 1 to the count of each of the K = 2 kinds of sender. (0 + 1) / (2 + 2) is a quarter:

>>> spam = Discrete(smoothing=1).fit({"stranger": 2}, overall={"friend": 2, "stranger": 3})
>>> math.exp(spam.log_prob("friend"))
0.25
>>> spam.memo                                                  # a count of 0 gave log 0.25
{0: -1.386...}

Likelihoods are handed out as logarithms, for a reason that the next file gives.

Read next: posterior.py.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol, TypeVar

from purenb.counts import Tally, V, mean, size, variance
from purenb.dataset import Cell, DataError

V_contra = TypeVar("V_contra", contravariant=True)  # for type checkers: a value that is only read

VARIANCE_FLOOR = 1e-9  # on a column scaled from 0 to 1


class Distribution(Protocol[V_contra]):
    """What one column looks like in one class."""

    def log_prob(self, value: V_contra) -> float:
        """Return log P(value | class). The value is never a missing one."""


class Likelihood(Protocol[V]):
    """A strategy for fitting distributions. Any class with this one method will do.

    Numbers arrive scaled from 0 to 1, unless the class sets `scaled = False`.
    """

    def fit(self, own: Tally[V], overall: Tally[V]) -> Distribution[V]:
        """Fit one class from its own tally, which may be empty, and the whole column's."""


def safe_log(probability: float) -> float:
    """Return the natural logarithm, and for 0 the -inf that means "impossible"."""
    return math.log(probability) if probability > 0 else -math.inf


@dataclass(frozen=True)
class Silent:
    """The distribution of a column that has nothing to say."""

    def log_prob(self, value: Cell) -> float:
        """Adding log 1 = 0 to every class's score changes nothing."""
        return 0.0


@dataclass(frozen=True)
class Discrete:
    """The counting strategy, for categories and buckets."""

    smoothing: float = 1.0  # A
    scaled: ClassVar[bool] = False  # counting asks only whether values are equal

    def __post_init__(self) -> None:
        if not 0 <= self.smoothing <= 1e100:
            raise DataError(f"smoothing must be from 0 to 1e100, not {self.smoothing!r}")

    def fit(self, own: Tally[Any], overall: Tally[Any]) -> Frequencies:
        """The tally already is the model, so there is little to do but keep it."""
        return Frequencies(own, overall, size(own), self.smoothing)


@dataclass(frozen=True)
class Frequencies:
    """How often one class showed each value."""

    own: Tally[Any]
    overall: Tally[Any] = field(repr=False)
    total: int  # n_c: the class's cells, without the missing ones
    smoothing: float
    memo: dict[int, float] = field(default_factory=dict, repr=False, compare=False)

    def log_prob(self, value: Cell) -> float:
        """Return log P(value | class), and remember the answer."""
        # A value that no class has shown says nothing about the class. It adds log 1 = 0.
        if value not in self.overall:
            return 0.0
        # The answer depends only on the value's count, so that is what the memo is keyed on:
        # of a thousand rare values, most were seen just once or twice.
        count = self.own.get(value, 0)
        if count not in self.memo:
            # K counts the values seen in training. A bucket that stayed empty is not one of them.
            share = smoothed(count, self.total, len(self.overall), self.smoothing)
            self.memo[count] = safe_log(share)
        return self.memo[count]


def smoothed(count: int, total: int, kinds: int, smoothing: float) -> float:
    """Return the probability of a value that filled `count` of a class's `total` cells.

    Each of the column's `kinds` values (K) is first given `smoothing` (A) imaginary cells.
    A class with no cells at all finds every value equally likely, even if A is 0.

    >>> smoothed(count=0, total=2, kinds=2, smoothing=1)
    0.25
    """
    # Without smoothing this case would be 0 / 0.
    if total == 0:
        return 1 / kinds
    # K values gained A cells each, so the total gains A · K and the shares still add up to 1.
    return (count + smoothing) / (total + smoothing * kinds)


@dataclass(frozen=True)
class Gaussian:
    """The bell-curve strategy, for measurements."""

    def fit(self, own: Tally[float], overall: Tally[float]) -> Normal:
        """Return the bell curve with the class's mean and variance.

        >>> Gaussian().fit({0: 2, 3: 1}, overall={0: 2, 2: 1, 3: 1, 8: 1})
        Normal(mean=1.0, variance=3.0)
        """
        # A mean takes one cell and a variance two. A class with fewer borrows the whole column's.
        centre = mean(own or overall)
        spread = variance(own if size(own) > 1 else overall)
        # If a class's cells are all equal its variance is 0, and the density would divide by it.
        return Normal(centre, max(spread, VARIANCE_FLOOR))


@dataclass(frozen=True)
class Normal:
    """A bell curve."""

    mean: float
    variance: float
    log_peak: float = field(init=False, repr=False)  # the log of the density at the mean

    def __post_init__(self) -> None:
        # A narrow curve must be tall, to keep an area of 1. (A frozen class sets a field this way.)
        object.__setattr__(self, "log_peak", -0.5 * math.log(2 * math.pi * self.variance))

    def log_prob(self, value: float) -> float:
        """Return the log of the density exp(-(x - mean)² / (2 · variance)) / sqrt(2π · variance).

        It must be right even where the density itself is too small for a float.

        >>> round(Normal(mean=1, variance=3).log_prob(4), 3)   # -(9/3 + log 6π) / 2
        -2.968
        """
        distance = value - self.mean
        # The log cancels the exp, so we never compute it: 39 deviations out, it would round to 0.
        # (Where `distance ** 2` would raise an overflow error, the product quietly becomes inf.)
        return self.log_peak - 0.5 * distance * distance / self.variance
