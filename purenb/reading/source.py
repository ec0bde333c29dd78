"""A file's text, or the reason why it cannot be a table."""

from __future__ import annotations

import os
import re

from purenb.terms import DataError

MAX_BYTES = 100 * 2**20

NOT_TABLES = (
    (rb"PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV, or unpack it"),
    (rb"\xd0\xcf\x11\xe0", "an Excel workbook; save the sheet as CSV"),
    (rb"\x1f[\x8b\x9d]|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a", "an archive; unpack it first"),
    (rb"%PDF-", "a PDF document; export the table as CSV"),
    (
        rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|!--|\?xml|html|head|body|table)",
        "an HTML or XML page; download the raw data file, and not the page that shows it",
    ),
    (rb'\s*(\[\s*)?\{\s*"|\s*\[\s*\[', "JSON; export the table as CSV"),
)


class LimitError(DataError):
    """The file is past one of the stated limits."""


def read_text(path: str, encoding: str) -> str:
    """Return the text, with every line ending as a line feed."""
    try:
        with open(path, "rb") as file:
            # A pipe has no size to ask for, so the read is capped as well.
            too_large = os.fstat(file.fileno()).st_size > MAX_BYTES
            raw = b"" if too_large else file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DataError(f"cannot read {path}: {error.strerror}; check the path") from None
    if too_large or len(raw) > MAX_BYTES:
        raise LimitError(f"{path} is over the limit of 100 MiB; use a sample of its rows")
    for signature, what in NOT_TABLES:
        if re.match(signature, raw[:1000]):
            raise DataError(f"{path} is not a table but {what}")

    remedy = "save it as CSV UTF-8, or pass --encoding (from Windows, often cp1252 or utf-16)"
    try:
        text = raw.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise DataError(f"unknown --encoding {encoding!r}; try utf-8, cp1252 or utf-16") from None
    except UnicodeError as error:
        line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise DataError(f"{path}, line {line}: this is not {encoding} text; {remedy}") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise DataError(f"{path}, line {line}: a NUL byte, so this is not plain text; {remedy}")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def excerpts(text: str) -> str:
    """Return a small part of a long text: its start, and whole lines from all through the rest."""
    end = text.find("\n", 100_000, 3_000_000)
    if end < 0:
        return text[:3_000_000]
    pieces, step = [text[:end]], len(text) // 15_000
    start = text.rfind("\n", 0, end)
    # Long lines are taken further apart, so that the excerpts stay a twentieth of the text.
    while start := text.find("\n", end + max(step, 20 * (end - start))) + 1:
        if (end := text.find("\n", start)) < 0:
            break
        pieces.append(text[start:end])
    return "\n".join(pieces)
