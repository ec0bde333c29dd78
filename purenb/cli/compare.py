"""python -m purenb.compare FILE [options]"""

from __future__ import annotations

import statistics
from argparse import Namespace
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from purenb.cli import console, shared
from purenb.cli.formats import aligned, as_json, write_roc
from purenb.cli.recipes import blaming, own_words, recipe_from
from purenb.cli.results import data_content
from purenb.dataset import Dataset
from purenb.evaluation import Recipe, Result
from purenb.likelihoods import Silent
from purenb.model import Feature, Model
from purenb.posterior import log_priors

MODELS = ("0 0", "kernel 0", "1 above:mean", "1 class-means", "1 3", "1 10", "1 width:10", "1 mdl")
BASELINE = "majority class"
CAVEAT = (
    "The winner's score is optimistic: it was chosen on these same folds, so some of its lead is\n"
    "luck. Check it on rows that took no part in the choice (python -m purenb ... --test FILE2)."
)
EXAMPLES = """\
examples:
  python -m purenb.compare spambase.data
  python -m purenb.compare spambase.data --model "0 0" --model "1 mdl --weighted" --roc roc.svg"""


@dataclass(frozen=True)
class Majority:
    """The baseline: naive Bayes with its eyes shut, which has only the priors to go on."""

    def fit(self, data: Dataset) -> Model:
        silence = (Silent(),) * len(data.classes)
        blind = tuple(Feature(c.name, c.numeric, None, silence) for c in data.columns)
        return Model(data.classes, data.positive, tuple(log_priors(data.class_sizes)), blind)


def main(argv: Sequence[str] | None = None) -> int:
    about = "Cross-validate several models on the same folds, and list them best first."
    parser = console.Parser("python -m purenb.compare", about, EXAMPLES)
    parser.usage = "%(prog)s FILE [options]"
    add = parser.add_argument
    add("file", metavar="FILE", help="a table; spambase.data is built in")
    add("--model", action="append", metavar='"1 3"', help="a model to compare; repeat it")
    add("--roc", metavar="FILE.svg|.csv", help="all their ROC curves, drawn or as points")
    add("--json", action="store_true", help="one JSON object in place of the text")
    shared.add_model_options(parser)
    shared.add_data_options(parser)
    return console.run(parser, command, argv)


def settings_of(model: str, args: Namespace) -> Namespace:
    """Parse "METHOD TRANSFORMATION [options]". Its options override the command's."""
    parser = console.Parser("python -m purenb.compare")
    parser.add_argument("method", metavar="METHOD in --model")
    parser.add_argument("transformation", metavar="TRANSFORMATION in --model")
    shared.add_model_options(parser)
    return parser.parse_args(model.split(), copy(args))


def command(args: Namespace) -> None:
    console.check_output("--roc", args.roc, (".svg", ".csv"), [args.file])
    settings = {model: settings_of(model, args) for model in args.model or MODELS}
    recipes: dict[str, Recipe] = {model: recipe_from(each) for model, each in settings.items()}
    data = shared.table_from(args).data
    folds = shared.folds_from(args, data)
    thresholds = {model: shared.threshold_from(each, data) for model, each in settings.items()}
    if not args.model and not any(column.numeric for column in data.columns):
        # The standard models differ only in how they treat numbers.
        recipes = {"1 0": recipes[MODELS[0]]}
        thresholds = {"1 0": thresholds[MODELS[0]]}

    scored, curves = [], {}
    for name, recipe in (recipes | {BASELINE: Majority()}).items():
        with blaming(own_words(*name.split())):
            result = shared.run_folds(
                recipe, data, folds, thresholds.get(name, 0.5), f"{name}: fold"
            )
        scored.append(scores_of(name, result))
        if args.roc and name != BASELINE:
            curves[name] = result.pooled.roc_curve()
    scored.sort(key=lambda entry: entry["test_error"])
    if args.roc:
        write_roc(
            args.roc, {e["model"]: curves[e["model"]] for e in scored if e["model"] in curves}
        )

    shared.tell(shared.summary(args.file, data))
    if args.json:
        print(as_json(data_content(data) | {"models": scored, "note": " ".join(CAVEAT.split())}))
        return
    keys = ("model", "test_error", "spread", "train_error", "auc", "log_loss")
    header = ["Model", "Test error", "Spread", "Train error", "AUC", "Log loss"]
    print(aligned([header, *([entry[key] for key in keys] for entry in scored)]))
    print(f"\nSpread is the standard deviation of the test error over the {len(folds)} folds.")
    print(CAVEAT)


def scores_of(name: str, result: Result) -> dict[str, Any]:
    errors = [fold.test.confusion.error for fold in result.folds]
    return {
        "model": name,
        "test_error": result.test_error,
        "spread": statistics.stdev(errors),
        "fold_errors": errors,
        "train_error": result.train_error,
        # The baseline ranks nothing: pooled, its AUC would only reflect how the folds' priors vary.
        "auc": None if name == BASELINE else result.pooled.auc,
        "log_loss": result.pooled.log_loss,
    }
