"""Put a student's functions in the place of purenb's own.

The student's file is never imported. Only the wanted functions are taken from it, with the imports,
constants and helpers that the student added. So a mistake elsewhere in the file, or a stray
`exit()`, costs nothing.
"""

from __future__ import annotations
import __future__

import ast
import importlib
import re
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from purenb import DataError
from purenb.course.folder import find, functions, source_of

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign, ast.FunctionDef, ast.ClassDef)


def parse_leniently(source: str) -> ast.Module:
    """Parse a file. A function with a syntax error becomes one that raises that error."""
    with suppress(SyntaxError):
        return ast.parse(source)
    lines = source.split("\n")
    for start in range(len(lines)):
        if not (found := re.match(r"( *)def +(\w+)", lines[start])):
            continue
        indent, name = found.groups()
        outside = re.compile(rf" {{0,{len(indent)}}}[^\s#)]")
        stop = next(
            (i for i in range(start + 1, len(lines)) if outside.match(lines[i])), len(lines)
        )
        try:
            ast.parse("\n".join(["if True:" if indent else "", *lines[start:stop]]))
        except SyntaxError as error:
            message = (
                f"{error.msg.partition(' on line')[0]}, on line {start + (error.lineno or 2) - 1}"
            )
            lines[start:stop] = [""] * (stop - start)
            lines[start] = f"{indent}def {name}(*_, **__): raise SyntaxError({message!r})"
    # What is still wrong is outside every function, and goes line by line.
    while True:
        try:
            return ast.parse("\n".join(lines))
        except SyntaxError as error:
            above = [i for i, line in enumerate(lines[: error.lineno]) if line]
            lines[above[-1] if above else lines.index(next(filter(None, lines)))] = ""


def install(folder: Path, module_name: str, wanted: Collection[str]) -> dict[str, Any]:
    """Replace the module's wanted functions, everywhere. Return the namespace that they run in."""
    file = module_name.rpartition(".")[2] + ".py"
    if (path := find(folder, file)) is None:
        raise DataError(f"{file} is not in the folder")
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    tree = parse_leniently(path.read_text("utf-8-sig", "replace").replace("\0", ""))
    module = importlib.import_module(module_name)
    namespace = dict(vars(module))
    reference = ast.parse(source_of(module_name))
    ours = {*dict(functions(reference)), *(getattr(node, "name", "") for node in reference.body)}

    def define(node: ast.stmt, into: dict[str, Any]) -> None:
        flags = __future__.annotations.compiler_flag
        exec(compile(ast.Module([node], []), str(path), "exec", flags), namespace, into)

    for node in tree.body:
        if isinstance(node, DEFINITIONS) and getattr(node, "name", None) not in ours:
            # If this fails, the function that needs it will say so when it is called.
            with suppress(Exception, SystemExit):
                define(node, namespace)

    theirs = dict(functions(tree))
    for name in set(wanted) - theirs.keys():
        raise DataError(f"{file} has no {name}; keep its name, its place and its indentation")
    for name, function in theirs.items():
        owner, _, short = name.rpartition(".")
        if name in wanted or (owner in ours and owner and name not in ours):
            made: dict[str, Any] = {}
            define(function, made)
            if owner:
                setattr(getattr(module, owner), short, made[short])
            else:
                namespace[short] = made[short]
                rebind(short, getattr(module, short), made[short])
    return namespace


def rebind(name: str, old: object, new: object) -> None:
    """Change a name in every part of purenb that has imported it."""
    for module_name, module in list(sys.modules.items()):
        if module_name.partition(".")[0] == "purenb" and vars(module).get(name) is old:
            setattr(module, name, new)
