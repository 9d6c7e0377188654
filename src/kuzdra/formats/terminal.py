"""Show users' text in a terminal, on which none of its characters may act."""

import functools
import unicodedata
from collections.abc import Sequence

_WIDEST_COLUMN = 30


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """The rows as printable lines, with spaces that line their columns up."""
    columns = [list(map(printable, column)) for column in zip(*rows, strict=True)]
    for column in columns[:-1]:
        widths = list(map(_width, column))
        room = min(max(widths), _WIDEST_COLUMN)
        column[:] = [
            cell + " " * (room - width) for cell, width in zip(column, widths, strict=True)
        ]
    return "".join("  ".join(row).rstrip(" ") + "\n" for row in zip(*columns, strict=True))


def printable(text: str) -> str:
    """With escapes for control and direction characters; the joiner of emoji stays."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\u200d" else ascii(c)[1:-1] for c in text)


@functools.lru_cache(1 << 12)
def _cells(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _width(text: str) -> int:
    return sum(map(_cells, text))
