"""How do one column's tallies become something that can score a cell?

That depends on the column's kind. Each has its function here, and each gives a `Feature`:

    category    count its values                            learn_categories
    number      bucket or scale it, and fit a likelihood    learn_numbers
    words       count its words                             learn_text
    numbers that are counts of words, all together          learn_count_columns

Cut the links at 2, into "few" (bucket 0) and "many" (bucket 1). Ham then has two messages with
few and one with many, and spam has one of each:

>>> from purenb.example import INBOX
>>> links = learn_numbers(INBOX.counts.columns[0], ["ham", "spam"], Discrete(), Above(2))
>>> links.transform
Buckets(cuts=(2,))
>>> [distribution.own for distribution in links.distributions]
[{0: 2, 1: 1}, {0: 1, 1: 1}]

You will see `cast(type, value)` here. It just returns the value, and tells a type checker what the
column's kind has already told us.

Read next: explanation.py.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import fsum
from typing import cast

from purenb.counts import ColumnCounts, Counts, Tally, pool, regroup
from purenb.discretizers import Above, Buckets, Discretizer
from purenb.likelihoods import Discrete, Distribution, Likelihood, Silent
from purenb.normalization import MinMax
from purenb.terms import Cell, Counted, Heading, Label, V
from purenb.words import Bernoulli, CountColumn, WordCounts, WordModel, WordScorer

Classes = Sequence[Label]


@dataclass(frozen=True)
class Feature:
    """All that was learnt about one column."""

    heading: Heading
    transform: Buckets | MinMax | None  # what is done to a number before it is scored
    distributions: tuple[Distribution[Cell], ...]  # one for each class

    @property
    def name(self) -> str:
        """The column's name."""
        return self.heading.name

    @property
    def silent(self) -> bool:
        """Did the column give nothing to learn?"""
        return isinstance(self.distributions[0], Silent)

    def prepare(self, cell: Cell) -> Cell:
        """Do to a new cell what was done to the training cells."""
        # A number is bucketed with the training cuts, or scaled with the training range.
        if self.transform is not None:
            return self.transform.apply(cast(float, cell))
        # A message becomes a bag of words.
        if self.heading.kind == "words":
            return Counted.of(self.heading.words(cell))
        # A category stays as it is.
        return cell


def learn_categories(
    column: ColumnCounts, classes: Classes, likelihood: Likelihood[Cell]
) -> Feature:
    """Learn a column such as the sender."""
    # List the classes' tallies in order. A class that has no cells gets an empty one.
    by_class = [column.tallies.get(label, {}) for label in classes]
    # The file may declare values that no row has. They still count towards K.
    return feature(column.heading, None, fit_each(likelihood, by_class, column.heading.declared))


def learn_numbers(
    column: ColumnCounts,
    classes: Classes,
    likelihood: Likelihood[float],
    discretizer: Discretizer | None,
) -> Feature:
    """Learn a column such as the links."""
    by_class = number_tallies(column, classes)
    # Step 1: choose the cuts, or find the range, from the training values.
    transform = choose_transform(by_class, likelihood, discretizer)
    # Step 2: bucket or scale the values. We need not go back to the rows for that, because changing
    # a tally's values gives the tally of the changed column.
    if transform is not None:
        by_class = [regroup(own, transform.apply) for own in by_class]
    # Step 3: fit each class. A fixed cut has two sides, even if the rows were all on one of them.
    sides = [0, 1] if is_fixed(discretizer) else []
    return feature(column.heading, transform, fit_each(likelihood, by_class, sides))


def fit_each(
    likelihood: Likelihood[V], by_class: Sequence[Tally[V]], declared: Sequence[V]
) -> Sequence[Distribution[V]]:
    """Return one distribution for each class."""
    # The classes' tallies add up to the whole column's, whose keys are the K known values.
    overall = pool(by_class)
    # When we count, a value that is known but was never seen joins them, with a count of 0.
    if isinstance(likelihood, Discrete):
        for value in declared:
            overall.setdefault(value, 0)
    # A column with only one value cannot tell the classes apart, whatever a new row holds.
    if len(overall) < 2:
        return [Silent()] * len(by_class)
    # Each class gets a distribution of its own, from its own tally.
    return [likelihood.fit(own, overall) for own in by_class]


def learn_text(column: ColumnCounts, classes: Classes, model: WordModel, least: int) -> Feature:
    """Learn a column of messages, from the words that are in at least `least` of them."""
    by_class = [word_counts(column, label) for label in classes]
    # The vocabulary is every word of the training messages, with its uses in all the classes.
    everything = pool([own.uses for own in by_class])
    for word in column.heading.declared:
        everything.setdefault(str(word), 0)
    # Rare words may be struck out, as if they had never been written.
    rare = rare_words(everything, [own.rows_with for own in by_class], least)
    # If no words are left, there is nothing to learn.
    if len(rare) == len(everything):
        return silent_feature(column.heading, classes)
    return feature(column.heading, None, fit_word_model(model, by_class, everything, rare))


