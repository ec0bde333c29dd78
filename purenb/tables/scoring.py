"""Many rows' scores, with each distinct value asked about once.

The result is that of `Model.score_row` on each row, but for rounding in the last digits of a sum.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from operator import mul
from typing import cast

from purenb.discretizers import Buckets
from purenb.features import Feature
from purenb.likelihoods import Distribution, Frequencies
from purenb.posterior import Scores, usable
from purenb.tables import matching
from purenb.tables.column import Column, look_up, picker
from purenb.tables.dataset import Dataset
from purenb.tables.fitted import Fitted
from purenb.tables.places import Places
from purenb.tables.rows import Rows
from purenb.tables.sheet import Sheet
from purenb.terms import Cell, V
from purenb.words import WordScorer, weighed

FEW = 8  # rows; so few share too little to be worth arranging
MANY = 5  # classes; with so many, it pays to shorten the line of answers first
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
        data = Dataset.unlabelled(matching.columns_like(model, columns))
    if data.is_whole:
        return sheet_scores(model, data.sheet)
    # A small subset gets a sheet of its own, and a large one uses the table's.
    if 2 * len(data) < len(data.sheet):
        return sheet_scores(model, data.sheet.part(data.kept))
    return picker(data.kept)(sheet_scores(model, data.sheet))


def sheet_scores(model: Fitted, sheet: Sheet) -> Sequence[Scores]:
    """Work class by class, so that only one class's answers are held at a time."""
    if len(model.classes) >= MANY and any(isinstance(f.transform, Buckets) for f in model.features):
        sheet = replace(sheet, columns=tuple(map(coarsened, model.features, sheet.columns)))
    # Rows pick their answers out of a line. A column that is not in it hands them out itself.
    picked, added = [], []
    for j, (feature, column) in enumerate(zip(model.features, sheet.columns)):
        if j in sheet.places.usual:
            picked.append((column, column_answers(feature, column)))
        else:
            added.append((picker(column.codes), column_answers(feature, column)))

    totals = []
    for prior in model.log_priors:
        parts: list[Iterable[float]] = [spread(next(own)) for spread, own in added]
        if picked:
            parts.append(row_sums([(column, next(own)) for column, own in picked], sheet.places))
        sums = parts[0] if len(parts) == 1 else map(sum, zip(*parts))
        totals.append([prior + total for total in sums])
    rows = list(zip(*totals))
    # Nearly always every score is an ordinary number, and no row needs a second look.
    if math.isfinite(sum(map(sum, totals))):
        return rows
    return [usable(row, model.log_priors) for row in rows]


def coarsened(feature: Feature, column: Column) -> Column:
    """Return the column with one value standing for all those of its bucket."""
    if not isinstance(feature.transform, Buckets):
        return column
    _, sizes = runs(feature.transform, cast("Sequence[float]", column.filled))
    sizes += [1] * (len(column.values) - len(column.filled))
    values = picker([0, *accumulate(sizes[:-1])])(column.values)
    new_code = [code for code, size in enumerate(sizes) for _ in range(size)]
    if isinstance(column.codes, bytes):
        return Column(column.heading, values, column.codes.translate(bytes(new_code).ljust(256)))
    return Column(column.heading, values, picker(column.codes)(new_code))


def row_sums(columns: Sequence[tuple[Column, Answers]], places: Places) -> list[float]:
    """Return one class's total for each row, given its answer for each value of each column."""
    line, start, apart = [0.0], 0.0, []
    for (column, own), usual in zip(columns, places.usual.values()):
        if usual is not None and abs(base := own[usual]) < MODEST:
            # Every row gets the usual value's answer, and one with another value the difference.
            start += base
            line += [answer - base for answer in own]
        else:
            line += own
            if usual is not None:
                apart.append((column.codes, usual, own[usual]))
    sums = [sum(pick(line), start) for pick in places.pickers]
    for codes, usual, base in apart:
        sums = [total + base if code == usual else total for total, code in zip(sums, codes)]
    return sums


def answers(feature: Feature, values: Sequence[Cell]) -> Iterator[Answers]:
    """Yield each class's log-likelihood of each value. Numbers are sorted, and None is last."""
    if values and values[-1] is None:
        yield from ([*own, 0.0] for own in answers(feature, values[:-1]))
    elif isinstance(feature.transform, Buckets):
        buckets, sizes = runs(feature.transform, cast("Sequence[float]", values))
        for own in ask(feature.distributions, buckets):
            line: list[float] = []
            for answer, size in zip(own, sizes):
                line += [answer] * size
            yield line
    elif feature.transform is not None:
        scale = feature.transform.apply
        yield from ask(feature.distributions, [scale(x) for x in cast("Sequence[float]", values)])
    elif feature.heading.kind == "words":
        yield from ask(feature.distributions, list(map(feature.prepare, values)))
    else:
        yield from ask(feature.distributions, values)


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


def ask(distributions: Sequence[Distribution[V]], values: Sequence[V]) -> Iterator[Answers]:
    """Yield each distribution's log_prob of each value."""
    known: Collection[V] | None = None
    for each in distributions:
        log_prob = each.log_prob
        if len(values) < 20 or not isinstance(each, Frequencies):
            yield [log_prob(value) for value in values]
            continue
        # Known values with equal counts have equal answers, and most counts are 0, 1 or 2.
        if each.known is not known:
            known = each.known
            defaults = [0 if value in known else -1 for value in values]
        counts = list(map(each.own.get, values, defaults))
        example = dict(zip(counts, values))
        yield look_up(counts, {count: log_prob(value) for count, value in example.items()})


def message_answers(feature: Feature, column: Column) -> Iterator[Answers]:
    """Yield each class's log-likelihood of each distinct message, asking once about each word."""
    scorers = [each for each in feature.distributions if isinstance(each, WordScorer)]
    if not scorers or any(scorer.always for scorer in scorers):
        yield from answers(feature, column.values)
        return
    bags, once = column.bags, scorers[0].once
    by_word = list(zip(*ask([each.word for each in scorers], bags.vocabulary)))
    by_message, nothing = [], [0.0] * len(scorers)
    for pick, times in zip(bags.once_each if once else bags.pickers, bags.times):
        by_class: Iterable[Iterable[float]] = zip(*pick(by_word))
        if times and not once:
            by_class = [map(mul, times, terms) for terms in by_class]
        by_message.append(list(map(sum, by_class)) or nothing)
    for c, scorer in enumerate(scorers):
        own = [weighed(scorer.empty + sums[c], scorer.weight) for sums in by_message]
        yield own + [0.0] * (len(column.values) - len(own))


def evidence(model: Fitted, rows: Rows) -> list[list[Sequence[float]]]:
    """Return log P(cell | class), indexed by class, then row, then feature."""
    if isinstance(rows, Dataset):
        data = matching.dataset_like(model, rows)
    else:
        data = Dataset.unlabelled(matching.columns_like(model, matching.raw_columns(model, rows)))
    pick, by_feature = picker(data.kept), []
    for feature, column in zip(model.features, data.columns):
        spread = picker(pick(column.codes))
        by_feature.append([spread(own) for own in column_answers(feature, column)])
    return [list(zip(*own)) for own in zip(*by_feature)]


def column_answers(feature: Feature, column: Column) -> Iterator[Answers]:
    """Yield each class's log-likelihood of each distinct value of a column of any kind."""
    if column.heading.kind == "words":
        return message_answers(feature, column)
    return answers(feature, column.values)
