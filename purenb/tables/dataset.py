"""A table, or some of its rows. A subset shares the table's columns, and copies nothing."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse

from purenb.counts import Counts, Tally
from purenb.tables.column import Column, picker
from purenb.tables.sheet import Sheet
from purenb.terms import Cell, DataError, Heading, Label, Task


@dataclass(frozen=True, repr=False)
class Dataset:
    """Rows and their labels.

    >>> from purenb.example import INBOX
    >>> INBOX.take([0, 4]).labels, INBOX.without([0, 4]).labels
    (('ham', 'spam'), ('ham', 'ham', 'spam'))
    """

    sheet: Sheet
    notes: tuple[str, ...] = ()  # what the file reader left out, merged or assumed
    chosen: tuple[int, ...] | None = None  # our rows of the sheet; None means all of them...
    hidden: frozenset[int] = frozenset()  # ...but these

    @classmethod
    def of(
        cls,
        columns: Iterable[Column],
        label: Column,
        positive: Label = None,
        notes: Iterable[str] = (),
        schema: object = None,
    ) -> Dataset:
        """Return a whole table. `positive` is the class that the user chose, if any."""
        task = Task(label.name, label.values, positive, schema)
        return cls(Sheet(tuple(columns), label, task), tuple(notes))

    @classmethod
    def unlabelled(cls, columns: Sequence[Column]) -> Dataset:
        """Return rows that are only to be classified."""
        label = Column(Heading("label", "category"), (None,), bytes(len(columns[0].codes)))
        return cls.of(columns, label)

    def __len__(self) -> int:
        return len(self.sheet) - len(self.hidden) if self.chosen is None else len(self.chosen)

    def __repr__(self) -> str:
        return f"<Dataset: {len(self)} rows, {len(self.columns)} features, classes {self.classes}>"

    @property
    def columns(self) -> tuple[Column, ...]:
        """The whole table's columns. `cells` gives our part of one."""
        return self.sheet.columns

    @property
    def label(self) -> Column:
        return self.sheet.label

    @property
    def features(self) -> list[str]:
        """The names of the feature columns."""
        return [column.name for column in self.columns]

    @property
    def classes(self) -> tuple[Label, ...]:
        """Every class, sorted. A subset keeps the whole list, even if it lacks one of them."""
        return self.sheet.task.classes

    @property
    def positive(self) -> Label:
        """The class that we are looking for, such as spam."""
        return self.sheet.task.positive

    @property
    def schema(self) -> object:
        """How the file was read, if the rows came from one."""
        return self.sheet.task.schema

    @property
    def class_sizes(self) -> list[int]:
        """How many rows each class has."""
        return [self.counts.sizes.get(label, 0) for label in self.classes]

    @property
    def is_whole(self) -> bool:
        return self.chosen is None and not self.hidden

    @cached_property
    def kept(self) -> Sequence[int]:
        """The number in the sheet of each of our rows."""
        if self.chosen is not None:
            return self.chosen
        every = range(len(self.sheet))
        return tuple(filterfalse(self.hidden.__contains__, every)) if self.hidden else every

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        """The class of each row."""
        return self.cells(self.label)

    @cached_property
    def rows(self) -> list[tuple[Cell, ...]]:
        """The features of each row."""
        return list(zip(*map(self.cells, self.columns)))

    def cells(self, column: Column) -> tuple[Cell, ...]:
        """Write a column out, one value per row."""
        codes = column.codes if self.is_whole else picker(self.kept)(column.codes)
        return picker(codes)(column.values)

    def take(self, rows: Iterable[int]) -> Dataset:
        """Return the dataset that has only these rows, numbered from 0."""
        return Dataset(self.sheet, self.notes, self.in_sheet(rows))

    def without(self, rows: Iterable[int]) -> Dataset:
        """Return the dataset that has all the rows but these."""
        if self.chosen is None:
            return Dataset(self.sheet, self.notes, None, self.hidden.union(self.in_sheet(rows)))
        gone = set(self.checked(rows))
        return self.take([row for row in range(len(self)) if row not in gone])

    def in_sheet(self, rows: Iterable[int]) -> tuple[int, ...]:
        return picker(self.checked(rows))(self.kept)

    def checked(self, rows: Iterable[int]) -> list[int]:
        numbers = list(rows)
        if numbers and "bool" in type(numbers[0]).__name__:
            raise DataError("take wants row numbers, and not a mask of True and False")
        if numbers and not 0 <= min(numbers) <= max(numbers) < len(self):
            raise DataError(f"row numbers must run from 0 to {len(self) - 1}")
        return numbers

    def with_columns(self, columns: Iterable[Column]) -> Dataset:
        """Return the same rows, with other columns of the same length."""
        return replace(self, sheet=replace(self.sheet, columns=tuple(columns)))

    @cached_property
    def counts(self) -> Counts:
        """The counts of our rows, and of no others."""
        sheet = self.sheet
        if self.is_whole:
            return sheet.counts
        # If we are most of the table, it is quicker to count the rest and subtract.
        if self.chosen is None and 2 * len(self.hidden) < len(sheet) and sheet.can_subtract:
            return sheet.counts - sheet.count(self.hidden)
        return sheet.count(self.kept)

    @property
    def tallies(self) -> list[list[Tally[Cell]]]:
        """For each column, for each class: how often each value, or each word, occurs.

        >>> from purenb.example import INBOX
        >>> INBOX.tallies[1]                                   # sender: in ham, then in spam
        [{'friend': 2, 'stranger': 1}, {'stranger': 2}]
        """
        columns = self.counts.columns
        return [[column.tallies.get(label, {}) for label in self.classes] for column in columns]
