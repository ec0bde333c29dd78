"""Many rows' scores, with each distinct value asked about once.

The result is that of `Model.score_row` on each row, but for rounding in the last digits of a sum.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from itertools import repeat
from operator import add, mul
from typing import cast

from purenb.discretizers import Buckets
from purenb.features import Feature
from purenb.likelihoods import Distribution, Frequencies
from purenb.posterior import Scores, usable
from purenb.tables import matching
from purenb.tables.column import Column, look_up, picker
from purenb.tables.dataset import Dataset
from purenb.tables.fitted import Fitted
from purenb.tables.rows import Rows
from purenb.tables.sheet import Sheet
from purenb.terms import Cell, Heading, V
from purenb.words import WordScorer, weighed

FEW = 8  # rows; so few share too little to be worth arranging
MODEST = 50  # taking away a larger term than this, and adding it back, would cost digits

Answers = Sequence[float]  # one class's log-likelihood of each of some values


def scores(model: Fitted, rows: Rows) -> Sequence[Scores]:
    """Return each row's scores."""
    if isinstance(rows, Dataset):
        data = matching.dataset_like(model, rows)
        if len(data) <= FEW:
            return [tuple(model.score_row(row)) for row in data.rows]
    else:
        columns = matching.raw_columns(model, rows)
        if len(columns[0]) <= FEW:
            return [tuple(model.score_row(row)) for row in matching.checked_rows(model, columns)]
        data = unlabelled(matching.columns_like(model, columns))
    if data.is_whole:
        return sheet_scores(model, data.sheet)
    # A small subset gets a sheet of its own, and a large one uses the table's.
    if 2 * len(data) < len(data.sheet):
        return sheet_scores(model, data.sheet.part(data.kept))
    return picker(data.kept)(sheet_scores(model, data.sheet))


def unlabelled(columns: Sequence[Column]) -> Dataset:
    label = Column(Heading("label", "category"), (None,), bytes(len(columns[0].codes)))
    return Dataset.of(columns, label)


def sheet_scores(model: Fitted, sheet: Sheet) -> Sequence[Scores]:
    pairs = list(zip(model.features, sheet.columns))
    plain = [(f, column) for f, column in pairs if column.heading.kind != "words"]
    texts = [(f, column) for f, column in pairs if column.heading.kind == "words"]
    by_column = [answers(feature, column.values) for feature, column in plain]
    by_text = [message_answers(feature, column) for feature, column in texts]

    totals = []
    for c, prior in enumerate(model.log_priors):
        sums: Iterable[float] = repeat(prior, len(sheet))
        if plain:
            sums = row_sums(prior, [own[c] for own in by_column], [p[1] for p in plain], sheet)
        for own, (_, column) in zip(by_text, texts):
            sums = map(add, sums, picker(column.codes)(own[c]))
        totals.append(list(sums))
    rows = list(zip(*totals))
    # Nearly always every score is an ordinary number, and no row needs a second look.
    if math.isfinite(sum(map(sum, totals))):
        return rows
    return [usable(row, model.log_priors) for row in rows]


def row_sums(
    prior: float, by_column: Sequence[Answers], columns: Sequence[Column], sheet: Sheet
) -> list[float]:
    """Return one class's total for each row, given its answer for each value of each column."""
    line, start, apart = [0.0], prior, []
    for own, usual, column in zip(by_column, sheet.places.usual, columns):
        if usual is not None and abs(base := own[usual]) < MODEST:
            # Every row gets the usual value's answer, and one with another value the difference.
            start += base
            line += [answer - base for answer in own]
        else:
            line += own
            if usual is not None:
                apart.append((column.codes, usual, own[usual]))
    sums = [start + sum(pick(line)) for pick in sheet.places.pickers]
    for codes, usual, base in apart:
        sums = [total + base if code == usual else total for total, code in zip(sums, codes)]
    return sums


def answers(feature: Feature, values: Sequence[Cell]) -> list[Answers]:
    """Return each class's log-likelihood of each value. Numbers are sorted, and None is last."""
    if values and values[-1] is None:
        return [[*own, 0.0] for own in answers(feature, values[:-1])]
    if isinstance(feature.transform, Buckets):
        buckets, sizes = runs(feature.transform, cast("Sequence[float]", values))
        spread: list[Answers] = []
        for own in ask(feature.distributions, buckets):
            line: list[float] = []
            for answer, size in zip(own, sizes):
                line += [answer] * size
            spread.append(line)
        return spread
    if feature.transform is not None:
        scale = feature.transform.apply
        values = [scale(value) for value in cast("Sequence[float]", values)]
    elif feature.heading.kind == "words":
        values = list(map(feature.prepare, values))
    return ask(feature.distributions, values)


def runs(buckets: Buckets, values: Sequence[float]) -> tuple[list[Cell], list[int]]:
    """Return the buckets that sorted values fall into, and how many fall into each."""
    found: list[Cell] = []
    sizes, start = [], 0
    while start < len(values):
        bucket = buckets.apply(values[start])
        stop = bisect_right(values, bucket, start, key=buckets.apply)
        found.append(bucket)
        sizes.append(stop - start)
        start = stop
    return found, sizes


def ask(distributions: Sequence[Distribution[V]], values: Sequence[V]) -> list[Answers]:
    """Return each distribution's log_prob of each value."""
    found: list[Answers] = []
    known: Collection[V] | None = None
    for each in distributions:
        if len(values) < 20 or not isinstance(each, Frequencies):
            log_prob = each.log_prob
            found.append([log_prob(value) for value in values])
            continue
        # Known values with equal counts have equal answers, and most counts are 0, 1 or 2.
        if each.known is not known:
            known = each.known
            defaults = [0 if value in known else -1 for value in values]
        counts = list(map(each.own.get, values, defaults))
        example = dict(zip(counts, values))
        found.append(look_up(counts, {n: each.log_prob(value) for n, value in example.items()}))
    return found


def message_answers(feature: Feature, column: Column) -> list[Answers]:
    """Return each class's log-likelihood of each distinct message, asking once about each word."""
    scorers = [each for each in feature.distributions if isinstance(each, WordScorer)]
    if not scorers or any(scorer.always for scorer in scorers):
        return answers(feature, column.values)
    bags, found = column.bags, list[Answers]()
    for scorer, line in zip(scorers, ask([each.word for each in scorers], bags.vocabulary)):
        if scorer.once:
            sums = [sum(pick(line)) for pick in bags.once_each]
        else:
            sums = [
                sum(pick(line) if times is None else map(mul, times, pick(line)))
                for pick, times in zip(bags.pickers, bags.times)
            ]
        own = [weighed(scorer.empty + total, scorer.weight) for total in sums]
        found.append(own + [0.0] * (len(column.values) - len(own)))
    return found


def evidence(model: Fitted, rows: Rows) -> list[list[Sequence[float]]]:
    """Return log P(cell | class), indexed by class, then row, then feature."""
    if isinstance(rows, Dataset):
        data = matching.dataset_like(model, rows)
    else:
        data = unlabelled(matching.columns_like(model, matching.raw_columns(model, rows)))
    pick, by_feature = picker(data.kept), []
    for feature, column in zip(model.features, data.columns):
        spread = picker(pick(column.codes))
        by_feature.append([spread(own) for own in column_answers(feature, column)])
    return [list(zip(*own)) for own in zip(*by_feature)]


def column_answers(feature: Feature, column: Column) -> list[Answers]:
    """Return each class's log-likelihood of each distinct value of a column of any kind."""
    if column.heading.kind == "words":
        return message_answers(feature, column)
    return answers(feature, column.values)
