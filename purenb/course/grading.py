"""Mark a student's folder."""

from __future__ import annotations

import importlib
import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from purenb.course.child import SECONDS, as_data
from purenb.course.exercises import FROM_PURENB, Case, Exercise

PACKAGE = Path(__file__).resolve().parents[1]
LAUNCH = (
    "import sys; sys.path.insert(0, sys.argv[1]); "
    "from purenb.course.child import main; main(*sys.argv[2:])"
)


@dataclass(frozen=True)
class Mark:
    exercise: Exercise
    failure: str  # empty if every case passed

    @property
    def score(self) -> int:
        return 0 if self.failure else self.exercise.points


def expected(exercise: Exercise, case: Case) -> Any:
    if case.expected is not FROM_PURENB:
        return case.expected
    return as_data(eval(case.call, vars(importlib.import_module(exercise.module))))


def agrees(found: Any, right: Any) -> bool:
    """Numbers need only be close, so that the order of the arithmetic is the student's choice."""
    if isinstance(right, list):
        return (
            isinstance(found, list) and len(found) == len(right) and all(map(agrees, found, right))
        )
    if isinstance(right, (int, float)) and isinstance(found, (int, float)):
        with suppress(OverflowError):
            return math.isclose(found, right, rel_tol=1e-7, abs_tol=1e-9)
    return found is None and right is None


def run_child(folder: Path, exercise: Exercise) -> list[dict[str, Any]]:
    """Return what the cases gave, as far as the child got."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        output = Path(scratch, "found.jsonl")
        output.touch()
        # -I keeps the student's files from shadowing the marker's, and -B from being cached.
        flags = ["-I", "-B", "-c", LAUNCH]
        arguments = map(str, [PACKAGE.parent, folder.resolve(), exercise.name, output])
        nowhere = subprocess.DEVNULL
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(
                [sys.executable, *flags, *arguments],
                stdin=nowhere,
                stdout=nowhere,
                stderr=nowhere,
                cwd=scratch,
                timeout=30,  # the child times itself, and this is in case it cannot
            )
        *lines, _unfinished = output.read_text("utf-8").split("\n")
    return list(map(json.loads, lines))


def hint_for(attempt: dict[str, Any], case: Case, right: Any, first: bool) -> str:
    """The case's own hint is about its maths, which is no help with a mistake of another sort."""
    if "error" in attempt:
        # Code that got through an earlier case, or raised a maths error, has met this case's trap.
        trapped = not first or attempt["error"].startswith(("ValueError", "Overflow", "ZeroDiv"))
        return case.hint if trapped else "Mend what is found above, and mark it again."
    if first and attempt["found"] is None:
        return "Did you forget to return the answer?"
    if isinstance(right, list) and not isinstance(attempt["found"], list):
        return "Return a list."
    return case.hint


def mark(folder: Path, exercise: Exercise) -> Mark:
    attempts = iter(run_child(folder, exercise))
    silence = {"error": f"no answer within {SECONDS} seconds: an endless loop, or a crash"}
    for case in exercise.cases:
        attempt, right = next(attempts, silence), expected(exercise, case)
        if attempt.get("error", "").startswith("NotImplementedError"):
            return Mark(exercise, "not written yet")
        if "error" in attempt or not agrees(attempt["found"], right):
            found = attempt.get("error") or repr(attempt["found"])
            hint = hint_for(attempt, case, right, first=case is exercise.cases[0])
            lines = {"call": case.call, "expected": right, "found": found[:300], "hint": hint}
            return Mark(exercise, "\n".join(f"{k + ':':<10}{v}" for k, v in lines.items()))
    return Mark(exercise, "")


def grade(folder: Path, exercises: Sequence[Exercise]) -> list[Mark]:
    """Mark the exercises side by side, so that several endless loops cost one wait."""
    with ThreadPoolExecutor(len(exercises)) as pool:
        return list(pool.map(lambda exercise: mark(folder, exercise), exercises))


def as_text(marks: Sequence[Mark]) -> str:
    lines = []
    for number, each in enumerate(marks, 1):
        heading = f"{number:2}. {each.exercise.name:<13} {each.score}/{each.exercise.points}"
        if "\n" in each.failure:
            lines += [heading, *(f"      {line}" for line in each.failure.split("\n"))]
        else:
            lines += [f"{heading}  {each.failure or 'right'}"]
    score, most = sum(m.score for m in marks), sum(m.exercise.points for m in marks)
    return "\n".join([*lines, f"Total: {score}/{most}"])


def as_results(marks: Sequence[Mark]) -> dict[str, Any]:
    """Return the content of Gradescope's results.json."""
    tests = [
        {
            "name": each.exercise.name,
            "number": str(number),
            "score": each.score,
            "max_score": each.exercise.points,
            "status": "failed" if each.failure else "passed",
            "output": each.failure or "right",
        }
        for number, each in enumerate(marks, 1)
    ]
    # Output quotes the student's own text, which must not be read as HTML.
    return {"score": sum(m.score for m in marks), "test_output_format": "text", "tests": tests}
