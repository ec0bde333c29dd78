"""model.working(row): each factor, each class's product, and the final division."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import cast

from purenb.discretizers import Buckets
from purenb.features import Feature
from purenb.likelihoods import Frequencies, Normal, safe_log
from purenb.posterior import TIE, Scores, log_posterior, verdicts
from purenb.tables.fitted import Fitted
from purenb.terms import Cell, Counted, in_order
from purenb.words import CountColumn, Presence, WordScorer, weighed
from purenb.working import factors
from purenb.working.factors import best, decimal, equation, exact, from_log, grid, left_out
from purenb.working.layout import Grid, Page, shown, some

MOST_FACTORS = 30
MOST_NOTES = 6
NO_WEIGHTS: Mapping[str, float] = {}


@dataclass(frozen=True)
class Factor:
    """One line of the product."""

    name: str
    log_ps: Scores  # for each class, in the file's units
    formula: Callable[[int], str] = lambda c: ""  # for a class: how its factor comes about


@dataclass(frozen=True)
class Dropped:
    """What gives no factor, and why."""

    name: str
    reason: str


def working(
    model: Fitted,
    row: Sequence[Cell],
    threshold: float,
    plain: Fitted | None = None,
    weights: Mapping[str, float] = NO_WEIGHTS,
) -> Page:
    """Set out a row's calculation. A weighted model's factors are those of its `plain` one."""
    found: list[Factor] = []
    dropped: dict[str, list[str]] = {}
    for feature, cell in zip((plain or model).features, row):
        for line in lines_of(feature, cell, factors.why_silent(model)):
            if isinstance(line, Dropped):
                dropped.setdefault(line.reason, []).append(line.name)
            else:
                found.append(raised(line, weights[feature.name]) if weights else line)

    scores, joint = model.score_row(row), log_products(model, row, weights)
    classes = best(scores, factors.MOST_CLASSES)
    chosen = best([factors.spread(line.log_ps) for line in found], MOST_FACTORS)
    formulas = [""] * len(scores) if plain else factors.prior_formulas(model)
    prior = Factor("prior, as learnt" if plain else "prior", model.log_priors, formulas.__getitem__)
    lines = [prior, *(found[i] for i in chosen)]
    if others := [found[i].log_ps for i in sorted(set(range(len(found))) - set(chosen))]:
        name = f"{len(others):,} less telling factors together"
        lines.append(Factor(name, list(map(sum, zip(*others)))))

    in_logs = any(factors.LIMIT <= abs(joint[c]) < math.inf for c in classes)
    table = [["Factor", *(shown(model.classes[c]) for c in classes)]]
    table += [[line.name, *(written(line, c, in_logs) for c in classes)] for line in lines]
    total = Factor("sum of the logs" if in_logs else "product", joint)
    table.append([total.name, *(written(total, c, in_logs) for c in classes)])

    parts: list[str | Grid] = [grid(table)]
    parts += left_out(len(scores) - len(classes), "classes", "most probable")
    if any(line.formula(classes[0]).lstrip("(").startswith("N(") for line in lines):
        parts.append("N(x; m, s) is the bell curve exp(-(x - m)^2 / (2 s^2)) / (s sqrt(2 pi)).")
    filled = (j for j, cell in enumerate(row) if cell is not None)
    notes = [note for j in filled for note in factors.curve_notes(plain or model, j, classes)]
    parts += notes[:MOST_NOTES] + left_out(len(notes) - MOST_NOTES, "such notes", "first")
    if in_logs:
        parts.append("A product is beyond a float's range, so we add natural logarithms instead.")
    for reason, names in dropped.items():
        parts.append(f"No factor for {some(names, 10)}: {reason}.")
    parts += ["", *division(model, scores, joint, classes, in_logs)]
    [verdict] = verdicts([scores], model.classes, model.counts.task.positive, threshold)
    return Page.of([*parts, f"Verdict: {shown(verdict)}{remark(model, scores, threshold)}"])


def log_products(
    model: Fitted, row: Sequence[Cell], weights: Mapping[str, float] = NO_WEIGHTS
) -> Scores:
    """Return the log of P(class) · P(row | class) for each class, in the file's units."""
    scores = model.score_row(row)
    if scores is model.log_priors:  # which is what a row gets if it is impossible in every class
        return [-math.inf] * len(scores)
    # A density is per unit, so stretching a scaled column back to its range thins it as much.
    filled = (f for f, cell in zip(model.features, row) if cell is not None and not f.silent)
    shift = sum(weights.get(f.name, 1) * math.log(factors.span(f)) for f in filled)
    return [score - shift for score in scores]


def written(line: Factor, c: int, in_logs: bool) -> str:
    formula = line.formula(c)
    if in_logs:
        return equation(formula and f"ln({formula})", decimal(line.log_ps[c]))
    return equation(formula, from_log(line.log_ps[c]))


