"""Show users' text in a terminal, on which none of its characters may act."""

import functools
import re
import unicodedata
from collections.abc import Sequence

_WIDEST_COLUMN = 30

# Printable characters that take one cell: most Latin and Cyrillic letters, and punctuation.
_is_narrow = re.compile(r"[ -~\xa1-\xac\xae-\u024f\u0400-\u0482\u2010-\u2027]*").fullmatch


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """The rows as printable lines, with spaces that line their columns up."""
    *columns, last = list(zip(*rows, strict=True)) or [()]
    lines = map("  ".join, zip(*map(_padded, columns), map(printable, last), strict=True))
    return "".join([line.rstrip(" ") + "\n" for line in lines])


def _padded(column: Sequence[str]) -> list[str]:
    if _is_narrow("".join(column)):
        room = min(max(map(len, column)), _WIDEST_COLUMN)
        return [cell.ljust(room) for cell in column]
    cells = list(map(printable, column))
    widths = [sum(map(_width, cell)) for cell in cells]
    room = min(max(widths), _WIDEST_COLUMN)
    return [cell + " " * (room - width) for cell, width in zip(cells, widths, strict=True)]


def printable(text: str) -> str:
    """With escapes for control and direction characters; the joiner of emoji stays."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\u200d" else ascii(c)[1:-1] for c in text)


@functools.lru_cache(1 << 12)
def _width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
