"""What the main command and `compare` have in common: options, the table, the folds, a summary."""

from __future__ import annotations

import os
import sys
from argparse import BooleanOptionalAction, Namespace
from collections.abc import Sequence
from dataclasses import fields, replace

from purenb.cli.console import Parser, progress
from purenb.dataset import DataError, Dataset
from purenb.evaluation import Fold, Recipe, Result, cross_validate
from purenb.folds import Folds, contiguous, interleaved, stratified
from purenb.model import Model
from purenb.reading.grid import count
from purenb.reading.options import Options
from purenb.reading.spelling import some
from purenb.reading.table import SPAMBASE, Table, load

DELIMITERS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


def add_model_options(parser: Parser) -> None:
    add = parser.add_argument_group("the model").add_argument
    add("--smoothing", type=float, default=1.0, metavar="A", help="added to every count (1)")
    add("--weighted", action="store_true", help="learn one weight per feature")
    add("--threshold", type=float, metavar="P", help="say positive at this probability (0.5)")


def add_data_options(parser: Parser) -> None:
    add = parser.add_argument_group("the folds").add_argument
    add("--folds", type=int, default=10, metavar="K", help="number of folds (10)")
    splits = ("stratified", "contiguous", "interleaved")
    add("--split", choices=splits, default=splits[0], help="how to make them (stratified)")
    add("--seed", type=int, default=0, metavar="N", help="seeds the shuffle (0)")

    about = "COL is a name, or a position from 1. COLS are several, with commas between."
    add = parser.add_argument_group("the file", about).add_argument
    add("--label", metavar="COL", help="the column to predict (the last)")
    add("--positive", metavar="LABEL", help="the positive class (the last in sorted order)")
    add("--drop", action="append", metavar="COLS", help="leave these out")
    add("--numeric", action="append", metavar="COLS", help="keep these as numbers")
    add("--categorical", action="append", metavar="COLS", help="keep these as categories")
    add("--text", action="append", metavar="COLS", help="read these word by word")
    add("--delimiter", metavar="CHAR", help="one character, or tab, or space")
    add("--decimal", metavar="MARK", help="the decimal mark: . or ,")
    add("--encoding", metavar="NAME", help="such as cp1252 or utf-16 (utf-8)")
    add("--header", action=BooleanOptionalAction, help="whether the first row is names")
    add("--missing", metavar="WORDS", help="what marks a missing cell (?,NA,N/A,NaN,null,...)")
    add("--case", choices=("keep", "ignore"), help="whether a and A are different categories")


def table_from(args: Namespace) -> Table:
    """Read FILE as the options say."""
    given = {field.name: getattr(args, field.name) for field in fields(Options)}
    given["delimiter"] = DELIMITERS.get(args.delimiter, args.delimiter)
    options = Options(**{name: value for name, value in given.items() if value is not None})
    if args.file == "spambase.data" and not os.path.lexists(args.file):
        table = load(SPAMBASE, options)
        notes = ("no such file here, so this is the bundled copy", *table.data.notes)
        return replace(table, data=replace(table.data, notes=notes))
    return load(args.file, options)


def folds_from(args: Namespace, data: Dataset) -> Folds:
    """Make the folds that the options ask for."""
    try:
        if args.split == "stratified":
            return stratified(data.labels, args.folds, args.seed)
        return (contiguous if args.split == "contiguous" else interleaved)(len(data), args.folds)
    except DataError as error:
        raise DataError(f"{args.file}: {error}, with --folds") from None


def run_folds(recipe: Recipe, data: Dataset, folds: Folds, threshold: float, doing: str) -> Result:
    """Cross-validate with progress, letting go of the bulky things that no command prints."""
    done = []
    for test in progress(folds, doing):
        [fold] = cross_validate(recipe, data, [test], threshold).folds
        features = tuple(replace(feature, distributions=()) for feature in fold.model.features)
        outline = Model(data.classes, data.positive, fold.model.log_priors, features)
        done.append(Fold(outline, replace(fold.train, scores=()), fold.test))
        del fold
    return Result(tuple(done))


def threshold_from(args: Namespace, data: Dataset) -> float:
    """Return the threshold, having refused what needs two classes where there are more."""
    for option in ("threshold", "roc"):
        if getattr(args, option) is not None and len(data.classes) != 2:
            raise DataError(
                f"--{option} needs two classes, but {data.label.name!r} has {len(data.classes)}; "
                "leave it out, or choose another --label"
            )
    return 0.5 if args.threshold is None else float(args.threshold)


def summary(path: str, data: Dataset, more: Sequence[str] = ()) -> list[str]:
    """Describe the data in two lines: what it is, and what the reader made of the file."""
    classes = some([f"{c} ({n:,})" for c, n in zip(data.classes, data.class_sizes)], 30)
    notes = "; ".join([*data.notes, *more])
    return [
        f"{path}: {count(len(data), 'row')}, {count(len(data.columns), 'feature')}; label "
        f"{data.label.name!r} with classes {classes}; positive {data.positive}",
        *([f"({notes})"] if notes else []),
    ]


def tell(lines: Sequence[str]) -> None:
    """Print to standard error, which keeps standard output for results."""
    print(*lines, sep="\n", file=sys.stderr)
