"""What this folder and working/ need to know about recipes and models, which they sit below."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from purenb.counts import Counts
from purenb.features import Feature
from purenb.posterior import Scores
from purenb.priors import Prior
from purenb.terms import Cell, Label


class Settings(Protocol):
    """A NaiveBayes. Its strategies are objects, since it is here that they are checked."""

    @property
    def likelihood(self) -> object: ...
    @property
    def discretizer(self) -> object: ...
    @property
    def categories(self) -> object: ...
    @property
    def text(self) -> object: ...
    @property
    def prior(self) -> Prior: ...
    @property
    def min_messages(self) -> int: ...
    @property
    def smoothing(self) -> float: ...


class Fitted(Protocol):
    """A Model."""

    @property
    def recipe(self) -> Settings: ...
    @property
    def counts(self) -> Counts: ...
    @property
    def classes(self) -> tuple[Label, ...]: ...
    @property
    def log_priors(self) -> tuple[float, ...]: ...
    @property
    def features(self) -> tuple[Feature, ...]: ...
    def score_row(self, row: Sequence[Cell]) -> Scores: ...
