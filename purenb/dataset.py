"""What does a classifier learn from?

From a table: one row per example, one column per feature, and for each row a label that names its
class. Every module works on the same five e-mails, which example.py holds:

    links  sender    | label
      0    friend    | ham
      0    friend    | ham
      3    stranger  | ham
      2    stranger  | spam
      8    stranger  | spam

Real columns repeat themselves: Spambase's 262,257 cells hold about 15,000 distinct values. So a
column keeps each distinct value once, and each row keeps a code that points to its value:

    cell of row i = values[codes[i]]

>>> from purenb.example import INBOX
>>> links = INBOX.columns[0]
>>> links.values, links.codes
((0.0, 2.0, 3.0, 8.0), (0, 0, 2, 1, 3))
>>> INBOX.take([0, 4]).labels
('ham', 'spam')

Any sum about a value is then done once, and not once per row. That, and counting a large subset by
subtraction, is where purenb's speed comes from. No other file has to think about it.

Read next: counts.py.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import itemgetter
from typing import Any

Cell = Any  # a float in a number column, any hashable value in a category column, None if missing
Label = Any  # the name of a class: usually a word or a whole number


class DataError(ValueError):
    """The data, or a setting, cannot be used. The message says why."""


def picker(positions: Sequence[int]) -> Callable[[Sequence[Any]], tuple[Any, ...]]:
    """Return a function that picks these positions out of any sequence.

    >>> picker([2, 0, 0])("abc")
    ('c', 'a', 'a')
    """
    # itemgetter is the loop below, run in C, but it returns a tuple only for two or more positions.
    if len(positions) > 1:
        return itemgetter(*positions)
    return lambda items: tuple(items[position] for position in positions)


def in_order(values: Iterable[Cell]) -> tuple[Cell, ...]:
    """Return the distinct values sorted: numbers by size, anything else as a dictionary would.

    >>> in_order([10, 9, 10]), in_order(["Spam", "ham"])
    ((9, 10), ('ham', 'Spam'))
    """
    distinct = set(values)
    if set(map(type, distinct)) <= {int, float}:
        return tuple(sorted(distinct))
    return tuple(sorted(distinct, key=lambda value: (str(value).casefold(), repr(value))))


@dataclass(frozen=True)
class Column:
    """One feature, or the labels: its distinct values, and which of them each row has."""

    name: str
    values: tuple[Cell, ...] = field(repr=False)  # sorted, then None if any cell is missing
    codes: tuple[int, ...] = field(repr=False)
    numeric: bool = False  # measurements, as opposed to categories
    # A column may adapt the likelihood that it is given. words.py uses this for free text.
    adapt: Callable[[Any], Any] | None = None

    @classmethod
    def of(
        cls, name: str, cells: Sequence[Any], meaning: Mapping[Any, Cell], numeric: bool = False
    ) -> Column:
        """Build a column from cells as written, given what each means: {"1.0": 1.0, "?": None}."""
        values = in_order(value for value in meaning.values() if value is not None)
        if None in meaning.values():
            values += (None,)
        # Two spellings of one value, such as "1" and "1.0", end up with the same code.
        position = {value: code for code, value in enumerate(values)}
        code_of = {cell: position[value] for cell, value in meaning.items()}
        return cls(name, values, tuple(map(code_of.__getitem__, cells)), numeric)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The column written out, one value per row."""
        return picker(self.codes)(self.values)

    def spread(self, tables: Iterable[Sequence[Any]]) -> Iterator[tuple[Any, ...]]:
        """Turn each table of one result per distinct value into one result per row."""
        return map(picker(self.codes), tables)

    def count(self, codes: Iterable[int]) -> dict[Cell, int]:
        """Return how often each value occurs among these codes, leaving out missing cells."""
        # Sorting makes every later sum run in one order, whatever order the rows came in.
        counts = {self.values[code]: n for code, n in sorted(Counter(codes).items())}
        counts.pop(None, None)
        return counts


