"""What must we remember about the training rows?

Only how many rows each class has, and how often each value of each column occurs in each class.
Naive Bayes is counting:

    rows  --count-->  Counts  --learn-->  Model  --score-->  verdicts

Most files work on the same five e-mails, which example.py holds. Ham is mail that you want.

    links  sender    | label
      0    friend    | ham
      0    friend    | ham
      3    stranger  | ham
      2    stranger  | spam
      8    stranger  | spam

A *tally* is a dict from each value to its count. `INBOX` is a `Dataset`, a table whose `counts` are
all its tallies, and whose `take` picks some of its rows:

>>> from purenb.example import INBOX
>>> counts = INBOX.counts
>>> counts.sizes
{'ham': 3, 'spam': 2}
>>> links, sender = counts.columns
>>> links.tallies
{'ham': {0.0: 2, 3.0: 1}, 'spam': {2.0: 1, 8.0: 1}}
>>> sender.tallies
{'ham': {'friend': 2, 'stranger': 1}, 'spam': {'stranger': 2}}

Counts add and subtract. So to learn from new mail we add its counts, and to hold some mail back
for a test we take its counts away. Without the last e-mail, only one spam is left:

>>> rest = counts - INBOX.take([4]).counts
>>> rest.sizes, rest.columns[0].tallies["spam"]
({'ham': 3, 'spam': 1}, {2.0: 1})
>>> rest + INBOX.take([4]).counts == counts
True

Read next: likelihoods.py.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from purenb.terms import Cell, Heading, Label, Task, V, W, Words, require

Tally = Mapping[V, int]  # value -> count. Missing cells are not counted.
ByClass = Mapping[Label, Tally[Cell]]  # class -> its tally. A class with nothing has no entry.


@dataclass(frozen=True)
class Counts:
    """All that naive Bayes learns from."""

    sizes: Tally[Label]  # how many rows each class has
    columns: tuple[ColumnCounts, ...]
    task: Task = field(compare=False)  # the list of classes, and which is the positive one

    def __add__(self, other: Counts) -> Counts:
        """Return the counts of both lots of rows together."""
        require(len(self.columns) == len(other.columns), "counts of different columns cannot add")
        # No count involves two columns, so each column is added on its own.
        columns = [ours + theirs for ours, theirs in zip(self.columns, other.columns)]
        return Counts(add(self.sizes, other.sizes), tuple(columns), self.task.joined(other.task))

    def __sub__(self, part: Counts) -> Counts:
        """Return the counts that we would have, had we never seen these of our rows."""
        require(len(self.columns) == len(part.columns), "counts of other columns are no part")
        columns = [ours - theirs for ours, theirs in zip(self.columns, part.columns)]
        return Counts(subtract(self.sizes, part.sizes), tuple(columns), self.task)


@dataclass(frozen=True)
class ColumnCounts:
    """One column's tally in each class. Text is counted by word, and not by message."""

    heading: Heading  # its name, and its kind: "number", "category" or "words"
    tallies: ByClass  # how often each value, or each word, occurs
    rows_with: ByClass = field(default_factory=dict)  # for text: how many messages have each word
    messages: Tally[Label] = field(default_factory=dict)  # for text: how many messages there are

    @property
    def empty(self) -> bool:
        """Has the column had no cells so far?"""
        return not (self.tallies or self.messages or self.heading.declared)

    def __add__(self, other: ColumnCounts) -> ColumnCounts:
        # An empty column takes its kind from the first cells to arrive.
        return ColumnCounts(
            other.heading if self.empty else self.heading.joined(other.heading),
            class_by_class(add, self.tallies, other.tallies),
            class_by_class(add, self.rows_with, other.rows_with),
            add(self.messages, other.messages),
        )

    def __sub__(self, part: ColumnCounts) -> ColumnCounts:
        return ColumnCounts(
            self.heading,
            class_by_class(subtract, self.tallies, part.tallies),
            class_by_class(subtract, self.rows_with, part.rows_with),
            subtract(self.messages, part.messages),
        )


# ---- Making tallies


def tally(cells: Iterable[V]) -> dict[V, int]:
    """Count how often each value occurs.

    >>> tally(["friend", "friend", "stranger"])
    {'friend': 2, 'stranger': 1}
    """
    # A Counter starts every value at 0, and adds 1 each time that it meets the value.
    return dict(Counter(cells))


