"""One likelihood, written as a teacher would write it. Every number is the fitted model's."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import cast

from purenb.counts import size
from purenb.discretizers import Buckets
from purenb.features import Feature
from purenb.likelihoods import Frequencies, Gaussian, Normal
from purenb.normalization import MinMax
from purenb.tables.fitted import Fitted
from purenb.terms import Cell, V
from purenb.words import Against, Presence
from purenb.working.layout import Grid, shown

MOST_CLASSES = 8
LIMIT = 700  # e to a power beyond this is past a float's range, or nearly


def decimal(x: float) -> str:
    """Write a number to four significant digits, with thousands in full."""
    x = float(x)
    return f"{float(f'{x:.4g}'):.12g}" if 1e-4 <= abs(x) < 1e12 else f"{x:.4g}"


def from_log(log_p: float) -> str:
    """Write e^log_p, even where no float could hold it."""
    return (
        decimal(math.exp(log_p))
        if abs(log_p) < LIMIT or log_p == -math.inf
        else f"e^{decimal(log_p)}"
    )


def exact(count: float) -> str:
    """Write a count in full."""
    return f"{float(count):.10g}"


def smoothed_fraction(count: float, total: float, kinds: int, smoothing: float) -> str:
    """Write a share unreduced: 2/9, or (2+1)/(9+3)."""
    if smoothing:
        return f"({exact(count)}+{exact(smoothing)})/({exact(total)}+{exact(smoothing * kinds)})"
    return f"{exact(count)}/{exact(total)}" if total else f"1/{kinds}"


def fraction(counted: Frequencies[V], value: V) -> str:
    """Write the share that a class gives to a value."""
    kinds = 2 if isinstance(counted, Presence) else len(counted.known)
    return smoothed_fraction(counted.own.get(value, 0), counted.total, kinds, counted.smoothing)


def word_formula(counted: Frequencies[str], word: str, times: float) -> str:
    """Write the factor for a word that counts this many times."""
    power = -times if isinstance(counted, Against) else times
    return fraction(counted, word) if power == 1 else f"({fraction(counted, word)})^{exact(power)}"


def prior_formulas(model: Fitted) -> list[str]:
    """Write each class's prior. A share that the user gave needs no formula."""
    sizes, prior = model.counts.sizes, model.recipe.prior
    smoothing = model.recipe.smoothing if prior == "smoothed" else 0
    formulas = []
    for label in model.classes:
        if not isinstance(prior, str) or (label not in sizes and prior != "data"):
            formulas.append("")
        elif prior == "uniform":
            formulas.append(f"1/{len(sizes)}")
        else:
            rows = sum(sizes.values())
            formulas.append(smoothed_fraction(sizes.get(label, 0), rows, len(sizes), smoothing))
    return formulas


def span(feature: Feature) -> float:
    """Return how many of the file's units make one of the model's."""
    scale = feature.transform
    return scale.high - scale.low if isinstance(scale, MinMax) else 1.0


def mean_and_deviation(feature: Feature, curve: Normal) -> tuple[float, float]:
    """Return a bell curve's centre and width in the file's units."""
    low = feature.transform.low if isinstance(feature.transform, MinMax) else 0.0
    centre = low + curve.mean * span(feature)
    # Scaling there and back leaves a speck where the mean is 0.
    centre = 0.0 if abs(centre) < 1e-14 * span(feature) else centre
    return centre, math.sqrt(curve.variance) * span(feature)


def why_silent(model: Fitted) -> str:
    """Say why a column may have nothing to tell."""
    return "too few different values in training" + ", or in too few rows" * (
        model.recipe.min_messages > 1
    )


def curve_notes(model: Fitted, j: int, classes: Sequence[int]) -> Iterator[str]:
    """Say where a feature's bell curve is not the one that the class's own values would give."""
    feature, gaussian = model.features[j], model.recipe.likelihood
    for c in classes:
        label, curve = model.classes[c], feature.distributions[c]
        if not (isinstance(curve, Normal) and isinstance(gaussian, Gaussian)):
            return
        who = f"In {shown(feature.name)}, class {shown(label)}"
        if (n := size(model.counts.columns[j].tallies.get(label, {}))) < 2:
            what = "variance" if n else "mean and variance"
            yield f"{who} has too few values, and borrows the column's {what}."
        elif curve.variance == gaussian.floor:
            yield f"{who} hardly varies, so its variance is raised to the floor."


def level_name(feature: Feature, level: Cell) -> str:
    """Name a category, or a bucket in the file's own units."""
    if not isinstance(feature.transform, Buckets):
        return shown(level)
    cuts, bucket = feature.transform.cuts, cast(int, level)
    if not cuts:
        return "any value"
    if bucket == 0:
        return f"up to {float(cuts[0]):.6g}"
    over = f"over {float(cuts[bucket - 1]):.6g}"
    return over if bucket == len(cuts) else f"{over}, up to {float(cuts[bucket]):.6g}"


def equation(formula: str, value: str) -> str:
    return f"{formula} = {value}" if formula and formula != value else value


def best(merits: Sequence[float], most: int) -> list[int]:
    """Return the positions of the largest few, in their own order."""
    return sorted(sorted(range(len(merits)), key=lambda i: -merits[i])[:most])


def spread(terms: Sequence[float]) -> float:
    """How far apart are the classes' log-likelihoods? The farther, the more telling."""
    return 0.0 if max(terms) == min(terms) else max(terms) - min(terms)


def grid(rows: Sequence[Sequence[str]]) -> Grid:
    """Formulas read best from the left."""
    return Grid(rows, left=range(len(rows[0])))


def left_out(number: int, things: str, kept: str) -> list[str]:
    return [f"({number:,} more {things} left out; these are the {kept}.)"] if number > 0 else []
