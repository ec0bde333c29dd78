"""How do Python's lists, dicts, arrays and frames become columns?

This file holds no maths, and a first reading can skip it. It checks what callers hand in, so that
the other files can trust every cell to be a finite float, a category or None.

>>> data = make_dataset([{"links": 0, "sender": "friend"}, {"links": 8}], ["ham", "spam"])
>>> data.features, data.rows
(['links', 'sender'], [(0.0, 'friend'), (8.0, None)])

NumPy arrays and pandas frames are known by their methods, so neither library is imported.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from purenb.dataset import Cell, Column, DataError, Dataset, Label

Rows = Any  # sequences or dicts in any iterable, a NumPy array or a pandas frame
LARGEST = 1e300  # past this, the sum of a column could overflow


def make_dataset(
    rows: Rows,
    labels: Iterable[Label],
    *,
    names: Sequence[str] | None = None,
    categorical: Collection[str] = (),
    positive: Label = None,
) -> Dataset:
    """Return the rows and their labels as a Dataset.

    A column of numbers is measurements, unless its name is in `categorical`.
    """
    own_names, columns = as_columns(rows)
    if not columns:
        raise DataError("there is nothing to learn from: no rows, or no features")
    names = names or own_names or numbered(len(columns))
    if not len(columns) == len(names) == len(set(names)):
        raise DataError(f"the {len(columns)} features need one name each, all different")
    if unknown := set(categorical).difference(names):
        raise DataError(f"there is no feature called {min(unknown)!r}")
    if hasattr(rows, "dtypes"):
        declared = (name for name, dtype in zip(names, rows.dtypes) if dtype.name == "category")
        categorical = {*categorical, *declared}

    if getattr(labels, "ndim", 1) != 1:
        raise DataError("the labels must be one column, such as frame['kind'], and not a table")
    label = make_column("label", as_list(labels), categorical=True)
    if len(label.codes) != len(columns[0]):
        raise DataError(f"there are {len(columns[0])} rows but {len(label.codes)} labels")
    if None in label.values:
        raise DataError(f"row {label.codes.index(label.values.index(None))} has no label")
    if positive is not None and positive not in label.values:
        raise DataError(f"the positive class {positive!r} is not one of {label.values}")
    features = (make_column(n, cells, n in categorical) for n, cells in zip(names, columns))
    positive = label.values[-1] if positive is None else positive
    return Dataset(tuple(features), label, positive, tuple(range(len(label.codes))))


def as_dataset(rows: Dataset | Rows, labels: Iterable[Label] | None) -> Dataset:
    """Return what was passed to `fit` as a Dataset that has rows."""
    if isinstance(rows, Dataset) != (labels is None):
        raise DataError("fit takes either a Dataset alone, or rows and their labels")
    data = rows if labels is None else make_dataset(rows, labels)
    if len(data) == 0:
        raise DataError("there are no rows to learn from")
    return data


def cells_for(features: Sequence[Any], rows: Rows) -> list[Sequence[Cell]]:
    """Return the cells that these rows have for each of a model's features."""
    expected = [feature.name for feature in features]
    names, columns = as_columns(rows, expected)
    pairs = zip(features, lined_up(columns, names, expected))
    return [checked(feature.name, cells, feature.numeric) for feature, cells in pairs]


def dataset_for(features: Sequence[Any], data: Dataset) -> Dataset:
    """Return the dataset with a column for each of a model's features, in their order."""
    columns = lined_up(data.columns, data.features, [feature.name for feature in features])
    for feature, column in zip(features, columns):
        if feature.numeric != column.numeric and column.values != (None,):
            raise DataError(f"{feature.name!r} is numbers in one dataset and not in the other")
    return data if tuple(columns) == data.columns else data.with_columns(columns)


def make_column(name: str, cells: Sequence[Any], categorical: bool) -> Column:
    """Return a column of measurements if any cell is a number, and of categories otherwise."""
    distinct = distinct_cells(name, cells)
    numeric = not categorical and any(is_number(plain(cell)) for cell in distinct)
    # What csv.reader returns is all strings. As categories, "1.5" and "1.6" would be unrelated.
    if not (numeric or categorical) and are_decimals_as_text(distinct):
        raise DataError(
            f"{name!r} holds numbers written as text: convert them with float(), use read_table, "
            "or name the column in make_dataset(categorical=...)"
        )
    meaning = dict(zip(distinct, checked(name, distinct, numeric)))
    return Column.of(name, cells, meaning, numeric)


def distinct_cells(name: str, cells: Sequence[Any]) -> list[Any]:
    """Return each cell once. A list or a dict cannot be counted, and is refused."""
    try:
        return list(dict.fromkeys(cells))
    except TypeError:
        raise DataError(f"each cell of {name!r} must be one value, such as 3 or 'red'") from None


