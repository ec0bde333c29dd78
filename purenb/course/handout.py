"""The README.md of a student's folder."""

from __future__ import annotations

import inspect
import re
from collections.abc import Sequence
from pathlib import Path

from purenb.course.setting import Assignment, Exercise

HOW_TO_WORK = """\
## How to work

You need Python 3.10 or later, and purenb, which marks your work: install the copy that you were
given with `pip install`. Run all the other commands in this folder.

1. Find an exercise's function, and replace its `raise NotImplementedError` line with your code. You
   may add imports, constants and helper functions.
2. Mark your work, as often as you like:

       python -m purenb.course grade .

An exercise scores when all of its cases pass. A failure shows the smallest call that went wrong,
the expected value, yours, and a hint. The marker takes only your `.py` files, and hides what you
print: to look closer, start `python` here, import your function, and paste the call. The marks that
count may come from other cases of the same kinds, so code that fits only these earns nothing."""


def sections(path: Path) -> dict[str, str]:
    """Read a handout's parts from a file in which each follows a line such as <!-- opening -->."""
    _, *parts = re.split(r"^<!-- (\S+) -->\n", path.read_text("utf-8"), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2]))


def handout(assignment: Assignment, exercises: Sequence[Exercise]) -> str:
    parts = [assignment.opening, HOW_TO_WORK]
    for number, exercise in enumerate(exercises, 1):
        names = " and ".join(f"`{name}`" for name in exercise.names)
        points = f"{exercise.points} point{'s' * (exercise.points != 1)}"
        parts += [f"## {number}. {exercise.name} ({points})"]
        parts += [f"Write {names} in `{assignment.file_of(exercise)}`."]
        parts += [exercise.brief] if exercise.brief else map(described, exercise.functions)
    tidied = (inspect.cleandoc(part).strip() for part in [*parts, assignment.closing] if part)
    return "\n\n".join(tidied) + "\n"


def described(function: object) -> str:
    """Return a docstring as Markdown, with its examples set as code."""
    paragraphs = (inspect.getdoc(function) or "").split("\n\n")
    return "\n\n".join(f"```pycon\n{p}\n```" if p.startswith(">>>") else p for p in paragraphs)
