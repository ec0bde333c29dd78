"""Mark one submission, or a class's."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from purenb import DataError
from purenb.course import hints
from purenb.course.answers import Outcome
from purenb.course.child import ABSENT, STOPPED
from purenb.course.copying import copied_lines
from purenb.course.key import Check, Key, Question
from purenb.course.running import cores, run_cases
from purenb.course.submission import Submission, choose, listed, passed_over, read

REMEMBERS = (
    "The same call gave two different answers. Keep nothing in a global variable, or in a default "
    "argument, from one call to the next."
)


@dataclass(frozen=True)
class Mark:
    question: Question
    failure: str = ""  # empty if every case passed

    @property
    def score(self) -> int:
        return 0 if self.failure else self.question.points


@dataclass
class Report:
    marks: list[Mark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # which files were marked, and what did not run
    obstacles: list[str] = field(default_factory=list)  # why some work could not be marked
    choices: list[str] = field(default_factory=list)  # the notes that tell of a file passed over

    @property
    def score(self) -> int:
        return sum(mark.score for mark in self.marks)

    @property
    def most(self) -> int:
        return sum(mark.question.points for mark in self.marks)


def grade(submission: Submission, key: Key) -> Report:
    report = Report()
    files, wanted = dict(submission.code), key.files()
    copied = {name: copied_lines(files[name]) for name in files if "purenb" in key.forbidden}
    chosen, obstacles = {}, {}
    for file, functions in wanted.items():
        try:
            name = choose(submission, file, functions, len(wanted) == 1)
            if lines := copied.get(name):
                numbers = listed([str(line) for line in lines])
                raise DataError(f"lines {numbers} of {name} are purenb's, which earns nothing")
        except DataError as error:
            obstacles[file] = str(error)
            continue
        chosen[file] = name
        if others := passed_over(submission, name, file, functions, len(wanted) == 1):
            report.choices.append(f"Marked {name}, and not {listed(others)}")
            report.notes.append(report.choices[-1])
        elif name != file:
            report.notes.append(f"Marked {name}")
    left_out = [name for name in copied if copied[name]]
    findings = run_cases(key, {n: text for n, text in files.items() if n not in left_out}, chosen)
    for question in key.questions:
        failed = [mark.question.name for mark in report.marks if mark.failure]
        outcomes = findings.outcomes.get(question.name, [])
        failure = obstacles.get(question.file) or failure_in(question, outcomes, failed)
        report.marks.append(Mark(question, failure))
    absent = [o.detail for each in findings.outcomes.values() for o in each if o.error == ABSENT]
    report.obstacles = [*obstacles.values(), *absent]
    if report.score < report.most:
        report.notes += [f"Left out {name}, which is copied from purenb" for name in left_out[:5]]
        report.notes += [f"Left out {s}: {why}" for s, why in list(findings.failed.items())[:5]]
    return report


def failure_in(question: Question, outcomes: Sequence[Outcome], failed: Collection[str]) -> str:
    """Describe the smallest call that went wrong, if any did."""
    attempts = list(zip([*question.checks, question.checks[0]], outcomes))
    failures = [(check, found) for check, found in attempts if not found.agrees(check.right)]
    if not failures:
        return "" if len(attempts) > len(question.checks) else "the cases did not all run"
    check, found = failures[0]
    earlier = ", ".join(name for name in question.needs if name in failed)
    if found.error == ABSENT:
        return found.detail
    if found.error == "NotImplementedError":
        return unwritten(question, check, found, begun=len(failures) < len(attempts))
    finished = len(attempts) > len(question.checks) and outcomes[-1].error != STOPPED
    if finished and not outcomes[0].agrees(outcomes[-1]):
        hint = REMEMBERS
    elif known := hints.recognised(attempts, failures[0]):
        hint = known
    elif earlier:
        hint = f"This builds on {earlier}. Mend that first."
    else:
        hint = hints.general(check, found)
    lines = {"call": check.call, "expected": check.right, "found": found, "hint": hint}
    return "\n".join(f"{label + ':':<10}{one_line(str(text))}" for label, text in lines.items())


def unwritten(question: Question, check: Check, found: Outcome, begun: bool) -> str:
    """Say what is still a stub, where that is not simply the whole exercise."""
    stub = re.search(r"the (\S+) exercise is not written yet", found.detail)
    if stub and stub[1] != question.name:
        return f"waits for {stub[1]}, which is not written yet"
    return f"not finished: {check.subject} is still a stub" if begun else "not written yet"


def one_line(text: str, most: int = 1500) -> str:
    """Keep a student's text from running on, or from steering the terminal."""
    text = text if len(text) <= most else f"{text[:most]} ... and {len(text) - most:,} more"
    return "".join(letter if letter.isprintable() else " " for letter in text)


def grade_whatever(paths: Sequence[Path], key: Key) -> Report:
    """Mark one student's files. If even that fails, the failure is theirs alone."""
    try:
        return grade(read(paths), key)
    except Exception as error:
        obstacle = f"could not be marked: {error}"
        return Report([Mark(question, obstacle) for question in key.questions], [], [obstacle])


def grade_each(work: Sequence[Sequence[Path]], key: Key) -> Iterator[Report]:
    """Yield the reports in order, with one student at a time on each core."""
    pool = ThreadPoolExecutor(cores())
    try:
        yield from pool.map(lambda paths: grade_whatever(paths, key), work)
    finally:
        pool.shutdown(cancel_futures=True)
