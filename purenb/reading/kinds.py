"""What is each column: numbers, categories, text, or nothing to learn from?"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from purenb.reading.cells import Cells
from purenb.reading.numbers import Numerals, parse
from purenb.reading.options import Options
from purenb.reading.source import LimitError
from purenb.reading.spelling import categories, key, some
from purenb.tables.column import Column
from purenb.terms import Cell, DataError

MAX_CLASSES = 1_000
ENOUGH = 20  # rows; in fewer, cells that are all different mean nothing
CALENDAR = (
    r"(jan|febr?)(uary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|(sept?|nov|dec)(ember)?"
    r"|oct(ober)?|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|[ap]m|utc|gmt|st|nd|rd|th"
)


@dataclass
class Interpreter:
    """Turns one file's columns of text into columns of values, and notes what it decides."""

    options: Options
    file_mark: str | None
    notes: list[str]

    def numbers(self, numerals: Numerals) -> dict[str, float]:
        mark = self.options.decimal or numerals.mark(self.file_mark)
        return numerals.values(mark, self.options.blanks)

    def categories(self, numerals: Numerals, known: Sequence[Cell] = ()) -> Column:
        """Read labels or categories. If all are numbers, they compare and sort as numbers."""
        cells = numerals.cells
        words = [value for value in known if isinstance(value, str)]
        if not (words or numerals.strays or numerals.unit):
            return cells.column({c: whole(value) for c, value in self.numbers(numerals).items()})
        meaning: dict[str, Cell] = dict(categories(cells, self.options.case, self.notes, words))
        if known and not words:
            # The first file's categories were numbers, and one new word must not change that.
            read = ((cell, parse(text)) for cell, text in cells.texts.items())
            meaning.update((cell, whole(value)) for cell, value in read if value is not None)
        return cells.column(meaning)

    def column(self, numerals: Numerals, kind: str, known: Sequence[Cell] = ()) -> Column:
        """Read a column as the kind that it is known to be."""
        cells = numerals.cells
        if kind == "numeric":
            return cells.column(self.numbers(numerals), "number")
        if kind == "text":
            return cells.column(cells.texts, "words")
        return self.categories(numerals, known)

    def guess(self, numerals: Numerals, declared: str | None) -> Column | str:
        """Return the column as the kind that it looks like, or the reason to leave it out."""
        cells = numerals.cells
        if not cells.filled:
            return "empty"
        if declared == "categorical":
            return self.column(numerals, declared)
        if declared == "numeric" or numerals.share >= 0.9:
            column = self.column(numerals, "numeric")
            return "row numbers" if are_row_numbers(column, cells.filled) else column
        if mostly_different(cells):
            if 2 * sum(map(has_several_words, cells.texts.values())) > len(cells.texts):
                return self.column(numerals, "text")
            return "mostly different cells"
        if numerals.share > 0.5:
            stray = cells.texts[numerals.strays[0]]
            self.notes.append(f"{cells.name!r} is categories, because of {stray[:30]!r}")
        return self.column(numerals, "categorical")


def kind_of(column: Column) -> str:
    """Return a finished column's kind, by the name of the option that asks for it."""
    return (
        "numeric"
        if (column.heading.kind == "number")
        else "text"
        if column.heading.split
        else "categorical"
    )


def whole(value: float) -> float:
    """Show 1.0 as 1."""
    return int(value) if value.is_integer() else value


def are_row_numbers(column: Column, filled: int) -> bool:
    """Whole numbers that are all different, and fill over half of their range."""
    values = cast("Sequence[float]", column.filled)
    all_different = len(values) == filled >= ENOUGH
    return (
        all_different
        and all(value.is_integer() for value in values)
        and 2 * filled > values[-1] - values[0] + 1
    )


def mostly_different(cells: Cells) -> bool:
    """Would most rows be a category of their own, however the cells are spelt?"""
    if cells.filled < ENOUGH or 2 * len(cells.texts) <= cells.filled:
        return False
    return 2 * len({text.casefold() for text in cells.texts.values()}) > cells.filled


def has_several_words(text: str) -> bool:
    """The words of a date, however it is spelt, do not count."""
    if " " not in text:
        return False
    words = re.findall(r"[^\W\d_]{2,}", text[:200].lower())
    return len(words) > 1 and not all(re.fullmatch(CALENDAR, word) for word in words)


def check_label(label: Numerals, others: Sequence[Cells], insisted: bool) -> None:
    """Refuse a label column that holds measurements, free text or too many classes."""
    cells = label.cells
    sizes: Counter[object] = Counter()
    for cell, text in cells.texts.items():
        number = label.by_point[cell]
        sizes[key(text) if number is None else number] += cells.counts[cell]
        if len(sizes) > MAX_CLASSES:
            break
    classes, rows = len(sizes), cells.filled
    if label.share >= 0.9:
        fractional = any(value is None or value % 1 for value in label.by_point.values())
        long_tail = classes > max(30, rows**0.5) and min(sizes.values()) < 3
        suspect = (
            (classes >= 5 and 2 * classes > rows) or (classes > 10 and fractional) or long_tail
        )
        what = "a measurement"
    else:
        suspect, what = rows >= ENOUGH and 2 * classes > rows, "names or free text"
    if classes <= MAX_CLASSES and (insisted or not suspect):
        return

    few = sorted((c for c in others if 2 <= len(c.texts) <= 30), key=lambda c: len(c.texts))
    likely = f" (likely: {some([repr(c.name) for c in few])})" if few else ""
    start = f"{cells.path}: the label column, {cells.name!r},"
    remedy = f"choose the column to predict with --label{likely}"
    if classes > MAX_CLASSES:
        raise LimitError(f"{start} is over the limit of {MAX_CLASSES:,} classes; {remedy}")
    raise DataError(
        f"{start} looks like {what}, with {classes} different values in {rows:,} rows; {remedy}, "
        "or name it in --categorical if these really are classes"
    )
