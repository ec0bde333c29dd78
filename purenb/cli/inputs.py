"""The options that describe a file, and the one place where the commands call the reader."""

from __future__ import annotations

import os
from argparse import BooleanOptionalAction, Namespace
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import cast

from purenb.cli.console import Parser
from purenb.reading.options import Options
from purenb.reading.table import SPAMBASE, Table, load
from purenb.tables.dataset import Dataset

DELIMITERS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


def add_file_options(parser: Parser) -> None:
    about = "COL is a name, or a position from 1. COLS are several, with commas between."
    add = parser.add_argument_group("the file", about).add_argument
    add("--label", metavar="COL", help="the column to predict (the last)")
    add("--positive", metavar="LABEL", help="the positive class (the last in sorted order)")
    add("--drop", action="append", metavar="COLS", help="leave these out")
    add("--numeric", action="append", metavar="COLS", help="keep these as numbers")
    add("--categorical", action="append", metavar="COLS", help="keep these as categories")
    add("--text", action="append", metavar="COLS", help="read these word by word")
    add("--delimiter", metavar="CHAR", help="one character, or tab, or space")
    add("--decimal", metavar="MARK", help="the decimal mark: . or ,")
    add("--encoding", metavar="NAME", help="such as cp1252 or utf-16 (utf-8)")
    add("--header", action=BooleanOptionalAction, help="whether the first row is names")
    add("--missing", metavar="WORDS", help="what marks a missing cell (?,NA,N/A,NaN,null,...)")
    add("--case", choices=("keep", "ignore"), help="whether a and A are different categories")


def first_file(args: Namespace) -> Dataset:
    """Read FILE as the options say."""
    given = {field.name: getattr(args, field.name) for field in fields(Options)}
    given["delimiter"] = DELIMITERS.get(args.delimiter, args.delimiter)
    options = Options(**{name: value for name, value in given.items() if value is not None})
    bundled = args.file == "spambase.data" and not os.path.lexists(args.file)
    table = load(SPAMBASE if bundled else args.file, options)
    notes = ("no such file here, so this is the bundled copy",) * bundled + table.data.notes
    sheet = table.data.sheet
    return Dataset(replace(sheet, task=replace(sheet.task, schema=table)), notes)


def second_file(schema: object, path: str, labelled: bool, learning: bool = False) -> Dataset:
    """Read FILE2 as FILE was read."""
    from purenb.reading.matching import read_like

    return read_like(cast(Table, schema), path, labelled)


def typed_rows(schema: object, rows: Sequence[str]) -> Dataset:
    """Read the rows that were typed with --row."""
    from purenb.reading.matching import read_like

    return read_like(cast(Table, schema), "--row", False, "\n".join(rows))
