"""What do we believe before we look at the message?

Usually, that new mail will have the same mix of classes as the training rows. A recipe's `prior`
can say otherwise. Each choice gives the classes a weight, and the prior is a class's share of them:

    "data"        n_c, the class's rows
    "smoothed"    n_c + A, which is Laplace smoothing
    "uniform"     1
    a dict        whatever you say: {"ham": 0.9, "spam": 0.1}

>>> from purenb.example import INBOX
>>> prior_weights("smoothed", INBOX.counts, smoothing=1)       # 3 + 1 hams, and 2 + 1 spams
[4, 3]

Read next: model.py.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from purenb.counts import Counts
from purenb.terms import Label, require

Shares = Mapping[Label, float] | Mapping[str, float] | Mapping[int, float]
Prior = Literal["data", "smoothed", "uniform"] | Shares


def prior_weights(prior: Prior, counts: Counts, smoothing: float) -> list[float]:
    """Return a weight for each class, in proportion to its prior probability."""
    given = {} if isinstance(prior, str) else checked_shares(prior, counts)
    weights: list[float] = []
    for label in counts.task.classes:
        rows = counts.sizes.get(label, 0)
        # We know nothing about a class that has no training rows, so we never predict it.
        if rows == 0 or prior == "data":
            weights.append(rows)
        # Laplace smoothing again: every class gets A imaginary rows.
        elif prior == "smoothed":
            weights.append(rows + smoothing)
        # Every class is as likely as any other, however many rows it has.
        elif prior == "uniform":
            weights.append(1)
        else:
            weights.append(given[label])
    require(sum(weights) > 0, "the prior gives 0 to every class that has training rows")
    return weights


def checked_shares(prior: Shares, counts: Counts) -> dict[Label, float]:
    """Return the shares, if they name every class and no other, and add up to 1."""
    shares: dict[Label, float] = dict(prior.items())
    classes = ", ".join(repr(label) for label in counts.task.classes[:20])
    for label, share in shares.items():
        require(label in counts.task.classes, f"the prior's {label!r} is not one of {classes}")
        require(0 <= share <= 1, f"the prior for {label!r} must be from 0 to 1, not {share!r}")
    for label in counts.sizes:
        require(label in shares, f"the prior has no share for {label!r}; give every class one")
    # Three shares of 0.33 are near enough.
    total = sum(shares.values())
    require(
        abs(total - 1) < 0.011, f"the prior's shares must add up to 1, and not to {float(total):g}"
    )
    return shares
