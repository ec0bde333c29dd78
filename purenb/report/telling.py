"""Which features matter most?

Let one feature speak alone, and see how far it lifts the probability of each row's true class above
the prior. The mean of that, with every class counting equally, is its gain. Unlike large log-odds,
a gain cannot be had by shouting, or by always naming the largest class.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from purenb.counts import Tally, mean, pool, size
from purenb.dataset import Cell, Column, Dataset, Label
from purenb.discretizers import Buckets
from purenb.explanation import shown
from purenb.model import Feature, Model
from purenb.posterior import log_posterior, log_priors
from purenb.words import count_words


@dataclass(frozen=True)
class Telling:
    """How much one feature tells, and what."""

    name: str
    gain: float
    reading: str
    words: dict[str, list[str]]  # for a text column: the words that point to each class


def most_telling(model: Model, data: Dataset) -> list[Telling]:
    """Return every feature of a model that was fitted to this data, the most telling first."""
    columns = zip(model.features, data.columns, data.tallies)
    priors = log_priors(data.class_sizes)
    found = [weigh(*each, data.classes, priors) for each in columns]
    return sorted(found, key=lambda telling: -telling.gain)


def weigh(
    feature: Feature,
    column: Column,
    by_class: Sequence[Tally[Any]],
    classes: Sequence[Label],
    priors: Sequence[float],
) -> Telling:
    @cache  # all the values in one bucket have the same evidence
    def lifts(*evidence: float) -> list[float]:
        scores = [prior + term for prior, term in zip(priors, evidence)]
        after = log_posterior(scores if max(scores) > -math.inf else priors)
        return [math.exp(new) - math.exp(old) for new, old in zip(after, priors)]

    values = list(pool(by_class))
    lift_of = dict(zip(values, map(lifts, *feature.evidence(values))))
    # The reading names the level that is best at its job: many rows of a class, lifted far.
    merits: dict[tuple[Cell, int], float] = {}
    for c, own in enumerate(by_class):
        n = size(own)
        for value, count in own.items():
            level = level_of(feature, value), c
            merits[level] = merits.get(level, 0) + count * lift_of[value][c] / n
    gain = sum(merits.values()) / sum(prior > -math.inf for prior in priors)

    words = {}
    if feature.silent:
        reading = "nothing"
    elif column.adapt:
        reading, words = "see its words", telling_words(feature, by_class, classes)
    elif feature.numeric and not isinstance(feature.transform, Buckets):
        means = sorted((mean(own), c) for c, own in enumerate(by_class) if own)
        (low, _), (high, c) = means[0], means[-1]
        reading = f"high in class {classes[c]} (mean {high:.4g} against {low:.4g})"
    else:
        best, c = max(merits, key=merits.__getitem__)
        reading = f"{level_name(feature, best)} points to class {classes[c]}"
    return Telling(feature.name, gain, reading, words)


def level_of(feature: Feature, value: Cell) -> Cell:
    """Return the value's bucket, or the value itself if there are no buckets."""
    return feature.transform.apply(value) if isinstance(feature.transform, Buckets) else value


def level_name(feature: Feature, level: Cell) -> str:
    """Name a category, or a bucket in the file's own units."""
    if not isinstance(feature.transform, Buckets):
        return shown(level)
    cuts = [f"{cut:.6g}" for cut in feature.transform.cuts]
    if not cuts:
        return "any value"
    if level == 0:
        return f"up to {cuts[0]}"
    return f"over {cuts[-1]}" if level == len(cuts) else f"{cuts[level - 1]} to {cuts[level]}"


def telling_words(
    feature: Feature, by_class: Sequence[Tally[str]], classes: Sequence[Label], most: int = 10
) -> dict[str, list[str]]:
    """For each class, the words that brought it the most evidence over its strongest rival."""
    found = {}
    for c, own in enumerate(by_class):
        uses = count_words(own)
        brought: Counter[str] = Counter()
        for word, evidence in zip(uses, zip(*feature.evidence(list(uses)))):
            lead = evidence[c] - max(evidence[:c] + evidence[c + 1 :])
            # A small lead, often repeated, would put "the" on top, so uses count by their log.
            brought[word] = round(1000 * min(lead, 10) * math.log1p(uses[word]))
        found[str(classes[c])] = [word for word, total in brought.most_common(most) if total > 0]
    return found
