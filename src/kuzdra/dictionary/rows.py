"""From the lines of a dictionary, or from Python's values, to rows of cells."""

import csv
import itertools
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from kuzdra.errors import InputError
from kuzdra.formats.files import PathLike, display_name, read_lines
from kuzdra.tags import format_features

_DELIMITER = re.compile(r"[;,|]")
_QUOTED_OR_FEATURE = re.compile(r'"[^"]*"|=\w*(?:,[A-Z0-9][a-z]*\b)*\|?')
_OPEN_CELL = re.compile(r'[;,\t]"[^"]*+(?:""[^"]*+)*$')
_INVISIBLE = re.compile("[\u200b\ufeff]")
_LINES_IN_CELL = 50


class Row(NamedTuple):
    """A line of a file, or an item from Python."""

    cells: list[str]
    place: str
    is_written: bool = True
    """A file's row may be a title or a header. Cells that a program gives are an entry."""
    headings: list[str] | None = None
    """The names of its cells, if it was a dict."""


def file_rows(path: PathLike, encoding: str) -> Iterator[Row]:
    name = display_name(path)
    lines = enumerate(read_lines(path, encoding, "--dictionary-encoding"), 1)
    for number, line in lines:
        if line.count('"') % 2 and _OPEN_CELL.search(line) and not line.startswith("# "):
            line = _with_rest_of_cell(line, lines, f"{name}:{number}")
        yield from _line_rows(line, f"{name}:{number}")


def _with_rest_of_cell(line: str, lines: Iterator[tuple[int, str]], place: str) -> str:
    """A spreadsheet quotes a cell that has line breaks in it, as a note may."""
    for _, following in itertools.islice(lines, _LINES_IN_CELL):
        line += " " + following
        if line.count('"') % 2 == 0:
            return line
    raise InputError(f"{place}: a quotation mark opens a cell, and none closes it")


def python_rows(items: Iterable[Any]) -> Iterator[Row]:
    """Items are lines, tuples of cells, or dicts by column. Or a dict maps forms to the rest."""
    if hasattr(items, "columns"):
        raise TypeError('give a table\'s rows as the dictionary: frame.to_dict("records")')
    if isinstance(items, bytes) or not isinstance(items, Iterable):
        raise TypeError(f"a dictionary is a path or a list of entries, not {type(items).__name__}")
    if isinstance(items, Mapping):
        items = [(form, *_as_tuple(rest)) for form, rest in items.items()]
    for number, item in enumerate(items, 1):
        place = f"dictionary entry {number}"
        if isinstance(item, str):
            yield from _line_rows(item.strip("\r\n"), place)
        elif isinstance(item, Mapping):
            cells = [_cell(value, place) for value in item.values()]
            yield Row(cells, place, is_written=False, headings=list(map(str, item)))
        else:
            yield Row([_cell(value, place) for value in _as_tuple(item)], place, is_written=False)


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, tuple | list) else (value,)


def _cell(value: Any, place: str) -> str:
    if isinstance(value, str):
        return _tidy(value).strip()
    if isinstance(value, Mapping):
        return format_features(value)
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, int | float):
        return str(value)
    raise InputError(f"{place}: expected strings, not {type(value).__name__}")


def _tidy(text: str) -> str:
    """A lemma is written out as it is given, so it must not keep what its author cannot see."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).replace("\xa0", " ")


def _line_rows(line: str, place: str) -> Iterator[Row]:
    """The line's row, unless it is empty or a comment."""
    line = _tidy(line).strip(" ")
    if line.lstrip('" ').startswith(("# ", "sep=")):
        return
    try:
        cells = _cells(line)
    except csv.Error as error:
        raise InputError(f"{place}: {error}") from None
    if any(cells) and cells != ["#"]:
        yield Row(cells, place)


def _cells(line: str) -> list[str]:
    delimiter = _delimiter(line)
    if not delimiter:
        return [line.strip()]
    if '"' in line:
        row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    else:
        row = line.split(delimiter)
    return [cell.strip() for cell in row]


def _delimiter(line: str) -> str:
    """Nothing, if the line is one cell: its words are parted later, like those of any lone cell."""
    if "\t" in line:
        return "\t"
    if first := _DELIMITER.search(line) and _DELIMITER.search(_QUOTED_OR_FEATURE.sub("", line)):
        return first[0]
    return " " if '"' in line else ""
