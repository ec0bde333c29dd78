"""Small tables for the tests: fixed ones, and a strategy that makes them up."""

import random
from pathlib import Path

from hypothesis import strategies as st

from purenb import (
    MDL,
    Above,
    ClassMeans,
    Discrete,
    EqualWidth,
    Gaussian,
    Kernel,
    NaiveBayes,
    Quantiles,
)

ROOT = Path(__file__).resolve().parents[1]

RECIPES = [
    NaiveBayes(),
    NaiveBayes(Discrete()),
    NaiveBayes(Discrete(0)),
    NaiveBayes(Discrete(0.5), Quantiles(3)),
    NaiveBayes(Discrete(), ClassMeans()),
    NaiveBayes(Discrete(), EqualWidth(4)),
    NaiveBayes(Discrete(), Above("mean")),
    NaiveBayes(Discrete(), MDL()),
    NaiveBayes(Gaussian(), Quantiles(3)),
    NaiveBayes(Kernel()),
]
recipes = st.sampled_from(RECIPES)

# Quarters are exact as floats, so a change of units by a power of two rounds nothing.
numbers = st.none() | st.integers(-20, 20).map(lambda n: n / 4)
colours = st.sampled_from(["red", "green", "blue", None])


@st.composite
def tables(draw, fewest=6):
    """Rows of two numbers and a category, with missing cells, and their labels."""
    first = [0.25, 1.0, "red"]  # so that each column shows its kind
    others = st.lists(st.tuples(numbers, numbers, colours).map(list), min_size=fewest, max_size=25)
    rows = [first, *draw(others)]
    return rows, draw(st.lists(st.sampled_from("abc"), min_size=len(rows), max_size=len(rows)))


def birds(count=40, kinds=("gull", "tern")):
    """A header and rows of text: two measurements, a category and the label."""
    generator = random.Random(7)
    rows = [["wing", "mass", "coast", "kind"]]
    for i in range(count):
        c = i % len(kinds)
        wing, mass = generator.gauss(30 + 4 * c, 3), generator.gauss(900 + 200 * c, 150)
        coast = generator.choice(["north", "south", "south west"][: 2 + c])
        rows.append([f"{wing:.1f}", f"{mass:.0f}", coast, kinds[c]])
    return rows


def lines(rows, delimiter=","):
    return [delimiter.join(row) for row in rows]
