"""A second file, to test on or to classify. The first file decides what its columns are."""

from __future__ import annotations

from purenb.reading.arff import is_arff, read_arff
from purenb.reading.grid import UNSPLIT, Grid, Row, check_width, choose_delimiter, count, split
from purenb.reading.header import (
    Top,
    counts_columns,
    is_amount,
    mend_r_header,
    name_columns,
    skip_numbering,
    skip_top,
)
from purenb.reading.kinds import Interpreter, kind_of
from purenb.reading.names import distinct_names
from purenb.reading.numbers import Numerals, file_mark
from purenb.reading.source import read_text
from purenb.reading.spelling import class_key, name_key, some
from purenb.reading.table import Table, check_rows, columns_of, drop_unlabelled
from purenb.tables.column import Column
from purenb.tables.dataset import Dataset
from purenb.terms import DataError, Heading


def read_like(first: Table, path: str, labelled: bool, text: str = "") -> Dataset:
    """Return the file's rows with the first table's features, and with labels if `labelled`."""
    options = first.options
    text = text or read_text(path, options.encoding)
    grid = read_arff(path, text) if is_arff(text) else split(path, text, delimiter(first, text))
    check_width(grid)
    if not grid.names:
        take_header_like(first, grid)
    # A row of bare delimiters is a row with every cell missing, however many it has.
    grid.rows = [row if any(map(str.strip, row)) else [""] * grid.width for row in grid.rows]
    check_rows(grid)
    needed = [*first.units, first.label] if labelled else list(first.units)
    places = by_name(first, grid, needed) or by_position(first, grid, needed)
    grid.rows = [[row[j] if j < len(row) else "" for j in places] for row in grid.rows]
    if labelled:
        drop_unlabelled(grid, len(needed) - 1, options)

    columns = columns_of(grid, [first.names[j] for j in needed], options)
    numerals = [Numerals(cells, first.units.get(j, "")) for j, cells in zip(needed, columns)]
    mark = file_mark(numerals, grid.delimiter)
    if mark in (None, "?") and grid.delimiter in (first.delimiter, UNSPLIT):
        mark = first.mark
    reader = Interpreter(options, mark, grid.notes)
    features = (
        reader.column(each, kind_of(model), model.values)
        for each, model in zip(numerals, first.data.columns)
    )
    label = Column(Heading(first.data.label.name, "category"), (None,), (0,) * len(grid.lines))
    if labelled:
        label = reader.categories(numerals[-1], first.data.classes)
    return Dataset.of(features, label, None, grid.notes)


def delimiter(first: Table, text: str) -> str:
    """Choose the delimiter. With one feature and no label, a file has none to find."""
    found, share = choose_delimiter(text)
    if len(first.units) > 1:
        return first.options.delimiter or found
    known = {class_key(str(word)) for word in (*first.data.classes, *first.names)}
    for candidate in (first.delimiter, found):
        # Messages and decimals hold commas and spaces of their own, so ask for proof.
        rows = split("", text[:20_000].replace('"', ""), candidate).rows
        proven = any(len(row) > 1 and known & set(map(class_key, row)) for row in rows)
        if candidate == first.delimiter:
            if 2 * sum(len(row) > 1 for row in rows) > len(rows) and (
                proven or kind_of(first.data.columns[0]) != "text" or len(first.names) > 2
            ):
                return candidate
        elif proven and share > 0.5 and candidate not in (" ", first.mark):
            return candidate
    return "\t" if first.delimiter == "\t" else UNSPLIT


def take_header_like(first: Table, grid: Grid) -> None:
    """Remove the titles and the header. A row of new data must never be mistaken for them."""
    mend_r_header(grid)
    top = Top(grid, min(first.label, grid.width - 1), first.options.blanks)
    names = {name_key(name) for name in first.names}
    full = [index for index, row in enumerate(grid.rows[:200]) if top.is_full(row)]
    # Lines of export details can be as wide as a narrow table, but the names give the header away.
    named = (i for i in full[:20] if len(names.intersection(map(name_key, grid.rows[i]))) > 1)
    index = next(named, next(iter(full), 0))
    row, line = grid.rows[index][: grid.width], grid.lines[index]

    could_be = first.options.header is not False and grid.fits(grid.rows[index])
    if could_be and is_header(first, top, row, line):
        name_columns(grid, index)
    elif could_be and is_numbering(first, row):
        skip_numbering(grid, index)
    else:
        skip_top(grid, top.first_row(index), header=False)
        return
    # pandas and R write row numbers under a blank name, and the first file may have none.
    numbered = all(each[0].strip().isdecimal() for each in grid.rows)
    by_place = not (first.has_header and grid.names)
    if by_place and numbered and not row[0].strip() and 0 in (*first.units, first.label):
        drop_first_column(grid)