@dataclass(frozen=True)
class Dataset:
    """Feature columns and a label column, all of one length."""

    columns: tuple[Column, ...]
    label: Column
    positive: Label  # the class that we are looking for, such as spam
    notes: tuple[str, ...] = ()  # what the file reader left out, merged or assumed
    # Set by `take`: these rows are all of a larger dataset, but for the ones listed.
    all_but: tuple[Dataset, list[int]] | None = field(default=None, compare=False)

    def __len__(self) -> int:
        return len(self.label.codes)

    def __repr__(self) -> str:
        return f"<Dataset: {len(self)} rows, {len(self.columns)} features, classes {self.classes}>"

    @property
    def features(self) -> list[str]:
        """The names of the feature columns."""
        return [column.name for column in self.columns]

    @property
    def classes(self) -> tuple[Label, ...]:
        """Every class, sorted. A subset keeps the whole list, even if it lacks one of them."""
        return self.label.values

    @property
    def class_sizes(self) -> list[int]:
        """How many rows each class has."""
        sizes = Counter(self.label.codes)
        return [sizes[code] for code in range(len(self.classes))]

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        """The class of each row."""
        return self.label.cells

    @cached_property
    def rows(self) -> list[tuple[Cell, ...]]:
        """The features of each row."""
        return list(zip(*(column.cells for column in self.columns)))

    def take(self, rows: Iterable[int]) -> Dataset:
        """Return the dataset that has only these rows, numbered from 0."""
        chosen = list(rows)
        if chosen and not 0 <= min(chosen) <= max(chosen) < len(self):
            raise DataError(f"row numbers must run from 0 to {len(self) - 1}")
        pick = picker(chosen)
        label, *columns = (replace(c, codes=pick(c.codes)) for c in (self.label, *self.columns))
        # If few rows were left out, and none was repeated, those few are the quicker to count.
        rest = self.rows_outside(chosen)
        mostly_whole = len(rest) < len(chosen) and len(rest) + len(chosen) == len(self)
        all_but = (self, rest) if mostly_whole else None
        return Dataset(tuple(columns), label, self.positive, all_but=all_but)

    def rows_outside(self, rows: Iterable[int]) -> list[int]:
        """Return the numbers of all the other rows."""
        return sorted(set(range(len(self))).difference(rows))

    @cached_property
    def tallies(self) -> list[list[dict[Cell, int]]]:
        """For each column, for each class: how often each value occurs.

        >>> from purenb.example import INBOX
        >>> INBOX.tallies[1]                                   # sender: in ham, then in spam
        [{'friend': 2, 'stranger': 1}, {'stranger': 2}]
        """
        # Counts are whole numbers, so "everything minus the rest" is exact: no trace of the rows
        # left out remains. Ten folds then cost two counts of the table, where they would cost nine.
        if self.all_but:
            whole, rest = self.all_but
            pairs = zip(whole.tallies, whole.take(rest).tallies)
            return [list(map(subtract, everything, unwanted)) for everything, unwanted in pairs]
        # Otherwise sort the rows into their classes, and count each class's share of each column.
        members: list[list[int]] = [[] for _ in self.classes]
        for row, code in enumerate(self.label.codes):
            members[code].append(row)
        pickers = [picker(rows) for rows in members]
        return [[column.count(pick(column.codes)) for pick in pickers] for column in self.columns]


def subtract(whole: dict[Cell, int], part: dict[Cell, int]) -> dict[Cell, int]:
    """Return the counts of `whole` less those of `part`.

    >>> subtract({"friend": 2, "stranger": 1}, {"friend": 1, "stranger": 1})
    {'friend': 1}
    """
    left = whole.copy()
    for value, count in part.items():
        # A value that only test rows have must vanish. Even with a count of 0 it would leak,
        # by stretching the column's range.
        if left[value] == count:
            del left[value]
        else:
            left[value] -= count
    return left
