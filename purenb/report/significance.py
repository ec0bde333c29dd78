"""Can two models be told apart? McNemar's exact test, on the rows where just one is right."""

from __future__ import annotations

import math
from collections.abc import Sequence

from purenb.posterior import log_sum_exp


def mcnemar(first_right: Sequence[bool], second_right: Sequence[bool]) -> float:
    """Return the chance of so uneven a split, were each such row the toss of a fair coin.

    >>> round(mcnemar([True] * 5, [False] * 5), 4)             # all heads or all tails: 2 / 32
    0.0625
    """
    wins = [first for first, second in zip(first_right, second_right) if first != second]
    n, fewer = len(wins), min(sum(wins), len(wins) - sum(wins))
    ways = [
        math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1) for k in range(fewer + 1)
    ]
    return min(1.0, 2 * math.exp(log_sum_exp(ways) - n * math.log(2)))
