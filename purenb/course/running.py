"""Start the processes that run a student's code, and gather what they found."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from purenb import DataError
from purenb.course import limits
from purenb.course.answers import Outcome
from purenb.course.child import STOPPED, Job, Task
from purenb.course.key import Key

PACKAGE = Path(__file__).resolve().parents[1]
LAUNCH = (
    "import sys; sys.path[0] = sys.argv[1]; "
    "from purenb.course.child import main; main(*sys.argv[2:])"
)
# Sets come out in the same order on every run, and NumPy keeps to one core.
SETTINGS = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


@dataclass
class Findings:
    outcomes: dict[str, list[Outcome]] = field(default_factory=dict)  # by exercise
    failed: dict[str, str] = field(default_factory=dict)  # top-level statements, and why


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_cases(key: Key, files: Mapping[str, str], chosen: Mapping[str, str]) -> Findings:
    """Run a copy of the files. `chosen` says which of them stands for each that was set."""
    findings = Findings()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        for file, text in files.items():
            (scratch / "work" / file).parent.mkdir(parents=True, exist_ok=True)
            (scratch / "work" / file).write_text(text, "utf-8")
        tasks = [
            Task(
                name=question.name,
                path=str(scratch / "work" / chosen[question.file]),
                module=question.module,
                functions=question.functions,
                # The first call comes again at the end, to show up code that remembers.
                calls=[check.call for check in [*question.checks, question.checks[0]]],
                read_only=question.read_only,
            )
            for question in key.questions
            if question.file in chosen
        ]
        while tasks := [task for task in tasks if task["name"] not in findings.outcomes]:
            job = Job(
                tasks=tasks,
                skip=list(findings.failed),
                forbidden=key.forbidden,
                seconds=limits.SECONDS,
                backstop=limits.BACKSTOP,
            )
            run_child(job, scratch, findings)
    return findings


def run_child(job: Job, scratch: Path, findings: Findings) -> None:
    """Add what one process finds. If it ends early, blame the step that it had begun."""
    job_file, log_file = scratch / "job.json", scratch / "log.jsonl"
    job_file.write_text(json.dumps(job), "utf-8")
    log_file.write_text("")
    started = time.monotonic()
    with suppress(subprocess.TimeoutExpired):
        subprocess.run(
            [sys.executable, "-c", LAUNCH, PACKAGE.parent, job_file, log_file],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=scratch / "work",
            env=os.environ | SETTINGS,
            timeout=job["backstop"] * (len(job["tasks"]) + 10),  # if its own clock should fail
        )
    why = "no answer: the code crashed Python, or made it quit"
    if time.monotonic() - started >= job["backstop"]:
        why = f"no answer within {job['backstop']:g} seconds: the code is waiting, or stuck"
    exercises, step = {task["name"] for task in job["tasks"]}, ""
    *lines, _unfinished = log_file.read_text("utf-8").split("\n")
    for line in lines:
        match json.loads(line):
            case ["begin", step] if step in exercises:
                findings.outcomes[step] = []
            case ["outcome", outcome]:
                findings.outcomes[step].append(Outcome(**outcome))
            case ["failed", statement, failure]:
                findings.failed[statement] = failure
            case ["stop", why]:
                break
            case ["end"]:
                return
    if step in exercises:
        findings.outcomes[step].append(Outcome(error=STOPPED, detail=why))
    elif step and step not in findings.failed:
        findings.failed[step] = why
    else:
        raise DataError("the marker's own process would not run")
