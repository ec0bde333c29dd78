"""How a table was read: all that is needed to read another like it, as plain data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Literal, TypeVar, get_args, get_origin, get_type_hints

from purenb.reading.options import Options
from purenb.terms import LARGEST, Cell, DataError, Heading, Kind, Label, in_order, require
from purenb.tokens import SPLITTERS

T = TypeVar("T")


@dataclass(frozen=True)
class Field:
    """One of the file's columns."""

    name: str
    kind: Kind | None  # None if it is left out
    unit: str = ""  # of numbers: "%", "$" or "cm"
    span: tuple[float, ...] = ()  # of numbers: the least and the greatest
    known: tuple[Cell, ...] = ()  # of categories: each one, in the spelling that was chosen
    declared: tuple[Cell, ...] = ()  # those that the file listed beforehand

    def is_near(self, number: float) -> bool:
        """Is the number within the span, or no further from it than the span is wide?"""
        low, high = self.span or (number, number)
        return 2 * low - high <= number <= 2 * high - low


@dataclass(frozen=True)
class Schema:
    """Every column of a file, in order, and the way that its cells were written."""

    columns: tuple[Field, ...]
    label: int  # the label's index among them
    named: bool = True  # did the file itself name its columns?
    delimiter: str = ","
    mark: str | None = None  # the decimal mark that its numbers showed; "?" if they left doubt
    options: Options = Options()

    @property
    def features(self) -> list[int]:
        """The indices of the columns that are learnt from."""
        return [j for j, column in enumerate(self.columns) if column.kind and j != self.label]

    @classmethod
    def of(
        cls,
        headings: Sequence[Heading],
        classes: Sequence[Label],
        known: Mapping[str, Sequence[Cell]],
        label: str = "label",
    ) -> Schema:
        """Describe a table that never was a file. `known` has each category column's values."""
        columns = [
            Field(h.name, h.kind, known=in_order([*known.get(h.name, ()), *h.declared]))
            for h in headings
        ]
        named = any(h.name != f"column {j}" for j, h in enumerate(headings, 1))
        tokens = (name for name in SPLITTERS for h in headings if h.split is SPLITTERS[name])
        columns.append(Field(label, "category", known=tuple(classes)))
        options = Options(tokens=next(tokens, "words"))
        return cls(tuple(columns), len(headings), named, options=options)

    def to_data(self) -> dict[str, object]:
        """Return the schema as strict JSON can hold it."""
        for column in self.columns:
            for value in column.known:
                require(is_plain(value), f"{column.name!r} has {value!r}, which JSON cannot hold")
        return asdict(self)

    @classmethod
    def from_data(cls, data: object) -> Schema:
        """Return the schema that `to_data` gave. Anything else is a DataError."""
        schema = rebuilt(cls, data)
        columns, label = schema.columns, schema.label
        require(
            0 <= label < len(columns)
            and columns[label].kind == "category"
            and schema.features
            and len(schema.delimiter) == 1
            and schema.delimiter not in '"\r\n'
            and schema.mark in (None, ".", ",", "?")
            and all(len(column.span) in (0, 2) for column in columns),
            "the schema does not describe a table",
        )
        return schema


def is_plain(value: object) -> bool:
    return isinstance(value, str) or (isinstance(value, (int, float)) and abs(value) <= LARGEST)


def rebuilt(kind: type[T], data: object) -> T:
    """Build one of the dataclasses from its fields, each checked against its annotation."""
    hints = get_type_hints(kind)
    if not isinstance(data, dict) or data.keys() != hints.keys():
        raise DataError(f"the schema should have {', '.join(hints)}")
    return kind(**{name: checked(hint, data[name], name) for name, hint in hints.items()})


def checked(hint: object, value: object, name: str) -> object:
    """Return the value as the annotation wants it, with tuples for lists."""
    if isinstance(hint, type) and hint in (Field, Options):
        return rebuilt(hint, value)
    # Every union here is of one type and None.
    if type(None) in get_args(hint):
        return None if value is None else checked(get_args(hint)[0], value, name)
    if get_origin(hint) is tuple and isinstance(value, (list, tuple)):
        return tuple(checked(get_args(hint)[0], item, name) for item in value)
    listed = get_origin(hint) is Literal and value in get_args(hint)
    typed = hint in (Cell, type(value)) or (hint, type(value)) == (float, int)
    require(is_plain(value) and (listed or typed), f"the schema's {name} is damaged")
    return value
