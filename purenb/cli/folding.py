"""The folds that the options ask for, run with progress, and summed up as they go."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable

from purenb.cli.console import Parser, progress
from purenb.evaluation import M, Recipe, evaluate
from purenb.folds import Folds, contiguous, interleaved, stratified
from purenb.metrics import Confusion
from purenb.outcomes import Outcome
from purenb.report.measures import FoldSummary, Summary
from purenb.tables.column import picker
from purenb.tables.dataset import Dataset
from purenb.terms import DataError


def add_fold_options(parser: Parser) -> None:
    add = parser.add_argument_group("the folds").add_argument
    add("--folds", type=int, default=10, metavar="K", help="number of folds (10)")
    splits = ("stratified", "contiguous", "interleaved")
    add("--split", choices=splits, default=splits[0], help="how to make them (stratified)")
    add("--seed", type=int, default=0, metavar="N", help="seeds the shuffle (0)")


def folds_from(args: Namespace, data: Dataset) -> Folds:
    """Make the folds that the options ask for."""
    try:
        if args.split == "stratified":
            return stratified(data.labels, args.folds, args.seed)
        return (contiguous if args.split == "contiguous" else interleaved)(len(data), args.folds)
    except DataError as error:
        raise DataError(f"{args.file}: {error}, with --folds") from None


def run_folds(
    recipe: Recipe[M],
    data: Dataset,
    folds: Folds,
    threshold: float,
    doing: str,
    look: Callable[[M], None] = lambda model: None,
) -> Summary:
    """Cross-validate, keeping only what a command prints. `look` is shown each fold's model."""
    done = []
    for rows in progress(folds, doing):
        train = data.without(rows)
        model = recipe.fit(train)
        look(model)
        # Scoring a row changes nothing, so one pass can serve for both sorts of row.
        every, hidden = evaluate(model, data, threshold), picker(rows)
        parts = hidden(every.labels), hidden(every.predicted), hidden(every.scores)
        test = Outcome(model.classes, model.positive, *parts)
        done.append(FoldSummary(every.confusion - test.confusion, test))
        del model, train, every
    return Summary(tuple(done))


def run_test(model: M, train: Dataset | None, test: Dataset, threshold: float) -> Summary:
    """Test on a second file, as one fold. A saved model has no training rows to score."""
    learnt: Confusion | None = (
        None if train is None else evaluate(model, train, threshold).confusion
    )
    return Summary((FoldSummary(learnt, evaluate(model, test, threshold)),))
