"""Why did the model say that?

Naive Bayes can answer exactly, because its scores are sums. Take one class's score from another's,
and the difference falls into one term for the prior and one for each feature:

    log odds = log(P(a) / P(b)) + Σ log(P(xj | a) / P(xj | b))

For a stranger's message with 6 links, the prior is 2 to 3 against spam. The links multiply the
odds by (2/4) / (1/5) and the sender by (3/4) / (2/5), which brings them to 3.125 to 1:

>>> why = Explanation(
...     verdict="spam", toward="spam", against="ham", prior=math.log(2 / 3),
...     evidence={"links": math.log(2.5), "sender": math.log(1.875)},
...     cells={"links": 6.0, "sender": "stranger"},
... )
>>> print(why)
spam: log-odds +1.139 for spam against ham
  -0.405      ####|           prior
  +0.916          |#########  links = 6
  +0.629          |######     sender = stranger

Read next: model.py, where `explain` works these terms out.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from purenb.dataset import Cell, Label

BAR = 9  # characters in the longest bar


@dataclass(frozen=True)
class Explanation:
    """One row's log-odds, term by term. A term above 0 speaks for `toward`."""

    verdict: Label
    toward: Label
    against: Label
    prior: float
    evidence: dict[str, float]  # by feature name
    cells: dict[str, Cell]  # the row, in its own units

    @property
    def log_odds(self) -> float:
        """All the terms together."""
        return self.prior + sum(self.evidence.values())

    def __str__(self) -> str:
        # The prior comes first, and then the features from the loudest to the quietest.
        ranked = sorted(self.evidence.items(), key=lambda item: -abs(item[1]))
        terms = [("prior", self.prior)]
        terms += [(f"{name} = {shown(self.cells[name])}", term) for name, term in ranked]
        longest = max((abs(term) for _, term in terms if 0 < abs(term) < math.inf), default=1)
        heading = f"log-odds {self.log_odds:+.3f} for {self.toward} against {self.against}"
        lines = [f"{term:+8.3f} {bar(term / longest)}  {name}" for name, term in terms]
        return "\n".join([f"{self.verdict}: {heading}", *lines])


def bar(share: float) -> str:
    """Draw a number between -1 and 1 as a bar to the left or the right of an axis."""
    marks = "#" * round(BAR * min(abs(share), 1))
    left, right = (marks, "") if share < 0 else ("", marks)
    return f"{left:>{BAR}}|{right:<{BAR}}"


def shown(cell: Cell, room: int = 40) -> str:
    """Write a cell on one short line."""
    if cell is None:
        return "(missing)"
    text = f"{cell:.15g}" if isinstance(cell, float) else " ".join(str(cell).split())
    return text if len(text) <= room else text[: room - 3] + "..."
