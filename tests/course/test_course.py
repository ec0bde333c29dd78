import ast
import doctest
import json
import os
import re
import shutil
import subprocess
import sys
import types
import zipfile

import pytest
from course.answers import PARROTED, RIGHT, WRONG
from samples import ROOT

from purenb.course.command import main
from purenb.course.exercises import EXERCISES, chosen
from purenb.course.folder import functions, source_of, start, with_bodies
from purenb.course.grading import grade

MOST = sum(exercise.points for exercise in EXERCISES)


@pytest.fixture
def folder(tmp_path):
    start(tmp_path / "work", EXERCISES)
    return tmp_path / "work"


def fill(folder, bodies):
    for exercise in EXERCISES:
        path = folder / exercise.file
        own = {name: bodies[name] for name in exercise.functions if name in bodies}
        path.write_text(with_bodies(path.read_text("utf-8"), own), "utf-8")


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def failures(folder, only=None):
    return {
        mark.exercise.name: mark.failure for mark in grade(folder, chosen(only)) if mark.failure
    }


def in_folder(folder, line):
    arguments = [sys.executable, *line.split()[1:]]
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    done = subprocess.run(arguments, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_stub_keeps_its_signature_and_example_and_nothing_else(folder):
    for exercise in EXERCISES:
        ours = dict(functions(ast.parse(source_of(exercise.module))))
        theirs = dict(functions(ast.parse((folder / exercise.file).read_text("utf-8"))))
        for name in exercise.functions:
            assert ast.dump(theirs[name].args) == ast.dump(ours[name].args)
            assert ">>>" in ast.get_docstring(theirs[name]) == ast.get_docstring(ours[name])
            assert [type(node) for node in theirs[name].body] == [ast.Expr, ast.Raise]


def test_the_untouched_folder_scores_nothing(command, folder):
    out = command(["grade", str(folder)], entry=main).out
    assert out.count("not written yet") == len(EXERCISES) and out.endswith(f"Total: 0/{MOST}\n")


def test_purenbs_own_source_scores_full_marks(folder):
    fill(folder, RIGHT)
    for exercise in EXERCISES:
        if exercise.file != "tasks.py":
            (folder / exercise.file).write_text(source_of(exercise.module), "utf-8")
    assert failures(folder) == {}


def test_the_handouts_commands_work_on_differently_written_answers(folder):
    fill(folder, RIGHT)
    handout = (folder / "README.md").read_text("utf-8")
    marked, *runs = (
        in_folder(folder, line) for line in re.findall(r"python -m purenb\.course .*", handout)
    )
    errors = [float(re.search(r"Average Testing Misclassification: (.*)", out)[1]) for out in runs]
    assert marked.endswith(f"Total: {MOST}/{MOST}\n") and len(errors) == 4
    assert [f"{error:.3f}" for error in errors] == re.findall(r"\b0\.\d{3}\b", handout)


def test_run_really_uses_the_students_code(folder):
    fill(folder, {**RIGHT, "log_priors": "return [0.0, -math.inf]"})
    assert "Testing Misclassification: 0.394" in in_folder(
        folder, "python -m purenb.course run . spambase.data 1 1"
    )


def test_the_tasks_examples_hold_for_their_solutions(folder, monkeypatch):
    fill(folder, RIGHT)
    module = types.ModuleType("tasks")
    monkeypatch.setitem(sys.modules, "tasks", module)
    exec((folder / "tasks.py").read_text("utf-8"), vars(module))
    assert tuple(doctest.testmod(module)) == (0, 4)


@pytest.mark.parametrize("bodies", [WRONG, PARROTED])
def test_wrong_answers_fail_with_the_call_both_values_and_a_hint(folder, bodies):
    fill(folder, RIGHT | bodies)
    found = failures(folder)
    assert len(found) == len(EXERCISES)
    assert all(
        re.fullmatch("call: .+\nexpected: .+\nfound: .+\nhint: .+", text) for text in found.values()
    )
    if bodies is WRONG:
        assert "n - 1" in found["variance"] and "A times K" in found["smoothing"]


def test_handing_the_call_on_earns_nothing(folder):
    fill(
        folder,
        {
            "smoothed": "import purenb.likelihoods as p\nreturn p.smoothed(count, total, kinds, smoothing)",
            "variance": "return theirs(tally)",
            "log_sum_exp": "import importlib, purenb.posterior as p\nreturn importlib.reload(p).log_sum_exp(scores)",
            "MinMax.apply": "return theirs(self, value)",
        },
    )
    edit(folder / "counts.py", "\ndef size", "\nfrom purenb import variance as theirs\ndef size")
    edit(
        folder / "normalization.py",
        "\n@dataclass",
        "\nimport purenb\ntheirs = purenb.normalization.MinMax.apply\n@dataclass",
    )
    found = failures(folder, "smoothing,variance,log-sum-exp,scaling")
    assert len(found) == 4 and all(
        re.search("earns nothing|through purenb", text) for text in found.values()
    )


def test_an_accident_costs_only_the_exercise_that_it_touches(folder):
    accidents = {
        "log_sum_exp": "while True: pass",
        "smoothed": "exit()",
        "f1_score": "import os\nos._exit(0)",
        "variance": "print('{}' * 100_000)\nreturn helper(tally)",
        "MinMax.apply": "return self.along(value)",
        "Rate.log_prob": "return input()",
    }
    fill(folder, RIGHT | accidents)
    edit(folder / "posterior.py", "return tuple(", "return tuple((")
    edit(folder / "discretizers.py", "        m = sorted(", '        """m = sorted(')
    edit(folder / "folds.py", "\ndef stratified", "\nprint('hi')\nexit()\nif oops\ndef stratified")
    edit(folder / "counts.py", "\ndef size", "\nimport statistics\ndef helper(t):\n"
         "    return statistics.variance(v for v in t for _ in range(t[v]))\ndef size")  # fmt: skip
    edit(folder / "normalization.py", "    def apply", "    def along(self, x):\n"
         "        return (x - self.low) / (self.high - self.low)\n    def apply")  # fmt: skip
    found = failures(folder)
    assert set(found) == {"prior", "cuts", "smoothing", "log-sum-exp", "measures", "poisson"}
    assert "SyntaxError" in found["prior"] and "endless loop" in found["log-sum-exp"]
    assert "exit()" in found["smoothing"] and "natural log" not in found["prior"]


def test_a_missing_file_or_function_is_named(folder):
    (folder / "folds.py").unlink()
    edit(folder / "metrics.py", "def auc", "def area")
    found = failures(folder, "folds,auc")
    assert "folds.py is not in" in found["folds"] and "has no auc" in found["auc"]


def test_an_instructor_chooses_the_exercises_and_work_is_never_overwritten(command, tmp_path):
    command("start hw --only gaussian,prior", entry=main)
    assert sorted(os.listdir("hw")) == [
        "README.md",
        "exercises.txt",
        "likelihoods.py",
        "posterior.py",
    ]
    assert command("grade hw", entry=main).out.endswith("Total: 0/2\n")
    (tmp_path / "hw/posterior.py").write_text("mine")
    assert "exists" in command("start hw", 2, main).err
    assert (tmp_path / "hw/posterior.py").read_text() == "mine" and len(os.listdir("hw")) == 4
    assert "choose from" in command("start other --only prior,typo", 2, main).err
    assert "no folder" in command("grade other", 2, main).err


@pytest.mark.skipif(os.name == "nt", reason="Gradescope runs Linux")
def test_the_bundle_runs_as_gradescope_runs_it(command, folder, tmp_path):
    command("gradescope out.zip --only prior,variance,poisson", entry=main)
    home = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        archive.extractall(home / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111 == 0o111
        assert not any(b"lgamma(value" in archive.read(name) for name in archive.namelist())
    shutil.copy(home / "source/run_autograder", home)
    (home / "run_autograder").chmod(0o755)
    fill(folder, {**RIGHT, "variance": WRONG["variance"]})
    (folder / "exercises.txt").write_text("prior\n")
    shutil.copytree(folder, home / "submission/zipped")
    environment = {"PATH": os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]}
    for script in (["bash", "source/setup.sh"], ["./run_autograder"]):
        subprocess.run(script, cwd=home, env=environment, check=True)
    results = json.loads((home / "results/results.json").read_text())
    assert results["score"] == 3
    assert [list(test.values())[:5] for test in results["tests"]] == [
        ["prior", "1", 1, 1, "passed"],
        ["variance", "2", 0, 1, "failed"],
        ["poisson", "3", 2, 2, "passed"],
    ]
    assert list(results["tests"][0]) == ["name", "number", "score", "max_score", "status", "output"]
