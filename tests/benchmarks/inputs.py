"""The benchmark's tables, made from a fixed seed. None has a header, and the label comes last."""

import itertools
import random
from pathlib import Path

SPAMBASE = Path(__file__).resolve().parents[2] / "purenb" / "data" / "spambase.data"


def numbers(rows, columns, classes, digits):
    generator = random.Random(1)
    centres = [[generator.gauss(0, 0.4) for _ in range(columns)] for _ in range(classes)]
    for _ in range(rows):
        c = generator.randrange(classes)
        cells = (f"{generator.gauss(3 * centre, 3):.{digits}f}" for centre in centres[c])
        yield f"{','.join(cells)},{c}"


def categories(rows, columns):
    generator = random.Random(2)
    colours = ["red", "green", "blue", "black", "white", "grey"]
    odds = [[[generator.random() + 0.5 for _ in colours] for _ in range(columns)] for _ in "ab"]
    for _ in range(rows):
        c = generator.randrange(2)
        yield f"{','.join(generator.choices(colours, each)[0] for each in odds[c])},{c}"


def messages(rows):
    generator = random.Random(3)
    words = ["".join(generator.choices("abcdefghijklmnop", k=6)) for _ in range(8000)]
    zipf = [
        list(itertools.accumulate(generator.uniform(0.2, 1) / (i + 1) for i in range(len(words))))
        for _ in "ab"
    ]
    for _ in range(rows):
        c = generator.randrange(2)
        text = generator.choices(words, cum_weights=zipf[c], k=generator.randint(5, 25))
        yield f"{' '.join(text)},{c}"


def spambase(copies):
    for _ in range(copies):
        yield from SPAMBASE.read_text().splitlines()


TABLES = {
    "Spambase": lambda: spambase(1),
    "Spambase x10": lambda: spambase(10),
    "150 rows": lambda: numbers(150, 4, 3, 1),
    "20,000 x 20 distinct": lambda: numbers(20_000, 20, 2, 9),
    "50,000 x 20 categories": lambda: categories(50_000, 20),
    "200 x 2,000": lambda: numbers(200, 2000, 2, 1),
    "26 classes": lambda: numbers(20_000, 16, 26, 0),
    "5,000 messages": lambda: messages(5000),
}


def write(name, folder):
    """Write one table, once, and return its path."""
    path = Path(folder, "".join(filter(str.isalnum, name)) + ".csv")
    if not path.exists():
        with path.open("w") as file:
            file.writelines(line + "\n" for line in TABLES[name]())
    return path


def write_arff(folder):
    """Write Spambase for Weka."""
    attributes = [f"@attribute x{j} numeric" for j in range(57)]
    lines = ["@relation spambase", *attributes, "@attribute class {0,1}", "@data", *spambase(1)]
    path = Path(folder, "spambase.arff")
    path.write_text("\n".join(lines) + "\n")
    return path
