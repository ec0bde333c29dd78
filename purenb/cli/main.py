"""python -m purenb FILE METHOD TRANSFORMATION [options]

What only some options need is imported where they need it, to keep the plain command quick.
"""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from purenb.cli import console, results, shared
from purenb.cli.formats import as_json, write_roc
from purenb.cli.recipes import blaming, integer, own_words, recipe_from
from purenb.dataset import DataError, Dataset
from purenb.discretizers import Buckets
from purenb.evaluation import Fold, Recipe, Result, evaluate
from purenb.model import Model
from purenb.reading.grid import count
from purenb.reading.table import Table

ABOUT = """\
Cross-validate a naive Bayes classifier on a table.

METHOD          0, gaussian      a bell curve for each class
                1, discrete      counts of each value or bucket
                kernel           a small bump on each training value
TRANSFORMATION  0, none          no buckets
                1, class-means   buckets by the nearest class mean
                N (2 or more)    N quantile buckets
                width:N          N buckets of equal width
                above:X          two buckets, cut at X, or at the mean with above:mean
                mdl              as many buckets as the labels justify

Both apply to number columns, and either may be module:Class, a strategy of your own."""

EXAMPLES = """\
examples:
  python -m purenb spambase.data 1 3
  python -m purenb spambase.data gaussian none --metrics --report spam.html
  python -m purenb penguins.csv 0 0 --label species --explain
  python -m purenb train.csv 1 mdl --predict new.csv

see also:
  python -m purenb.compare    several models on the same folds
  python -m purenb.course     set and grade an assignment"""


def make_parser() -> console.Parser:
    parser = console.Parser("python -m purenb", ABOUT, EXAMPLES)
    parser.usage = "%(prog)s FILE METHOD TRANSFORMATION [options]"
    parser.add_argument("file", metavar="FILE", help="a table; spambase.data is built in")
    parser.add_argument("method", metavar="METHOD", help="the likelihood")
    parser.add_argument("transformation", metavar="TRANSFORMATION", help="the buckets")
    add = parser.add_argument_group("what to do").add_argument
    add("--test", metavar="FILE2", help="train on FILE and evaluate on FILE2")
    add("--predict", metavar="FILE2", help="train on FILE and classify FILE2's rows")
    add("--explain", action="store_true", help="the telling features, or each row's evidence")
    add("--metrics", action="store_true", help="error rates, AUC, precision, recall and more")
    add("--json", action="store_true", help="one JSON object in place of the text")
    add("--roc", metavar="FILE.svg|.csv", help="the ROC curve, drawn or as points")
    add("--report", metavar="FILE.html", help="an illustrated report")
    shared.add_model_options(parser)
    shared.add_data_options(parser)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    return console.run(make_parser(), command, argv)


def command(args: Namespace) -> None:
    for option in ("test", "metrics", "roc", "report"):
        if args.predict is not None and getattr(args, option):
            raise DataError(f"--predict does not go with --{option}; run them one at a time")
    console.check_output("--roc", args.roc, (".svg", ".csv"), [args.file, args.test])
    console.check_output("--report", args.report, (".html", ".htm"), [args.file, args.test])
    recipe = recipe_from(args)
    table = shared.table_from(args)
    threshold = shared.threshold_from(args, table.data)
    with blaming(own_words(args.method, args.transformation)):
        (assess if args.predict is None else predict)(args, recipe, table, threshold)


def second_file(table: Table, path: str, labelled: bool) -> tuple[Dataset, list[str]]:
    """Return FILE2's rows, and a line about them for the summary."""
    from purenb.reading.matching import read_like

    data = read_like(table, path, labelled)
    return data, ["; ".join([f"{os.path.basename(path)}: {count(len(data), 'row')}", *data.notes])]


def assess(args: Namespace, recipe: Recipe, table: Table, threshold: float) -> None:
    """Cross-validate, or test on FILE2, and give the results in every form that was asked for."""
    data, about_test = table.data, list[str]()
    if args.test is None:
        result = shared.run_folds(recipe, data, shared.folds_from(args, data), threshold, "fold")
    else:
        test, about_test = second_file(table, args.test, labelled=True)
        model = recipe.fit(data)
        outcomes = (evaluate(model, rows, threshold) for rows in (data, test))
        result = Result((Fold(model, *outcomes),))
    notes = bucket_notes(args, [fold.model for fold in result.folds])
    title = f"{args.method} {args.transformation}{' --weighted' * args.weighted}"

    if args.roc:
        if not (curve := result.pooled.roc_curve()):
            raise DataError(f"--roc needs test rows of both classes, and {args.test} lacks one")
        write_roc(args.roc, {title: curve})
    if args.explain or args.report:
        from purenb.cli.predictions import telling_lines
        from purenb.report.telling import most_telling

        # These describe the data and measure nothing, so they may use a model of all of it.
        whole = recipe.fit(data) if args.test is None else result.folds[0].model
        ranked = most_telling(whole, data)
    if args.report:
        from purenb.report.page import page

        # The page will be handed in, so it names the file and not the folders above it.
        name = os.path.basename(args.file)
        described = shared.summary(name, data, notes) + about_test
        heading = f"Naive Bayes on {name}: {title}"
        console.write(args.report, page(heading, described, result, whole, data, ranked))

    if args.json:
        content = results.data_content(data) | results.result_content(result)
        lines = [
            as_json(content | ({"telling": list(map(asdict, ranked))} if args.explain else {}))
        ]
    else:
        lines = list(results.original_lines(result))
        lines += results.metric_lines(result) if args.metrics else []
        lines += telling_lines(ranked) if args.explain else []
    shared.tell(shared.summary(args.file, data, notes) + about_test)
    print("\n".join(lines))


def predict(args: Namespace, recipe: Recipe, table: Table, threshold: float) -> None:
    """Train on FILE, and classify FILE2's rows."""
    from purenb.cli import predictions

    new, about_new = second_file(table, args.predict, labelled=False)
    model = recipe.fit(table.data)
    rows = predictions.prediction_rows(model, new, threshold)
    shared.tell(shared.summary(args.file, table.data, bucket_notes(args, [model])) + about_new)
    whys = predictions.explanations(model, new, threshold) if args.explain else iter(())
    if args.json:
        content = {"predictions": predictions.prediction_content(model, rows, list(whys))}
        print(as_json(results.data_content(table.data) | content))
    elif args.explain:
        for number, why in enumerate(whys, 1):
            print(f"Row {number}: {why}\n")
    else:
        print(predictions.prediction_csv(model, rows), end="")


def bucket_notes(args: Namespace, models: Iterable[Model]) -> list[str]:
    """Say how many columns had too many equal values for the quantiles that were asked for."""
    asked = integer(args.transformation) or 0
    if asked < 2:
        return []
    short = {
        feature.name
        for model in models
        for feature in model.features
        if feature.numeric
        and not (
            isinstance(feature.transform, Buckets) and len(feature.transform.cuts) + 1 == asked
        )
    }
    note = f"{count(len(short), 'column')} got fewer than {asked:,} buckets"
    return [note] if short else []
