"""What --predict and --row print."""

from __future__ import annotations

import math
from argparse import Namespace
from collections.abc import Iterator

from purenb.cli.formats import as_csv, as_json
from purenb.cli.results import data_content
from purenb.model import Model
from purenb.posterior import log_posterior, verdicts
from purenb.tables.dataset import Dataset


def predictions_text(args: Namespace, model: Model, new: Dataset, threshold: float) -> str:
    """Return a line for each row, or its working, or its evidence."""
    if args.json:
        content = list(prediction_content(args, model, new, threshold))
        return as_json(data_content(model.counts) | {"predictions": content})
    if not (args.show_work or args.explain):
        header = ["prediction", *(f"P({label})" for label in model.classes)]
        rows = [(verdict, *ps) for verdict, ps in answers(model, new, threshold)]
        return as_csv([header, *rows]).removesuffix("\n")
    parts = []
    for number, row in enumerate(new.rows, 1):
        if args.show_work:
            parts.append(f"Row {number}\n{model.working(row, threshold)}\n")
        if args.explain:
            parts.append(f"Row {number}: {model.explain(row, threshold)}\n")
    return "\n".join(parts)


def answers(model: Model, new: Dataset, threshold: float) -> Iterator[tuple[str, list[float]]]:
    """Yield each row's verdict, and its probability of each class."""
    scores = model.scores(new)
    for verdict, row in zip(verdicts(scores, model.classes, model.positive, threshold), scores):
        yield str(verdict), list(map(math.exp, log_posterior(row)))


def prediction_content(
    args: Namespace, model: Model, new: Dataset, threshold: float
) -> Iterator[dict[str, object]]:
    """Yield each row's entry in the JSON."""
    names = list(map(str, model.classes))
    for i, (verdict, ps) in enumerate(answers(model, new, threshold)):
        entry: dict[str, object] = {"prediction": verdict, "probabilities": dict(zip(names, ps))}
        if args.explain:
            why = model.explain(new.rows[i], threshold)
            entry.update(toward=str(why.toward), against=str(why.against), log_odds=why.log_odds)
            entry.update(prior=why.prior, evidence=why.evidence)
        if args.show_work:
            from purenb.working.calculation import log_products

            logs = log_products(model, new.rows[i], getattr(model, "weights", {}))
            joint = (math.exp(x) if x < 709 else math.inf for x in logs)
            entry.update(joint=dict(zip(names, joint)), log_joint=dict(zip(names, logs)))
        yield entry
