"""The words of one text, as columns."""

from collections.abc import Iterable
from typing import NamedTuple


class Part(NamedTuple):
    """A word inside a stretch of text. Its offsets count from the start of that stretch."""

    form: str
    start: int
    end: int
    continues: bool = False
    """It belongs to the same multiword token as the word before."""


Change = tuple[int, int, Iterable[Part]]
"""The words from one place up to another, and what replaces them."""


class Words(NamedTuple):
    """An empty form follows the last word, so that rules can look ahead without a check."""

    forms: list[str]
    starts: list[int]
    ends: list[int]
    continues: list[bool]

    def is_spaced(self, at: int) -> bool:
        """Whether anything parts this word from the one before."""
        return at == 0 or self.starts[at] > self.ends[at - 1]

    def changed(self, changes: list[Change]) -> "Words":
        """The changes must come in order."""
        forms, starts, ends, continues = new = Words([], [], [], [])
        done = 0
        for first, stop, parts in (*changes, (len(self.forms), 0, ())):
            forms += self.forms[done:first]
            starts += self.starts[done:first]
            ends += self.ends[done:first]
            continues += self.continues[done:first]
            for form, start, end, is_continued in parts:
                forms.append(form)
                starts.append(self.starts[first] + start)
                ends.append(self.starts[first] + end)
                continues.append(is_continued)
            done = stop
        return new
