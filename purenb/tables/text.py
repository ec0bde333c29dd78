"""Is a column of strings free text, to be read word by word? Files and Python's rows both ask."""

from __future__ import annotations

from itertools import islice

from purenb.counts import Tally, size
from purenb.tokens import words_of

ENOUGH = 20  # rows


def looks_like_text(cells: Tally[str]) -> bool:
    """Judge by the filled cells, each with the number of rows that have it."""
    rows, different = size(cells), len(cells)
    lengths = [len(words_of(cell[:200])) for cell in islice(cells, 200)]
    average = sum(lengths) / max(len(lengths), 1)
    if rows < ENOUGH:
        return different == rows > 1 and average > 2
    if different >= ENOUGH and average >= 4:
        return True
    return 2 * different > rows and 2 * sum(length > 1 for length in lengths) > len(lengths)
