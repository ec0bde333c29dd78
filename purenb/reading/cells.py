"""One column as the file wrote it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from purenb.tables.column import Column
from purenb.terms import Cell, DataError, Heading, Kind
from purenb.tokens import words_of


class Cells:
    """A column's text, and enough about its place in the file to point at a mistake."""

    def __init__(
        self, path: str, name: str, cells: Sequence[str], lines: list[int], blanks: frozenset[str]
    ) -> None:
        self.path, self.name, self.cells, self.lines = path, name, cells, lines
        self.distinct = dict.fromkeys(cells)
        # Each distinct cell that is not missing, and its text without the spaces around it.
        self.texts = {cell: text for cell in self.distinct if (text := cell.strip()) not in blanks}
        self.filled = len(cells) - self.rows_with(
            blank for blank in self.distinct if blank not in self.texts
        )

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.cells)

    def rows_with(self, cells: Iterable[str]) -> int:
        """How many rows hold one of these cells?"""
        return sum(self.counts[cell] for cell in cells)

    def line_of(self, cell: str) -> int:
        """The first line that holds this cell."""
        return self.lines[self.cells.index(cell)]

    def error(self, cell: str, problem: str) -> DataError:
        """Return an error that quotes the cell, and gives its place."""
        place = f"{self.path}, line {self.line_of(cell)}, column {self.name!r}"
        return DataError(f"{place}: {cell.strip()[:60]!r} {problem}")

    def column(self, meaning: Mapping[str, Cell], kind: Kind = "category") -> Column:
        """Return the finished column. A cell that has been given no meaning is missing."""
        if len(meaning) < len(self.distinct):
            meaning = {cell: meaning.get(cell) for cell in self.distinct}
        return Column.of(
            Heading(self.name, kind, split=words_of if kind == "words" else None),
            self.cells,
            meaning,
        )
