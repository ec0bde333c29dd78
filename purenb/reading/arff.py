"""Weka's ARFF format, dense rows only. The file names its columns and states their kinds."""

from __future__ import annotations

import re

from purenb.reading.grid import Grid, Row
from purenb.terms import DataError

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
KINDS = {"numeric": "numeric", "real": "numeric", "integer": "numeric", "{": "categorical"}


def is_arff(text: str) -> bool:
    """Is @relation the first thing in the text, comments aside?"""
    lines = (line.strip() for line in text[:300_000].split("\n"))
    return next((line for line in lines if line[:1] not in "%"), "").lower().startswith("@relation")


def unquoted(cell: str) -> str:
    """Remove a cell's quotes and escapes. An escaped line break or tab becomes a space."""
    cell = cell.strip()
    if not re.fullmatch(QUOTED, cell):
        return cell
    return re.sub(r"\\(.)", lambda found: " " if found[1] in "nrt" else found[1], cell[1:-1])


def cells_of(line: str) -> Row:
    """Split a line of data at the commas that stand outside quotes."""
    if "'" not in line and '"' not in line:
        return line.split(",") if "," in line else line.split()
    return [unquoted(cell) for cell in re.findall(rf"\s*((?:{QUOTED})?[^,]*),", line + ",")]


def read_arff(path: str, text: str) -> Grid:
    """Return the rows, with the attributes' names and kinds."""
    grid = Grid(path, [], [], ",")
    in_data = False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        place = f"{path}, line {number}"
        if line[:1] in "%":
            continue
        if in_data and line.startswith("{"):
            raise DataError(f"{place}: sparse ARFF is not supported; save the data as dense rows")
        if in_data:
            grid.rows.append(cells_of(line))
            grid.lines.append(number)
        elif found := re.match(rf"(?i)@attribute\s+({QUOTED}|[^\s{{]+)\s*(\{{|\w+)", line):
            kind = found[2].lower()
            if kind not in (*KINDS, "string", "date"):
                raise DataError(f"{place}: attributes of type {found[2]!r} are not supported")
            if kind in KINDS:
                grid.declared[len(grid.names)] = KINDS[kind]
            grid.names.append(unquoted(found[1]))
        elif line.lower().startswith("@data") and grid.names:
            in_data = True
        elif not line.lower().startswith("@relation"):
            raise DataError(f"{place}: expected '@attribute NAME TYPE' lines, and then @data")
    return grid
