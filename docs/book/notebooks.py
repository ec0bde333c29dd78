"""A chapter as a Jupyter notebook: its examples become cells that run, and the rest stays prose."""

from __future__ import annotations

import base64
import doctest
import json
import re
import textwrap
from collections.abc import Iterator
from html import escape
from pathlib import Path

from book.pages import BLOCK, LINK, page_name

SETUP = """\
# Run this first. It needs purenb to be installed, and lays out the chapter's files in a new folder.
import os, shutil, sys, tempfile
import purenb

os.chdir(tempfile.mkdtemp())
sys.path.insert(0, os.getcwd())
os.makedirs("docs/tutorial")
_ = shutil.copytree(os.path.join(os.path.dirname(purenb.__file__), "data"), "purenb/data")"""

Cell = tuple[str, str]  # its type, and its text


def notebook(chapter: Path, root: Path) -> str:
    """Return the notebook's JSON, with no outputs."""
    text = chapter.read_text("utf-8")
    title, _, text = text.partition("\n")
    cells = [("markdown", title), ("code", SETUP)]
    if re.search("docs.tutorial.first", text):
        program = (root / "docs/tutorial/first.py").read_text("utf-8")
        cells.append(("code", f"%%writefile docs/tutorial/first.py\n{program}"))
    folded, done = len(cells), 0
    for block in BLOCK.finditer(text):
        kind, name, content = block.groups()
        if kind == "text" or "::" in name:
            continue
        cells.append(("markdown", prose(text[done : block.start()], chapter)))
        cells += [("code", f"%%writefile {name}\n{content}")] if name else runnable(kind, content)
        done = block.end()
    cells.append(("markdown", prose(text[done:], chapter)))

    written: list[dict[str, object]] = []
    for number, (kind, source) in enumerate(cell for cell in cells if cell[1].strip()):
        about = {"jupyter": {"source_hidden": True}} if 1 < number < folded else {}
        empty: dict[str, object] = (
            {"execution_count": None, "outputs": []} if kind == "code" else {}
        )
        cell = {"id": f"cell-{number}", "cell_type": kind, "metadata": about}
        written.append({**cell, "source": source.strip("\n"), **empty})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    content = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}}
    return json.dumps({**content, "cells": written}, indent=1, ensure_ascii=False)


def runnable(kind: str, content: str) -> Iterator[Cell]:
    """Yield a cell for each command, or for each run of statements that ends in some output."""
    if kind == "console":
        for command in re.findall(r"^\$ python (.*)", content, re.MULTILINE):
            yield "code", f'!"{{sys.executable}}" {command}'
        return
    source = ""
    for example in doctest.DocTestParser().get_examples(content):
        if example.exc_msg:
            # The failure is the lesson, and must not stop the notebook.
            error, body = example.exc_msg.partition(":")[0], textwrap.indent(example.source, "    ")
            source += f"try:\n{body}except {error} as error:\n    print(repr(error))\n"
        else:
            source += example.source
        if example.want:
            yield "code", source
            source = ""
    yield "code", source


def prose(text: str, chapter: Path) -> str:
    """Put the pictures into the text, and point the links at the site's pages beside it."""

    def picture(found: re.Match[str]) -> str:
        data = base64.b64encode((chapter.parent / found[2]).read_bytes()).decode()
        return f'<img alt="{escape(found[1])}" src="data:image/svg+xml;base64,{data}">'

    def address(link: re.Match[str]) -> str:
        is_chapter = re.fullmatch(r"\d+-.*\.md", link[0])
        return page_name(link[0]).removesuffix(".md") + (".ipynb" if is_chapter else ".html")

    text = re.sub(r"!\[(.*?)\]\((.*?)\)", picture, text)
    # Jupyter would set what stands between two dollar signs as maths.
    text = re.sub(r"^(```\w+) \S+$", r"\1", text.replace('"$"', '"`$`"'), flags=re.MULTILINE)
    return LINK.sub(address, text)
