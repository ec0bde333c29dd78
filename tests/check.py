"""Run every check in a virtual environment of its own: python tests/check.py [--peers]

With --peers it installs every extra, so that the cross-checks run, and the book is built and its
notebooks are run.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main(arguments):
    if arguments not in ([], ["--peers"]):
        return __doc__
    home = ROOT / ".venv-check"
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(home, with_pip=True, clear=True)
    extras = "dev,benchmark,docs,notebooks" if arguments else "dev"
    steps = [
        ["pip", "install", "--quiet", "--editable", f".[{extras}]"],
        ["ruff", "check", "."],
        ["mypy", "--strict", "purenb", "docs/build.py"],
        ["pytest", "-q"],
    ]
    for step in steps:
        print("$", *step, flush=True)
        if status := subprocess.run([python, "-m", *step], cwd=ROOT).returncode:
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
