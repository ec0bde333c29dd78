"""What if a cell is a whole message?

Be naive once more: forget the order of the words, and let each be a clue on its own. What is left
of the message is a *bag of words*. The textbooks have four ways to score one. V is the number of
words in the *vocabulary*, which is all the words of the training messages.

    multinomial  every use of a word is a factor   (uses of w in c + A) / (words in c + A · V)
    binary       the same, but a word counts at most once in a message
    Bernoulli    each of the V words is a factor   p if it is there, and 1 - p if not, where
                                                   p = (messages of c with w + A) / (n_c + 2A)
    complement   divide by the multinomial factors of all the other classes together

Suppose that the spam says "win cash" and "win win now", and the ham says "lunch now". Spam has 5
words, 3 of them "win", and V is 4. So P(win | spam) = (3 + 1) / (5 + 4):

>>> uses, rows_with = {"win": 3, "cash": 1, "now": 1}, {"win": 2, "cash": 1, "now": 1}
>>> spam = WordCounts(uses, rows_with, messages=2)
>>> bag = Multinomial().fit_words(spam, vocabulary={"win": 3, "cash": 1, "now": 2, "lunch": 1})
>>> round(bag.word.share("win"), 3)
0.444
>>> round(math.exp(bag.log_prob({"win": 2, "prize": 1})), 3)   # (4/9)², for "prize" is unknown
0.198

Read next: features.py.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

from purenb.counts import Tally
from purenb.likelihoods import Frequencies, check_smoothing, safe_log, smoothed
from purenb.terms import DataError, require

Bag = Mapping[str, float]  # word -> how often it is used


@dataclass(frozen=True)
class WordCounts:
    """One class's messages, counted by word. All four strategies learn from this."""

    uses: Tally[str]  # how often each word is used
    rows_with: Tally[str]  # how many messages have each word
    messages: int  # n_c


@dataclass(frozen=True)
class WordScorer:
    """What one class makes of a bag of words. All four strategies give one of these."""

    word: Frequencies[str]  # what one use of a word adds to the score
    once: bool = False  # does a repeated word count only once?
    empty: float = 0.0  # the score of a message with no words
    always: frozenset[str] = frozenset()  # words without which a message is impossible
    weight: float = 1.0  # only weights.py changes this

    def log_prob(self, value: Bag) -> float:
        """Return log P(message | class), or for Complement, minus that of the other classes."""
        # Start from a message with no words...
        total = self.start(value)
        # ...and add each word's term. Adding logs multiplies the words' factors.
        for word, times in value.items():
            total += self.term(word, times)
        return total

    def start(self, bag: Bag) -> float:
        """Return the score before any word is added. It is 0, except in Bernoulli's model."""
        return weighed(self.empty if self.always <= bag.keys() else -math.inf, self.weight)

    def term(self, word: str, times: float) -> float:
        """Return what a word adds to the score, if it is used this many times."""
        # A word that is not used adds nothing, however unlikely it is.
        if times == 0:
            return 0.0
        # A word that is used twice is two factors: p · p, whose log is 2 · log p.
        factors = 1 if self.once else times
        return weighed(factors * self.word.log_prob(word), self.weight)


@dataclass(frozen=True)
class WordModel(ABC):
    """What the four strategies share. Each must write its own `fit_words`."""

    smoothing: float = 1.0  # A

    def __post_init__(self) -> None:
        check_smoothing(self.smoothing)

    @abstractmethod
    def fit_words(self, own: WordCounts, vocabulary: Bag) -> WordScorer:
        """Fit one class. `vocabulary` has each known word's uses in all the classes together."""

    def frequencies(self, counts: Bag, vocabulary: Bag) -> Frequencies[str]:
        """Count and smooth as for any category, with the V words as its K values."""
        return Frequencies(counts, vocabulary, math.fsum(counts.values()), self.smoothing)