def raised(line: Factor, weight: float) -> Factor:
    """Return a factor to the power of its feature's weight."""

    def formula(c: int) -> str:
        return f"({line.formula(c) or from_log(line.log_ps[c])})^{weight:.6g}"

    return Factor(line.name, [weighed(log_p, weight) for log_p in line.log_ps], formula)


def division(
    model: Fitted, scores: Scores, joint: Scores, classes: Sequence[int], in_logs: bool
) -> Iterator[str]:
    """Yield the last step, for each class."""
    results = [from_log(log_p) for log_p in log_posterior(scores)]
    top = max(joint)
    if top == -math.inf:
        yield "Every product is 0, and 0 / 0 is no answer, so the priors stand."
        yield from (f"P({shown(model.classes[c])} | row) = {results[c]}" for c in classes)
        return
    if in_logs:
        yield "Take the largest sum from each, which changes no ratio, and undo the logarithms."
    products = [f"e^{decimal(x - top)}" if in_logs else from_log(x) for x in joint]
    whole = " + ".join(products[c] for c in classes) + " + ..." * (len(classes) < len(joint))
    for c in classes:
        yield f"P({shown(model.classes[c])} | row) = {products[c]} / ({whole}) = {results[c]}"


def remark(model: Fitted, scores: Scores, threshold: float) -> str:
    """Explain a verdict that the probabilities alone do not."""
    if threshold != 0.5:
        return f" ({shown(model.counts.task.positive)} needs at least {threshold:g})"
    tied = sum(math.isclose(score, max(scores), rel_tol=0, abs_tol=TIE) for score in scores) > 1
    rule = "the positive class" if len(scores) == 2 else "the last in sorted order"
    return f" (a tie goes to {rule})" * tied


def lines_of(feature: Feature, cell: Cell, why_silent: str) -> Iterator[Factor | Dropped]:
    """Yield the factors that one cell brings."""
    name, fitted = shown(feature.name), feature.distributions
    if feature.silent:
        yield Dropped(name, why_silent)
        return
    if cell is None or (cell == 0 and isinstance(fitted[0], CountColumn)):
        yield Dropped(name, "missing" if cell is None else "a count of 0")
        return
    value = feature.prepare(cell)
    if isinstance(fitted[0], WordScorer):
        yield from word_lines(cast("Sequence[WordScorer]", fitted), cast(Counted, value))
        return
    if isinstance(fitted[0], CountColumn):
        scorers = [cast(CountColumn, each).scorer for each in fitted]
        yield from word_lines(scorers, {feature.name: cast(float, value)})
        return
    name = f"{name} = {shown(cell)}"
    if isinstance(feature.transform, Buckets):
        name += f" ({factors.level_name(feature, value)})"
    if isinstance(fitted[0], Frequencies) and value not in fitted[0].known:
        yield Dropped(name, "never seen in training")
        return

    def formula(c: int) -> str:
        own = fitted[c]
        if isinstance(own, Normal):
            x = value if isinstance(feature.transform, Buckets) else cell
            mean, deviation = map(decimal, factors.mean_and_deviation(feature, own))
            return f"N({shown(x)}; {mean}, {deviation})"
        return factors.fraction(own, value) if isinstance(own, Frequencies) else ""

    shift = math.log(factors.span(feature))
    yield Factor(name, [own.log_prob(value) - shift for own in fitted], formula)


def word_lines(
    scorers: Sequence[WordScorer], bag: Mapping[str, float]
) -> Iterator[Factor | Dropped]:
    """Yield a factor for each word that the message has, and in Bernoulli's model that it lacks."""
    first = scorers[0]

    def formula(word: str, times: float, c: int) -> str:
        own = scorers[c].word
        return (
            factors.word_formula(own, word, times)
            if times
            else f"1 - {factors.fraction(own, word)}"
        )

    for word, used in bag.items():
        times = 1 if first.once else used
        name = shown(word) + f" x {exact(times)}" * (times != 1)
        if word not in first.word.known:
            yield Dropped(shown(word), "not in the vocabulary")
        elif isinstance(first.word, Presence):
            log_ps = [safe_log(each.word.share(word)) for each in scorers]
            yield Factor(f"{name} is present", log_ps, partial(formula, word, 1))
        else:
            log_ps = [each.term(word, used) for each in scorers]
            yield Factor(name, log_ps, partial(formula, word, times))
    if isinstance(first.word, Presence):
        for word in in_order(word for word in first.word.known if word not in bag):
            log_ps = [safe_log(1 - each.word.share(word)) for each in scorers]
            yield Factor(f"{shown(word)} is absent", log_ps, partial(formula, word, 0))
