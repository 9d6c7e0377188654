"""Cut a stream of text into passages of bounded size, without cutting a sentence."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from kuzdra.errors import InputError

PASSAGE_CHARACTERS = 150_000
MAX_TOKEN = 1 << 24

_WINDOW = 8000
_LAST_PARAGRAPH = re.compile(r".*\n[^\S\n]*\n", re.DOTALL)
_LAST_SPACE = re.compile(r".*[\s\0]", re.DOTALL)

SentenceStarts = Callable[[str], list[int]]


class Passage(NamedTuple):
    text: str
    line: int
    """The number of the input's line in which it starts."""
    is_fresh: bool
    """Whether it starts a document or paragraph, and does not go on with one."""


def read_passages(
    chunks: Iterable[str], name: str, by_lines: bool, sentence_starts: SentenceStarts
) -> Iterator[list[Passage]]:
    """The passages that each chunk completes. Together they are the input, with a last line end.

    With `by_lines` no passage runs over a line's end.
    """
    rest, line, is_fresh = "", 1, True
    for chunk in chunks:
        text = rest + chunk
        if by_lines:
            *lines, rest = text.split("\n")
            texts = [each + "\n" for each in lines]
        else:
            end = match.end() if (match := _LAST_PARAGRAPH.match(text)) else 0
            texts, rest = [text[:end]] * bool(end), text[end:]
        whole = len(texts)
        if len(rest) > PASSAGE_CHARACTERS:
            if end := _safe_end(rest, sentence_starts):
                texts.append(rest[:end])
                rest = rest[end:]
            elif len(rest) > MAX_TOKEN:
                raise InputError(f"{name}:{line}: a token has over {MAX_TOKEN:,} characters")
        passages = []
        for each in texts:
            passages.append(Passage(each, line, is_fresh))
            is_fresh = len(passages) <= whole
            line += each.count("\n")
        if passages:
            yield passages
    if rest:
        yield [Passage(rest.removesuffix("\n") + "\n", line, is_fresh)]


def _safe_end(text: str, sentence_starts: SentenceStarts) -> int:
    """A late sentence's start, at a line's start if possible, that what follows cannot move."""
    offset = len(text) - _WINDOW
    starts = [offset + start for start in sentence_starts(text[offset:])[2:]]
    settled = [start for start in starts if start < len(text) - _WINDOW // 5]
    if settled:
        return max(settled, key=lambda start: (text[start - 1] == "\n", start))
    return match.end() if (match := _LAST_SPACE.match(text)) else 0
