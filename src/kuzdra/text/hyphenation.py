"""Mend the words that typesetting has broken across two lines."""

import re

from kuzdra.text.tokens import Cutter

HYPHENS = "-‐‑\u00ad¬"
"""Scanners write ¬ for a hyphen that they know to be a typesetter's."""
BREAK = rf"(?<=\w[{HYPHENS}])[ \t]*+(?:\r\n?|\n)[ \t]*+(?=[^\W_])"
"""The space between the two halves."""

_SOFT_HYPHENS = "\u00ad¬"
_LONGEST_HALF = 64
_LONGEST_PARTICLE, _LONGEST_END_OF_NAME = 2, 4

_BREAK = re.compile(BREAK)
_HALF = re.compile(r"[^\W_]++(?:[-‐‑'’][^\W_]++)*")


def mend(chunk: str, cutter: Cutter) -> tuple[str, list[int]]:
    """The chunk as if it stood on one line, and where each of its characters came from."""
    places: list[int] = []
    done = 0
    for gap in _BREAK.finditer(chunk):
        hyphen = gap.start() - 1
        backwards = _HALF.match(chunk[max(hyphen - _LONGEST_HALF, 0) : hyphen][::-1])
        forwards = _HALF.match(chunk, gap.end(), gap.end() + _LONGEST_HALF)
        if not backwards or not forwards:
            continue
        left, right = backwards[0][::-1], forwards[0]
        is_soft = chunk[hyphen] in _SOFT_HYPHENS
        if is_soft or not _is_suspended(left, right, cutter):
            keeps_hyphen = not is_soft and _is_compound(left, right, cutter)
            places += range(done, gap.start() if keeps_hyphen else hyphen)
            done = gap.end()
    places += range(done, len(chunk))
    return "".join(map(chunk.__getitem__, places)), places


def _is_suspended(left: str, right: str, cutter: Cutter) -> bool:
    """теле- ⏎ и радиовещание"""
    classes = cutter.parts_of_speech
    if "CCONJ" not in classes(right) or classes(left + right) or classes(f"{left}-{right}"):
        return False
    return len(right) == 1 or bool(classes(left))


def _is_compound(left: str, right: str, cutter: Cutter) -> bool:
    """Whether the hyphen would be there on one line too: кто- ⏎ то, but not сло- ⏎ во."""
    classes = cutter.parts_of_speech
    if not (left[-1].isalpha() and right[0].isalpha()):
        return True
    if classes(left + right):
        return False
    if classes(f"{left}-{right}") or (right[0].isupper() and left[-1].islower()):
        return True
    head, tail = left.rpartition("-")[2], right.partition("-")[0]
    if not tail.isalpha():  # does- ⏎ n't
        return False
    if head.istitle() and _LONGEST_PARTICLE < len(tail) <= _LONGEST_END_OF_NAME:  # Бар- ⏎ тош
        return False
    return not classes(head + tail) and cutter.is_hyphenated(head, tail)
