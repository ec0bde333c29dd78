"""Whose work is whose, in a folder of submissions."""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path

from purenb.course.submission import ARCHIVE, is_clutter, name_in

# Canvas calls a file name_[LATE_]student number_file number_original name.
CANVAS = re.compile(r"(.+?)(?:_late)?_(\d+)_\d+_", re.IGNORECASE)


def students(
    folder: Path, files: Collection[str], outputs: Collection[Path]
) -> tuple[dict[str, list[Path]], list[str]]:
    """Return each student's folder or files, and the names of the files that are nobody's."""
    work: dict[str, list[Path]] = {}
    strays = []
    ours = {output.resolve() for output in outputs}
    for path in sorted(folder.iterdir()):
        if is_clutter(path.name) or path.resolve() in ours:
            continue
        if name := owner(path, files):
            work.setdefault(name, []).append(path)
        else:
            strays.append(path.name)
    return dict(sorted(work.items(), key=lambda item: item[0].casefold())), strays


def owner(path: Path, files: Collection[str]) -> str:
    """Return the student's name, or "" if a loose file does not give one."""
    if path.is_dir():
        return path.name
    if found := CANVAS.match(path.name):
        return f"{found[1]}_{found[2]}"
    if archive := ARCHIVE.search(path.name):
        stem = path.name[: archive.start()]
    elif path.suffix.lower() in (".py", ".zip", ".ipynb"):
        stem = path.stem
    else:
        return ""
    for file in files:
        if found := name_in(file, stem):
            before, after = stem[: found.start()], stem[found.end() :]
            return before.strip(" -_.") or after.strip(" -_.")
    return stem
