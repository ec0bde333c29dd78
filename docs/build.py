"""Make the docs into a static site with notebooks: python docs/build.py [FOLDER]

The site goes into docs/_build unless a folder is named. If Sphinx is not there, this installs the
docs extra into a virtual environment of its own.
"""

from __future__ import annotations

import importlib.util
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from book import notebooks, pages

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent


def python_with_sphinx() -> Path:
    if all(map(importlib.util.find_spec, ("sphinx", "myst_parser", "furo"))):
        return Path(sys.executable)
    home = ROOT / ".venv-docs"
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(home, with_pip=True, clear=True)
    install = ["-m", "pip", "install", "--quiet", "--editable", ".[docs]"]
    subprocess.run([str(python), *install], cwd=ROOT, check=True)
    return python


def main(arguments: list[str]) -> int | str | None:
    if len(arguments) > 1 or any(word.startswith("-") for word in arguments):
        return __doc__
    site = Path(arguments[0]).resolve() if arguments else HERE / "_build"
    python = python_with_sphinx()
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        pages.stage(ROOT, source)
        options = ["-q", "-W", "--keep-going", "-c", str(HERE / "book"), "-d", f"{scratch}/cache"]
        command = [str(python), "-m", "sphinx", *options, str(source), str(site)]
        if status := subprocess.run(command).returncode:
            return status
    for chapter in pages.chapters(ROOT):
        target = site / chapter.relative_to(ROOT).with_suffix(".ipynb")
        target.write_text(notebooks.notebook(chapter, ROOT), encoding="utf-8")
    print(f"Open {site / 'index.html'}")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
