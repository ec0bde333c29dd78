"""Notice purenb's source, pasted into an assignment that forbids it."""

from __future__ import annotations

import ast
from functools import cache

from purenb.course.running import PACKAGE
from purenb.course.source import parse_leniently

LONG = 40  # characters: two people may well write the same shorter line
MOST_SHARED = 5


@cache
def purenbs_lines() -> set[str]:
    lines = (line for file in PACKAGE.rglob("*.py") for line in file.read_text("utf-8").split("\n"))
    return {line.strip() for line in lines if len(line.strip()) >= LONG}


def copied_lines(source: str) -> list[int]:
    """Return the numbers of the lines that are purenb's, if they are too many for chance."""
    lines = [line.strip() for line in source.split("\n")]
    shared = {n for n, line in enumerate(lines, 1) if line in purenbs_lines()}
    if len(shared) <= MOST_SHARED:
        return []
    # Signatures, docstrings and imports are handed out, or can be written in only one way.
    given = (ast.FunctionDef, ast.ClassDef, ast.Expr, ast.Import, ast.ImportFrom, ast.Raise)
    nodes = ast.walk(parse_leniently(source)[0])
    shared &= {n.lineno for n in nodes if isinstance(n, ast.stmt) and not isinstance(n, given)}
    return sorted(shared) if len({lines[n - 1] for n in shared}) > MOST_SHARED else []
