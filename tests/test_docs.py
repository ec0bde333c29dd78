"""Every example in the docs runs, every figure in their prose has a source, every link resolves.

A fenced block is a `pycon` session, a `console` session, or a file to save: "```csv weather.csv".
"""

import doctest
import importlib.util
import os
import re
import shlex
import subprocess
import sys

import pytest
from pictures import pictures
from samples import ROOT

from purenb.cli.main import make_parser

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
NUMBER = r"\d[\d,]*\.\d+|\d{1,3}(?:,\d{3})+|\d+"
# These run the tests, or are run as a test of their own below.
RUN_ELSEWHERE = ("python tests/check.py", "python tests/pictures.py", "python tests/benchmarks/")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def text_of(name):
    return (ROOT / name).read_text("utf-8")


def output_of(line):
    program, *arguments = shlex.split(line)
    assert program == "python"
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "REPEATS": "1"}
    done = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True)
    assert done.returncode == (2 if done.stderr.startswith(b"purenb: ") else 0), done.stderr
    return (done.stderr + done.stdout).decode()


@each_page
def test_the_examples_run(page, save, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    session = ""
    for kind, name, content in BLOCK.findall(text_of(page)):
        if name:
            save(content, name)
        elif kind == "pycon":
            session += content + "\n"
        else:
            assert kind == "console"
            for example in re.split(r"^\$ ", content, flags=re.MULTILINE)[1:]:
                line, _, shown = example.partition("\n")
                if not line.startswith(RUN_ELSEWHERE):
                    found = output_of(line)
                    assert doctest.OutputChecker().check_output(shown or "...", found, FLAGS), found
    examples = doctest.DocTestParser().get_doctest(session, {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0


@each_page
def test_each_figure_in_the_prose_comes_from_an_example_or_the_benchmark(page):
    text = text_of(page)
    sources = "".join(content for _, _, content in BLOCK.findall(text))
    if page.name in ("README.md", "benchmarks.md") and page.parent.name != "tutorial":
        sources += "".join(re.findall(r"^\|.*", text_of("docs/benchmarks.md"), re.MULTILINE))
    if page.parent.name != "tutorial" and page.name != "benchmarks.md":
        # A reference page also quotes the limits and constants of the code.
        sources += "".join(map(text_of, ROOT.glob("purenb/**/*.py"))).replace("_000", ",000")
    known = {float(number.replace(",", "")) for number in re.findall(NUMBER, sources)}
    prose = re.sub(
        r"`.*?`|\]\(.*?\)|(Python|BY|Ubuntu|learn|Weka|doi:) ?[\d.]+", "", BLOCK.sub("", text)
    )
    for number, percent in re.findall(f"({NUMBER})(%?)", prose):
        if percent or not number.isdigit() or (len(number) == 3):
            value, places = float(number.replace(",", "")), len(number.partition(".")[2])
            scales = (1, 100) if percent else (1,)
            assert any(round(x * scale, places) == value for x in known for scale in scales), number


@each_page
def test_the_links_resolve(page):
    for target in re.findall(r"\]\((?!https://)(.*?)\)", BLOCK.sub("", text_of(page))):
        path, _, anchor = target.partition("#")
        file = page.parent / path if path else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(file), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_pictures_are_up_to_date():
    # Python versions round sums differently, which can reorder near ties along an ROC curve.
    long_curve = re.compile(r'points="[^"]{3000,}"')
    for name, svg in pictures():
        saved = text_of(f"docs/pictures/{name}")
        assert long_curve.sub("", saved) == long_curve.sub("", svg), "run python tests/pictures.py"


def test_every_option_is_documented():
    options = set(re.findall(r"--[a-z-]+", make_parser().format_help())) - {"--help"}
    assert options <= set(re.findall(r"--[a-z-]+", text_of("docs/command.md")))


@pytest.mark.skipif(
    os.name == "nt" or not importlib.util.find_spec("sklearn"), reason="needs --peers"
)
def test_the_benchmark_runs():
    out = output_of(f"python '{ROOT}/tests/benchmarks/run.py' '150 rows'")
    assert out.count("| 150 rows | `1 3` |") == 2
