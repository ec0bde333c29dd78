"""Choose the hint for a failure, from the student's answers and not from the case."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from purenb.course.answers import Outcome, difference, is_set
from purenb.course.key import Check

Attempt = tuple[Check, Outcome]


def recognised(attempts: Sequence[Attempt], failure: Attempt) -> str | None:
    """Return the hint of the known wrong version that behaves most like the student's code.

    It must give the student's answer to the call that is shown. One match can be chance, so it
    must also do so in most of the calls where it goes wrong, and most of the student's wrong
    answers must be those of some known version.
    """
    failures = [(check, found) for check, found in attempts if not found.agrees(check.right)]
    matches = [explanations(*each) for each in failures]
    if 2 * sum(map(bool, matches)) < len(failures):
        return None
    hits = Counter(hint for hints in matches for hint in hints)
    chances = Counter(hint for check, _ in attempts for hint in check.wrong)
    suspects = [hint for hint in explanations(*failure) if 2 * hits[hint] > chances[hint]]
    return max(suspects, key=lambda hint: (hits[hint], -chances[hint]), default=None)


def explanations(check: Check, found: Outcome) -> list[str]:
    return [hint for hint, wrong in check.wrong.items() if found.agrees(wrong)]


def general(check: Check, found: Outcome) -> str:
    """Say what can be said of a mistake that nobody foresaw."""
    right = check.right.value
    if found.error:
        return "Mend what is found above, and mark it again."
    if check.right.error:
        return f"This call should raise {check.right.error}."
    if found.value is None:
        return "Did you forget to return the answer?"
    for kind in (list, dict):
        if isinstance(right, kind) and not isinstance(found.value, kind):
            return f"Return a {'set' if is_set(right) else kind.__name__}."
    place = difference(found.value, right)
    start = f"The answers first differ at {place}." if place else "No known mistake gives this."
    return f"{start} Work the call out by hand, and compare each step with your code's."
