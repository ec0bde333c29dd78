"""Run one exercise's cases on a student's code, and write down what each gave.

This runs as a process of its own, so a crash or an endless loop takes nothing else with it. That is
protection against accidents. It is no sandbox: the student's code can do whatever its user can.
"""

from __future__ import annotations

import faulthandler
import importlib
import json
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from pathlib import Path
from types import FrameType
from typing import Any

from purenb import DataError
from purenb.course.exercises import Exercise, chosen
from purenb.course.loading import install

SECONDS = 2


def as_data(value: Any) -> Any:
    """Return a result as plain lists and numbers, so that a tuple is as good as a list."""
    if value is None or isinstance(value, (int, float, str)):
        return value
    if hasattr(value, "__float__"):
        return float(value)
    if isinstance(value, Iterable) and not isinstance(value, (Mapping, set)):
        return [as_data(item) for item in value]
    return repr(value)


def described(error: BaseException, file: str) -> str:
    if isinstance(error, DataError):
        return str(error)
    if isinstance(error, SystemExit):
        return "a call of exit(); return the answer"
    if isinstance(error, RecursionError):
        return "a function that calls itself without end, directly or through purenb"
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if Path(frame.filename).name == file]
    place = f" (line {lines[-1]})" if lines and not isinstance(error, SyntaxError) else ""
    return f"{type(error).__name__}: {error}{place}"


def attempts(folder: Path, exercise: Exercise) -> Iterator[dict[str, Any]]:
    """Yield what each case gave."""
    module: Any = importlib.import_module(exercise.module)
    answers = [reduce(getattr, name.split("."), module).__code__ for name in exercise.functions]
    forbidden = {(code.co_filename, code.co_firstlineno, code.co_name) for code in answers}
    borrowed = []

    def watch(frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        if event == "call" and (code.co_filename, code.co_firstlineno, code.co_name) in forbidden:
            borrowed.append(code.co_name)

    # The clock starts only now, so that a slow machine's start-up is not held against anyone.
    faulthandler.dump_traceback_later(SECONDS, exit=True)
    try:
        namespace = install(folder, exercise.module, exercise.functions)
        for case in exercise.cases:
            sys.setprofile(watch)
            found = as_data(eval(case.call, namespace))
            sys.setprofile(None)
            if borrowed:
                raise DataError(f"a call of purenb's own {borrowed[0]}, which earns nothing")
            yield {"found": found}
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        yield {"error": described(error, exercise.file)}


def main(folder: str, name: str, output: str) -> None:
    [exercise] = chosen(name)
    with open(output, "w", encoding="utf-8") as file:
        for attempt in attempts(Path(folder), exercise):
            print(json.dumps(attempt), file=file, flush=True)
