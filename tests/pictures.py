"""Redraw the pictures in docs/pictures with the report's own code: python tests/pictures.py"""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

# ruff: noqa: E402
from purenb import (
    Above,
    Discrete,
    EqualWidth,
    Kernel,
    NaiveBayes,
    Quantiles,
    cross_validate,
    interleaved,
    load_spambase,
)
from purenb.report.figures import calibration_chart, fit_charts
from purenb.report.plot import box, label, line, picture, roc_svg

STEPS = [
    ("reading/, rows.py", "a row: 6 links, from a stranger"),
    ("normalization.py or discretizers.py", "6 is above the cut at 3: bucket 1"),
    ("likelihoods.py", "ham 1/5 and 2/5; spam 2/4 and 3/4"),
    ("posterior.py", "with the priors, P(spam) = 0.758"),
    ("model.py", "the verdict: spam"),
    ("metrics.py, evaluation.py", "one more true positive"),
]


def path_of_a_row():
    parts = []
    for number, (module, what) in enumerate(STEPS):
        top = 10 + 70 * number
        parts += [box(10, top, 300, 48, "#dcebf5"), label(160, top + 39, what)]
        parts += [f'<g font-weight="bold">{label(160, top + 20, module)}</g>']
        if number:
            parts += [line([(160, top - 22), (160, top), (155, top - 7)], "#444", 1.5, False)]
            parts += [line([(160, top), (165, top - 7)], "#444", 1.5, False)]
    parts += [box(340, 80, 150, 188, "#fbe6d4")]
    parts += [f'<g font-weight="bold">{label(415, 150, "dataset.py, counts.py")}</g>']
    for number, text in enumerate(
        ["training rows' tallies", "give the cuts, the", "counts and the priors"]
    ):
        parts += [label(415, 172 + 17 * number, text)]
    for y in (104, 174, 244):
        parts += [
            line([(340, y), (310, y), (317, y - 5), (310, y), (317, y + 5)], "#444", 1.5, False)
        ]
    return picture(parts, 500, 418, "A row's path through the modules")


def pictures():
    data = load_spambase()
    recipes = {
        "Bernoulli": NaiveBayes(Discrete(), Above("mean")),
        "Gaussian": NaiveBayes(),
        "4 quantiles": NaiveBayes(Discrete(), Quantiles(4)),
        "9 equal widths": NaiveBayes(Discrete(), EqualWidth(9)),
    }
    folds = interleaved(len(data), 10)
    pooled = {name: cross_validate(recipe, data, folds).pooled for name, recipe in recipes.items()}
    yield "path.svg", path_of_a_row()
    yield "roc.svg", roc_svg({name: outcome.roc_curve() for name, outcome in pooled.items()})
    yield "calibration.svg", calibration_chart(pooled["4 quantiles"])
    for name, recipe in (("gaussian.svg", NaiveBayes()), ("kernel.svg", NaiveBayes(Kernel()))):
        _ham, spam = fit_charts(recipe.fit(data), "word_freq_your")
        yield name, spam


if __name__ == "__main__":
    for name, svg in pictures():
        (ROOT / "docs" / "pictures" / name).write_bytes(svg.encode())
