"""Notice purenb's source, pasted into an assignment that forbids it."""

from __future__ import annotations

import ast
from functools import cache

from purenb.course.running import PACKAGE
from purenb.course.source import parsed

LONG = 40  # characters: two people may well write the same shorter line
MOST_SHARED = 5


@cache
def purenbs_lines() -> set[str]:
    lines = (line for file in PACKAGE.rglob("*.py") for line in file.read_text("utf-8").split("\n"))
    return {line.strip() for line in lines if len(line.strip()) >= LONG}


def does_work(line: str) -> bool:
    """Signatures, docstrings and imports are handed out, or can be written in only one way."""
    tree = parsed(line + " pass" * line.endswith(":"))
    working = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Return, ast.If, ast.For, ast.While)
    return tree is not None and any(isinstance(node, working) for node in tree.body)


def copied_lines(source: str) -> list[int]:
    """Return the numbers of the lines that are purenb's, if they are too many for chance."""
    lines = [line.strip() for line in source.split("\n")]
    shared = set(filter(does_work, purenbs_lines().intersection(lines)))
    if len(shared) <= MOST_SHARED:
        return []
    return [number for number, line in enumerate(lines, 1) if line in shared]
