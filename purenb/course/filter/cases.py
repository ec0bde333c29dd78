"""The filter's cases. Each asks purenb for its answer, or is built backwards from the answer."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random

from purenb import Discrete, Tally, interleaved, size, variance
from purenb.course.filter import mistakes, oracle, samples
from purenb.course.filter.mistakes import LEAK, added
from purenb.course.filter.oracle import Formula, Table
from purenb.course.setting import Case, Raises

UNSEEN = "Skip a value or a word that training has never shown, in any class."


def count(random: Random, n: int) -> Case:
    labels = samples.labels(random, n)
    rows = samples.categories(random, n, len(labels))
    table = Table(rows, labels)
    own = table.own.items()
    wrong = {
        "Leave out the values that a class has not shown. Their turn comes in the next stage.": {
            c: [{v: t.get(v, 0) for v in seen} for t, seen in zip(ts, table.overall)]
            for c, ts in own
        },
        "Every class has all the rows' counts. Do the classes share one list of dicts?": (
            dict.fromkeys(table.own, table.overall)
        ),
        "Every column has the same counts. [{}] * n is one dict, n times over.": {
            c: [{v: sum(t.get(v, 0) for t in ts) for each in ts for v in each}] * len(ts)
            for c, ts in own
        },
        "Every count is 1. When a value comes again, add to its count.": {
            c: [dict.fromkeys(t, 1) for t in ts] for c, ts in own
        },
    }
    return Case(f"count({rows}, {labels})", table.own, wrong)


def smooth(random: Random, n: int) -> Case:
    labels, alpha = samples.labels(random, n), samples.alpha(random, n)
    rows = samples.categories(random, n, len(labels))
    table = Table(rows, labels)
    right = table.shares(Discrete(alpha))
    wrong = {hint: table.shares(each) for hint, each in mistakes.smoothings(alpha).items()}
    wrong["Give every class all of a column's values, even those that it has not shown."] = {
        c: [{v: shares[v] for v in own} for shares, own in zip(right[c], table.own[c])]
        for c in right
    }
    wrong["These are not smoothed: alpha plays no part in them."] = table.shares(Discrete(0))
    return Case(f"likelihoods({rows}, {labels}, {alpha})", right, wrong)


def counted(
    call: str,
    table: Table[str],
    labels: list[str],
    alpha: float,
    rows: list[list[str]],
    times: int = 1,
) -> Case:
    """Return a case that scores some cells by counting."""

    def never_skipping(own: Tally[str], overall: Tally[str], value: str) -> float:
        if value in overall:
            return Discrete(alpha).fit(own, overall).log_prob(value)
        return math.log(alpha / (size(own) + alpha * len(overall)))

    priors, evidence = oracle.priors(labels), table.evidence(Discrete(alpha), rows, times)
    versions = mistakes.smoothings(alpha)
    versions[f"An unknown one has been smoothed, as if its count were 0. {UNSEEN}"] = Formula(
        never_skipping
    )
    wrong = mistakes.in_adding_up(priors, evidence)
    wrong |= {
        hint: added(priors, table.evidence(each, rows, times)) for hint, each in versions.items()
    }
    if any(cell not in seen for row in rows for cell, seen in zip(row, table.overall)):
        wrong[UNSEEN] = Raises(KeyError)
    return Case(call, added(priors, evidence), wrong)


def enough(table: Table[str], rows: list[list[str]]) -> int | None:
    """Return how often these cells must come for every class's product to underflow."""
    best = max(table.evidence(Discrete(1), rows).values())
    return 100 * math.ceil(8 / -best) if best < -0.4 else None


def score(random: Random, n: int) -> Case:
    labels, alpha = samples.labels(random, n), samples.alpha(random, n)
    *rows, row = samples.categories(random, n, len(labels) + 1)
    call = f"score_table(train_table({rows}, {labels}, {alpha}), {row})"
    return counted(call, Table(rows, labels), labels, alpha, [row])


