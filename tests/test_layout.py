"""The import rules of CONTRIBUTING.md."""

import ast
import re
import subprocess
import sys

import pytest
from samples import ROOT

import purenb

CORE = re.findall(r"^    (\w+)\.py ", purenb.__doc__, re.MULTILINE)
CHAPTERS = ["mdl", "kernel", "words", "weights"]


def tree(path):
    return ast.walk(ast.parse(path.read_text("utf-8")))


def imports(path):
    for node in tree(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_package_imports_only_the_standard_library():
    tops = {name.split(".")[0] for path in ROOT.glob("purenb/**/*.py") for name in imports(path)}
    assert tops - sys.stdlib_module_names == {"purenb"}


@pytest.mark.parametrize("name", CORE + CHAPTERS)
def test_a_core_file_imports_only_those_above_it_and_does_no_input_or_output(name):
    path = ROOT / "purenb" / f"{name}.py"
    above = CORE[: CORE.index(name)] if name in CORE else CORE
    assert {each.split(".")[1] for each in imports(path) if each.startswith("purenb")} <= set(above)
    assert not {node.id for node in tree(path) if isinstance(node, ast.Name)} & {"print", "open"}


def test_the_reading_order_is_the_one_that_the_files_give():
    order = [name for name in CORE if name != "rows"]
    assert len(order) > 8
    for name, following in zip(order, order[1:]):
        assert f"Read next: {following}.py" in (ROOT / "purenb" / f"{name}.py").read_text("utf-8")


def test_the_plain_command_loads_no_report_or_course_code():
    script = (
        "import sys; from purenb.cli.main import main; main(['spambase.data', '1', '3']); "
        "print([m for m in sys.modules if m.startswith(('purenb.report', 'purenb.course'))])"
    )
    done = subprocess.run(
        [sys.executable, "-S", "-c", script], cwd=ROOT, capture_output=True, text=True
    )
    assert done.stdout.endswith("\n[]\n") and "Fold: 10" in done.stdout
