"""How likely is this value, if the message is spam?

That number, P(value | class), is the *likelihood*. Here are two strategies for estimating it from
a tally. One counts, and the other fits a bell curve:

    discrete:  P(x | c) = (count of x in c + A) / (n_c + A · K)
    Gaussian:  p(x | c) = exp(-(x - mean)² / (2 · variance)) / sqrt(2π · variance)

n_c is the number of cells that class c has, and K the number of values that the column can take.

Neither spam came from a friend, and plain counting would call that impossible. So we add A = 1 to
the count of each of the K = 2 kinds of sender, which is Laplace smoothing. (0 + 1) / (2 + 2) is a
quarter:

>>> spam = Discrete(smoothing=1).fit({"stranger": 2}, overall={"friend": 2, "stranger": 3})
>>> spam.share("friend")
0.25
>>> round(spam.log_prob("friend"), 3)                          # log 0.25
-1.386

Likelihoods are handed out as logarithms, for a reason that the next file gives.

Read next: posterior.py.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Generic, Protocol

from purenb.counts import Tally, mean, size, variance
from purenb.terms import V, V_contra, require


# A Protocol lists the methods that we rely on. Any class that has them will do: there is nothing
# to inherit.
class Likelihood(Protocol[V]):
    """A strategy. Numbers reach it scaled from 0 to 1, unless its class sets `scaled = False`."""

    def fit(self, own: Tally[V], overall: Tally[V]) -> Distribution[V]:
        """Fit one class from its own tally, which may be empty, and the whole column's."""


class Distribution(Protocol[V_contra]):
    """What a strategy has learnt about one column in one class."""

    def log_prob(self, value: V_contra) -> float:
        """Return log P(value | class). The value is never a missing one."""


# ---- Counting


@dataclass(frozen=True)
class Discrete:
    """The counting strategy, for categories and buckets."""

    smoothing: float = 1.0  # A
    scaled: ClassVar[bool] = False  # counting asks only whether two values are equal

    def __post_init__(self) -> None:
        check_smoothing(self.smoothing)

    def fit(self, own: Tally[V], overall: Tally[V]) -> Frequencies[V]:
        """Keep the class's tally, and the list of values that the column is known to take."""
        return Frequencies(own, overall, size(own), self.smoothing)


@dataclass(frozen=True)
class Frequencies(Generic[V]):
    """How often one class showed each value."""

    own: Mapping[V, float]  # the class's tally
    known: Collection[V] = field(repr=False)  # the column's K values, from all the classes
    total: float  # n_c
    smoothing: float  # A

    def share(self, value: V) -> float:
        """Return P(value | class) for a known value."""
        # Spam's tally has no "friend", so that count is 0.
        count = self.own.get(value, 0)
        return smoothed(count, self.total, len(self.known), self.smoothing)

    def log_prob(self, value: V) -> float:
        """Return log P(value | class)."""
        # A value that no class has shown cannot tell them apart. A factor of 1 changes no product,
        # and log 1 is 0.
        if value not in self.known:
            return 0.0
        return safe_log(self.share(value))


def smoothed(count: float, total: float, kinds: int, smoothing: float) -> float:
    """Return the probability of a value that filled `count` of a class's `total` cells.

    Each of the column's `kinds` values (K) is first given `smoothing` (A) imaginary cells.
    A class with no cells at all finds every value equally likely, even if A is 0.

    >>> smoothed(count=0, total=2, kinds=2, smoothing=1)
    0.25
    """
    # With no cells, each of the K values gets an equal share. If A is 0, the formula is 0 / 0.
    if total == 0:
        return 1 / kinds
    # This value gains A cells. So do all K, so the total gains A · K, and the shares add up to 1.
    return (count + smoothing) / (total + smoothing * kinds)


def safe_log(probability: float) -> float:
    """Return the natural logarithm, and for 0 the -inf that means "impossible"."""
    return math.log(probability) if probability > 0 else -math.inf


# ---- Bell curves


@dataclass(frozen=True)
class Gaussian:
    """The bell-curve strategy, for measurements."""

    floor: float = 1e-9  # the smallest variance allowed, on a column scaled from 0 to 1

    def __post_init__(self) -> None:
        require(0 < self.floor <= 1e100, f"the floor must be above 0, not {self.floor!r}")

    def fit(self, own: Tally[float], overall: Tally[float]) -> Normal:
        """Return the bell curve with the class's mean and variance.

        >>> Gaussian().fit({0: 2, 3: 1}, overall={0: 2, 2: 1, 3: 1, 8: 1})
        Normal(mean=1.0, variance=3.0)
        """
        # The curve peaks at the class's mean. If `own` is empty, `or` borrows the whole column.
        centre = mean(own or overall)
        # Its width comes from the variance, which takes two cells. With fewer, borrow again.
        spread = variance(own if size(own) >= 2 else overall)
        # If a class's cells are all equal its variance is 0, and the formula would divide by it.
        return Normal(centre, max(spread, self.floor))


@dataclass(frozen=True)
class Normal:
    """A bell curve, which statisticians call a normal or Gaussian distribution."""

    mean: float
    variance: float

    @cached_property  # worked out when first asked for, and then remembered
    def log_peak(self) -> float:
        """The log of the curve's height at its mean, 1 / sqrt(2π · variance)."""
        # The area under the curve must be 1, so the narrower it is, the taller.
        return -0.5 * math.log(2 * math.pi * self.variance)

    def log_prob(self, value: float) -> float:
        """Return the log of the density exp(-(x - mean)² / (2 · variance)) / sqrt(2π · variance).

        It must be right even where the density itself is too small for a float.

        >>> round(Normal(mean=1, variance=3).log_prob(4), 3)   # -(9/3 + log 6π) / 2
        -2.968
        """
        # The curve falls from its peak with the square of the distance from the mean.
        distance = value - self.mean
        # The log cancels the exp, so we never compute it: far out in a tail it would round to 0.
        return self.log_peak - 0.5 * distance * distance / self.variance


# ---- Edge cases


@dataclass(frozen=True)
class Silent:
    """The distribution of a column that has nothing to say."""

    def log_prob(self, value: object) -> float:
        """Adding log 1 = 0 to every class's score changes nothing."""
        return 0.0


def check_smoothing(smoothing: float) -> None:
    """Refuse a smoothing that is negative, or so large that the total could overflow."""
    require(0 <= smoothing <= 1e100, f"smoothing must be from 0 to 1e100, not {smoothing!r}")
