"""The annotations catch a user's mistakes, and allow every right use."""

import re
import subprocess
import sys

from samples import ROOT

FILES = ["tests/types/right.py", "tests/types/mistakes.py"]


def test_mypy_rejects_the_mistakes_and_nothing_else():
    command = [sys.executable, "-m", "mypy", "--strict", *FILES]
    out = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    found = {(name, int(line)) for name, line in re.findall(r"(\w+)\.py:(\d+): error", out)}
    lines = (ROOT / FILES[1]).read_text("utf-8").splitlines()
    marked = {("mistakes", n) for n, line in enumerate(lines, 1) if line.endswith("# wrong")}
    assert found == marked and len(marked) > 20, out