def tally_words(messages: Iterable[Words]) -> tuple[dict[Cell, int], dict[Cell, int]]:
    """Count how often each word is used, and how many messages use it.

    >>> uses, rows_with = tally_words([["win", "cash"], ["win", "win", "now"]])
    >>> uses["win"], rows_with["win"]
    (3, 2)
    """
    uses: Counter[Cell] = Counter()
    rows_with: Counter[Cell] = Counter()
    for words in messages:
        # Every use counts: "win win now" adds 2 to "win".
        uses.update(words)
        # A set holds each word once, so here the same message adds only 1.
        rows_with.update(set(words))
    return dict(uses), dict(rows_with)


# ---- Reading a tally


def size(tally: Tally[V]) -> int:
    """Return n, the number of cells that were counted. (`len` gives the distinct values.)

    >>> size({0: 2, 3: 1})
    3
    """
    return sum(tally.values())


def mean(tally: Tally[float]) -> float:
    """Return the average of the counted cells: Σ count · value / n.

    >>> mean({0: 2, 3: 1})                                     # (2·0 + 1·3) / 3
    1.0
    """
    # A value that was seen twice counts twice. (fsum is sum, without the rounding errors.)
    total = math.fsum([count * value for value, count in tally.items()])
    return total / size(tally)


def variance(tally: Tally[float]) -> float:
    """Return the sample variance, Σ count · (value - mean)² / (n - 1), of two or more cells.

    >>> variance({2: 1, 8: 1})                                 # (3² + 3²) / 1
    18.0
    """
    # Variance measures spread: how far, squared, the cells lie from their centre.
    centre = mean(tally)
    squares = [count * (value - centre) * (value - centre) for value, count in tally.items()]
    # Cells lie closer to their own mean than to the true one. Dividing by n - 1 makes up for that.
    return math.fsum(squares) / (size(tally) - 1)


# ---- New tallies from old


def add(first: Tally[V], second: Tally[V]) -> dict[V, int]:
    """Return the tally of both lots of cells.

    >>> add({"friend": 2, "stranger": 1}, {"stranger": 2})
    {'friend': 2, 'stranger': 3}
    """
    return pool([first, second])


def pool(tallies: Sequence[Tally[V]]) -> dict[V, int]:
    """Add up any number of tallies. The classes' tallies add up to that of the whole column."""
    # Start from a copy of the first, so that no tally of the caller's is changed.
    overall = dict(tallies[0])
    for other in tallies[1:]:
        for value, count in other.items():
            # A value that we have not met yet starts from 0.
            overall[value] = overall.get(value, 0) + count
    return overall


def subtract(whole: Tally[V], part: Tally[V]) -> dict[V, int]:
    """Return the tally of the cells that are left when a part is taken away.

    >>> subtract({"friend": 2, "stranger": 1}, {"friend": 1, "stranger": 1})
    {'friend': 1}
    """
    left = dict(whole)
    for value, count in part.items():
        remaining = left.get(value, 0) - count
        if remaining > 0:
            left[value] = remaining
        else:
            # The value must vanish. Even with a count of 0, it would tell the model about the
            # rows that were taken away.
            require(remaining == 0, "only rows that were counted can be taken away")
            del left[value]
    return left


def regroup(tally: Tally[V], change: Callable[[V], W]) -> dict[W, int]:
    """Return the tally that we would have, had every cell been changed before we counted.

    >>> regroup({0: 2, 2: 1, 3: 1, 8: 1}, lambda links: "some" if links else "none")
    {'none': 2, 'some': 3}
    """
    changed: dict[W, int] = {}
    for value, count in tally.items():
        # Several old values may become one new value, so add to its count; don't overwrite it.
        new = change(value)
        changed[new] = changed.get(new, 0) + count
    return changed


def class_by_class(
    combine: Callable[[Tally[Cell], Tally[Cell]], Tally[Cell]], ours: ByClass, theirs: ByClass
) -> ByClass:
    """Add, or subtract, each class's tally in turn."""
    # A class that only we have stays as it is.
    result = dict(ours)
    for label, their_tally in theirs.items():
        result[label] = combine(ours.get(label, {}), their_tally)
        # As with a value, a class that has nothing left vanishes.
        if not result[label]:
            del result[label]
    return result
