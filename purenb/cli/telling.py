"""What --explain says about a whole model, whether or not its training rows are at hand."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from purenb.cli.training import Training
from purenb.model import Model
from purenb.report.telling import Telling, most_telling, telling_lines, telling_words, weigh
from purenb.tables.column import Column
from purenb.tables.dataset import Dataset
from purenb.terms import Label, in_order
from purenb.working.layout import printable


@dataclass(frozen=True)
class Classes:
    """All that `weigh` asks of the training rows, for a column that is not text."""

    classes: tuple[Label, ...]
    class_sizes: list[int]


def ranked(training: Training) -> list[Telling]:
    """Return every feature, the most telling first."""
    if training.data is not None:
        return most_telling(training.model, training.data)
    return from_counts(training.model)


def from_counts(model: Model) -> list[Telling]:
    """A text column's gain needs whole messages, so it comes last, with only its words."""
    sizes = [model.counts.sizes.get(label, 0) for label in model.classes]
    rows, weighed, texts = cast(Dataset, Classes(model.classes, sizes)), [], []
    for feature, counts in zip(model.features, model.counts.columns):
        if feature.heading.kind != "words":
            seen = in_order(value for own in counts.tallies.values() for value in own)
            weighed.append(weigh(feature, Column(feature.heading, seen, b""), counts, rows))
        elif feature.silent or len(model.classes) < 2:
            texts.append(Telling(feature.name, 0.0, "nothing", {}))
        else:
            words = telling_words(feature, counts, model.classes)
            texts.append(Telling(feature.name, math.nan, "see its words", words))
    return sorted(weighed, key=lambda telling: -telling.gain) + texts


def lines(features: Sequence[Telling]) -> Iterator[str]:
    """Yield the table of the features that have a gain, and the words of the others."""
    if weighed := [each for each in features if not math.isnan(each.gain)]:
        yield from telling_lines(weighed)
    for each in (each for each in features if math.isnan(each.gain)):
        for label, words in each.words.items():
            yield printable(f"Words in {each.name} that point to class {label}: {', '.join(words)}")
