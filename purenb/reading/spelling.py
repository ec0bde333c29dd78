"""Which cells are the same category?"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from unicodedata import normalize

from purenb.reading.cells import Cells
from purenb.reading.numbers import parse

TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--")


def tidy(text: str) -> str:
    """Return a category as it is shown: one Unicode form, single spaces, and 2.0 as 2."""
    text = " ".join(normalize("NFC", text).split())
    return re.sub(r"^(-?\d+)[.,]0$", r"\1", text)


def exact_key(text: str) -> str:
    """Return what is left of a category when typography, and a final full stop, are set aside."""
    return tidy(normalize("NFKC", text).translate(TYPOGRAPHY)).removesuffix(".")


def key(text: str) -> str:
    """Return what is left when letter case is set aside too."""
    return exact_key(text).casefold()


def class_key(cell: str) -> object:
    """Return what is compared in a label: its value if it is a number, and else its key."""
    number = parse(cell)
    return key(cell) if number is None else number


def name_key(name: str) -> str:
    """Return what is compared in a column's name: "Bill length" is "bill_length"."""
    return key(name.replace("_", " "))


def categories(
    cells: Cells, case: str | None, notes: list[str], known: Sequence[str] = ()
) -> dict[str, str]:
    """Return one spelling for each cell: a known one if it matches, or else the commonest."""
    key_of = exact_key if case == "keep" else key
    groups: dict[str, list[str]] = {}
    for cell, text in cells.texts.items():
        groups.setdefault(key_of(text), []).append(cell)
    settled = {key_of(spelling): spelling for spelling in known}

    meaning, merged = {}, []
    for common, members in groups.items():
        uses: Counter[str] = Counter()
        for cell in members:
            uses[tidy(cell)] += cells.counts[cell]
        chosen = settled.get(common) or max(sorted(uses), key=uses.__getitem__)
        others = sorted(uses.keys() - {chosen})
        # In grades, units and genotypes (a and A; AA, Aa and aa) the case is the meaning.
        if case is None and others and re.fullmatch(r"\w|(?:(\w)\1)+", common):
            for cell in members:
                if exact_key(cell) != exact_key(chosen):
                    raise cells.error(
                        cell,
                        f"differs from {chosen!r} only in case; pass --case keep if they are "
                        "different things, or --case ignore if they are the same",
                    )
        merged += [f"{other!r} as {chosen!r}" for other in others]
        meaning.update(dict.fromkeys(members, chosen))
    if merged:
        notes.append(f"in {cells.name!r}, read {some(merged)}")
    return meaning


def some(items: Sequence[str], most: int = 5) -> str:
    """List the first few items, and count the others."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more
