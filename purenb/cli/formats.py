"""Tables, CSV and JSON as the commands write them."""

from __future__ import annotations

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from purenb.cli.console import write
from purenb.measures import shown
from purenb.metrics import Curve


def aligned(rows: Sequence[Sequence[object]], left: Sequence[int] = (0,)) -> str:
    """Line the rows up in columns: to the right, except those listed in `left`."""
    texts = [[shown(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts)]
    pads = [str.ljust if j in left else str.rjust for j in range(len(widths))]
    lines = ("  ".join(pad(t, w) for pad, t, w in zip(pads, row, widths)) for row in texts)
    return "\n".join(line.rstrip() for line in lines)


def inert(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(cell, str) or re.fullmatch(r"[-+](\d*\.?\d+([eE][-+]?\d+)?)?", cell):
        return cell
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """Return the rows as CSV, with numbers at full precision."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(inert, row) for row in rows)
    return text.getvalue()


def as_json(content: Any) -> str:
    """Return strict JSON, in which an infinite number is null."""
    import json

    def finite(item: Any) -> Any:
        if isinstance(item, dict):
            return {key: finite(value) for key, value in item.items()}
        if isinstance(item, list):
            return list(map(finite, item))
        return None if isinstance(item, float) and not math.isfinite(item) else item

    return json.dumps(finite(content), allow_nan=False)


def write_roc(path: str, curves: Mapping[str, Curve]) -> None:
    """Draw the curves, or list their points, as the file's ending says."""
    if path.lower().endswith(".svg"):
        from purenb.report.plot import roc_svg

        write(path, roc_svg(curves))
    else:
        # With one curve, a column that names it would only be in the way.
        skip = len(curves) == 1
        rows = [(name, *point)[skip:] for name, curve in curves.items() for point in curve]
        header = ("model", "false_positive_rate", "true_positive_rate")[skip:]
        write(path, as_csv([header, *rows]))
