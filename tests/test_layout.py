"""The import rules of CONTRIBUTING.md."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest
from samples import ROOT

import purenb

PATH = re.findall(r"^    (\w+)\.py ", purenb.__doc__, re.MULTILINE)
CHAPTERS = ["mdl", "kernel", "weights"]
SERVANTS = ["tables", "working"]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for path in ROOT.glob("purenb/**/*.py")
}


def tree(path):
    return list(ast.walk(ast.parse(path.read_text("utf-8"))))


def imports(path):
    """Yield every module that a file imports, inside its functions too."""
    for node in tree(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in MODULES else node.module


GRAPH = {
    name: {f"{m}.__init__" if f"{m}.__init__" in MODULES else m for m in imports(path)}
    for name, path in MODULES.items()
}


def ours(name):
    return {each.split(".")[1] for each in GRAPH[name] if each.startswith("purenb.")}


def test_the_package_imports_only_the_standard_library():
    tops = {each.split(".")[0] for imported in GRAPH.values() for each in imported}
    assert tops - sys.stdlib_module_names == {"purenb"}


def test_imports_run_one_way_inside_the_folders_too():
    order = list(TopologicalSorter(GRAPH).static_order())  # a cycle raises an error that names it
    assert order.index("purenb.tables.column") < order.index("purenb.tables.dataset")


@pytest.mark.parametrize(
    "name", [m for m in MODULES if m.split(".")[1] in PATH + CHAPTERS + SERVANTS]
)
def test_the_core_imports_no_outer_layer_and_does_no_input_or_output(name):
    assert ours(name) <= {*PATH, *CHAPTERS, *SERVANTS}
    used = {node.id for node in tree(MODULES[name]) if isinstance(node, ast.Name)}
    assert not used & {"print", "open"}


@pytest.mark.parametrize("name", PATH)
def test_the_reading_path_imports_only_what_was_read_before_and_is_plain_python(name):
    assert ours(f"purenb.{name}") <= {*PATH[: PATH.index(name)], *SERVANTS}
    nodes = tree(MODULES[f"purenb.{name}"])
    assert not any(isinstance(node, (ast.NamedExpr, ast.Starred)) for node in nodes)
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    assert not used & {"Any", "hasattr", "itemgetter", "mul"}


def test_the_reading_order_is_the_one_that_the_files_give():
    assert len(PATH) > 8
    for name, following in zip(PATH, PATH[1:]):
        assert f"Read next: {following}.py" in MODULES[f"purenb.{name}"].read_text("utf-8")


def test_the_plain_command_loads_nothing_that_only_an_option_needs():
    script = (
        "import sys; from purenb.cli.main import main; main(['spambase.data', '1', '3']); "
        "print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-S", "-c", script], cwd=ROOT, capture_output=True, text=True
    )
    loaded = set(done.stdout.splitlines()[-1].split())
    assert "Fold: 10" in done.stdout and "purenb.model" in loaded
    spare = {
        "purenb.report.plot",
        "purenb.course",
        "purenb.working.learnt",
        "json",
        "html",
        "email",
    }
    assert not loaded & spare
