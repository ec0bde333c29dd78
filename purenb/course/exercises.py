"""What is set, and the cases that mark it.

A case is an expression, worked out in the exercise's module. The right answer is whatever purenb's
own function gives, unless the case stores one. The first case that fails gives its hint, so each
case is chosen to show up one mistake.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from purenb import DataError

FROM_PURENB = object()


@dataclass(frozen=True)
class Case:
    call: str
    hint: str
    expected: Any = FROM_PURENB


@dataclass(frozen=True)
class Exercise:
    name: str
    module: str
    functions: tuple[str, ...]
    brief: str
    cases: tuple[Case, ...]
    points: int = 1

    @property
    def file(self) -> str:
        return self.module.rpartition(".")[2] + ".py"


LINKS = "[{0: 2, 3: 1}, {2: 1, 8: 1}], {0: 2, 2: 1, 3: 1, 8: 1}"

EXERCISES = (
    Exercise(
        "scaling",
        "purenb.normalization",
        ("MinMax.apply",),
        "Put a value on the scale where `self.low` is 0 and `self.high` is 1: "
        "`(value - self.low) / (self.high - self.low)`. Do not clip it to that range.",
        (
            Case("MinMax(0, 8).apply(2)", "Divide by self.high - self.low."),
            Case("MinMax(0, 8).apply(12)", "Do not clip: a value may lie beyond 0 or 1."),
            Case("MinMax(10, 14).apply(11)", "Subtract low both above and below the line."),
            Case("MinMax(-3, 2).apply(-4.5)", "Do not clip, and keep the sign."),
        ),
    ),
    Exercise(
        "prior",
        "purenb.posterior",
        ("log_priors",),
        "Return a list with the natural log of each class's share of the rows. `math.log(0)` is an "
        "error, but `safe_log`, which the file imports, gives the `-inf` that we want.",
        (
            Case("log_priors([3, 2])", "Divide by all the rows, then take the natural log."),
            Case("log_priors([1, 2, 7])", "There may be any number of classes."),
            Case("log_priors([4, 0, 1])", "A class with no rows gets -inf: use safe_log."),
        ),
    ),
    Exercise(
        "variance",
        "purenb.counts",
        ("variance",),
        "Return `Σ count · (value - mean)² / (n - 1)`. `tally.items()` gives the pairs of value "
        "and count, and `mean(tally)` and `size(tally)`, which is n, are written for you.",
        (
            Case("variance({2: 1, 8: 1})", "Divide by n - 1, and not by n."),
            Case("variance({0: 2, 3: 1})", "Multiply each square by its count. n is size(tally)."),
            Case("variance({-1.5: 3, 0.5: 4, 6: 2})", "Square each distance from the mean."),
            Case("variance({1e9: 1, 1e9 + 1: 2})", "Subtract the mean before you square."),
        ),
    ),
    Exercise(
        "cuts",
        "purenb.discretizers",
        ("ClassMeans.cuts",),
        "`by_class` is a list with one tally for each class. Find their means with `mean(tally)`, "
        "skipping any empty tally, and return a list of the midpoints between neighbouring means, "
        "in rising order. Repeats do no harm, and you do not need `overall`.",
        (
            Case(f"ClassMeans().cuts({LINKS})", "Cut halfway between the two classes' means."),
            Case(
                "ClassMeans().cuts([{9: 1}, {1: 1}, {4: 2}], {1: 1, 4: 2, 9: 1})",
                "Sort the means first. Three classes have two cuts.",
            ),
            Case(
                "ClassMeans().cuts([{-2: 1}, {}, {0: 3}], {-2: 1, 0: 3})",
                "Skip a tally that is empty, but not one whose mean is 0.",
            ),
            Case("ClassMeans().cuts([{1: 1, 2: 1}, {}], {1: 1, 2: 1})", "One mean gives no cut."),
        ),
    ),
    Exercise(
        "smoothing",
        "purenb.likelihoods",
        ("smoothed",),
        "Return the probability `(count + A) / (total + A · K)`, and not its log. A is `smoothing` "
        "and K is `kinds`. If `total` is 0, return `1 / K`.",
        (
            Case("smoothed(0, 2, 2, 1)", "All K values gain A, so the total gains A times K."),
            Case("smoothed(2, 3, 5, 1)", "K is `kinds`, which is not always 2."),
            Case("smoothed(3, 10, 4, 0.5)", "A is `smoothing`, which is not always 1."),
            Case("smoothed(0, 0, 5, 0)", "With no cells and no smoothing, return 1 / kinds."),
        ),
    ),
    Exercise(
        "gaussian",
        "purenb.likelihoods",
        ("Normal.log_prob",),
        "Return the log of the bell curve's height at x: "
        "`-(x - mean)² / (2 · variance) - log(2π · variance) / 2`, from `self.mean` and "
        "`self.variance`. The second term, with its sign, is ready as `self.log_peak`.",
        (
            Case("Normal(0, 1).log_prob(0)", "At the mean only -log(2π · variance) / 2 is left."),
            Case(
                "Normal(1, 3).log_prob(4)", "Divide by twice the variance. It is already squared."
            ),
            Case("Normal(0.5, 0.04).log_prob(0.2)", "Use the formula, for any mean and variance."),
            Case("Normal(0, 1e-4).log_prob(1)", "exp() rounds to 0 here. Never leave log space."),
        ),
    ),
    Exercise(
        "log-sum-exp",
        "purenb.posterior",
        ("log_sum_exp",),
        "Return `log Σ e^s`. As written, that overflows or rounds to 0, so take out the largest "
        "score: `top + log Σ e^(s - top)`. If `top` is `-math.inf`, return it.",
        (
            Case("log_sum_exp([0.0, 1.0, 2.0])", "Add up e^s over the scores, and take the log."),
            Case("log_sum_exp([-1000.0, -1000.0])", "Subtract the top score, then add it back."),
            Case("log_sum_exp([-900.0, 900.0, 899.0])", "Subtract the largest score of all."),
            Case("log_sum_exp([-math.inf, -3.0])", "e^-inf is 0, and adds nothing."),
            Case("log_sum_exp([-math.inf, -math.inf])", "If the top is -inf, return it at once."),
        ),
    ),
    Exercise(
        "posterior",
        "purenb.posterior",
        ("log_posterior",),
        "Return a list with `score - log_sum_exp(scores)` for each score. Before that, subtract "
        "the largest score from them all: it changes nothing on paper, but beside a number such "
        "as -1e20 a float has no room for the small differences that matter.",
        (
            Case("log_posterior([-3.0, -2.0])", "Subtract log_sum_exp, and return logs."),
            Case("log_posterior([-1000.0, -1001.0, -1003.0])", "Stay in log space: no exp()."),
            Case("log_posterior([-math.inf, -5.0])", "An impossible class stays at -inf."),
            Case("log_posterior([-1e20, -1e20])", "First subtract the largest score from each."),
        ),
    ),
    Exercise(
        "folds",
        "purenb.folds",
        ("interleaved",),
        "Return k lists of the row numbers from 0 to `rows - 1`, each in rising order, with row i "
        "in list `i % k`. You may take it that k is from 2 to `rows`.",
        (
            Case("interleaved(6, 2)", "Row i goes to fold i % k. Rows count from 0."),
            Case("interleaved(5, 2)", "Lose no row when they do not divide evenly."),
            Case("interleaved(11, 4)", "There are k folds, and the first ones may be longer."),
            Case("interleaved(3, 3)", "Each fold may have just one row."),
        ),
    ),
    Exercise(
        "measures",
        "purenb.metrics",
        ("f1_score",),
        "F1 is `2 · precision · recall / (precision + recall)`, where precision is "
        "`tp / (tp + fp)` and recall is `tp / (tp + fn)`. Simplify that on paper to one fraction, "
        "so that it gives 0 when `tp` is 0. If all three counts are 0, return `None`.",
        (
            Case("f1_score(2, 1, 0)", "F1 is the harmonic mean, and not the ordinary one."),
            Case("f1_score(5, 2, 7)", "Both sorts of mistake count."),
            Case("f1_score(0, 0, 3)", "With mistakes but no true positive, the answer is 0."),
            Case("f1_score(0, 0, 0)", "With nothing to divide by, return None."),
        ),
    ),
    Exercise(
        "auc",
        "purenb.metrics",
        ("auc",),
        "`curve` is a list of points `(x, y)` from left to right, joined by straight lines. Return "
        "the area under it, or `None` if the list is empty. `pairwise(curve)` gives each point "
        "with the next.",
        (
            Case("auc([(0, 0), (0, 0.5), (0.25, 0.5), (0.25, 1), (1, 1)])", "Add width × height."),
            Case("auc([(0, 0), (1, 1)])", "Under a slanted step, use the mean of the two heights."),
            Case("auc([(0, 0), (0.2, 0.7), (0.5, 0.8), (1, 1)])", "Steps differ in width."),
            Case("auc([])", "An empty curve has no area: return None."),
        ),
    ),
    Exercise(
        "poisson",
        "purenb.course.tasks",
        ("Poisson.fit", "Rate.log_prob"),
        "A likelihood for counts. `fit` returns `Rate(λ)`, with λ = (the sum of the class's cells "
        "+ 1) / (their number + 1). `log_prob` returns the log of `λ^x · e^-λ / x!`, where λ is "
        "`self.rate` and `math.lgamma(x + 1)` is `log x!`.",
        (
            Case(
                "Poisson().fit({2: 1, 8: 1}, {2: 1, 8: 1}).rate", "Add 1 above and below.", 11 / 3
            ),
            Case("Poisson().fit({0: 1, 5: 3}, {0: 9, 5: 3}).rate", "Use the counts of `own`.", 3.2),
            Case("Poisson().fit({}, {1: 1, 2: 1}).rate", "An empty tally gives 1 / 1.", 1.0),
            Case("Rate(1.0).log_prob(2)", "Subtract both λ and log x!.", -1.6931471805599454),
            Case("Rate(3.5).log_prob(4)", "The log of λ^x is x · log λ.", -1.6670019563664735),
            Case(
                "Rate(2.0).log_prob(0.5)", "x need not be whole: use lgamma.", -1.5326441720847821
            ),
            Case("Rate(10.0).log_prob(500)", "Never leave log space.", -1470.0379119631332),
        ),
        points=2,
    ),
    Exercise(
        "four-buckets",
        "purenb.course.tasks",
        ("FourBuckets.cuts",),
        "Return a list of the class means and the mean of `overall`, in rising order and without "
        "repeats. Skip an empty tally.",
        (
            Case(
                f"FourBuckets().cuts({LINKS})",
                "The middle cut is mean(overall), which is not halfway between the others.",
                [1.0, 2.6, 5.0],
            ),
            Case("FourBuckets().cuts([{9: 3}, {1: 1}], {1: 1, 9: 3})", "Sort them.", [1, 7, 9]),
            Case(
                "FourBuckets().cuts([{1: 1, 3: 1}, {2: 2}], {1: 1, 2: 2, 3: 1})",
                "Equal means give one cut.",
                [2.0],
            ),
            Case(
                "FourBuckets().cuts([{}, {0: 3}, {8: 1}], {0: 3, 8: 1})",
                "Skip a tally that is empty, but not one whose mean is 0.",
                [0, 2, 8],
            ),
        ),
        points=2,
    ),
    Exercise(
        "threshold",
        "purenb.course.tasks",
        ("cheapest_threshold",),
        "A message is called spam when its probability is at least the threshold. Try each given "
        "probability, and `math.inf`, and return the one for which `fp_cost` · false positives + "
        "`fn_cost` · false negatives is least. On a tie, return the highest.",
        (
            Case(
                "cheapest_threshold([0.2, 0.8], [False, True], 1, 1)",
                "A probability equal to the threshold is called spam.",
                0.8,
            ),
            Case(
                "cheapest_threshold([0.1, 0.7, 0.6, 0.9], [False, False, True, True], 1, 5)",
                "A false negative is a spam below the threshold, and costs fn_cost.",
                0.6,
            ),
            Case(
                "cheapest_threshold([0.1, 0.7, 0.6, 0.95], [False, False, True, True], 2, 2)",
                "On a tie, return the highest threshold.",
                0.95,
            ),
            Case(
                "cheapest_threshold([0.5, 0.5, 0.3], [True, False, False], 9, 1)",
                "Try math.inf too. A ham whose probability equals the threshold is called spam.",
                math.inf,
            ),
        ),
        points=2,
    ),
)


def chosen(names: str | None) -> list[Exercise]:
    """Return the exercises that a list of names picks, in the course's order. None picks all."""
    if names is None:
        return list(EXERCISES)
    wanted = names.lower().replace(",", " ").split() or [""]
    known = [exercise.name for exercise in EXERCISES]
    for name in wanted:
        if name not in known:
            raise DataError(f"there is no exercise {name!r}; choose from {', '.join(known)}")
    return [exercise for exercise in EXERCISES if exercise.name in wanted]
