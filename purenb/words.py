"""What if a cell is a whole message?

Be naive once more, and suppose that each word was drawn on its own from the class's bag of words:

    P(message | c) = Π P(word | c)
    P(word | c)    = (count of the word in c + A) / (all the words in c + A · vocabulary size)

This is multinomial naive Bayes. The second line is the discrete likelihood, with words counted in
place of cells, so all that is new here is the splitting. Give the e-mails subject lines. Spam has
5 words, 3 of them "win", in a vocabulary of 4, so P(win | spam) = (3 + 1) / (5 + 4):

>>> spam = {"Win cash": 1, "win win now": 1}
>>> bag = Words().fit(spam, overall={**spam, "lunch now?": 3})
>>> round(math.exp(bag.log_prob("WIN")), 3)
0.444
>>> round(math.exp(bag.log_prob("Win, win a prize")), 3)       # (4/9)², with two words unknown
0.198
"""

from __future__ import annotations

import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from sys import intern
from unicodedata import normalize

from purenb.counts import Tally
from purenb.dataset import DataError, Dataset
from purenb.likelihoods import Discrete, Distribution, Likelihood


@lru_cache(maxsize=100_000)  # every fold and every class asks about the same messages
def words_of(message: str) -> tuple[str, ...]:
    """Split a message into lower-case runs of letters, digits and underscores.

    >>> words_of("Win $100, now!")
    ('win', '100', 'now')
    """
    # An é can be one character or two, so settle on one. `intern` keeps one copy of each word.
    return tuple(map(intern, re.findall(r"\w+", normalize("NFC", str(message)).lower())))


def count_words(messages: Tally[str]) -> Counter[str]:
    """Turn a tally of messages into a tally of their words."""
    # A message that came three times brings its words three times.
    return Counter(chain.from_iterable(words_of(text) * n for text, n in messages.items()))


@dataclass(frozen=True)
class Words:
    """The strategy for free text. It hands the counting to another likelihood."""

    per_word: Likelihood[str] = Discrete()

    def fit(self, own: Tally[str], overall: Tally[str]) -> Bag:
        """Fit one class's words. The vocabulary is that of all the training messages."""
        return Bag(self.per_word.fit(count_words(own), count_words(overall)))


@dataclass(frozen=True)
class Bag:
    """One class's words, with their order thrown away."""

    word: Distribution[str]

    def log_prob(self, value: str) -> float:
        """Return log P(message | class). Like any unseen value, an unknown word adds 0."""
        return math.fsum(map(self.word.log_prob, words_of(value)))


def as_text(data: Dataset, *names: str) -> Dataset:
    """Return the dataset with these columns marked to be read word by word."""
    for name in set(names) - {column.name for column in data.columns if not column.numeric}:
        raise DataError(f"there is no column of text called {name!r}")
    marked = [replace(c, adapt=Words) if c.name in names else c for c in data.columns]
    return data.with_columns(marked)
