"""python -m purenb FILE [METHOD [TRANSFORMATION]] [options]

What only some options need is imported where they need it, to keep the plain command quick.
"""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict

from purenb.cli import console, folding, inputs, recipes
from purenb.cli.assess import Shortfall, assess
from purenb.cli.formats import as_json
from purenb.cli.results import data_content
from purenb.cli.summary import about_second, summary, tell
from purenb.evaluation import Recipe
from purenb.model import Model
from purenb.tables.dataset import Dataset
from purenb.terms import DataError

ABOUT = """\
Cross-validate a naive Bayes classifier on a table.

METHOD          0, gaussian      a bell curve for each class (the default)
                1, discrete      counts of each value or bucket
                kernel           a small bump on each training value
                multinomial      how often each word is used
                binary           the same, with a word counted at most once a row
                bernoulli        which words are present, and which absent
                complement       each class judged by the words of all the others
TRANSFORMATION  0, none          no buckets (the default)
                1, class-means   buckets by the nearest class mean
                N (2 or more)    N quantile buckets
                width:N          N buckets of equal width
                above:X          two buckets, cut at X, or at the mean with above:mean
                mdl              as many buckets as the labels justify

Both apply to number columns, and either may be module:Class, a strategy of your own.
The last four METHODs apply to text as well, and take numbers as counts of words."""

EXAMPLES = """\
examples:
  python -m purenb spambase.data 1 3
  python -m purenb spambase.data gaussian none --metrics --report spam.html
  python -m purenb penguins.csv 0 0 --label species --explain
  python -m purenb train.csv 1 mdl --predict new.csv
  python -m purenb tennis.csv --smoothing 0 --row Sunny,Cool,High,Strong --show-work

see also:
  python -m purenb.compare    several models on the same folds
  python -m purenb.course     set and grade an assignment"""


def make_parser() -> console.Parser:
    parser = console.Parser("python -m purenb", ABOUT, EXAMPLES, intermixed=True)
    parser.usage = "%(prog)s FILE [METHOD [TRANSFORMATION]] [options]"
    parser.add_argument("file", metavar="FILE", help="a table; spambase.data is built in")
    recipes.add_model_words(parser)
    add = parser.add_argument_group("what to do").add_argument
    add("--test", metavar="FILE2", help="train on FILE and evaluate on FILE2")
    add("--predict", metavar="FILE2", help="train on FILE and classify FILE2's rows")
    add("--row", action="append", metavar="CELLS", help="classify this row; may be repeated")
    add("--show-work", action="store_true", help="the model's tables, or each row's calculation")
    add("--explain", action="store_true", help="the telling features, or each row's evidence")
    add("--metrics", action="store_true", help="error rates, AUC, precision, recall and more")
    add("--json", action="store_true", help="one JSON object in place of the text")
    add("--roc", metavar="FILE.svg|.csv", help="the ROC curve, drawn or as points")
    add("--report", metavar="FILE.html", help="an illustrated report")
    recipes.add_model_options(parser)
    folding.add_fold_options(parser)
    inputs.add_file_options(parser)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    return console.run(make_parser(), command, argv)


def command(args: Namespace) -> None:
    refuse_clashes(args)
    console.check_output("--roc", args.roc, (".svg", ".csv"), [args.file, args.test])
    console.check_output("--report", args.report, (".html", ".htm"), [args.file, args.test])
    recipe_for = recipes.recipe_from(args)
    data = inputs.first_file(args)
    recipe, threshold = recipe_for(data.classes), recipes.threshold_from(args, data.sheet.task)
    measuring = args.predict is None and not args.row and not args.show_work
    with recipes.blaming(recipes.own_words(args.method, args.transformation)):
        (assess if measuring else use)(args, recipe, data, threshold)


def refuse_clashes(args: Namespace) -> None:
    """Measuring a model and using it are separate runs."""
    measures = ("test", "metrics", "roc", "report")
    for option, others in (
        ("predict", ("row", *measures)),
        ("row", measures),
        ("show_work", measures),
    ):
        for other in others:
            if getattr(args, option) not in (None, False) and getattr(args, other):
                name = option.replace("_", "-")
                raise DataError(f"--{name} does not go with --{other}; run them one at a time")


def use(args: Namespace, recipe: Recipe[Model], data: Dataset, threshold: float) -> None:
    """Fit on all of FILE, and classify new rows or show the model's tables."""
    new, about_new = None, list[str]()
    if args.row:
        new = inputs.typed_rows(data.schema, args.row)
        about_new = [about_second("--row", new)] if new.notes else []
    elif args.predict is not None:
        new = inputs.second_file(data.schema, args.predict, labelled=False)
        about_new = [about_second(args.predict, new)]
    model, shortfall = recipe.fit(data), Shortfall()
    shortfall.look(model)
    if new is None:
        text = tables_text(args, model, data)
    else:
        from purenb.cli.predictions import predictions_text

        text = predictions_text(args, model, new, threshold)
    tell(summary(args.file, data.counts, [*data.notes, *shortfall.notes]) + about_new)
    print(text)


def tables_text(args: Namespace, model: Model, data: Dataset) -> str:
    from purenb.report.telling import most_telling, telling_lines

    ranked = most_telling(model, data) if args.explain else []
    if args.json:
        telling = {"telling": list(map(asdict, ranked))} if ranked else {}
        return as_json({**data_content(model.counts), "tables": model.tables(), **telling})
    return "\n".join([model.tables(), *(telling_lines(ranked) if ranked else ())])
