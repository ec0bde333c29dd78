"""An autograder bundle for Gradescope. It carries purenb with it, and so needs no network."""

from __future__ import annotations

import zipfile
from collections.abc import Sequence
from pathlib import Path

from purenb.course.exercises import Exercise
from purenb.course.grading import PACKAGE

SETUP = """\
#!/usr/bin/env bash
# Nothing needs installing. Stop the build if the base image's Python is missing or too old.
python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' || {
  echo "purenb needs Python 3.10 or later: choose Ubuntu 22.04 or a later base image" >&2
  exit 1
}
"""

RUN = """\
#!/usr/bin/env bash
set -euo pipefail
# Gradescope copies this script to /autograder, beside source/, submission/ and results/.
cd "$(dirname "$0")"
[ -d source ] || cd /autograder
mkdir -p results
cd source
python3 -m purenb.course grade ../submission --json --only {names} > ../results/results.json
"""


def bundle(path: Path, exercises: Sequence[Exercise]) -> None:
    """Write the zip file. Which exercises count is fixed here, whatever a submission says."""
    names = ",".join(exercise.name for exercise in exercises)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, script in (("setup.sh", SETUP), ("run_autograder", RUN.format(names=names))):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100755 << 16  # Unix, and executable
            archive.writestr(entry, script)
        for file in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.glob("data/*")]):
            archive.write(file, file.relative_to(PACKAGE.parent).as_posix())
