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

Whatever we work out about a value is then worked out once, and not once per row. That, and counting
a large subset by subtraction, is where purenb's speed comes from. The maths never has to know.

Read next: counts.py.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import Any

Cell = Any  # a float in a number column, any hashable value in a category column, None if missing
Label = Any  # the name of a class: usually a word or a whole number
Picker = Callable[[Any], tuple[Any, ...]]  # see `picker`


class DataError(ValueError):
    """The data, or a setting, cannot be used. The message says why."""


def picker(positions: Sequence[Any]) -> Picker:
    """Return a function that picks these positions out of any sequence, or keys out of a dict.

    >>> picker([2, 0, 0])("abc")
    ('c', 'a', 'a')
    """
    # itemgetter is the loop below, run in C, but it returns a tuple only for two or more positions.
    if len(positions) > 1:
        return itemgetter(*positions)
    return lambda items: tuple(items[position] for position in positions)


def transpose(table: Iterable[Sequence[Any]]) -> Iterator[tuple[Any, ...]]:
    """Turn a table on its side, so that table[i][j] is found at [j][i].

    >>> list(transpose([[1, 2, 3], [4, 5, 6]]))
    [(1, 4), (2, 5), (3, 6)]
    """
    return zip(*table)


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
        distinct = set(meaning.values())
        values = in_order(distinct - {None}) + ((None,) if None in distinct else ())
        # Two spellings of one value, such as "1" and "1.0", end up with the same code.
        position = {value: code for code, value in enumerate(values)}
        code_of = {cell: position[value] for cell, value in meaning.items()}
        return cls(name, values, picker(cells)(code_of), numeric)

    def count(self, codes: Iterable[int]) -> dict[Cell, int]:
        """Return how often each value occurs among these codes, leaving out missing cells."""
        # Sorting makes every later sum run in one order, whatever order the rows came in.
        found = Counter(codes)
        counts = {self.values[code]: found[code] for code in sorted(found)}
        counts.pop(None, None)
        return counts


@dataclass(frozen=True)
class Dataset:
    """A table, or some of its rows. A subset shares the table's columns, and copies nothing."""

    columns: tuple[Column, ...]
    label: Column
    positive: Label  # the class that we are looking for, such as spam
    kept: tuple[int, ...]  # which of the table's rows are ours
    notes: tuple[str, ...] = ()  # what the file reader left out, merged or assumed
    whole: Dataset | None = field(default=None, compare=False)  # for a subset: all the rows

    def __len__(self) -> int:
        return len(self.kept)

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
        sizes = Counter(picker(self.kept)(self.label.codes))
        return [sizes[code] for code in range(len(self.classes))]

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        """The class of each row."""
        return self.cells(self.label)

    @cached_property
    def rows(self) -> list[tuple[Cell, ...]]:
        """The features of each row."""
        return list(transpose(map(self.cells, self.columns)))

    def cells(self, column: Column) -> tuple[Cell, ...]:
        """Write a column out, one value per row."""
        codes = picker(self.kept)(column.codes)
        return picker(codes)(column.values)

    def take(self, rows: Iterable[int]) -> Dataset:
        """Return the dataset that has only these rows, numbered from 0."""
        chosen = list(rows)
        if chosen and "bool" in type(chosen[0]).__name__:
            raise DataError("take wants row numbers, and not a mask of True and False")
        if chosen and not 0 <= min(chosen) <= max(chosen) < len(self):
            raise DataError(f"row numbers must run from 0 to {len(self) - 1}")
        whole = self if self.whole is None else self.whole
        return replace(self, kept=picker(chosen)(self.kept), whole=whole)

    def with_columns(self, columns: Sequence[Column]) -> Dataset:
        """Return the same rows, with other columns of the same table."""
        whole = None if self.whole is None else self.whole.with_columns(columns)
        return replace(self, columns=tuple(columns), whole=whole)

    def rows_outside(self, rows: Iterable[int]) -> list[int]:
        """Return the numbers of all the other rows."""
        inside = set(rows)
        return [row for row in range(len(self)) if row not in inside]

    @cached_property
    def tallies(self) -> list[list[dict[Cell, int]]]:
        """For each column, for each class: how often each value occurs.

        >>> from purenb.example import INBOX
        >>> INBOX.tallies[1]                                   # sender: in ham, then in spam
        [{'friend': 2, 'stranger': 1}, {'stranger': 2}]
        """
        # If we are most of the table, with no row repeated, it is quicker to count the rest and
        # subtract. Counts are whole numbers, so no trace of those other rows remains.
        if self.whole is not None:
            rest = self.whole.rows_outside(self.kept)
            if len(rest) < len(self) and len(rest) + len(self) == len(self.whole):
                pairs = zip(self.whole.tallies, self.whole.take(rest).tallies)
                return [list(map(subtract, everything, others)) for everything, others in pairs]
        # Sort the rows into their classes, and count each class's part of each column.
        members: list[list[int]] = [[] for _ in self.classes]
        for row in self.kept:
            members[self.label.codes[row]].append(row)
        pickers = [picker(rows) for rows in members]
        return [[column.count(pick(column.codes)) for pick in pickers] for column in self.columns]

    def spread(self, table: Iterable[Sequence[float]]) -> Iterator[tuple[float, ...]]:
        """Given a result for each distinct value of each column, yield each row's results.

        >>> from purenb.example import INBOX
        >>> list(INBOX.take([0, 4]).spread([[0.0, 0.2, 0.3, 0.8], [-1.0, 1.0]]))
        [(0.0, -1.0), (0.8, 1.0)]
        """
        # Lay the columns' results end to end, and let every row pick its own out of the line.
        line = list(chain.from_iterable(table))
        return (pick(line) for pick in self.row_pickers)

    @cached_property
    def row_pickers(self) -> Sequence[Picker]:
        """For each row: where its cells stand, when all the distinct values are laid end to end."""
        if self.whole is not None:
            return picker(self.kept)(self.whole.row_pickers)
        places, start = [], 0
        for column in self.columns:
            # This column's values take up the next stretch of the line.
            stretch = list(range(start, start + len(column.values)))
            places.append(picker(column.codes)(stretch))
            start += len(stretch)
        return [picker(row) for row in transpose(places)]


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
