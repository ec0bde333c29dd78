"""A student's folder, made from the real source so that the two cannot drift apart."""

from __future__ import annotations

import ast
import importlib
import inspect
from collections.abc import Iterator, Sequence
from pathlib import Path

from purenb import DataError
from purenb.course.exercises import Exercise
from purenb.course.handout import handout

LIST = "exercises.txt"  # the names of the exercises that were set, one to a line


def source_of(module: str) -> str:
    return inspect.getsource(importlib.import_module(module))


def functions(tree: ast.Module) -> Iterator[tuple[str, ast.FunctionDef]]:
    """Yield each function as "name", and each method as "Class.name"."""
    for node in tree.body:
        owner, members = (
            (f"{node.name}.", node.body) if isinstance(node, ast.ClassDef) else ("", [node])
        )
        yield from ((owner + m.name, m) for m in members if isinstance(m, ast.FunctionDef))


def with_bodies(source: str, bodies: dict[str, str]) -> str:
    """Return the source with all that follows these functions' docstrings replaced."""
    lines = source.split("\n")
    found = dict(functions(ast.parse(source)))
    # From the bottom up, so that the line numbers still to be used stay right.
    for name in sorted(bodies, key=lambda name: -found[name].lineno):
        docstring = found[name].body[0]
        indented = [" " * docstring.col_offset + line for line in bodies[name].split("\n")]
        lines[docstring.end_lineno : found[name].end_lineno] = indented
    return "\n".join(lines)


def start(folder: Path, exercises: Sequence[Exercise]) -> list[str]:
    """Write the folder, and return the names of its files. Nothing is ever overwritten."""
    files = {"README.md": handout(exercises), LIST: "".join(f"{e.name}\n" for e in exercises)}
    for exercise in exercises:
        gap = f'raise NotImplementedError("the {exercise.name} exercise is not written yet")'
        source = files.get(exercise.file) or source_of(exercise.module)
        files[exercise.file] = with_bodies(source, dict.fromkeys(exercise.functions, gap))
    for name in files:
        if (folder / name).exists() or (folder / name).is_symlink():
            raise DataError(f"{folder / name} exists, and is left as it is; choose a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        with open(folder / name, "x", encoding="utf-8") as file:
            file.write(text)
    return list(files)


def find(folder: Path, name: str) -> Path | None:
    """Return a student's file. If the work was zipped up, it may be a folder or two down."""
    if (folder / name).is_file():
        return folder / name
    inner = [*sorted(folder.glob(f"*/{name}")), *sorted(folder.glob(f"*/*/{name}"))]
    # purenb's own files have the same names, and are nobody's work.
    return next((p for p in inner if p.is_file() and not (p.parent / "__init__.py").exists()), None)
