"""Where does each row find its answers?

The answers for every column's distinct values are laid end to end, in one line. A row is then a
picker of its own places in that line, made once and used for every class in every fold.

Many tables are mostly one value, such as 0. In a long table, a row leaves out the cells that have
their column's *usual* value, whose answers are added up once for all the rows.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from purenb.tables.column import Column, Picker, picker

LONG = 500  # rows; in fewer, every cell is picked
NARROW = 3  # columns; so few are quicker to add one at a time
VARIED = 5_000  # values; so many would make the line too long for the processor's cache
BLOCK = 250_000  # cells that are written out at a time


@dataclass(frozen=True)
class Places:
    """The line starts with one spare place, so that no cell's place is 0."""

    usual: dict[int, int | None]  # for each column in the line: the code that rows leave out
    pickers: list[Picker]  # for each row

    @classmethod
    def of(cls, every_column: Sequence[Column], rows: int) -> Places:
        usual = {}
        for j, column in enumerate(every_column):
            if column.heading.kind != "words":
                code = usual_code(column.codes) if rows >= LONG else None
                if code is not None or len(column.values) < VARIED:
                    usual[j] = code
        if len(usual) <= NARROW:
            return cls({}, [])
        columns = [every_column[j] for j in usual]
        stretches, start = [], 1
        for column, code in zip(columns, usual.values()):
            stretch = list(range(start, start + len(column.values)))
            start += len(stretch)
            if code is not None:
                stretch[code] = 0
            stretches.append(stretch)
        pickers, step = [], max(BLOCK // len(columns), 200)
        for first in range(0, rows, step):
            pairs = zip(columns, stretches)
            block = [picker(column.codes[first : first + step])(own) for column, own in pairs]
            pickers += [picker(tuple(filter(None, row))) for row in zip(*block)]
        return cls(usual, pickers)


def usual_code(codes: Sequence[int]) -> int | None:
    """Return the code that fills a third or more of a sample of the rows, if one does."""
    sample = codes[:: len(codes) // 97 + 1]
    [(code, times)] = Counter(sample).most_common(1)
    return code if 3 * times >= len(sample) else None
