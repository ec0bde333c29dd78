"""From a path to a Dataset."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from typing import Any

from purenb.reading.arff import is_arff, read_arff
from purenb.reading.cells import Cells
from purenb.reading.grid import Grid, check_width, choose_delimiter, count, split
from purenb.reading.header import take_header
from purenb.reading.kinds import Interpreter, check_label, kind_of
from purenb.reading.names import distinct_names, find_columns, names_beside
from purenb.reading.numbers import Numerals, file_mark
from purenb.reading.options import MISSING, Options
from purenb.reading.source import LimitError, excerpts, read_text
from purenb.reading.spelling import class_key, key, some
from purenb.tables.column import Column
from purenb.tables.dataset import Dataset
from purenb.terms import DataError, Label

SPAMBASE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data", "spambase.data")
TOTALS = ("total", "totals", "grand total", "sum")


@dataclass(frozen=True)
class Table:
    """A dataset, and how it was read from its file, so that another file can be read to match."""

    data: Dataset
    path: str
    options: Options
    names: list[str]  # of all the file's columns
    has_header: bool
    label: int
    units: dict[int, str]  # for each column that became a feature, in order
    delimiter: str
    mark: str | None


def read_table(
    path: str | os.PathLike[str], *, like: str | os.PathLike[str] | None = None, **options: Any
) -> Dataset:
    """Read a CSV, TSV, space-separated or ARFF file. The result's `notes` say what was assumed.

    The keywords are the command's options: label, positive, drop, numeric, categorical, text,
    delimiter, decimal, encoding, header, missing and case. For a file of test rows, `like` is the
    training file, which then decides the columns' kinds and the categories' spellings.
    """
    if like is None:
        return load(os.fspath(path), Options(**options)).data
    from purenb.reading.matching import read_like

    return read_like(load(os.fspath(like), Options(**options)), os.fspath(path), labelled=True)


def load_spambase() -> Dataset:
    """Return the bundled Spambase: 4,601 e-mails and 57 features, labelled 1 for spam and 0 if not.

    Hopkins, Reeber, Forman and Suermondt (1999), doi:10.24432/C53G6X, CC BY 4.0.
    """
    return read_table(SPAMBASE)


def load(path: str, options: Options) -> Table:
    """Read a labelled table."""
    text = read_text(path, options.encoding)
    if is_arff(text):
        # The file lists its categories, so there a and A differ, and NA may be one of them.
        missing = "?" if options.missing is MISSING else options.missing
        options = replace(options, case=options.case or "keep", missing=missing)
    if len(text) > 1_000_000:
        # A limit that excerpts already break is refused before the slow part.
        try:
            labelled_columns(grid_of(path, excerpts(text), options), options)
        except LimitError:
            raise
        except DataError:
            pass  # Excerpts have the wrong line numbers, so the whole file gets to say this.
    grid = grid_of(path, text, options)
    del text
    return interpret(grid, options)


def grid_of(path: str, text: str, options: Options) -> Grid:
    """Return the rows of data, all of one width, with the header and titles taken off."""
    if is_arff(text):
        grid = read_arff(path, text)
    else:
        grid = split(path, text, options.delimiter or choose_delimiter(text)[0])
        grid.keep([i for i, row in enumerate(grid.rows) if any(map(str.strip, row))])
    check_width(grid)
    if grid.width < 2:
        raise DataError(
            f"{path} has one column, so there are no features beside the label; if its cells are "
            "separated by something unusual, pass --delimiter"
        )
    if not grid.names:
        take_header(grid, options)
    check_rows(grid)
    return grid


def check_rows(grid: Grid) -> None:
    """Refuse a grid that has no rows left, or a ragged one."""
    check_width(grid)
    for index, row in enumerate(grid.rows):
        if not grid.fits(row):
            raise grid.ragged(index)


def drop_unlabelled(grid: Grid, label: int, options: Options) -> None:
    """Leave out, and note, the rows that have no label, and a last row of totals."""
    j, first = next(((j, c) for j, c in enumerate(grid.rows[-1]) if c.strip()), (0, ""))
    *others, last = grid.rows
    if key(first).rstrip(":") in TOTALS and all(
        row[j] != first and row[label] != last[label] for row in others
    ):
        grid.notes.append(f"left out the row of totals on line {grid.lines[-1]}")
        grid.keep(range(len(grid.rows) - 1))
    blanks = options.blanks | {class_key(word) for word in options.blanks if word[-1:].isdigit()}
    absent = {
        cell
        for cell in {row[label] for row in grid.rows}
        if cell.strip() in blanks or (cell.strip()[-1].isdigit() and class_key(cell) in blanks)
    }
    if absent:
        unlabelled = [line for line, row in zip(grid.lines, grid.rows) if row[label] in absent]
        lines = some([str(line) for line in unlabelled], 3)
        grid.notes.append(f"left out {count(len(unlabelled), 'row')} with no label (line {lines})")
        grid.keep([i for i, row in enumerate(grid.rows) if row[label] not in absent])
    if not grid.rows:
        raise DataError(f"{grid.path}: no row has a label in column {label + 1}; check --label")


def columns_of(grid: Grid, names: list[str], options: Options) -> list[Cells]:
    """Turn the grid on its side, and let go of its rows."""
    blanks = options.blanks
    columns = [Cells(grid.path, n, c, grid.lines, blanks) for n, c in zip(names, zip(*grid.rows))]
    grid.rows = []
    return columns


def labelled_columns(grid: Grid, options: Options) -> tuple[list[Cells], int, dict[int, str]]:
    """Return the columns, which of them is the label, and the kinds that the options ask for."""
    names = distinct_names(grid.names or names_beside(grid, options.label), grid.width)
    choice = grid.width if options.label is None else options.label
    label, *more = find_columns(choice, names, "label", grid.path)
    if more:
        raise DataError(f"--label takes one column, not {options.label!r}")
    asked: dict[int, str] = {}
    for kind in ("drop", "numeric", "categorical", "text"):
        for j in find_columns(getattr(options, kind), names, kind, grid.path):
            if asked.setdefault(j, kind) != kind:
                raise DataError(f"{names[j]!r} is in both --{asked[j]} and --{kind}; choose one")
            if j == label and kind != "categorical":
                raise DataError(f"--{kind} names the label, {names[j]!r}; choose another --label")

    rows = len(grid.rows)
    drop_unlabelled(grid, label, options)
    if options.label is None and 2 * len(grid.rows) < rows:
        raise DataError(
            f"{grid.path}: the last column, {names[label]!r}, is mostly empty; choose the column "
            "to predict with --label"
        )
    columns = columns_of(grid, names, options)
    insisted = "categorical" in (asked.get(label), grid.declared.get(label))
    check_label(Numerals(columns[label]), columns[:label] + columns[label + 1 :], insisted)
    return columns, label, asked


def interpret(grid: Grid, options: Options) -> Table:
    """Decide what each column is, and read it as that."""
    columns, label_at, asked = labelled_columns(grid, options)
    numerals = {j: Numerals(cells) for j, cells in enumerate(columns) if asked.get(j) != "drop"}
    mark = file_mark(numerals.values(), grid.delimiter)
    reader = Interpreter(options, mark, grid.notes)
    label = reader.categories(numerals.pop(label_at))
    if len(label.values) < 2:
        raise DataError(
            f"{grid.path}: the label column, {label.name!r}, has only one class, "
            f"{label.values[0]!r}; add rows of another class, or choose a column with --label"
        )

    features: list[Column] = []
    units, left_out = {}, []
    for j, each in numerals.items():
        if j in asked:
            found: Column | str = reader.column(each, asked[j])
        else:
            found = reader.guess(each, grid.declared.get(j))
        if isinstance(found, str):
            left_out.append(f"{each.cells.name!r} ({found})")
        else:
            features.append(found)
            units[j] = each.unit
    if not features:
        raise DataError(
            f"{grid.path} has no features left to learn from"
            + (f" without {some(left_out)}; keep one with" if left_out else "; check --drop,")
            + " --numeric, --categorical or --text"
        )
    if left_out:
        grid.notes.append(f"left out {some(left_out, 20)}")
    if texts := [repr(column.name) for column in features if kind_of(column) == "text"]:
        grid.notes.append(f"read {some(texts)} word by word")
    if missing := sum(len(columns[j].cells) - columns[j].filled for j in units):
        grid.notes.append(f"{count(missing, 'cell')} missing")

    positive = positive_of(label, options.positive)
    data = Dataset.of(features, label, positive, grid.notes)
    names = [cells.name for cells in columns]
    return Table(
        data,
        grid.path,
        options,
        names,
        bool(grid.names),
        label_at,
        units,
        grid.delimiter,
        mark,
    )


def positive_of(label: Column, wanted: Label) -> Label:
    """Return the class that --positive means."""
    if wanted is None:
        return None
    for same in (str, class_key):
        for value in label.values:
            if same(str(value)) == same(str(wanted)):
                return value
    classes = some([repr(str(value)) for value in label.values], 12)
    raise DataError(f"--positive: {label.name!r} has no class {wanted!r}; choose from {classes}")
