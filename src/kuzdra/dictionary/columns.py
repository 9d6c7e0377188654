"""Recognise a dictionary's header, and put the cells of a row in the order of an entry."""

import functools
import importlib
import importlib.util
from collections.abc import Sequence

from kuzdra import lang
from kuzdra.errors import InputError

Header = list[str | None]
"""What each column holds; None for a column of notes."""

_HEADINGS = {
    "form": ["form", "word", "token", "wordform", "word form", "variant", "spelling"],
    "lemma": ["lemma", "normal form", "base form", "headword", "replacement"],
    "upos": ["upos", "pos", "tag", "part of speech"],
    "feats": ["feats", "features"],
    "like": ["like", "model"],
}


@functools.cache
def headings() -> dict[str, str]:
    """The column that each lower-case heading names. A language's `headings.py` adds its own."""
    modules = filter(importlib.util.find_spec, (f"kuzdra.lang.{c}.headings" for c in lang.codes()))
    tables = [_HEADINGS, *(importlib.import_module(name).HEADINGS for name in modules)]
    return {name: column for table in tables for column, names in table.items() for name in names}


def read_header(cells: Sequence[str]) -> Header | None:
    """None, if the row is no header."""
    header = [headings().get(cell.lower().replace("_", " ")) for cell in cells]
    if header[1:3] == ["like", None] and cells[2]:  # word like sword
        return None
    if "form" in header and len(set(header) - {None}) > 1:
        return header
    if "lemma" in header and "like" in header:  # a new lexeme is given by its lemma
        return ["form" if column == "lemma" else column for column in header]
    return None


def in_order(cells: Sequence[str], header: Header) -> list[str]:
    """The filled cells as form, lemma and tag, or as word, `like` and model."""
    row = {column: cell for column, cell in zip(header, cells, strict=False) if cell}
    if "like" in row and (word := row.get("form") or row.get("lemma")):
        return [word, "like", row["like"]]
    if not ("form" in row and "lemma" in row):
        raise InputError("the form or its lemma is missing")
    beyond = cells[len(header) :]  # features that | has parted
    ordered = [row["form"], row["lemma"], row.get("upos"), row.get("feats"), *beyond]
    return list(filter(None, ordered))