def wide_score(random: Random, n: int) -> Case | None:
    if n < 5 or n > 6:
        return None
    labels = samples.labels(random, 4)
    rows = [[random.choice(values) for values in samples.COLUMNS] for _ in labels]
    row = random.choice(rows)
    table = Table(rows, labels)
    if not (times := enough(table, [row])):
        return None
    call = f"score_table(train_table([r * {times} for r in {rows}], {labels}), {row} * {times})"
    return counted(call, table, labels, 1, [row], times)


def predict(random: Random, n: int) -> Case:
    names = ["ham", "news", "spam", "work"][: 2 + n // 3]
    winner, top = random.choice(names), -random.randint(1, 10 ** (n // 2 + 1))
    # Only a class that comes earlier in the alphabet may tie with the winner.
    gaps = {c: random.choice([0, 0, 1.5] if c < winner else [0.5, 2, 7]) for c in names}
    scores = {c: top - gaps[c] * (c != winner) for c in random.sample(names, len(names))}
    tied = [c for c in scores if scores[c] == top]
    wrong = {
        "That is the lowest score. Of two negative numbers, the higher is nearer to 0.": (
            min(scores, key=scores.__getitem__)
        ),
        "Return the class, and not its score.": top,
        "That is the last of the names. Compare the scores.": names[-1],
        "A tie goes to the last class in alphabetical order, and not to the first you meet.": (
            tied[0]
        ),
        "A tie goes to the last class in alphabetical order, and not to the last you meet.": (
            tied[-1]
        ),
    }
    return Case(f"predict({scores})", winner, wrong)


def probabilities(random: Random, n: int) -> Case:
    weights = {c: random.randint(1, 9) for c in ["ham", "spam", "news"][: 2 + n // 5]}
    shift = random.choice([-1000, -5000, 900]) if n > 2 else -random.randint(3, 6)
    scores = {c: round(math.log(w) + shift, 9) for c, w in weights.items()}
    right = {c: w / sum(weights.values()) for c, w in weights.items()}
    if n > 6:  # no one score will do to subtract, unless it is the highest
        scores, right = {"far": shift - 2000, **scores}, {"far": 0, **right}
    wrong: dict[str, object] = {
        "The scores are logs. Undo the log before you divide by the total.": {
            c: s / sum(scores.values()) for c, s in scores.items()
        },
        "These do not add up to 1. Divide by their total.": {
            c: p / max(right.values()) for c, p in right.items()
        },
    }
    if shift < -800:
        wrong["e^score underflows to 0 here. First move the highest score to 0."] = Raises(
            ZeroDivisionError
        )
    if shift > 800:
        wrong["e^score overflows here. First move the highest score to 0."] = Raises(OverflowError)
    return Case(f"probabilities({scores})", right, wrong)


def words(random: Random, n: int) -> Case:
    bag = samples.bag(random, 2 * n)
    cased = samples.cased(random, bag)
    message = samples.typed(random, cased)
    pieces = message.lower().split()
    wrong = {
        "Punctuation is no part of a word, and ends one as a space does.": pieces,
        "Punctuation ends a word. Do not just remove it: that joins its neighbours.": [
            word for piece in pieces if (word := "".join(filter(str.isalnum, piece)))
        ],
        "Put the words in lower case.": cased,
        "Digits belong to words too.": [w.rstrip("0123456789") for w in bag if not w.isdigit()],
        "Keep every use of a word, in order.": list(dict.fromkeys(bag)),
        "An empty string is not a word.": bag if message[-1].isalnum() else [*bag, ""],
        "The last word is lost when nothing follows it.": (
            bag[:-1] if message[-1].isalnum() else bag
        ),
    }
    return Case(f"words({message!r})", bag, wrong)


def text(random: Random, n: int) -> Case:
    labels, alpha = samples.labels(random, n), samples.alpha(random, n)
    bags = [samples.bag(random, n) for _ in labels]
    bag = samples.bag(random, n + 2)
    *messages, message = (
        samples.typed(random, samples.cased(random, b)) if n > 3 else " ".join(b)
        for b in [*bags, bag]
    )
    call = f"score_text(train_text({messages}, {labels}, {alpha}), {message!r})"
    return worded(call, bags, labels, alpha, bag)


def worded(
    call: str,
    bags: list[list[str]],
    labels: list[str],
    alpha: float,
    bag: list[str],
    times: int = 1,
) -> Case:
    """Return a case that scores a bag of words."""
    table, uses = oracle.word_table(bags, labels), [[word] for word in bag]
    case = counted(call, table, labels, alpha, uses, times)
    priors, right = oracle.priors(labels), Discrete(alpha)
    once = oracle.word_table([list(dict.fromkeys(b)) for b in bags], labels)
    lengths = {c: size(own) for c, [own] in table.own.items()}
    known = times * sum(word in table.overall[0] for word in bag)
    extra = alpha * len(table.overall[0])
    evidence = table.evidence(right, uses, times)
    wrong = {
        "A word that the new message uses twice counts twice.": (
            added(priors, table.evidence(right, [[word] for word in dict.fromkeys(bag)]))
        ),
        "In training, count every use of a word, and not the messages that have it.": (
            added(priors, once.evidence(right, uses, times))
        ),
        "The prior is the class's share of the messages, and not of the words.": added(
            {c: math.log(length / sum(lengths.values())) for c, length in lengths.items()}, evidence
        ),
        "The denominator starts from the class's number of words, and not of messages.": {
            c: s + known * math.log((lengths[c] + extra) / (labels.count(c) + extra))
            for c, s in added(priors, evidence).items()
        },
    }
    return Case(call, case.answer, {**case.mistakes, **wrong})


def long_text(random: Random, n: int) -> Case | None:
    if n < 5 or n > 6:
        return None
    labels = samples.labels(random, 4)
    bags = [samples.bag(random, 8) for _ in labels]
    bag = bags[0] + bags[1]
    messages = [" ".join(each) for each in bags]
    if not (times := enough(oracle.word_table(bags, labels), [[word] for word in bag])):
        return None
    call = f"score_text(train_text({messages}, {labels}), '{' '.join(bag)} ' * {times})"
    return worded(call, bags, labels, 1, bag, times)


def bells(random: Random, n: int) -> Case:
    labels = samples.labels(random, n, least=2)
    *rows, row = samples.numbers(random, n, len(labels) + 1)
    if n == 5:  # far out on every curve
        row[0] = random.randint(2000, 9000)
    if n == 6:  # a class with no variance, and perhaps a new row that matches it
        for each, label in zip(rows, labels):
            each[0] = 0 if label == "ham" else each[0]
        row[0] = random.choice([0, row[0]])
    table, priors = Table(rows, labels), oracle.priors(labels)
    evidence = table.evidence(oracle.Unscaled(), [row])
    wrong = mistakes.in_adding_up(priors, evidence)
    wrong |= {h: added(priors, table.evidence(each, [row])) for h, each in mistakes.BELLS.items()}
    if any(variance(own) == 0 for columns in table.own.values() for own in columns):
        floor = "Raise any variance below 1e-9 to 1e-9."
        wrong[f"A variance of 0 cannot be divided by. {floor}"] = Raises(ZeroDivisionError)
        wrong[f"A variance of 0 has no log. {floor}"] = Raises(ValueError)
    call = f"score_bells(train_bells({rows}, {labels}), {row})"
    return Case(call, added(priors, evidence), wrong)


def split(random: Random, n: int) -> Case:
    # In larger lists some items are equal, as rows and labels are.
    items = random.choices("abcd", k=n + 2) if n > 4 else random.sample("abcdefgh", n + 2)
    k = random.randint(2, min(5, len(items)))
    fold, folds = random.randrange(k), interleaved(len(items), k)
    test = [items[i] for i in folds[fold]]
    others = [i for each in folds if each != folds[fold] for i in each]
    train = [items[i] for i in sorted(others)]
    wrong = {
        LEAK: [items, test],
        "The items to train on come first, and those to test second.": [test, train],
        "Keep the training items in the order that they came in.": [
            [items[i] for i in others],
            test,
        ],
        "Choose by position, and not by value: two items may be equal.": [
            [item for item in items if item not in test],
            test,
        ],
        "Return the items, and not their positions.": [sorted(others), folds[fold]],
    }
    return Case(f"split({items}, {k}, {fold})", [train, test], wrong)


def slips(found: oracle.Errors) -> dict[str, float]:
    return {
        LEAK: found.on_training_rows,
        "That is the accuracy. The error is the share that is wrong.": 1 - found.pooled,
        "Folds differ in size, so do not average their errors. Count over all the rows.": (
            found.mean_of_folds
        ),
        "That is the last fold's error alone. Count the mistakes of every fold.": found.last_fold,
    }


def cross_validate(random: Random, n: int) -> Case:
    while True:
        labels = random.choices(["ham", "spam"], k=6 + n)
        k = random.randint(2, 5)
        rows: Sequence[Sequence[object]]
        if n % 2:
            kind, recipe, rows = "bells", oracle.BELLS, samples.numbers(random, n, len(labels))
        else:
            kind, recipe = "table", oracle.COUNTING
            rows = samples.categories(random, n, len(labels))
        if (found := oracle.errors(recipe, rows, labels, k)) and found.clear:
            call = f"cross_validate(train_{kind}, score_{kind}, {rows}, {labels}, {k})"
            return Case(call, found.pooled, slips(found))


def read_spambase(random: Random, n: int) -> Case:
    labels = random.choices(["ham", "spam"], k=1 + n // 2)
    cells = samples.spambase_cells(random, labels, 1 + n // 2)
    lines = [",".join(line) + "\n" * (n % 2 == 0) for line in cells]
    rows = [list(map(float, line[:-1])) for line in cells]
    wrong = {
        "The label is still in the row, where it would give the answer away.": [
            [list(map(float, line)) for line in cells],
            labels,
        ],
        "The cells are still strings. Make them numbers.": [[c[:-1] for c in cells], labels],
        'The labels are "spam" for 1 and "ham" for 0.': [rows, [c[-1] for c in cells]],
        "A line may end in a newline, which is no part of its label.": [
            rows,
            labels if n % 2 else ["ham"] * len(labels),
        ],
    }
    return Case(f"read_spambase({lines})", [rows, labels], wrong)


def spambase_errors(random: Random, n: int) -> Case | None:
    if n in (5, 6, 7):
        return None
    while True:
        labels = random.choices(["ham", "spam"], k=7 + 2 * n)
        cells = samples.spambase_cells(random, labels, 57 if n == 8 else 1 + n)
        rows, k = [list(map(float, line[:-1])) for line in cells], random.randint(3, 5)
        signs = [["yes" if cell else "no" for cell in row] for row in rows]
        curves = oracle.errors(oracle.BELLS, rows, labels, k)
        present = oracle.errors(oracle.COUNTING, signs, labels, k)
        if curves and curves.clear and present and present.clear:
            break
    wrong = {
        hint: {"bells": error, "present": slips(present)[hint]}
        for hint, error in slips(curves).items()
    }
    if raw := oracle.errors(oracle.COUNTING, rows, labels, k):
        hint = 'For "present", each cell must first become "yes" or "no".'
        wrong[hint] = {"bells": curves.pooled, "present": raw.pooled}
    call = f"spambase_errors({[','.join(line) for line in cells]}, {k})"
    return Case(call, {"bells": curves.pooled, "present": present.pooled}, wrong)
