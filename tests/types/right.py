"""Uses that the docs describe. Strict mypy must accept every line."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from purenb import (
    MDL,
    Above,
    Bernoulli,
    Dataset,
    Discrete,
    Gaussian,
    Kernel,
    Model,
    Multinomial,
    NaiveBayes,
    Quantiles,
    Tally,
    Weighted,
    as_text,
    auc,
    cross_validate,
    evaluate,
    interleaved,
    load_spambase,
    make_dataset,
    mean,
    read_table,
    roc_curve,
    size,
    stratified,
)  # fmt: skip
from purenb.report.plot import curves_svg, roc_svg

data = load_spambase()
recipe = NaiveBayes(likelihood=Discrete(smoothing=1), discretizer=Quantiles(3))
result = cross_validate(recipe, data)
error: float = result.test_error + result.folds[0].train.confusion.error
print(result.folds[0].model.features[0].transform, result.pooled.confusion.counts[0][1] + 1)
cross_validate(recipe, data, interleaved(len(data), 10), threshold=0.9)
cross_validate(recipe, data, stratified(data.labels, 5, seed=1))
print(cross_validate(Weighted(recipe), data, [range(10)]).folds[0].model.weights["x"] + 1)
test = evaluate(recipe.fit(data.take(range(100))), data)
svg: str = roc_svg({"all": roc_curve(test.labels, test.log_odds)}) + curves_svg({"c": [(0, 1)]})
print(auc(test.roc_curve()))

rows = [[0, "friend"], [3, "stranger"]]
model = NaiveBayes().fit([[1.0, "red"], [2.9, None]], "ab")
NaiveBayes(Kernel(), MDL(), categories=Discrete(2)).fit(rows, ["ham", "spam"]).predict(rows)
model.predict([{"links": 6, "sender": "stranger"}], threshold=0.9)
print(model.predict_proba([(3.0, "blue")])[0]["a"] + model.explain([6, "stranger"]).log_odds)
model.predict(data)
read_table(Path("birds.csv"), label="species", drop=[1, "id"], delimiter="tab", header=True)
read_table("test.csv", like="train.csv", missing=["-"], positive=1)
as_text(make_dataset(rows, [0, 1], names=["n", "note"], categorical=["n"]), "note", split=str.split)

words = NaiveBayes(Multinomial(smoothing=1), prior="uniform").fit(["win", "lunch"], ["s", "h"])
text: str = words.tables() + words.working("win lunch")
words = words.learn(["free prize"], ["s"]).learn(data)
shares = {"ham": 0.9, "spam": 0.1}
NaiveBayes(Gaussian(floor=1e-9), text=Bernoulli(), prior=shares, min_messages=2)
NaiveBayes(Bernoulli(), Above(127), prior={0: 0.5, 1: 0.5}).fit([Counter("aab")], [0])
recipe.from_counts(data.counts + data.counts - data.counts)


@dataclass(frozen=True)
class Peak:
    centre: float

    def log_prob(self, value: float) -> float:
        return -math.fabs(value - self.centre)


class Laplace:
    def fit(self, own: Tally[float], overall: Tally[float]) -> Peak:
        return Peak(mean(own if size(own) else overall))


class Middle:
    def cuts(self, by_class: Sequence[Tally[float]], overall: Tally[float]) -> list[float]:
        return [mean(overall)]


class Tuned:
    def fit(self, train: Dataset) -> Model:
        return NaiveBayes(Laplace(), Middle()).fit(train)


cross_validate(Weighted(Tuned()), data)
