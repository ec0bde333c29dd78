"""What the user has said about a file. None, or nothing, leaves it to the reader."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from purenb.terms import DataError, Label

MISSING = ("?", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL")

Choice = str | int  # a column's name, or its position from 1
Choices = Choice | Collection[Choice]


@dataclass(frozen=True)
class Options:
    """The keywords of `read_table`, which are also the command's options."""

    label: Choice | None = None
    positive: Label = None
    drop: Choices = ()
    numeric: Choices = ()
    categorical: Choices = ()
    text: Choices = ()
    delimiter: str | None = None
    decimal: str | None = None
    encoding: str = "utf-8"
    header: bool | None = None
    missing: Collection[str] = MISSING
    case: str | None = None

    def __post_init__(self) -> None:
        if self.delimiter is not None and (len(self.delimiter) != 1 or self.delimiter in '"\r\n'):
            raise DataError(
                f"--delimiter takes one character, 'tab' or 'space', not {self.delimiter!r}"
            )
        if self.decimal not in (None, ".", ","):
            raise DataError(f"--decimal takes '.' or ',', not {self.decimal!r}")
        if self.case not in (None, "keep", "ignore"):
            raise DataError(f"--case takes 'keep' or 'ignore', not {self.case!r}")

    @property
    def blanks(self) -> frozenset[str]:
        """Every way to write a missing cell. An empty one is always missing."""
        listed = self.missing.split(",") if isinstance(self.missing, str) else self.missing
        return frozenset(["", *(str(word).strip() for word in listed)])
