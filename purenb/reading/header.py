"""Where does the data start? Titles, the header, and pandas' line of column numbers."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from purenb.reading.grid import Grid, Row, count
from purenb.reading.names import position_of
from purenb.reading.numbers import amount, is_numeral, unit_of
from purenb.reading.options import Options
from purenb.reading.spelling import class_key, name_key
from purenb.terms import DataError


class Top:
    """The first rows of a grid, and the evidence from further down by which they are judged."""

    def __init__(self, grid: Grid, label: int, blanks: frozenset[str]) -> None:
        self.grid, self.label, self.blanks = grid, label, blanks
        self.fitting = [row for row in grid.rows if grid.fits(row)]

    def filled(self, cells: Sequence[str]) -> list[str]:
        return [text for cell in cells if (text := cell.strip()) not in self.blanks]

    def is_full(self, row: Row) -> bool:
        """A spreadsheet pads a title with empty cells. A header is about as full as a row."""
        return self.grid.fits(row) and 2 * used(row) > self.usual_use

    @cached_property
    def sample(self) -> list[Row]:
        """Some rows from the lower half, which is surely data."""
        lower = self.fitting[(len(self.fitting) + 1) // 2 :]
        return lower[:: len(lower) // 30 + 1]

    @cached_property
    def usual_use(self) -> int:
        uses = sorted(map(used, self.sample)) or [self.grid.width]
        return max(uses[len(uses) // 2], min(2, self.grid.width))

    @cached_property
    def number_columns(self) -> list[int]:
        columns = enumerate(map(self.filled, zip(*self.sample)))
        return [j for j, cells in columns if 10 * sum(map(is_amount, cells)) >= 9 * len(cells) > 0]

    @cached_property
    def class_sizes(self) -> Counter[object]:
        sizes: Counter[object] = Counter()
        # Far more spellings than this are past the limit on classes, and will be refused anyway.
        for cell, n in Counter(row[self.label] for row in self.fitting).most_common(10_000):
            sizes[class_key(cell)] += n
        return sizes

    def has_class(self, row: Row) -> bool:
        """Does the row's label cell occur in another row?"""
        cell = row[self.label]
        return bool(self.filled([cell])) and self.class_sizes[class_key(cell)] > 1

    def has_numbers(self, row: Row) -> bool:
        return any(is_amount(row[j]) for j in self.number_columns if self.filled([row[j]]))

    def likeliest(self) -> int:
        """Return the one row that could be the header: the fullest of those above the data."""
        rows, lines = self.grid.rows, self.grid.lines
        above: list[int] = []
        for index, row in enumerate(rows[:200]):
            if self.grid.fits(row) and (self.has_class(row) or self.has_numbers(row)):
                above = above or [index]
                break
            if self.is_full(row):
                above.append(index)

        def merit(index: int) -> tuple[int, bool]:
            after_a_gap = index > 0 and lines[index] > lines[index - 1] + 1
            return len(set(self.filled(rows[index]))), after_a_gap and bool(self.words(rows[index]))

        return max(above, key=merit, default=0)

    def words(self, row: Row) -> list[str]:
        """The words that stand in number columns, and nowhere else in those columns."""
        odd = (j for j in self.number_columns if self.filled([row[j]]) and not is_amount(row[j]))
        return [row[j].strip() for j in odd if self.is_new(row, j)]

    def only_numbers_columns(self, row: Row) -> bool:
        """Is this pandas' 0,1,2,...? In a table of small whole numbers it may well be data."""
        if not counts_columns(row[: self.grid.width]):
            return False
        whole = all(re.fullmatch(r"\s*-?\d*\s*", cell) for r in self.fitting[:50] for cell in r)
        new = [j for j in range(self.grid.width) if self.is_new(row, j)]
        return not (whole and self.has_class(row) and (self.grid.width < 4 or not new))

    def is_new(self, row: Row, j: int) -> bool:
        """Does no other row have this cell in this column?"""
        return all(other[j] != row[j] for other in self.fitting[:2000] if other is not row)

    def names_categories(self, row: Row) -> bool:
        """Is the row new in every column of categories? Then its label may just be called spam."""
        rows = self.fitting[:2000]
        others = (j for j in range(self.grid.width) if j != self.label)
        repeating = (j for j in others if 2 * len({each[j] for each in rows}) <= len(rows) + 1)
        novel = [self.is_new(row, j) and bool(self.filled([row[j]])) for j in repeating]
        return len(novel) > 1 and all(novel)

    def is_header(self, index: int) -> bool:
        row = self.grid.rows[index]
        if not self.grid.fits(row):
            return False
        words = self.words(row)
        if words and self.has_class(row) and (self.has_numbers(row) or words[0][0].isdigit()):
            raise DataError(
                f"{self.grid.path}, line {self.grid.lines[index]}: this looks like a row of data, "
                f"but {words[0][:60]!r} is not a number; correct it, or pass --header"
            )
        label = self.filled([row[self.label]])
        new_label = bool(label) and not is_numeral(label[0]) and not self.has_class(row)
        if words or (new_label and not self.is_typical(row)):
            return True
        return not self.number_columns and self.names_categories(row)

    def is_typical(self, row: Row) -> bool:
        """Are the row's numbers like those below? Then it is data, in a class of its own."""
        found = {j: x for j in self.number_columns if (x := amount(row[j])) is not None}
        numbers = list(found.values())
        # Columns that are named by numbers, such as years or questions, count upwards.
        counting = all(a < b and a % 1 == b % 1 == 0 for a, b in pairwise(numbers))
        if not numbers or (counting and len(numbers) > 1):
            return False
        others = [
            other for other in self.fitting[:: len(self.fitting) // 200 + 1] if other is not row
        ]
        inside = 0
        for j, number in found.items():
            column = [x for other in others if (x := amount(other[j])) is not None] or [math.inf]
            inside += 2 * min(column) - max(column) <= number <= 2 * max(column) - min(column)
        return 2 * inside > len(found)

    def first_row(self, limit: int) -> int:
        """With no header, pass over the titles, and refuse a line that may be a damaged row."""
        grid = self.grid
        for index, row in enumerate(grid.rows[:limit]):
            cells = self.filled(row)
            lone_word = len(cells) == 1 and not is_numeral(cells[0]) and row[0].strip() == cells[0]
            if grid.fits(row):
                if not lone_word or grid.width < 3 or self.has_class(row):
                    return index
            elif not row[0].startswith("#") and (
                2 * sum(map(is_numeral, cells)) > len(cells)
                or (2 * len(cells) > grid.width and grid.delimiter != " ")
                or any(self.class_sizes[class_key(cell)] for cell in cells[:1] + cells[-1:])
            ):
                raise grid.ragged(index)
        return limit


def used(row: Row) -> int:
    return sum(map(bool, map(str.strip, row)))


def counts_columns(row: Row) -> bool:
    """Is the row 0,1,2,... or 1,2,3,..., perhaps after a blank above the row numbers?"""
    cells = [cell.strip() for cell in row[0 if row[0].strip() else 1 :]]
    return any(cells == [str(j + first) for j in range(len(cells))] for first in (0, 1)) and bool(
        cells
    )


def is_amount(text: str) -> bool:
    return is_numeral(text) or bool(unit_of(text))


def mend_r_header(grid: Grid) -> None:
    """R numbers the rows in a first column that its header leaves out. Give that a blank name."""
    first, *others = grid.rows
    if len(first) == grid.span - 1 > 1 and not any(map(is_numeral, first)) and others:
        numbers = [row[0] for row in others]
        if all(map(str.isdecimal, numbers)) and len(set(numbers)) == len(numbers):
            # A title can be one cell short too, but then the header follows it, not a row number.
            first.insert(0, "")


def skip_top(grid: Grid, titles: int, header: bool) -> None:
    """Remove this many rows of titles, and the header below them if there is one."""
    if titles:
        grid.notes.append(f"skipped {count(titles, 'line')} above the table")
    grid.keep(range(titles + header, len(grid.rows)))


def name_columns(grid: Grid, index: int) -> None:
    """Take this row as the header, and those above it as titles."""
    grid.names = [" ".join(cell.split()) for cell in grid.rows[index][: grid.width]]
    grid.notes.append(f"header on line {grid.lines[index]}")
    skip_top(grid, index, header=True)


def skip_numbering(grid: Grid, index: int) -> None:
    """Pass over this row of column numbers, and those above it as titles."""
    grid.notes.append(f"line {grid.lines[index]} only numbers the columns, and is skipped")
    skip_top(grid, index, header=True)


def take_header(grid: Grid, options: Options) -> None:
    """Remove the titles and the header from the grid's rows, and record the names."""
    if options.header is not False:
        mend_r_header(grid)
    label = position_of(options.label)
    wanted = "" if options.label is None or label else name_key(str(options.label))
    top = Top(grid, label - 1 if 0 < label <= grid.width else grid.width - 1, options.blanks)
    # A label that is given by name shows which column to judge by.
    for row in filter(top.is_full, grid.rows[:50] if wanted else ()):
        if wanted in (keys := [name_key(cell) for cell in row[: grid.width]]):
            top.label = keys.index(wanted)
            break

    index = top.likeliest()
    row = grid.rows[index]
    if options.header is None and grid.fits(row) and top.only_numbers_columns(row):
        skip_numbering(grid, index)
    elif options.header or (options.header is None and top.is_header(index)):
        name_columns(grid, index)
    else:
        grid.notes.append("no header")
        skip_top(grid, top.first_row(index), header=False)
