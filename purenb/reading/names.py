"""What the columns are called, and which of them an option means."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Sequence

from purenb.reading.grid import Grid
from purenb.reading.options import Choice, Choices
from purenb.reading.source import read_text
from purenb.reading.spelling import name_key, some
from purenb.terms import DataError


def names_beside(grid: Grid, label: Choice | None) -> list[str]:
    """Return the names from a .names file beside the data, if they fit its columns."""
    path = os.path.splitext(grid.path)[0] + ".names"
    if not os.path.isfile(path):
        return []
    try:
        text = read_text(path, "utf-8")
    except DataError:
        grid.notes.append(f"{os.path.basename(path)} is not UTF-8 text, and is not used")
        return []
    # Many such files are prose, so the type must be one word, or a list with no prose in it.
    lines = (line.partition("|")[0].strip().rpartition(":") for line in text.split("\n"))
    kind = r"(discrete \d+|[^\s,]+(,\s*[^\s,]+)*)\."
    names = [name.strip() for name, _, rest in lines if name and re.fullmatch(kind, rest.strip())]
    if len(names) == grid.width - 1:
        names.insert((position_of(label) or grid.width) - 1, "class")
    if len(names) != grid.width:
        return []
    grid.notes.append(f"names from {os.path.basename(path)}")
    return names


def distinct_names(names: Sequence[str], width: int) -> list[str]:
    """Give every column a name of its own."""
    uses = Counter(map(name_key, names))
    return [
        (name if uses[name_key(name)] == 1 else f"{name} (column {j})") if name else f"column {j}"
        for j, name in enumerate(names or [""] * width, 1)
    ]


def position_of(choice: Choice | None) -> int:
    """Return the position, from 1, that a choice gives, and 0 if it is a name."""
    text = str(choice).strip()
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def find_columns(choices: Choices, names: list[str], option: str, path: str) -> list[int]:
    """Return the indices of the columns that an option names."""
    index = {name_key(name): j for j, name in enumerate(names)} if choices != () else {}
    found = []
    for choice in [choices] if isinstance(choices, (str, int)) else choices:
        text = str(choice)
        # A name may itself hold a comma, so the whole is tried before its parts.
        for part in [text] if name_key(text) in index else text.split(","):
            j = position_of(part) - 1 if part.strip().isdecimal() else index.get(name_key(part), -1)
            if not 0 <= j < len(names):
                known = some([repr(name) for name in nearest(part, names)], 12)
                raise DataError(
                    f"--{option}: {path} has no column {part.strip()!r}; give a position from 1 "
                    f"to {len(names)}, or one of {known}"
                )
            found.append(j)
    return found


def nearest(wanted: str, names: list[str]) -> list[str]:
    """Return the names, with those that look like the wanted one first."""
    from difflib import get_close_matches

    return list(dict.fromkeys([*get_close_matches(wanted, names[:5000]), *names]))
