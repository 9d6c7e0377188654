"""What all writers share: a passage is formatted anywhere, and assembled in one place."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from kuzdra.doc import Doc
from kuzdra.errors import InputError
from kuzdra.formats.names import InputFormat
from kuzdra.formats.passages import Passage, Portion

if TYPE_CHECKING:
    from kuzdra.tagger import Tagger

Piece = str | list[str]
"""Finished text, or one sentence in the parts between which its number goes."""


class Output(NamedTuple):
    """A formatted portion."""

    file: str
    head: str
    pieces: list[Piece]
    input_bytes: int
    warning: str


@dataclass
class Writer:
    """Formats tagged passages. Only `assemble` may rely on seeing them all, and in order."""

    tagger: "Tagger"
    input_format: InputFormat
    confidence: bool
    has_many_files: bool

    def head(self, portion: Portion) -> str:
        """What stands once at the top of an output, such as the names of its columns."""
        return ""

    def write(self, portion: Portion, passage: Passage, doc: Doc) -> Iterable[Piece]:
        raise NotImplementedError

    def finish_file(self, file: str, texts: Iterator[str]) -> Iterator[str]:
        """The texts of one input, with whatever goes around or between them."""
        return texts

    def assemble(self, outputs: Iterable[Output]) -> Iterator[str]:
        """The text of one destination: one head, and sentences numbered throughout."""
        head, numbers = "", map(str, itertools.count(1))

        def texts(group: Iterable[Output]) -> Iterator[str]:
            nonlocal head
            for output in group:
                if output.head and not head:
                    head = output.head
                    yield head
                elif output.head and _bare(output.head) != _bare(head):
                    raise InputError(
                        f"{output.file} has other columns than the files before it:"
                        " give each an output of its own, with -o FOLDER/"
                    )
                if text := "".join(
                    piece if isinstance(piece, str) else next(numbers).join(piece)
                    for piece in output.pieces
                ):
                    yield text

        for file, group in itertools.groupby(outputs, lambda output: output.file):
            yield from self.finish_file(file, texts(group))


def _bare(head: str) -> str:
    return head.strip("\ufeff\r\n")


def sentence_lines(passage: Passage, doc: Doc) -> Iterator[int]:
    """The line of the input in which each sentence starts, or else its record or block does."""
    if passage.blocks:
        yield from (block.first_line for block in passage.blocks)
    elif passage.record or passage.structure:
        yield from itertools.repeat(passage.line, len(doc.sentence_starts) - 1)
    else:
        line, position = passage.line, 0
        for first in doc.sentence_starts[:-1]:
            line += doc.text.count("\n", position, doc.starts[first])
            position = doc.starts[first]
            yield line


def gaps_after(doc: Doc) -> list[str]:
    """What stands between each token and the next, or the end of the text."""
    text = doc.text
    following = [*doc.starts[1:], len(text)]
    return [text[end:start] for end, start in zip(doc.ends, following, strict=False)]


def is_paragraph_break(gap: str) -> bool:
    return gap.count("\n") > 1
