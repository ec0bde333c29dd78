"""The course kit's command line."""

from __future__ import annotations

import json
from argparse import REMAINDER, Namespace
from collections.abc import Sequence
from pathlib import Path

from purenb import DataError
from purenb.cli import console
from purenb.cli import main as classifier
from purenb.cli.recipes import blaming
from purenb.course import folder, grading
from purenb.course.exercises import EXERCISES, Exercise, chosen
from purenb.course.gradescope import bundle
from purenb.course.loading import install

NOTES = f"""\
exercises:
  {" ".join(exercise.name for exercise in EXERCISES[:8])}
  {" ".join(exercise.name for exercise in EXERCISES[8:])}

examples:
  python -m purenb.course start homework
  python -m purenb.course grade homework
  python -m purenb.course run homework spambase.data 1 1
  python -m purenb.course gradescope autograder.zip --only smoothing,gaussian,poisson

grade and run execute the folder's code with your own rights. This is no sandbox."""


def main(argv: Sequence[str] | None = None) -> int:
    parser = console.Parser("python -m purenb.course", "Set and grade an assignment.", NOTES)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for action, place in ((start, "DIR"), (grade, "DIR"), (run, "DIR"), (gradescope, "OUT.zip")):
        each = commands.add_parser(action.__name__, help=action.__doc__)
        each.set_defaults(action=action, only=None)
        each.add_argument("path", type=Path, metavar=place)
        if action is run:
            each.add_argument("arguments", nargs=REMAINDER, help="as for python -m purenb")
        else:
            each.add_argument("--only", metavar="NAMES", help="these exercises, comma-separated")
        if action is grade:
            each.add_argument("--json", action="store_true", help="Gradescope's results.json")
    return console.run(parser, lambda args: args.action(args), argv)


def exercises_in(args: Namespace) -> list[Exercise]:
    """Return the exercises that --only names, or else those that the folder was started with."""
    if not args.path.is_dir():
        raise DataError(f"there is no folder {args.path}; make one with the start command")
    listed = folder.find(args.path, folder.LIST)
    if args.only is None and listed:
        return chosen(listed.read_text("utf-8-sig", "replace"))
    return chosen(args.only)


def start(args: Namespace) -> None:
    """write a student's folder"""
    files = folder.start(args.path, chosen(args.only))
    print(f"Wrote {len(files)} files. Begin with {args.path / 'README.md'}")


def grade(args: Namespace) -> None:
    """mark a student's folder, with hints"""
    marks = grading.grade(args.path, exercises_in(args))
    print(json.dumps(grading.as_results(marks), indent=2) if args.json else grading.as_text(marks))


def run(args: Namespace) -> None:
    """run the classifier on a student's own code"""
    settings = classifier.make_parser().parse_args(args.arguments)
    wanted: dict[str, list[str]] = {}
    for exercise in exercises_in(args):
        wanted.setdefault(exercise.module, []).extend(exercise.functions)
    with blaming("your code (try the grade command)"):
        # counts.py goes first, so that the files which import from it get the student's version.
        for module in sorted(wanted):
            install(args.path, module, wanted[module])
        classifier.command(settings)


def gradescope(args: Namespace) -> None:
    """write an autograder bundle"""
    console.check_output("gradescope", str(args.path), (".zip",), [])
    bundle(args.path, chosen(args.only))
    print(f"Wrote {args.path}. Upload it as the assignment's autograder.")
