"""All the rows of a table, and what is worked out once for all its subsets."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from purenb.counts import ColumnCounts, Counts, tally, tally_words
from purenb.tables.column import Column, Picker, picker
from purenb.tables.places import Places
from purenb.terms import Label, Task


@dataclass(frozen=True)
class Sheet:
    """The caches belong with the columns and labels that they come from, so none can go stale."""

    columns: tuple[Column, ...]
    label: Column
    task: Task

    def __len__(self) -> int:
        return len(self.label.codes)

    def part(self, rows: Iterable[int]) -> Sheet:
        """Return a sheet of just these rows."""
        pick = picker(list(rows))
        columns = tuple(column.part(pick) for column in self.columns)
        return Sheet(columns, self.label.part(pick), self.task)

    def count(self, rows: Iterable[int]) -> Counts:
        """Sort these rows into their classes, and count each class's part of each column."""
        members: dict[int, list[int]] = {}
        labels = self.label.codes
        for row in rows:
            members.setdefault(labels[row], []).append(row)
        classes = {self.label.values[code]: members[code] for code in sorted(members)}
        pickers = {label: picker(own) for label, own in classes.items()}
        columns = tuple(
            (count_text if column.heading.kind == "words" else count_values)(column, pickers)
            for column in self.columns
        )
        return Counts({label: len(own) for label, own in classes.items()}, columns, self.task)

    @cached_property
    def counts(self) -> Counts:
        return self.count(range(len(self)))

    @cached_property
    def can_subtract(self) -> bool:
        """Counts such as 0.1 do not subtract exactly, and would leave a trace of the test rows."""
        texts = (column.bags for column in self.columns if column.heading.kind == "words")
        return all(n % 1 == 0 for bags in texts for times in bags.times for n in times or ())

    @cached_property
    def places(self) -> Places:
        return Places.of(self.columns, len(self))


def count_values(column: Column, pickers: Mapping[Label, Picker]) -> ColumnCounts:
    """Count the codes, and then put the values in their place."""
    tallies = {}
    values = column.values
    for label, pick in pickers.items():
        found = tally(pick(column.codes))
        # In sorted order, a tally prints and sums in one way, whatever order the rows came in.
        own = {values[code]: found[code] for code in sorted(found)}
        own.pop(None, None)
        if own:
            tallies[label] = own
    return ColumnCounts(column.heading, tallies)


def count_text(column: Column, pickers: Mapping[Label, Picker]) -> ColumnCounts:
    tallies, rows_with, messages = {}, {}, {}
    missing = len(column.filled)
    for label, pick in pickers.items():
        codes = [code for code in pick(column.codes) if code != missing]
        uses, rows = tally_words(map(column.bags.words, codes))
        if codes:
            messages[label] = len(codes)
        if uses:
            tallies[label], rows_with[label] = uses, rows
    return ColumnCounts(column.heading, tallies, rows_with, messages)
