"""Files with a word on each line, as editors and spreadsheets save them.

The first rows tell how cells are parted, whether there is a header, and which column is which.
"""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kuzdra.errors import InputError
from kuzdra.formats import unimorph
from kuzdra.tags import UPOS

TELLING_ROWS = 5000
"""So many rows decide how a file is read."""

_QUOTED = re.compile(r'"((?:[^"]|"")+)"')
_HEADINGS = {
    "form": "form forms word words wordform token text inflected inflection",
    "lemma": "lemma lemmas lemmata base",
    "tag": "tag tags pos upos postag label class feats features msd unimorph",
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
_CLEARLY_FEWER = 0.9
_ENOUGH_TO_TELL = 3


class Row(NamedTuple):
    """A line's number, and its cells. A blank line has none."""

    line: int
    cells: list[str]


def is_comment(line: str) -> bool:
    return line.startswith("# ") or (line.startswith(("#", "==")) and "\t" not in line)


def read_rows(lines: Iterable[str], name: str) -> Iterator[Row]:
    """Cells parted by tabs or, in a file that has none, as in CSV. Comments are left out."""
    numbered = ((n, line) for n, line in enumerate(lines, 1) if not is_comment(line))
    head = list(itertools.islice(numbered, TELLING_ROWS))
    delimiter = _delimiter([line for _, line in head if line.strip()])
    for number, line in itertools.chain(head, numbered):
        try:
            cells = _tabbed(line) if delimiter == "\t" else _separated(line, delimiter)
        except csv.Error as error:
            raise InputError(f"{name}:{number}: {error}") from None
        cells = [cell.strip() or cell for cell in cells]  # a word may be a no-break space
        while cells and not cells[-1].strip():
            cells.pop()
        yield Row(number, cells)


def _delimiter(lines: list[str]) -> str:
    if not any("\t" in line for line in lines):
        for mark in ",;":  # UniMorph's tags hold semicolons, so commas come first
            if sum(mark in line for line in lines) > _CLEARLY_FEWER * len(lines):
                return mark
    return "\t"


def _tabbed(line: str) -> list[str]:
    """A quotation mark is often a word, so only a cell that is quoted whole loses its quotes."""
    cells = line.split("\t")
    if '"' not in line:
        return cells
    if all(cell in ('""', "") for cell in cells):
        return []
    quoted = map(_QUOTED.fullmatch, cells)
    return [m[1].replace('""', '"') if m else cell for m, cell in zip(quoted, cells, strict=True)]


def _separated(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def peek(rows: Iterator[Row]) -> tuple[list[Row], Iterator[Row]]:
    """The first rows that are not blank, and all the rows again."""
    head = list(itertools.islice(rows, TELLING_ROWS))
    return [row for row in head if row.cells], itertools.chain(head, rows)


def arrange(rows: Iterator[Row], usual: Sequence[str], name: str) -> Iterator[Row]:
    """The rows without a header, and with their cells in the `usual` order of roles.

    The roles are `form`, `tag` and perhaps `lemma`.
    """
    head, rows = peek(rows)
    head = [row for row in head if len(row.cells) >= len(usual)]
    if not head:
        return rows
    roles = [_ROLES.get(re.sub(r"[\W_]", "", cell.lower()), "") for cell in head[0].cells]
    header = head[0].line
    if sorted(roles) != sorted(usual):
        columns = list(zip(*(row.cells[: len(usual)] for row in head), strict=True))
        roles = _find_roles(columns, usual, name)
        if not _is_heading(columns[roles.index("tag")]):
            header = 0
    places = [roles.index(role) for role in usual]
    return (
        Row(line, [*(cells[place] for place in places), *cells[len(usual) :]])
        if len(cells) >= len(usual)
        else Row(line, cells)
        for line, cells in rows
        if line != header
    )


def _find_roles(columns: list[tuple[str, ...]], usual: Sequence[str], name: str) -> list[str]:
    known = [sum(map(_is_known_tag, column)) for column in columns]
    place = known.index(max(known))
    if known[-1] == known[place] or 2 * known[place] < len(columns[0]):
        place = len(columns) - 1
        if len(columns) == 2:
            _check_own_tags(columns[0], columns[1], name)
    roles = [role for role in usual if role != "tag"]
    if len(roles) == 2:  # several forms share a lemma
        first, second = ({*map(str.lower, c)} for n, c in enumerate(columns) if n != place)
        if len(first) < _CLEARLY_FEWER * len(second):
            roles = ["lemma", "form"]
        elif len(second) < _CLEARLY_FEWER * len(first):
            roles = ["form", "lemma"]
    roles.insert(place, "tag")
    return roles


def _check_own_tags(words: Sequence[str], tags: Sequence[str], name: str) -> None:
    """Tags may have any names, but they are in capitals, or fewer than the words."""
    if len(words) < _ENOUGH_TO_TELL or any(map(_is_known_tag, tags)):
        return
    if 2 * sum(map(str.isupper, tags)) >= len(tags):
        return
    if len(set(tags)) == len(tags) or len(set(words)) < _CLEARLY_FEWER * len(set(tags)):
        raise InputError(
            f"{name}: the second column seems to hold words, such as {tags[-1][:40]!r}; put each"
            " word before its tag, or name the columns in a first line: word, tag"
        )


def _is_known_tag(cell: str) -> bool:
    return cell.partition(" ")[0] in UPOS or unimorph.has_part_of_speech(cell)


def _is_heading(tags: Sequence[str]) -> bool:
    """Whether the first cell of the tags' column is unlike all the others."""
    first, *others = (tag.partition(" ")[0] for tag in tags)
    if first in others or _is_known_tag(first.upper()) or not any(map(str.isalpha, first)):
        return False
    if not others:
        return False
    if first.lower() in _ROLES or all(_is_known_tag(tag) or tag == "_" for tag in others):
        return True
    return first != first.upper() and all(tag == tag.upper() for tag in others)
