"""Which cells are numbers, and what are they worth?

The hard part is the decimal mark: 1,234 is about one in Berlin and over a thousand in Boston. A
cell that reads only one way, such as 1,5, is a witness for its column and its file. Without any
witness the reader asks.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, cached_property
from unicodedata import normalize

from purenb.reading.cells import Cells
from purenb.terms import LARGEST

OTHER = {".": ",", ",": "."}
ASK = "write the numbers one way, or pass --decimal . or --decimal ,"


@cache
def grammar(mark: str) -> re.Pattern[str]:
    """A number with this decimal mark, as a spreadsheet may dress it: -$1,234.50, 12 %, (7), 7-."""
    point, group = re.escape(mark), f"[{OTHER[mark]} '’]"
    return re.compile(
        rf"(\()?([-+]?)[$€£¥₹]? ?([-+]?)(?=[.,]?\d)([1-9]\d{{0,2}}(?:{group}\d{{3}})+|\d*)"
        rf"(?:{point}(\d*))?([eE][-+]?\d+)? ?[%$€£¥₹]?(?(1)\)|(-)?)"
    )


def parse(text: str, mark: str = ".") -> float | None:
    """Return the number that the text spells with this decimal mark, if it spells one.

    >>> parse("$1,234.50"), parse("1.234,5", ","), parse("12%"), parse("5more")
    (1234.5, 1234.5, 12.0, None)
    """
    if mark == "." and "_" not in text:
        try:
            return float(text)
        except ValueError:
            pass
    found = grammar(mark).fullmatch(normalize("NFKC", text[:400]).replace("−", "-").strip())
    if not found or len(text) > 400:
        return None
    bracket, before, after, whole, fraction, exponent, trailing = found.groups("")
    signs = bracket + before + after + trailing
    if len(signs) > 1:
        return None
    digits = "".join(filter(str.isdecimal, whole))
    return float(f"{'-' if signs in ('(', '-') else ''}{digits}.{fraction}0{exponent}")


def amount(text: str) -> float | None:
    """Return the number that the text spells with a decimal point, or else with a comma."""
    number = parse(text)
    return parse(text, ",") if number is None else number


def is_numeral(text: str) -> bool:
    """Is the text a number, with either decimal mark?"""
    return amount(text) is not None


def unit_of(text: str) -> str:
    """Return the "cm" of "5.1 cm", or nothing."""
    found = re.fullmatch(r"[-+]?[\d.,]*\d ?([^\d\s.,%-][^\d]{0,7})", text.strip()[:60])
    return found[1] if found else ""


class Numerals:
    """A column, seen as numbers."""

    def __init__(self, cells: Cells, unit: str | None = None) -> None:
        self.cells, self.texts = cells, cells.texts
        self.unit = self.shared_unit() if unit is None else unit
        if self.unit:
            self.texts = {cell: text.removesuffix(self.unit) for cell, text in self.texts.items()}
        self.by_point = dict(zip(self.texts, map(parse, self.texts.values())))
        unread = [cell for cell, value in self.by_point.items() if value is None]
        self.strays = [cell for cell in unread if parse(self.texts[cell], ",") is None]
        self.comma_only = sorted(set(unread).difference(self.strays))

    def shared_unit(self) -> str:
        """A unit that every cell ends in. A few whole numbers, as in 2WD and 4WD, are names."""
        texts = self.texts.values()
        unit = unit_of(next(iter(texts), ""))
        if not unit or any(unit_of(text) != unit for text in texts):
            return ""
        return unit if len(texts) > 10 or any("." in text or "," in text for text in texts) else ""

    @property
    def share(self) -> float:
        """The share of the filled cells that are numbers."""
        filled = self.cells.filled
        return (filled - self.cells.rows_with(self.strays)) / max(filled, 1)

    @cached_property
    def witnesses(self) -> dict[str, str]:
        """For each decimal mark, a cell that reads with it and not with the other."""
        marked = self.with_marks(".,")
        point_only = (
            c for c in marked if self.by_point[c] is not None and parse(self.texts[c], ",") is None
        )
        pairs = ((".", next(point_only, None)), (",", next(iter(self.comma_only), None)))
        return {mark: cell for mark, cell in pairs if cell is not None}

    def with_marks(self, marks: str) -> Iterable[str]:
        """The cells that hold any of these characters."""
        present = [mark for mark in marks if mark in "".join(self.texts.values())]
        return (cell for mark in present for cell, text in self.texts.items() if mark in text)

    def mark(self, file_mark: str | None) -> str:
        """Return this column's decimal mark, given what the rest of the file shows."""
        if len(self.witnesses) == 2:
            point, comma = self.witnesses.values()
            other = f"{point.strip()!r} on line {self.cells.line_of(point)}"
            raise self.cells.error(comma, f"has a decimal comma, but {other} has a point; {ASK}")
        mark = next(iter(self.witnesses), file_mark)
        # Which cells could be read two ways, with nothing to settle it?
        if mark is None or mark == "?":
            doubtful = self.with_marks(",." if mark else ",")
        elif self.witnesses:
            # Among plain decimals, a lone 1,234 is as likely a slip of the mark as a thousand.
            grouped = list(self.with_marks(OTHER[mark]))
            certain = any(parse(self.texts[cell], OTHER[mark]) is None for cell in grouped)
            doubtful = [] if certain else grouped
        else:
            doubtful = []
        for cell in doubtful:
            point_value, comma_value = (parse(self.texts[cell], each) for each in ".,")
            if point_value != comma_value:
                raise self.cells.error(cell, f"could be {point_value} or {comma_value}; {ASK}")
        return mark if mark in OTHER else "."

    def values(self, mark: str, blanks: frozenset[str]) -> dict[str, float]:
        """Return what each cell is worth, or raise an error at the first that is no number."""
        read = self.by_point if mark == "." else {c: parse(t, mark) for c, t in self.texts.items()}
        # If -999 stands for a missing cell, so does -999.0.
        absent = {parse(word, mark) for word in blanks} - {None}
        values = {}
        for cell, value in read.items():
            if value is None or not -LARGEST <= value <= LARGEST:
                raise self.cells.error(
                    cell,
                    f"{'is not a number' if value is None else 'is not a finite number in range'}"
                    ", but the column holds numbers; correct it, list it in --missing, or name "
                    "the column in --categorical",
                )
            if value not in absent:
                values[cell] = value
        percentages = set(self.with_marks("%"))
        for cell, value in values.items() if percentages else ():
            if value and cell not in percentages:
                raise self.cells.error(cell, "stands among percentages; write them all one way")
        return values


def file_mark(columns: Iterable[Numerals], delimiter: str) -> str | None:
    """Return the decimal mark that the number columns agree on.

    With no witness this is None, and 1.234 is taken at face value. It is "?" where even that would
    be a guess: semicolons come from places that write decimal commas.
    """
    marks = {mark for column in columns if column.share >= 0.9 for mark in column.witnesses}
    if len(marks) == 1:
        return marks.pop()
    return "?" if marks or delimiter == ";" else None
