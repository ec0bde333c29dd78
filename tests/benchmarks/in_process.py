"""Time the Python interface beside scikit-learn's, with both already imported."""

import timeit
import warnings

import inputs
import peer
from sklearn.model_selection import cross_validate as their_cross_validate

from purenb import Discrete, NaiveBayes, Quantiles, cross_validate, make_dataset

RECIPES = {"0 0": NaiveBayes(), "1 3": NaiveBayes(Discrete(), Quantiles(3))}


def compare(task, ours, theirs, number=1):
    pairs = [[timeit.timeit(f, number=number) / number for f in (ours, theirs)] for _ in range(5)]
    mine, other = map(min, zip(*pairs))
    return [task, f"{mine * 1000:.3g} ms", f"{other * 1000:.3g} ms", f"{other / mine:.2f}x"]


def timings(arguments, x, y, one_row_only):
    recipe, rows, labels = RECIPES[arguments], x.tolist(), y.tolist()
    theirs = peer.pipeline(*arguments.split(), x).fit(x, y)
    ours = recipe.fit(rows, labels)
    yield compare(
        "predict one row", lambda: ours.predict(rows[:1]), lambda: theirs.predict(x[:1]), 300
    )
    if one_row_only:
        return
    data = make_dataset(rows, labels)
    yield compare("fit", lambda: recipe.fit(rows, labels), lambda: theirs.fit(x, y))
    yield compare("predict all rows", lambda: ours.predict(rows), lambda: theirs.predict(x))
    yield compare("predict a Dataset", lambda: ours.predict(data), lambda: theirs.predict(x))
    yield compare(
        "cross_validate",
        lambda: cross_validate(recipe, data),
        lambda: their_cross_validate(theirs, x, y, cv=10, return_train_score=True),
    )


def table(folder):
    warnings.simplefilter("ignore")
    yield ["Input", "Model", "Task", "purenb", "scikit-learn", "Speed-up"]
    for name in ("Spambase", "Spambase x10", "150 rows"):
        x, y = peer.read(inputs.write(name, folder))
        for arguments in RECIPES:
            for row in timings(arguments, x, y, one_row_only=name == "Spambase x10"):
                yield [name, f"`{arguments}`", *row]
