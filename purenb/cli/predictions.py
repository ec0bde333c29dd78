"""What --predict and --explain print."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from purenb.cli.formats import aligned, as_csv
from purenb.dataset import Cell, Dataset
from purenb.explanation import Explanation, bar
from purenb.model import Model
from purenb.posterior import log_posterior
from purenb.report.telling import Telling
from purenb.words import words_of


def prediction_rows(model: Model, new: Dataset, threshold: float) -> list[list[Any]]:
    """Return each row's verdict, followed by its probability of each class."""
    scores = model.scores(new)
    pairs = zip(model.decide(scores, threshold), scores)
    return [[str(verdict), *map(math.exp, log_posterior(row))] for verdict, row in pairs]


def prediction_csv(model: Model, rows: list[list[Any]]) -> str:
    return as_csv([["prediction", *(f"P({label})" for label in model.classes)], *rows])


def word_by_word(model: Model, new: Dataset, why: Explanation) -> Explanation:
    """Replace each text column's one term by a term for each of its words."""
    a, b = model.classes.index(why.toward), model.classes.index(why.against)
    evidence: dict[str, float] = {}
    cells: dict[str, Cell] = {}
    for feature, column in zip(model.features, new.columns):
        name = feature.name
        if column.adapt and why.evidence[name]:
            uses = Counter(words_of(why.cells[name]))
            # A word on its own is a very short message, so the feature can be asked about it.
            by_class = feature.evidence(list(uses))
            for (word, times), toward, against in zip(uses.items(), by_class[a], by_class[b]):
                evidence[f"{name}: {word}"] = times * (toward - against)
                cells[f"{name}: {word}"] = times
        else:
            evidence[name], cells[name] = why.evidence[name], why.cells[name]
    return replace(why, evidence=evidence, cells=cells)


def explanations(model: Model, new: Dataset, threshold: float) -> Iterator[Explanation]:
    return (word_by_word(model, new, model.explain(row, threshold)) for row in new.rows)


def prediction_content(
    model: Model, rows: list[list[Any]], whys: Sequence[Explanation]
) -> list[dict[str, Any]]:
    """Return the predictions, with their explanations if there are any, for JSON."""
    names = list(map(str, model.classes))
    content = [{"prediction": r[0], "probabilities": dict(zip(names, r[1:]))} for r in rows]
    for entry, why in zip(content, whys):
        entry.update(toward=str(why.toward), against=str(why.against), log_odds=why.log_odds)
        entry.update(prior=why.prior, evidence=why.evidence)
    return content


def telling_lines(ranked: Sequence[Telling], most: int = 15) -> Iterator[str]:
    """Yield the table of the most telling features, and the telling words of text columns."""
    longest = max(abs(each.gain) for each in ranked) or 1
    yield "\nMost telling features (gain: what each, alone, adds to the true class's probability):"
    rows = [
        [each.name, each.gain, bar(max(each.gain, 0) / longest).partition("|")[2], each.reading]
        for each in ranked[:most]
    ]
    yield aligned([["Feature", "Gain", "", "What it says"], *rows], left=(0, 2, 3))
    for each in ranked:
        for label, words in each.words.items():
            yield f"Words in {each.name} that point to class {label}: {', '.join(words)}"
