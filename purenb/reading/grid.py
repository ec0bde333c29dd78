"""Text to rows of cells: the delimiter, quotation marks, and the table's width."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from purenb.reading.numbers import parse
from purenb.reading.source import MAX_BYTES, LimitError
from purenb.terms import DataError

MAX_COLUMNS = 100_000
UNSPLIT = "\x1f"  # a delimiter that no line has, for a file of one column

Row = list[str]


@dataclass
class Grid:
    """A file's rows, each with the line that it starts on, and what was done to get them."""

    path: str
    rows: list[Row]
    lines: list[int]
    delimiter: str
    names: list[str] = field(default_factory=list)
    declared: dict[int, str] = field(default_factory=dict)  # kinds that the file itself states
    notes: list[str] = field(default_factory=list)

    @cached_property
    def span(self) -> int:
        """How many cells most rows have."""
        return len(self.names) or usual_width(Counter(map(len, self.rows)))

    @cached_property
    def width(self) -> int:
        """The span, without the empty columns that trailing delimiters leave."""
        usual = [row for row in [self.names, *self.rows] if len(row) == self.span]
        width = self.span
        while width > 1 and not any(row[width - 1].strip() for row in usual):
            width -= 1
        return width

    def fits(self, row: Row) -> bool:
        """Does the row have a cell for every column, and nothing beyond?"""
        if len(row) == self.width:
            return True
        return len(row) > self.width and not "".join(row[self.width :]).strip()

    def ragged(self, index: int) -> DataError:
        """Return the error for a row that does not fit."""
        return DataError(
            f"{self.path}, line {self.lines[index]}: {count(len(self.rows[index]), 'cell')}, but "
            f"the table has {count(self.width, 'column')}; mend the line (a missing cell is "
            "written ?, and a cell that holds the delimiter needs quotes), or pass --delimiter"
        )

    def keep(self, indices: Sequence[int]) -> None:
        """Keep only these rows."""
        self.rows = [self.rows[index] for index in indices]
        self.lines = [self.lines[index] for index in indices]


def count(number: int, noun: str) -> str:
    """Return "1 row" or "2 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def usual_width(widths: Counter[int]) -> int:
    """Return the commonest width above 1, and the wider on a tie. A lone cell may be a title."""
    return max(widths, key=lambda width: (width > 1, widths[width], width), default=0)


def records(
    lines: Iterable[str], delimiter: str, strict: bool = False
) -> Iterator[tuple[int, Row]]:
    """Yield each record with the number of lines that it takes up."""
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    # The module's own limit on a cell is 128 KiB, less than a long e-mail.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=strict)
    done = 0
    for row in reader:
        yield reader.line_num - done, row
        done = reader.line_num


def choose_delimiter(text: str) -> tuple[str, float]:
    """Return the delimiter that gives the most lines one width, and the share of lines it does."""
    sample = [line for line in text[:300_000].split("\n", 200)[:200] if line.strip()]
    score: dict[str, tuple[int, bool, int]] = {}
    with_commas = []
    for delimiter in "\t;|, ":
        if not any(delimiter in line for line in sample):
            continue
        widths: Counter[int] = Counter()
        cells = []
        for length, row in records(sample, delimiter):
            widths[len(row)] += length
            cells += [cell for cell in row if "," in cell]
        if (width := usual_width(widths)) > 1:
            score[delimiter] = (widths[width], delimiter == "\t", width)
            if 2 * widths[width] > len(sample) and delimiter != ",":
                with_commas.append(cells)

    # Commas that only ever stand inside numbers are no delimiter, nor are tabs that only pad one.
    if any(cells and all(parse(cell, ",") is not None for cell in cells) for cells in with_commas):
        score.pop(",", None)
    if not re.search(r"(?<![,;|\t])\t", "\n".join(sample)):
        score.pop("\t", None)
    # Spaces stand in any text, so they must do far better than the others, or mend ragged tabs.
    spaces, _, words = score.pop(" ", (0, False, 0))
    best = max(score, key=score.__getitem__, default=UNSPLIT)
    agreeing, _, width = score.get(best, (0, False, 0))
    margin = 1 if best == "\t" else 1.1 if words > width else 2
    if 2 * spaces > len(sample) and spaces > margin * agreeing:
        best, agreeing = " ", spaces
    return best, agreeing / max(len(sample), 1)


def split(path: str, text: str, delimiter: str) -> Grid:
    """Return the rows of every line that is not blank."""
    lines = text.removesuffix("\n").split("\n")
    found = list(records(lines, delimiter))
    grid = Grid(path, [], [], delimiter)
    if len(found) < len(lines):
        found = mend_quotes(grid, lines, found)
    line = 1
    for length, row in found:
        # A table pasted from a README may still have its code fence.
        if len(row) > 1 or not re.fullmatch(r"\s*(```\w*\s*)?", lines[line - 1]):
            grid.rows.append(row)
            grid.lines.append(line)
        line += length
    if delimiter == "\t":
        # Tabs may be doubled to line the columns up. That can only be so if the rows are ragged.
        span = usual_width(Counter(map(len, grid.rows)))
        for row in grid.rows:
            if "".join(row[span:]).strip() and sum(map(bool, row)) == span:
                row[:] = filter(None, row)
    return grid


def mend_quotes(
    grid: Grid, lines: list[str], found: list[tuple[int, Row]]
) -> list[tuple[int, Row]]:
    """Tell cells that really run over several lines from stray quotes that swallow rows."""
    delimiter = grid.delimiter
    width = usual_width(Counter(len(row) for _, row in found))
    long, start = {}, 0
    for length, _ in found:
        if length > 1:
            long[start + 1] = [line for line in lines[start : start + length] if line.strip()]
        start += length
    first = min(long)

    well_formed = False
    with suppress(csv.Error):
        well_formed = bool(list(records(lines, delimiter, strict=True)))
    # Tab-separated text is seldom quoted. Elsewhere, rows would also share cells, such as a label.
    usual = {place for _, row in found for place in enumerate(row)}
    swallowed = [loosely(line, delimiter, width) for record in long.values() for line in record]
    familiar = sum(not usual.isdisjoint(enumerate(row)) for row in swallowed)
    each_is_a_row = all(len(row) == width for row in swallowed) and (
        delimiter == "\t" or 2 * familiar > len(swallowed)
    )
    if well_formed and not each_is_a_row:
        grid.notes.append(f"quoted cells run over several lines, first on line {first}")
        return found
    if well_formed and delimiter != "\t":
        raise DataError(
            f"{grid.path}, line {first}: a quotation mark opens a cell that closes further down, "
            "yet each line between looks like a row; remove the mark, or the line breaks"
        )
    grid.notes.append(f"unpaired quotation marks are kept as text, first on line {first}")
    return [(1, loosely(line, delimiter, width)) for line in lines]


def loosely(line: str, delimiter: str, width: int) -> Row:
    """Split one line on its own, with its quotation marks as plain text if they do not pair up."""
    plain = line.split(None if delimiter == " " else delimiter)
    with suppress(csv.Error):
        [(_, row)] = records([line], delimiter, strict=True)
        if len(row) == width or len(plain) != width:
            return row
    return plain


def check_width(grid: Grid) -> None:
    """Refuse a grid that is empty or too wide."""
    if not grid.rows:
        raise DataError(f"{grid.path} has no rows of data")
    if grid.span > MAX_COLUMNS and grid.width > MAX_COLUMNS:
        raise LimitError(f"{grid.path} is over the limit of {MAX_COLUMNS:,} columns; use fewer")
