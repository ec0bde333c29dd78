"""Strict mypy must reject each line that says so, and no other."""

from purenb import (
    Discrete,
    Gaussian,
    Multinomial,
    NaiveBayes,
    Quantiles,
    Weighted,
    as_text,
    cross_validate,
    evaluate,
    load_spambase,
    read_table,
)  # fmt: skip

data = load_spambase()
rows = [[1.0], [2.0]]
model = NaiveBayes().fit(rows, "ab")

model.predict(42)  # wrong
model.predict([1.0, 2.0])  # wrong
model.predict(rows, threshold="high")  # wrong
model.explain(3.0)  # wrong
print(model.predict(rows)[0] + 1)  # wrong
NaiveBayes().fit("spambase.data")  # wrong
NaiveBayes().fit(rows)  # wrong
NaiveBayes().fit(data, "ab")  # wrong
NaiveBayes().predict(rows)  # wrong
read_table("birds.csv", lable="kind")  # wrong
read_table("birds.csv", header="yes")  # wrong
NaiveBayes(categories=Gaussian())  # wrong
NaiveBayes(Quantiles(3))  # wrong
NaiveBayes(Gaussian)  # wrong
NaiveBayes(Discrete(), 3)  # wrong
NaiveBayes(text=Discrete())  # wrong
NaiveBayes(prior="flat")  # wrong
Weighted(Multinomial())  # wrong
as_text(data, "message", split=len)  # wrong
cross_validate(NaiveBayes(), rows, [0, 1])  # wrong
cross_validate(model, data)  # wrong
evaluate(NaiveBayes(), data)  # wrong
