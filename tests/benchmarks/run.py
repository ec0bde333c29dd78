"""Time purenb beside scikit-learn and Weka, and print the tables of docs/benchmarks.md.

    python tests/benchmarks/run.py [WORD]      only the jobs whose description holds WORD

It needs the benchmark extra, and Linux or macOS.
"""

import compileall
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

import inputs

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WEKA = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
REPEATS = int(os.environ.get("REPEATS", 5))

BOTH = ["0 0", "1 3"]
WITH_PEER = {
    "Spambase": [
        *["0 0", "0 1", "0 3", "1 0", "1 1", "1 2", "1 3", "1 10", "1 50"],
        *["1 width:10", "1 above:0", "1 above:mean", "1 3 --predict FILE"],
    ],
    "150 rows": BOTH,
    "Spambase x10": BOTH,
    "20,000 x 20 distinct": BOTH,
    "50,000 x 20 categories": ["1 0"],
    "200 x 2,000": BOTH,
    "26 classes": BOTH,
    "5,000 messages": ["1 0 --text 1"],
}
EXTRAS = ["1 3", "1 mdl", "kernel 0", "1 mdl --weighted", "1 3 --report PAGE"]
WITHOUT_PEER = {
    "Spambase": [*EXTRAS, "1 3 --metrics", "1 3 --explain", "compare"],
    "150 rows": [*EXTRAS, "compare"],
    "20,000 x 20 distinct": EXTRAS,
}
BAYES = "weka.classifiers.bayes.NaiveBayes"
THIRDS = "weka.filters.unsupervised.attribute.Discretize -B 3 -F"
WITH_WEKA = {
    "0 0": [BAYES],
    "1 3": ["weka.classifiers.meta.FilteredClassifier", "-F", THIRDS, "-W", BAYES],
    "1 mdl": [BAYES, "-D"],
    "kernel 0": [BAYES, "-K"],
}


def once(command):
    """Return the seconds, the peak megabytes and the test error of one whole process."""
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as out:
        child = subprocess.Popen(list(map(str, command)), stdout=out, stderr=out, cwd=ROOT)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = status
        out.seek(0)
        text = out.read()
    if status:
        raise SystemExit(f"{command} failed:\n{text[-500:]}")
    ours = [100 * float(x) for x in re.findall(r"Average Testing Misclassification: (\S+)", text)]
    wekas = [float(x) for x in re.findall(r"Incorrectly Classified Instances +\d+ +(\S+)", text)]
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return seconds, megabytes, "".join(f"{x:.1f}%" for x in (ours or wekas)[-1:]) or "-"


def race(*commands):
    """Run the commands in turn, several times over, and keep each one's fastest run."""
    rounds = [[once(command) for command in commands] for _ in range(REPEATS)]
    return [min(runs) for runs in zip(*rounds)]


def words(name, job, folder):
    places = {"FILE": inputs.write(name, folder), "PAGE": Path(folder, "report.html")}
    return [places.get(word, word) for word in ["FILE", *job.split()]]


def purenb(name, job, folder):
    if job == "compare":
        return [sys.executable, "-m", "purenb.compare", inputs.write(name, folder)]
    return [sys.executable, "-m", "purenb", *words(name, job, folder)]


def versus(peer, jobs, folder):
    yield ["Input", "Arguments", "purenb", peer, "Speed-up", "Memory (MB)", "Test error"]
    for name, job, command in jobs:
        ours, theirs = race(purenb(name, job, folder), command)
        times = [f"{ours[0]:.2f} s", f"{theirs[0]:.2f} s", f"{theirs[0] / ours[0]:.1f}x"]
        pairs = [f"{ours[1]:.0f} / {theirs[1]:.0f}", f"{ours[2]} / {theirs[2]}"]
        yield [name, f"`{job}`", *times, *pairs]


def alone(groups, folder):
    yield ["Input", "Arguments", "Time", "Times `1 3`", "Memory (MB)", "Test error"]
    for name, jobs in groups.items():
        runs = race(*(purenb(name, job, folder) for job in jobs))
        for job, (seconds, megabytes, error) in zip(jobs, runs):
            times = [f"{seconds:.2f} s", f"{seconds / runs[0][0]:.1f}"]
            yield [name, f"`{job}`", *times, f"{megabytes:.0f}", error]


def show(title, rows):
    print(f"\n## {title}\n")
    for number, row in enumerate(rows):
        print(f"| {' | '.join(row)} |" + f"\n{'|---' * len(row)}|" * (number == 0), flush=True)


def main(word=""):
    # The peers come compiled to bytecode, as any installed package does.
    compileall.compile_dir(ROOT / "purenb", quiet=1)
    print(f"Python {platform.python_version()}, scikit-learn {version('scikit-learn')}")
    with tempfile.TemporaryDirectory() as folder:
        jobs = [
            (name, job, [sys.executable, HERE / "peer.py", *words(name, job, folder)])
            for name, each in WITH_PEER.items()
            for job in each
            if word in f"scikit-learn {name} {job}"
        ]
        show("Beside scikit-learn", versus("scikit-learn", jobs, folder))
        jobs = [
            (name, job, [*command, "--with-pandas"])
            for name, job, command in jobs
            if name == "Spambase" and job in ("0 0", "1 1", "1 3")
        ]
        show("Beside scikit-learn, where pandas is installed", versus("scikit-learn", jobs, folder))
        if WEKA.exists() and shutil.which("java") and word in "Weka":
            data = ["-t", inputs.write_arff(folder), "-o"]
            jobs = [
                ("Spambase", job, ["java", "-cp", WEKA, name, *data, *options])
                for job, (name, *options) in WITH_WEKA.items()
            ]
            show("Beside Weka", versus("Weka", jobs, folder))
        groups = {name: jobs for name, jobs in WITHOUT_PEER.items() if word in f"extras {name}"}
        show("What the extras cost", alone(groups, folder))
        if word in "Python":
            # Last, because a child's peak memory starts from the size of its parent.
            sys.path.insert(0, str(ROOT))
            import in_process

            show("From Python", in_process.table(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
