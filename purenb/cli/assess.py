"""Cross-validate, or test on FILE2, and give the results in every form that was asked for."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import chain

from purenb.cli import folding, inputs, results
from purenb.cli.formats import as_json, write_roc
from purenb.cli.summary import about_second, summary, tell
from purenb.discretizers import Buckets, Quantiles
from purenb.evaluation import Recipe
from purenb.model import Model
from purenb.tables.dataset import Dataset
from purenb.working.layout import count
from purenb.writing import write


class Shortfall:
    """Which columns had too many equal values for the quantiles that were asked for?"""

    def __init__(self) -> None:
        self.asked, self.columns = 0, set[str]()

    def look(self, model: Model) -> None:
        if isinstance(model.recipe.discretizer, Quantiles):
            self.asked = model.recipe.discretizer.buckets
            for feature in model.features:
                cuts = feature.transform.cuts if isinstance(feature.transform, Buckets) else ()
                if feature.heading.kind == "number" and len(cuts) + 1 < self.asked:
                    self.columns.add(feature.name)

    @property
    def notes(self) -> Sequence[str]:
        note = f"{count(len(self.columns), 'column')} got fewer than {self.asked:,} buckets"
        return [note] if self.columns else []


def assess(args: Namespace, recipe: Recipe[Model], data: Dataset, threshold: float) -> None:
    shortfall, about_test, whole = Shortfall(), list[str](), None
    if args.test is None:
        folds = folding.folds_from(args, data)
        result = folding.run_folds(recipe, data, folds, threshold, "fold", shortfall.look)
    else:
        test = inputs.second_file(data.schema, args.test, labelled=True)
        about_test, whole = [about_second(args.test, test)], recipe.fit(data)
        shortfall.look(whole)
        result = folding.run_test(whole, data, test, threshold)
    notes = [*data.notes, *shortfall.notes]
    title = f"{args.method} {args.transformation}{' --weighted' * args.weighted}"

    if args.roc:
        write_roc(args.roc, {title: result.pooled.roc_curve()})
    content = results.data_content(data.counts)
    lines: Iterable[object] = results.original_lines(result)
    if args.metrics:
        lines = chain(lines, results.metric_lines(result))
    if args.explain or args.report:
        from purenb.report.telling import most_telling, telling_lines

        # These describe the data and measure nothing, so they may use a model of all of it.
        whole = whole or recipe.fit(data)
        ranked = most_telling(whole, data)
        if args.explain:
            content["telling"] = list(map(asdict, ranked))
            lines = chain(lines, telling_lines(ranked))
        if args.report:
            from purenb.report.page import page

            # The page will be handed in, so it names the file and not the folders above it.
            name = os.path.basename(os.path.abspath(args.file))
            described = summary(name, data.counts, notes) + about_test
            write(
                args.report,
                page(f"Naive Bayes on {name}: {title}", described, result, whole, ranked),
            )

    tell(summary(args.file, data.counts, notes) + about_test)
    for line in [as_json(content | results.result_content(result))] if args.json else lines:
        print(line)
