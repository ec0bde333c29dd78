"""A cross-validation as the original's text, as tables of measures, and as JSON."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from purenb.cli.formats import aligned
from purenb.dataset import Dataset
from purenb.evaluation import Result
from purenb.measures import fold_measures, fold_table, pooled_measures
from purenb.metrics import Confusion


def original_lines(result: Result) -> Iterator[str]:
    """Yield what bayes.py prints, line for line."""
    for number, fold in enumerate(result.folds, 1):
        yield f"Fold: {number}"
        for name, outcome in (("Training", fold.train), ("Testing", fold.test)):
            confusion = outcome.confusion
            yield f"Evaluating {name} Set:"
            if len(confusion.classes) == 2:
                for cell in ("tp", "tn", "fp", "fn"):
                    yield f"{cell.upper()}: {getattr(confusion, cell)}"
            else:
                yield matrix(confusion)
            yield f"Accuracy {confusion.accuracy}"
        yield ""
    yield f"Average Training misclassification: {result.train_error}"
    yield f"Average Testing Misclassification: {result.test_error}"
    yield f"Min Testing Misclassification: {result.min_test_error}"


def matrix(confusion: Confusion) -> str:
    names = list(map(str, confusion.classes))
    rows = [[name, *row] for name, row in zip(names, confusion.counts)]
    return aligned([["actual \\ predicted", *names], *rows])


def metric_lines(result: Result) -> Iterator[str]:
    """Yield the tables that --metrics adds."""
    pooled = pooled_measures(result)
    yield f"\nHeld-out rows, with {result.pooled.positive} as the positive class:"
    yield aligned(fold_table(result))
    yield "\nPooled over all held-out rows:"
    yield matrix(result.pooled.confusion) + "\n"
    rows = [[label, *measures.values()] for label, measures in pooled["per_class"].items()]
    yield aligned([["Class", "Precision", "Recall", "F1"], *rows])
    yield ""
    yield aligned(
        [["Kappa", pooled["kappa"]], ["Log loss", pooled["log_loss"]], ["AUC", pooled["auc"]]]
    )


def data_content(data: Dataset) -> dict[str, Any]:
    """The JSON keys that describe the data."""
    return {
        "rows": len(data),
        "label": data.label.name,
        "features": data.features,
        "classes": list(map(str, data.classes)),
        "positive": str(data.positive),
    }


def result_content(result: Result) -> dict[str, Any]:
    """The JSON keys that describe a cross-validation."""
    # A test file can bring a class that training lacks, and every matrix must have the same rows.
    classes = result.pooled.confusion.classes

    def counted(confusion: Confusion) -> dict[str, Any]:
        counts = confusion.counts
        if confusion.classes != classes:
            rows = {c: dict(zip(confusion.classes, r)) for c, r in zip(confusion.classes, counts)}
            counts = tuple(tuple(rows.get(a, {}).get(b, 0) for b in classes) for a in classes)
        return {"confusion": counts, "accuracy": confusion.accuracy}

    return {
        "classes": list(map(str, classes)),
        "folds": [
            {
                "train": counted(fold.train.confusion),
                "test": counted(fold.test.confusion) | fold_measures(fold.test),
            }
            for fold in result.folds
        ],
        "train_error": result.train_error,
        "test_error": result.test_error,
        "min_test_error": result.min_test_error,
        "metrics": pooled_measures(result),
    }