def drop_first_column(grid: Grid) -> None:
    grid.rows, grid.names = [row[1:] for row in grid.rows], grid.names[1:]
    grid.span, grid.width = grid.span - 1, grid.width - 1


def is_numbering(first: Table, row: Row) -> bool:
    """Is this pandas' 0,1,2,...? A short one is data if the first file has such numbers."""
    cells = [cell.strip() for cell in row]
    if not counts_columns(row) or "0" not in cells[:2] or len(list(filter(None, cells))) < 2:
        return False

    def could_hold(column: Column, cell: str) -> bool:
        known = [value for value in column.values if value is not None]
        if column.heading.kind == "number":
            return any(float(str(value)) <= int(cell) for value in known)
        return cell in map(str, known)

    return len(cells) > 3 or not cells[0] or not all(map(could_hold, first.data.columns, cells))


def is_header(first: Table, top: Top, row: Row, line: int) -> bool:
    """Does the row have the first file's names, or else nothing that its columns could hold?"""
    counted = [c for c in first.data.columns if c.heading.kind != "number" and not c.heading.split]
    values = {name_key(str(v)) for c in (*counted, first.data.label) for v in c.values}
    names, cells = set(map(name_key, first.names)), list(map(name_key, row))
    telling = {name for name in names - values if not is_amount(name)}
    if telling.intersection(cells) or (first.has_header and names.issuperset(cells)):
        return True
    if any(is_amount(cell) or cell in values for cell in cells):
        return False
    # All its cells are new words. They cannot be numbers, but they could be new categories.
    words, numbers = (
        len(top.filled(row)),
        sum((column.heading.kind == "number") for column in first.data.columns),
    )
    if numbers:
        return words >= numbers and len(top.number_columns) > 0
    if first.options.header or (counted and words == len(first.names)):
        return True
    if words > 2 and len(counted) > 2:
        raise DataError(
            f"{top.grid.path}, line {line}: no cell is a name or a category of {first.path}; if it "
            "is a header, remove it or use that file's names, and if it is data, move it down"
        )
    return False


def by_name(first: Table, grid: Grid, needed: list[int]) -> list[int]:
    """Return where each needed column is, if the two files' names can say."""
    if not grid.names:
        return []
    place = {name_key(name): j for j, name in enumerate(distinct_names(grid.names, grid.width))}
    lacking = [repr(first.names[j]) for j in needed if name_key(first.names[j]) not in place]
    if lacking and first.has_header:
        raise DataError(
            f"{grid.path} has no column {some(lacking)}, which {first.path} has; add or rename it"
        )
    return [] if lacking else [place[name_key(first.names[j])] for j in needed]


def by_position(first: Table, grid: Grid, needed: list[int]) -> list[int]:
    """Return where each needed column is, in a file that may lack the label's column."""
    width, label = len(first.names), first.label
    # Empty cells at the ends of the lines may be missing values, or only trailing delimiters.
    with_label, without = (grid.width <= n <= grid.span for n in (width, width - 1))
    classes = {class_key(str(word)) for word in (*first.data.classes, *first.options.blanks)}
    labels = [class_key(row[label]) for row in grid.rows if label < len(row)]
    if with_label and without:
        with_label = classes.issuperset(labels)
    placeholder = len(labels) > 1 and len(set(labels)) == 1
    if (
        with_label
        and label not in needed
        and labels
        and classes.isdisjoint(labels)
        and not placeholder
    ):
        raise DataError(
            f"{grid.path} is as wide as {first.path}, but column {label + 1} holds none of its "
            "classes, so the columns may not line up; give both files a header"
        )
    if with_label:
        return needed
    if without and label not in needed:
        return [j - (j > label) for j in needed]
    or_less = "" if label in needed else f", or {width - 1} without the label"
    raise DataError(
        f"{grid.path} has {count(grid.width, 'column')}, but needs the {width} of {first.path}"
        f"{or_less}; give both files the same columns, or a header each"
    )
