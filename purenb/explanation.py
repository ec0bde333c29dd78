"""Why did the model say that?

Naive Bayes can answer exactly, because its scores are sums. The *odds* of class a against class b
are P(a | row) / P(b | row). Their log is a's score less b's, which falls into one term for the
prior and one for each feature:

    log odds = log(P(a) / P(b)) + Σ log(P(xj | a) / P(xj | b))

For a stranger's message with 6 links, the odds of spam start at 2 spams to 3 hams. The links
multiply them by (2/4) / (2/5) and the sender by (3/4) / (2/5), which brings them to 25 to 16:

>>> import math
>>> why = Explanation(
...     verdict="spam", toward="spam", against="ham", prior=math.log(2 / 3),
...     evidence={"links": math.log(1.25), "sender": math.log(1.875)},
...     cells={"links": 6.0, "sender": "stranger"},
... )
>>> print(why)
spam: log-odds +0.446 for spam against ham
  -0.405    ######|           prior
  +0.629          |#########  sender = stranger
  +0.223          |###        links = 6

Read next: priors.py.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import cast

from purenb.features import Feature
from purenb.terms import Cell, Counted, Label
from purenb.words import WordScorer
from purenb.working.layout import bar_lines, bar_table, shown


@dataclass(frozen=True, repr=False)
class Explanation:
    """One row's log-odds, term by term. A term above 0 speaks for `toward`."""

    verdict: Label
    toward: Label
    against: Label
    prior: float
    evidence: dict[str, float]  # by feature name; for text, by word
    cells: dict[str, Cell]  # the row, in its own units

    @property
    def log_odds(self) -> float:
        """All the terms together."""
        return self.prior + sum(self.evidence.values())

    @property
    def heading(self) -> str:
        """The verdict and the log-odds, in one line."""
        odds = f"log-odds {self.log_odds:+.3f} for {self.toward} against {self.against}"
        return f"{self.verdict}: {odds}"

    def ranked(self) -> list[tuple[str, float]]:
        """Return the named terms: the prior first, and then the largest of the others."""
        terms = [("prior", self.prior)]
        for name in sorted(self.evidence, key=lambda name: -abs(self.evidence[name])):
            terms.append((f"{name} = {shown(self.cells[name])}", self.evidence[name]))
        return terms

    def __repr__(self) -> str:
        return "\n".join([self.heading] + bar_lines(self.ranked()))

    def _repr_html_(self) -> str:
        """Jupyter calls this, to show the terms as a table."""
        return bar_table(self.heading, self.ranked())


def leads(feature: Feature, cell: Cell, a: int, b: int) -> list[tuple[str, Cell, float]]:
    """Return a cell's terms: each one's name, its value, and how far it favours class a over b."""
    # A missing cell favours neither.
    if cell is None:
        return [(feature.name, cell, 0.0)]
    value = feature.prepare(cell)
    for_a, for_b = feature.distributions[a], feature.distributions[b]
    # Most cells give one term. A difference of logs is the log of the ratio of the likelihoods.
    if not (isinstance(for_a, WordScorer) and isinstance(for_b, WordScorer)):
        return [(feature.name, cell, for_a.log_prob(value) - for_b.log_prob(value))]
    # A message's score is a sum over its words, so each word gets a term of its own.
    bag = cast(Counted, value)
    terms: list[tuple[str, Cell, float]] = []
    for word, times in bag.items():
        lead = for_a.term(word, times) - for_b.term(word, times)
        terms.append((f"{feature.name}: {word}", times, lead))
    # Bernoulli's model also has an opinion of a message before any of its words is added.
    start = for_a.start(bag) - for_b.start(bag)
    if start != 0 or not terms:
        terms.append((feature.name, "(with no words)", start))
    return terms
