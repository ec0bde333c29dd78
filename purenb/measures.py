"""The measures that --metrics, --json and --report all give."""

from __future__ import annotations

from typing import Any

from purenb.evaluation import Outcome, Result
from purenb.metrics import ratio


def fold_measures(test: Outcome) -> dict[str, float | None]:
    return {
        "error": test.confusion.error,
        "false_positive_rate": test.confusion.false_positive_rate,
        "false_negative_rate": test.confusion.false_negative_rate,
        "auc": test.auc,
    }


def fold_table(result: Result) -> list[list[Any]]:
    """Return a header, a row for each fold, and their means, which skip what is undefined."""
    rows = [list(fold_measures(fold.test).values()) for fold in result.folds]
    defined = ([value for value in column if value is not None] for column in zip(*rows))
    return [
        ["Fold", "Error", "FP rate", "FN rate", "AUC"],
        *([number, *row] for number, row in enumerate(rows, 1)),
        ["Mean", *(ratio(sum(values), len(values)) for values in defined)],
    ]


def pooled_measures(result: Result) -> dict[str, Any]:
    """Return the measures of all the held-out predictions taken together."""
    pooled = result.pooled
    views = map(pooled.confusion.for_class, pooled.confusion.classes)
    return {
        "auc": pooled.auc,
        "log_loss": pooled.log_loss,
        "kappa": pooled.confusion.kappa,
        "per_class": {
            str(view.positive): {"precision": view.precision, "recall": view.recall, "f1": view.f1}
            for view in views
        },
    }


def shown(cell: object) -> str:
    """A measure has four decimals, and an undefined one is a dash."""
    return "-" if cell is None else f"{cell:.4f}" if isinstance(cell, float) else str(cell)
