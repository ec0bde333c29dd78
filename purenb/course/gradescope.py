"""An autograder bundle for Gradescope. It carries purenb with it, and so needs no network."""

from __future__ import annotations

import zipfile
from pathlib import Path

from purenb.course.feedback import as_results
from purenb.course.grading import grade_whatever
from purenb.course.key import Key, dumps, loads
from purenb.course.running import PACKAGE
from purenb.course.submission import CASES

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
python3 -c 'from purenb.course.gradescope import autograde; autograde()' > ../results/results.json
"""


def bundle(path: Path, key: Key) -> None:
    """Write the zip file. The key fixes which cases count, whatever a submission says."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, script in (("setup.sh", SETUP), ("run_autograder", RUN)):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100755 << 16  # Unix, and executable
            archive.writestr(entry, script)
        archive.writestr(CASES, dumps(key))
        for file in sorted(
            [*PACKAGE.rglob("*.py"), *PACKAGE.glob("*/*/*.md"), *PACKAGE.glob("data/*")]
        ):
            archive.write(file, file.relative_to(PACKAGE.parent).as_posix())


def autograde() -> None:
    """Print results.json. This runs in the bundle's source folder."""
    key = loads(Path(CASES).read_text("utf-8"))
    print(as_results(grade_whatever([Path("../submission")], key)))
