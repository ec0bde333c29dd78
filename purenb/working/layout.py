"""Tables as aligned text, and as HTML for a notebook. A user's text stays text in both."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from unicodedata import category, east_asian_width

from purenb.terms import Label

CORNER = "actual \\ predicted"
BAR = 9  # characters in the longest bar


def measure(cell: object) -> str:
    """A measure has four decimals, and an undefined one is a dash."""
    return "-" if cell is None else f"{cell:.4f}" if isinstance(cell, float) else str(cell)


def shown(cell: object, room: int = 40) -> str:
    """Write a cell on one short line."""
    if cell is None:
        return "(missing)"
    text = f"{cell:.15g}" if isinstance(cell, float) else " ".join(printable(cell).split())
    return text if len(text) <= room else text[: room - 3] + "..."


def printable(text: object) -> str:
    """Return text with no control character, which a terminal would obey and XML forbids."""
    text = str(text)
    return (
        text
        if text.isprintable()
        else re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text)
    )


def safe(text: object) -> str:
    """Return text that stays text in HTML or SVG."""
    from html import escape

    return escape(printable(text))


def width(text: str) -> int:
    """Return the room that text takes in a terminal, where 好 is wide and an accent takes none."""
    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(c) in "WF") for c in text if category(c) not in ("Mn", "Me"))


def padded(text: str, room: int, left: bool = False) -> str:
    gap = " " * (room - width(text))
    return text + gap if left else gap + text


class Grid:
    """Rows of cells, the first a header. Columns line up to the right, but for those in `left`."""

    def __init__(self, rows: Iterable[Iterable[object]], left: Collection[int] = (0,)) -> None:
        self.rows = [[printable(measure(cell)) for cell in row] for row in rows]
        self.left = left

    def __str__(self) -> str:
        widths = [max(map(width, column)) for column in zip(*self.rows)]
        lines = []
        for row in self.rows:
            cells = (padded(text, widths[j], j in self.left) for j, text in enumerate(row))
            lines.append("  ".join(cells).rstrip())
        return "\n".join(lines)

    def html(self) -> str:
        lines = []
        for number, row in enumerate(self.rows):
            tag = "td" if number else "th"
            sides = ("left" if j in self.left else "right" for j in range(len(row)))
            cells = (f'<{tag} style="text-align:{s}">{safe(t)}</{tag}>' for s, t in zip(sides, row))
            lines.append(f"<tr>{''.join(cells)}</tr>")
        # Jupyter would set whatever stands between two dollar signs as maths.
        return f'<table class="tex2jax_ignore mathjax_ignore">{"".join(lines)}</table>'


class Page(str):
    """Text that a notebook shows as tables. In every other way it is the string that prints."""

    parts: Sequence[str | Grid] = ()

    @classmethod
    def of(cls, parts: Sequence[str | Grid]) -> Page:
        """Join lines and grids. An empty string is a gap."""
        page = cls("\n".join(printable(p) if isinstance(p, str) else str(p) for p in parts))
        page.parts = parts
        return page

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        parts = (f"<p>{safe(p)}</p>" if isinstance(p, str) else p.html() for p in self.parts if p)
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def matrix_rows(classes: Sequence[object], counts: Iterable[Sequence[int]]) -> list[list[object]]:
    """Return a confusion matrix with its classes named."""
    names = list(map(str, classes))
    return [[CORNER, *names], *([name, *row] for name, row in zip(names, counts))]


def matrix_text(classes: Sequence[Label], pairs: Mapping[tuple[Label, Label], int]) -> str:
    """Return a confusion matrix as text. With many classes nearly every cell is the same 0."""
    names = [printable(label) for label in classes]
    place = {label: j for j, label in enumerate(classes)}
    rooms = list(map(width, names))
    filled: list[dict[int, int]] = [{} for _ in classes]
    for (actual, said), n in pairs.items():
        filled[place[actual]][place[said]] = n
        rooms[place[said]] = max(rooms[place[said]], len(str(n)))
    first = max(map(width, [CORNER, *names]))
    lines = [[padded(CORNER, first, left=True), *map(padded, names, rooms)]]
    zeros = ["0".rjust(room) for room in rooms]
    for name, counts in zip(names, filled):
        cells = zeros.copy()
        for j, n in counts.items():
            cells[j] = str(n).rjust(rooms[j])
        lines.append([padded(name, first, left=True), *cells])
    return "\n".join(map("  ".join, lines))


def bar(share: float) -> str:
    """Draw a number between -1 and 1 as a bar to the left or the right of an axis."""
    marks = "#" * round(BAR * min(abs(share), 1))
    left, right = (marks, "") if share < 0 else ("", marks)
    return f"{left:>{BAR}}|{right:<{BAR}}"


def bars(terms: Sequence[tuple[str, float]]) -> list[str]:
    longest = max((abs(term) for _, term in terms if 0 < abs(term) < math.inf), default=1)
    return [bar(term / longest) for _, term in terms]


def bar_lines(terms: Sequence[tuple[str, float]]) -> list[str]:
    """Return a line for each named term, with its bar."""
    return [f"{x:+8.3f} {drawn}  {printable(name)}" for (name, x), drawn in zip(terms, bars(terms))]


def bar_table(heading: str, terms: Sequence[tuple[str, float]]) -> str:
    """Return the same as HTML."""
    rows: list[list[str]] = [["Clue", "Log-odds", "against", "for"]]
    for (name, term), drawn in zip(terms, bars(terms)):
        rows.append([name, f"{term:+.3f}", *drawn.replace("#", "█").split("|")])
    return Page.of([heading, Grid(rows, left=(0, 3))])._repr_html_()


def count(number: int, noun: str) -> str:
    """Return "1 row" or "2 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(items: Iterable[str], most: int = 5) -> str:
    """List the first few items, and count the others."""
    listed = list(items)
    more = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + more