class Multinomial(WordModel):
    """The usual model for text: each word of a message is a fresh draw from the class's words."""

    def fit_words(self, own: WordCounts, vocabulary: Bag) -> WordScorer:
        # A word's probability is its share of all the words that the class has used.
        return WordScorer(self.frequencies(own.uses, vocabulary))


class Binary(WordModel):
    """Multinomial, but saying "win" a second time is no news."""

    def fit_words(self, own: WordCounts, vocabulary: Bag) -> WordScorer:
        # With every message's counts clipped to 1, a word's count is the messages that have it.
        # New messages are clipped in the same way.
        return WordScorer(self.frequencies(own.rows_with, vocabulary), once=True)


class Bernoulli(WordModel):
    """Each word of the vocabulary is a yes-or-no feature, so an absent word is evidence too."""

    def fit_words(self, own: WordCounts, vocabulary: Bag) -> WordScorer:
        presence = Presence(own.rows_with, vocabulary, own.messages, self.smoothing)
        # A message lacks nearly all of the V words. So we score the message that lacks them all,
        # once, and afterwards correct for the few words that a real one has.
        absent = []
        always = []
        for word in vocabulary:
            p = presence.share(word)
            if p < 1:
                absent.append(math.log(1 - p))
            else:
                # Without smoothing p can be 1, and then a message must have the word.
                always.append(word)
        return WordScorer(presence, once=True, empty=math.fsum(absent), always=frozenset(always))


class Presence(Frequencies[str]):
    """How many of one class's messages have each word."""

    def share(self, value: str) -> float:
        """Return p, the probability that a message of this class has the word."""
        # The word is either there or not, so K is 2.
        return smoothed(self.own.get(value, 0), self.total, 2, self.smoothing)

    def log_prob(self, value: str) -> float:
        """Return how the score changes when an absent word becomes present."""
        # An unknown word was never counted as absent, and nor was one that is always there.
        if value not in self.known or self.share(value) == 1:
            return 0.0
        # Put in the factor p, and take out the factor 1 - p that the empty message had.
        p = self.share(value)
        return safe_log(p) - math.log(1 - p)


class Complement(WordModel):
    """Judge a class by how badly all the others fit the message (Rennie and others, 2003).

    A small class has few words to learn from, but its complement, everyone else, has plenty.
    """

    def fit_words(self, own: WordCounts, vocabulary: Bag) -> WordScorer:
        # Everyone's uses of a word, less this class's, are the uses of all the others.
        others = dict(vocabulary)
        for word, uses in own.uses.items():
            others[word] -= uses
        # We shall divide by these shares, so none may be 0.
        require(
            self.smoothing > 0 or min(others.values()) > 0,
            "complement would divide by 0 for a word that only one class uses; smooth by over 0",
        )
        return WordScorer(Against(others, vocabulary, math.fsum(others.values()), self.smoothing))


class Against(Frequencies[str]):
    """The other classes' word frequencies, which count against this class."""

    def log_prob(self, value: str) -> float:
        # The likelier a word is elsewhere, the worse for us. Minus a log divides by the factor.
        return 0.0 - super().log_prob(value)


# ---- Words that come as columns


@dataclass(frozen=True)
class CountColumn:
    """The distribution of a number column whose cells say how often one word is used."""

    word: str  # the column's name
    scorer: WordScorer

    def log_prob(self, value: float) -> float:
        """Return the term for a word that is used `value` times."""
        check_count(self.word, value)
        return self.scorer.term(self.word, value)


def check_count(word: str, count: float) -> None:
    """Nothing can happen fewer than no times."""
    if count < 0:
        raise DataError(
            f"{word!r} holds {count:g}, but this model takes numbers as counts, which cannot be "
            "negative; drop the column, or choose gaussian or discrete"
        )


def weighed(log_p: float, weight: float) -> float:
    """Return weight · log p. Impossible stays impossible: 0 · -inf would be NaN."""
    return log_p if log_p == -math.inf else weight * log_p
