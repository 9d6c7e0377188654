"""What every reader yields: passages of text of bounded size, which are tagged independently."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from kuzdra.errors import InputError
from kuzdra.formats.conllu import Block

PASSAGE_CHARACTERS = 150_000
MAX_TOKEN = 1 << 24

_WINDOW = 8000
_LAST_PARAGRAPH = re.compile(r".*\n[^\S\n]*\n", re.DOTALL)
_LAST_SPACE = re.compile(r".*[\s\0]", re.DOTALL)

SentenceStarts = Callable[[str], list[int]]


class Header(NamedTuple):
    """What the records of one file have in common."""

    names: list[str]
    """The table's columns, or the first JSON record's keys."""
    field: str
    """The one that holds the text."""
    written: str = ""
    """A table's start as it came, up to the end of its last column's name."""
    delimiter: str = ""
    line_end: str = "\n"


class Record(NamedTuple):
    """A row of a table, or a line of JSON Lines."""

    fields: dict[str, Any]
    written: str
    """As it came, without the line end, so that it can be written back untouched."""


@dataclass(eq=False, slots=True)
class Element:
    """One element of HTML or XML."""

    name: str
    attributes: dict[str, str]


class Structure(NamedTuple):
    """The elements around a passage of HTML or XML."""

    blocks_before: tuple[Element, ...]
    """The `blocks` of the passage before."""
    blocks: tuple[Element, ...]
    """Those that hold the whole passage, outermost first."""
    inline: list[tuple[int, tuple[Element, ...]]]
    """Each offset at which the open inline elements change, and those open from there on."""


class Passage(NamedTuple):
    """Whole sentences: some paragraphs, a line, a record's text, or part of a very long one."""

    text: str
    line: int
    """The number of the input's line in which it starts."""
    is_fresh: bool = True
    """Whether it starts a document or paragraph, and does not go on with one."""
    goes_on: bool = False
    """Whether the next passage goes on with its document or paragraph."""
    record: Record | None = None
    structure: Structure | None = None
    blocks: Sequence[Block] = ()
    """Sentences of CoNLL-U, whose words are tagged in place of any text."""


class Portion(NamedTuple):
    """The passages of one file that are tagged and formatted together, by one process."""

    file: str
    passages: list[Passage]
    header: Header | None = None
    input_bytes: int = 0
    """Roughly; it only moves the progress bar."""


def read_passages(
    chunks: Iterable[str], name: str, by_lines: bool, sentence_starts: SentenceStarts
) -> Iterator[list[Passage]]:
    """The passages that each chunk completes. Together they are the input.

    With `by_lines` no passage runs over a line's end.
    """
    rest, line, is_fresh = "", 1, True
    for chunk in chunks:
        text = rest + chunk
        if by_lines:
            *lines, rest = text.split("\n")
            whole = [each + "\n" for each in lines]
        elif paragraphs := _LAST_PARAGRAPH.match(text):
            whole, rest = [paragraphs[0]], text[paragraphs.end() :]
        else:
            whole, rest = [], text
        passages = []
        for each in whole:
            passages.append(Passage(each, line, is_fresh))
            line, is_fresh = line + each.count("\n"), True
        if end := safe_end(rest, sentence_starts, f"{name}:{line}"):
            passages.append(Passage(rest[:end], line, is_fresh, goes_on=True))
            rest, line, is_fresh = rest[end:], line + rest.count("\n", 0, end), False
        yield passages
    if rest or not is_fresh:
        yield [Passage(rest, line, is_fresh)]


def safe_end(text: str, sentence_starts: SentenceStarts, place: str) -> int:
    """Where to cut an unfinished paragraph that has grown too long; 0 if it can wait.

    That is a late sentence's start, at a line's start if possible, that what follows cannot move.
    """
    if len(text) <= PASSAGE_CHARACTERS:
        return 0
    offset = len(text) - _WINDOW
    starts = [offset + start for start in sentence_starts(text[offset:])[2:]]
    settled = [start for start in starts if start < len(text) - _WINDOW // 5]
    if settled:
        return max(settled, key=lambda start: (text[start - 1] == "\n", start))
    if last_space := _LAST_SPACE.match(text):
        return last_space.end()
    if len(text) > MAX_TOKEN:
        raise InputError(f"{place}: a token has over {MAX_TOKEN:,} characters")
    return 0
