"""The README.md of a student's folder."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from purenb.course.exercises import Exercise

OPENING = """\
# Build a spam filter

You will write the mathematics of a naive Bayes classifier, a few lines at a time, and then run it
on 4,601 real e-mails. The `.py` files here are the source of the purenb package, with some
functions emptied. Everything that you need is on this page and in those functions' docstrings.

## How to work

You need Python 3.10 or later, and purenb: run `pip install .` in the copy of it that you were
given. Run all the other commands in this folder.

1. Find an exercise's function, and replace its `raise NotImplementedError` line with your code.
2. Mark your work, as often as you like:

       python -m purenb.course grade .

Each exercise is marked alone, with purenb's own code standing in for all the rest, so you can do
them in any order. It scores when all of its cases pass. A failure shows the call, the expected
value, yours, and a hint.

You may add helper functions and standard-library imports, and call the file's other functions.
Changes to those other functions are ignored. Passing the work on to purenb's version of the same
function earns nothing. The marker hides what you print; to try a function out, start `python`
here and import it from your file.

## The idea

To classify a message with features x1 ... xd, naive Bayes gives each class c a score, and picks the
highest:

    score(c) = log P(c) + log P(x1 | c) + ... + log P(xd | c)

P(c) is the *prior*, each P(x | c) is a *likelihood*, and the probability of c once we have seen the
message is the *posterior*. We add logs, always natural ones, because a long product of small
numbers rounds to 0. The log of an impossible thing is `-math.inf`.

Training data reaches you as *tallies*: dicts from each value of a column to the number of rows
that have it. Three good messages (*ham*) with 0, 0 and 3 links make the tally `{0: 2, 3: 1}`. A
tally named `own` is one class's, and `overall` is the whole column's. Measurements are either
fitted with a bell curve, or sorted by *cuts* into *buckets* and counted.

To test a model we split the rows into *folds*, and hold out each in turn. Spam is the positive
class: `tp` counts the spam that was caught, `fn` the spam that was missed, and `fp` the ham that
was called spam.

## Exercises
"""

CLOSING = """
## Run your own classifier

`run` puts your functions in the place of purenb's, and cross-validates on Spambase, which comes
with purenb. Its class 1 is spam, and 0 is ham. After the file's name come the likelihood (0 for a
bell curve, 1 for counting) and the buckets (0 for none, 1 for the nearest class mean, N for N
buckets with equal numbers of rows).

    python -m purenb.course run . spambase.data 1 1
    python -m purenb.course run . spambase.data 0 0 --metrics

If your code is right, the "Average Testing Misclassification", or test error, of the first is 0.092
and of the second 0.183, when rounded.
"""

OWN_STRATEGIES = {
    "poisson": """
Your Poisson likelihood plugs in by name. Most of these columns are percentages and not counts, so
expect a poor 0.305:

    python -m purenb.course run . spambase.data tasks:Poisson 0
""",
    "four-buckets": """
Your four buckets should give 0.098:

    python -m purenb.course run . spambase.data 1 tasks:FourBuckets
""",
}

QUESTIONS = """
## Written questions

Answer these in `answers.md`, with the numbers that you get and a few sentences each. They use
purenb's own code, so they do not wait on the exercises.

1. With no buckets, every distinct number is a category. Give the training and the test error
   without smoothing and with it. Why is the gap between them so wide without?

       python -m purenb spambase.data 1 0 --smoothing 0
       python -m purenb spambase.data 1 0 --smoothing 1

2. Give the test error of bell curves and of two buckets. Open the report in a browser, and use its
   last section to say why bell curves do so badly here.

       python -m purenb spambase.data 0 0 --report bell.html
       python -m purenb spambase.data 1 1

3. The file lists all its spam first. Give the test error when the folds are runs of neighbouring
   rows. Why does it differ from that of the shuffled folds in question 2?

       python -m purenb spambase.data 1 1 --split contiguous

4. Losing a ham costs 9 times as much as letting a spam through. Read FP and FN from the pooled
   table near the end, and give the total cost at each threshold. Probabilities are *honest* if, of
   the messages given 0.9, nine in ten are spam, and so on. Why would 0.9 then be the best
   threshold? Try a higher one: are they honest?

       python -m purenb spambase.data 1 1 --threshold 0.5 --metrics
       python -m purenb spambase.data 1 1 --threshold 0.9 --metrics

## What to hand in

This folder's `.py` files, and `answers.md`.
"""


def handout(exercises: Sequence[Exercise]) -> str:
    parts = [OPENING]
    for number, exercise in enumerate(exercises, 1):
        names = " and ".join(f"`{name}`" for name in exercise.functions)
        points = f"{exercise.points} point{'s' * (exercise.points > 1)}"
        brief = textwrap.fill(exercise.brief, 100, break_on_hyphens=False)
        parts += [f"\n### {number}. {exercise.name} ({points})\n\n"]
        parts += [f"Write {names} in `{exercise.file}`.\n\n{brief}\n"]
    parts += [CLOSING]
    parts += [OWN_STRATEGIES.get(exercise.name, "") for exercise in exercises]
    return "".join([*parts, QUESTIONS])
