"""The filter's stages."""

from __future__ import annotations

from pathlib import Path

from purenb.course.filter import blanks, cases
from purenb.course.filter.samples import DATA
from purenb.course.handout import sections
from purenb.course.setting import Assignment, Exercise

TEXT = sections(Path(__file__).with_name("handout.md"))

ASSIGNMENT = Assignment(
    [
        Exercise("count", [blanks.count], [cases.count], brief=TEXT["count"]),
        Exercise(
            "smooth",
            [blanks.likelihoods],
            [cases.smooth],
            points=2,
            brief=TEXT["smooth"],
            needs=["count"],
        ),
        Exercise(
            "score",
            [blanks.train_table, blanks.score_table],
            [cases.score, cases.wide_score],
            points=3,
            brief=TEXT["score"],
            needs=["smooth"],
        ),
        Exercise(
            "predict",
            [blanks.predict, blanks.probabilities],
            [cases.predict, cases.probabilities],
            points=2,
            brief=TEXT["predict"],
        ),
        Exercise("words", [blanks.words], [cases.words], brief=TEXT["words"]),
        Exercise(
            "text",
            [blanks.train_text, blanks.score_text],
            [cases.text, cases.long_text],
            points=3,
            brief=TEXT["text"],
            needs=["words"],
        ),
        Exercise(
            "bells",
            [blanks.train_bells, blanks.score_bells],
            [cases.bells],
            points=3,
            brief=TEXT["bells"],
        ),
        Exercise("split", [blanks.split], [cases.split], brief=TEXT["split"]),
        Exercise(
            "cross-validate",
            [blanks.cross_validate],
            [cases.cross_validate],
            points=2,
            brief=TEXT["cross-validate"],
            needs=["score", "predict", "bells", "split"],
        ),
        Exercise(
            "spambase",
            [blanks.read_spambase, blanks.spambase_errors],
            [cases.read_spambase, cases.spambase_errors],
            points=2,
            brief=TEXT["spambase"],
            needs=["cross-validate"],
        ),
    ],
    opening=TEXT["opening"],
    closing=TEXT["closing"],
    file="spam_filter.py",
    forbidden=["purenb", "sklearn"],
    extras=[DATA / "spambase.data", DATA / "spambase.names"],
)
