"""Given all that we see, how probable is each class?

Bayes' rule turns P(features | class), which we can estimate, into P(class | features), which we
want. The naive step is to suppose that within a class the features are independent, so that their
likelihoods multiply:

    P(c | x1 ... xd)  =  P(c) · P(x1 | c) · ... · P(xd | c)  /  (the same, summed over all classes)

A long product of small numbers rounds to 0, so we add logarithms, and call the sum a score:

    score(c)      = log P(c) + Σ log P(xj | c)
    log P(c | x)  = score(c) - log Σ e^score

A stranger sends more than 3 links. Ham has prior 3/5 and smoothed likelihoods 1/5 and 2/5. Spam
has 2/5, then 2/4 and 3/4. The products are 0.048 and 0.15, so P(spam) is 0.15 / 0.198:

>>> scores = [math.log(0.048), math.log(0.15)]
>>> [round(math.exp(log_p), 3) for log_p in log_posterior(scores)]
[0.242, 0.758]

Read next: explanation.py.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from purenb.dataset import DataError, transpose
from purenb.likelihoods import safe_log

Scores = Sequence[float]  # one number for each class

# Sums that are equal on paper can differ in a float's last digits. This close, they are a tie.
TIE = 1e-12


def log_priors(class_sizes: Sequence[int]) -> list[float]:
    """Return log P(c) for each class: the log of its share of the training rows.

    A class with no rows is impossible, and gets -inf.

    >>> [round(math.exp(log_p), 3) for log_p in log_priors([3, 2])]
    [0.6, 0.4]
    """
    # The prior is what we believe before we have looked at any feature.
    rows = sum(class_sizes)
    return [safe_log(class_size / rows) for class_size in class_sizes]


def log_joint(priors: Scores, evidence: Iterable[Iterable[Sequence[float]]]) -> list[Scores]:
    """Return each row's scores, given evidence[class][row][feature] = log P(cell | class).

    >>> ham = [[math.log(1 / 5), math.log(2 / 5)]]                 # one row, with two features
    >>> spam = [[math.log(2 / 4), math.log(3 / 4)]]
    >>> [scores] = log_joint(log_priors([3, 2]), [ham, spam])
    >>> [round(math.exp(score), 3) for score in scores]
    [0.048, 0.15]
    """
    # This is Bayes' numerator, with the product of probabilities written as a sum of their logs.
    totals = [[prior + sum(terms) for terms in rows] for prior, rows in zip(priors, evidence)]
    # One NaN would spoil every comparison after it. Adding everything up is a quick way to look.
    if not sum(map(sum, totals)) < math.inf:
        raise DataError("a likelihood's log_prob returned NaN or +inf")
    # A row can be impossible in every class: without smoothing, or with a value so far out that
    # even its log-density overflows. Bayes' rule would give 0 / 0, so we fall back on the priors.
    impossible = (-math.inf,) * len(priors)
    return [priors if scores == impossible else scores for scores in transpose(totals)]


def log_sum_exp(scores: Scores) -> float:
    """Return log(e^s1 + e^s2 + ...), however large or small the scores are.

    If every score is -inf, so is the answer.

    >>> round(log_sum_exp([-1000.0, -1000.0]), 3)                  # -1000 + log 2
    -999.307
    """
    # e^-1000 is 0 to a float. So pull the largest term out front: e^top · Σ e^(s - top).
    top = max(scores, default=-math.inf)
    # A sum of zeros is zero, but -inf minus -inf would be NaN.
    if top == -math.inf:
        return top
    # What remains includes e^0, so it lies between 1 and the number of scores. Its log is safe.
    return top + math.log(sum([math.exp(score - top) for score in scores]))


def log_posterior(scores: Scores) -> list[float]:
    """Return log P(c | x) for each class: the scores, shifted so that their e^score add up to 1.

    At least one score is finite. The answer must hold even for scores near -1e20.

    >>> [round(math.exp(log_p), 3) for log_p in log_posterior([-1000.0, -1000.0 + math.log(3)])]
    [0.25, 0.75]
    """
    # Only differences between scores matter, so first move the best one to 0. Next to -1e20 a
    # float cannot hold "+ log 2", and two tied classes would each get probability 1.
    top = max(scores)
    shifted = [score - top for score in scores]
    # Dividing by the total is, in log space, subtracting it.
    total = log_sum_exp(shifted)
    return [score - total for score in shifted]


def log_odds(scores: Scores, chosen: int) -> float:
    """Return log(P / (1 - P)) for one class. It tells rows apart after P has rounded to 1.

    >>> round(math.exp(log_odds([math.log(0.048), math.log(0.15)], 1)), 3)     # 3.125 to 1
    3.125
    """
    # Bayes' denominator is the same above and below the line, so it cancels.
    return scores[chosen] - log_sum_exp([*scores[:chosen], *scores[chosen + 1 :]])


def decide(rows: Iterable[Scores], classes: int, positive: int, threshold: float) -> list[int]:
    """Return the position of the class to predict for each row.

    >>> scores = [math.log(0.048), math.log(0.15)]                 # P(spam) is 0.758
    >>> decide([scores], 2, positive=1, threshold=0.5), decide([scores], 2, 1, threshold=0.9)
    ([1], [0])
    """
    if not 0 <= threshold <= 1:
        raise DataError(f"the threshold is a probability, from 0 to 1, and not {threshold!r}")
    if classes == 2:
        # "P is at least the threshold" is the same test as "the log-odds are at least this bar".
        bar = safe_log(threshold) - safe_log(1 - threshold) - TIE
        negative = 1 - positive
        return [positive if row[positive] - row[negative] >= bar else negative for row in rows]
    if threshold != 0.5:
        raise DataError(f"a threshold needs two classes, and there are {classes}")
    return [most_probable(scores) for scores in rows]


def most_probable(scores: Scores) -> int:
    """Return the position of the highest score, and of the last one if several tie."""
    # Every class shares Bayes' denominator, so there is no need to divide before we compare.
    good_enough = max(scores) - TIE
    position = len(scores) - 1
    while scores[position] < good_enough:
        position -= 1
    return position
