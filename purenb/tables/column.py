"""A column as its distinct values, and a code for each row: cell i is values[codes[i]].

Real columns repeat themselves: Spambase's 262,257 cells hold about 15,000 distinct values. Whatever
is worked out about a value is then worked out once, and not once for each row.

>>> from purenb.example import INBOX
>>> links = INBOX.columns[0]
>>> links.values, list(links.codes)
((0.0, 2.0, 3.0, 8.0), [0, 0, 2, 1, 3])
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import count
from operator import itemgetter
from typing import Protocol, cast

from purenb.terms import Cell, Heading, V, W, in_order


class Picker(Protocol):
    """Picks the same positions out of any sequence."""

    def __call__(self, items: Sequence[V], /) -> tuple[V, ...]: ...


def picker(positions: Sequence[int]) -> Picker:
    """Return a function that picks these positions out of a sequence.

    >>> picker([2, 0, 0])("abc")
    ('c', 'a', 'a')
    """
    # itemgetter loops in C, but it returns a tuple only for two or more positions.
    if len(positions) > 1:
        return cast(Picker, itemgetter(*positions))
    return partial(pick_few, tuple(positions))


def pick_few(positions: Sequence[int], items: Sequence[V]) -> tuple[V, ...]:
    return (items[positions[0]],) if positions else ()


def look_up(keys: Sequence[V], table: Mapping[V, W]) -> tuple[W, ...]:
    """Return each key's entry in the table."""
    return picker(cast("Sequence[int]", keys))(cast("Sequence[W]", table))


@dataclass(frozen=True)
class Bags:
    """A text column, split once. Each distinct message picks its words out of the vocabulary."""

    vocabulary: list[str]
    pickers: list[Picker]
    times: list[Sequence[float] | None]  # for words that came counted; else each use is listed

    @cached_property
    def once_each(self) -> list[Picker]:
        """The same pickers, without repeated words."""
        numbers = list(range(len(self.vocabulary)))
        return [picker(sorted(set(pick(numbers)))) for pick in self.pickers]

    def words(self, code: int) -> Sequence[str] | Mapping[str, float]:
        """Return the words of the message that has this code."""
        words, times = self.pickers[code](self.vocabulary), self.times[code]
        return words if times is None else dict(zip(words, times))


@dataclass(frozen=True)
class Column:
    """One feature, or the labels."""

    heading: Heading
    values: tuple[Cell, ...] = field(repr=False)  # sorted unless text, then None if any is missing
    codes: Sequence[int] = field(repr=False)

    @classmethod
    def of(cls, heading: Heading, cells: Sequence[V], meaning: Mapping[V, Cell]) -> Column:
        """Build a column from cells as written, given what each means: {"1.0": 1.0, "?": None}."""
        distinct = dict.fromkeys(meaning.values())
        missing = (None,) if distinct.pop(None, True) is None else ()
        values = (tuple(distinct) if heading.kind == "words" else in_order(distinct)) + missing
        # Two spellings of one value, such as "1" and "1.0", end up with the same code.
        position = dict(zip(values, count()))
        code_of = dict(zip(meaning, look_up(list(meaning.values()), position)))
        codes = look_up(cells, code_of)
        return cls(heading, values, bytes(codes) if len(values) <= 256 else codes)

    @property
    def name(self) -> str:
        return self.heading.name

    @property
    def filled(self) -> tuple[Cell, ...]:
        """The values, without the None."""
        return self.values[:-1] if self.values and self.values[-1] is None else self.values

    def part(self, pick: Picker) -> Column:
        """Return the column of just the rows that are picked, with only the values they have."""
        codes = pick(self.codes)
        kept = sorted(set(codes))
        recoded = look_up(codes, dict(zip(kept, count())))
        return Column(self.heading, picker(kept)(self.values), recoded)

    @cached_property
    def bags(self) -> Bags:
        """Each distinct message's words, as numbers."""
        numbering: defaultdict[str, int] = defaultdict(count().__next__)
        pickers, times = [], list["Sequence[float] | None"]()
        for value in self.filled:
            words: Iterable[str] = self.heading.words(value)
            pickers.append(picker(list(map(numbering.__getitem__, words))))
            times.append(tuple(words.values()) if isinstance(words, Mapping) else None)
        return Bags(list(numbering), pickers, times)