def checked(name: str, cells: Sequence[Any], numeric: bool) -> list[Cell]:
    """Return the cells as the maths expects them, or say what is wrong with one."""
    if not numeric:
        distinct_cells(name, cells)  # only for its refusal of a cell that cannot be counted
        return [plain(cell) for cell in cells]
    return [
        cell if type(cell) is float and -LARGEST <= cell <= LARGEST else as_float(name, cell)
        for cell in cells
    ]


def as_float(name: str, cell: Any) -> float | None:
    """Return a cell of a number column as a float, or None if it is missing."""
    cell = plain(cell)
    if cell is None:
        return None
    if not is_number(cell):
        raise DataError(f"{name!r} holds numbers, but one cell is {cell!r}; use None if missing")
    if abs(cell) > LARGEST:
        raise DataError(f"{name!r} holds {cell}, which is infinite or too large to work with")
    return float(cell)


def plain(cell: Any) -> Cell:
    """Return a NumPy scalar as Python's own, and NaN or pandas' NA as None."""
    if isinstance(cell, str):
        return str(cell)
    if hasattr(cell, "item"):
        cell = cell.item()
    # NaN is the one value that differs from itself; NA answers neither True nor False.
    return cell if (cell == cell) is True else None


def is_number(cell: Cell) -> bool:
    """True and False are categories; anything else that converts to a float is a number."""
    return hasattr(cell, "__float__") and not isinstance(cell, bool)


def are_decimals_as_text(cells: Iterable[Any]) -> bool:
    """Is every cell a numeral, and at least one a decimal fraction?"""
    texts = [cell.strip() for cell in cells if isinstance(cell, str) and cell.strip(" ?")]
    numerals = all(re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", text) for text in texts)
    return numerals and any("." in text for text in texts)


def as_list(items: Any) -> list[Any]:
    """Return an array, a pandas series or any other iterable as a list."""
    return list(items.tolist() if hasattr(items, "tolist") else items)


def numbered(width: int) -> list[str]:
    """The names of columns that were given none."""
    return [f"column {position}" for position in range(1, width + 1)]


def as_columns(rows: Rows, expected: Sequence[str] = ()) -> tuple[list[str], list[Sequence[Any]]]:
    """Return the columns' names, if the rows have any, and the columns."""
    if hasattr(rows, "columns"):
        names = list(rows.columns)
        columns: list[Sequence[Any]] = [as_list(column) for _, column in rows.items()]
        return ([] if names == list(range(len(names))) else list(map(str, names))), columns
    rows = as_list(rows)
    if rows and all(hasattr(row, "keys") for row in rows):
        return dicts_as_columns(rows, expected)
    for number, row in enumerate(rows):
        if isinstance(row, (str, bytes, Mapping)) or not hasattr(row, "__len__"):
            raise DataError(f"row {number} is {row!r}, but rows must be all lists or all dicts")
        if len(row) != len(rows[0]):
            raise DataError(f"row {number} has {len(row)} cells, but row 0 has {len(rows[0])}")
    if rows and expected and len(rows[0]) == 0:
        raise DataError(f"the model has {len(expected)} features, but the rows are empty")
    return [], list(zip(*rows)) if rows else [()] * len(expected)


def dicts_as_columns(
    rows: list[Any], expected: Sequence[str]
) -> tuple[list[str], list[Sequence[Any]]]:
    """A key that a row lacks is a missing cell, unless a stray key suggests a misspelling."""
    dicts = [{str(key): cell for key, cell in row.items()} for row in rows]
    names = list(expected or dict.fromkeys(name for row in dicts for name in row))
    known = set(names)
    for number, row in enumerate(dicts):
        if (stray := row.keys() - known) and (lacking := known - row.keys()):
            raise DataError(f"row {number} has {min(stray)!r} but lacks {min(lacking)!r}")
    return names, [[row.get(name) for row in dicts] for name in names]


def lined_up(columns: Sequence[Any], names: Sequence[str], expected: Sequence[str]) -> list[Any]:
    """Return the columns in a model's order: by name if both have names, else by position."""
    if names and not any(list(given) == numbered(len(given)) for given in (names, expected)):
        by_name = dict(zip(names, columns))
        if lacking := [name for name in expected if name not in by_name]:
            raise DataError(f"the rows lack the feature {lacking[0]!r}")
        return [by_name[name] for name in expected]
    if len(columns) != len(expected):
        raise DataError(f"the model has {len(expected)} features, but rows have {len(columns)}")
    return list(columns)