def fit_word_model(
    model: WordModel, by_class: Sequence[WordCounts], everything: Tally[str], rare: set[str]
) -> list[WordScorer]:
    """Return one scorer for each class."""
    vocabulary = without(rare, everything)
    scorers = []
    for own in by_class:
        # Strike the rare words from the class's counts too, and let the strategy fit the rest.
        kept = WordCounts(without(rare, own.uses), without(rare, own.rows_with), own.messages)
        scorers.append(model.fit_words(kept, vocabulary))
    return scorers


# ---- Words that come as columns. A first reading can stop here.


def learn_count_columns(
    counts: Counts, model: WordModel, discretizer: Discretizer | None, least: int
) -> dict[str, Feature]:
    """Learn the number columns as one bag of words, in which each column's name is a word.

    Some tables have their words counted already. Under the columns "win" and "lunch", the row
    [2, 1] is just the message "win win lunch".
    """
    classes = counts.task.classes
    columns = [column for column in counts.columns if column.heading.kind == "number"]
    by_class = [count_as_words(columns, label) for label in classes]
    # Every column is in the vocabulary, with its uses in all the classes, unless it is too rare.
    everything = pool([own.uses for own in by_class])
    rare = rare_words(everything, [own.rows_with for own in by_class], least)

    features = {}
    for column in columns:
        if column.heading.name in rare:
            features[column.heading.name] = silent_feature(column.heading, classes)
        elif isinstance(model, Bernoulli):
            # To Bernoulli's model a number is a yes or a no, which is to count two buckets.
            counting, cut = Discrete(model.smoothing), discretizer or Above(0)
            features[column.heading.name] = learn_numbers(column, classes, counting, cut)

    # The other three models share each class's total out among all the columns.
    rest = [column.heading for column in columns if column.heading.name not in features]
    scorers = fit_word_model(model, by_class, everything, rare) if rest else []
    for heading in rest:
        # A bag's score is a sum over its words, so each column can add its own term.
        terms = [CountColumn(heading.name, scorer) for scorer in scorers]
        features[heading.name] = feature(heading, None, terms)
    return features


def count_as_words(columns: Sequence[ColumnCounts], label: Label) -> WordCounts:
    """Turn one class's tallies of numbers into counts of words."""
    uses, rows_with = {}, {}
    for column in columns:
        word = column.heading.name
        [own] = number_tallies(column, [label])
        # The tally {0: 2, 3: 1} says that two rows never used the word, and one used it 3 times.
        # (Fractions of a use, such as percentages, add up just the same.)
        uses[word] = cast(int, fsum([times * rows for times, rows in own.items()]))
        rows_with[word] = sum([rows for times, rows in own.items() if times > 0])
    # Only Bernoulli's model counts messages, and it takes such columns as yes-or-no buckets.
    return WordCounts(uses, rows_with, messages=0)


# ---- The details


def choose_transform(
    by_class: Sequence[Tally[float]], likelihood: Likelihood[float], discretizer: Discretizer | None
) -> Buckets | MinMax | None:
    """Return a number column's buckets, or its scale, or None if it is to stay as it is."""
    # Counting has no use for a scale, and any likelihood may say the same.
    if discretizer is None and not getattr(likelihood, "scaled", True):
        return None
    overall = pool(by_class)
    # One value has no range, and no gap to cut in. Only a fixed cut needs neither.
    if len(overall) < 2 and not is_fixed(discretizer):
        return None
    if discretizer is None:
        return MinMax.fit(overall)
    return Buckets.fit(discretizer, by_class, overall)


def is_fixed(discretizer: Discretizer | None) -> bool:
    """Was the cut chosen without a look at the rows?"""
    return isinstance(discretizer, Above) and discretizer.threshold != "mean"


def rare_words(vocabulary: Iterable[str], rows_with: Sequence[Tally[str]], least: int) -> set[str]:
    """Return the words that are in fewer than `least` messages. By default there are none."""
    if least == 1:
        return set()
    messages = pool(rows_with)
    return {word for word in vocabulary if messages.get(word, 0) < least}


def without(rare: set[str], words: Tally[str]) -> Tally[str]:
    """Return a tally of words, less the rare ones."""
    return {word: count for word, count in words.items() if word not in rare} if rare else words


def number_tallies(column: ColumnCounts, classes: Classes) -> Sequence[Tally[float]]:
    """Return each class's tally of a number column."""
    return [cast("Tally[float]", column.tallies.get(label, {})) for label in classes]


def word_counts(column: ColumnCounts, label: Label) -> WordCounts:
    """Return one class's counts of a text column."""
    uses = cast("Tally[str]", column.tallies.get(label, {}))
    rows_with = cast("Tally[str]", column.rows_with.get(label, {}))
    return WordCounts(uses, rows_with, column.messages.get(label, 0))


def silent_feature(heading: Heading, classes: Classes) -> Feature:
    """Return a feature that has nothing to say."""
    return Feature(heading, None, (Silent(),) * len(classes))


def feature(
    heading: Heading, transform: Buckets | MinMax | None, fitted: Sequence[Distribution[V]]
) -> Feature:
    """Pack up a feature. Its distributions will be asked only about cells of their own kind."""
    return Feature(heading, transform, cast("tuple[Distribution[Cell], ...]", tuple(fitted)))
