"""From files to portions of text, and from those to tagged and formatted output, as a stream.

Reading and assembling happen in one process. What lies between, `Converter.convert`, needs
nothing but its portion, so any number of processes can share it.
"""

import itertools
import os
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass

from kuzdra.doc import Doc
from kuzdra.errors import InputError
from kuzdra.formats import files, sanity
from kuzdra.formats.conllu import FORM
from kuzdra.formats.names import InputFormat, OutputFormat
from kuzdra.formats.passages import Passage, Portion
from kuzdra.formats.reading import Reader
from kuzdra.formats.writers import WRITERS
from kuzdra.formats.writers.base import Output, Piece
from kuzdra.tagger import Tagger

_SAMPLED_FILES = 50
_GLANCE_TOKENS = 300


@dataclass
class Converter:
    """Tags files of one format, and gives the output in another."""

    tagger: Tagger
    input_format: InputFormat = InputFormat.TEXT
    output_format: OutputFormat = OutputFormat.CONLLU
    encoding: str | None = None
    """None is UTF-8, or whatever an XML file declares."""
    field: str = "text"
    confidence: bool = False
    any_text: bool = False
    """Whether to go without the checks of `sanity.py` and `disguises.py`."""
    has_many_files: bool = False

    def __post_init__(self) -> None:
        self.reader = Reader(
            self.input_format,
            self.output_format,
            self.encoding,
            self.field,
            self.any_text,
            self._sentence_starts,
        )
        self.writer = WRITERS[self.output_format](
            self.tagger, self.input_format, self.confidence, self.has_many_files
        )

    def outputs(self, inputs: Sequence[str], jobs: int = 1) -> Generator[Output, None, None]:
        """At least one for each file, in order. The `writer` assembles them."""
        if self.has_many_files and not self.any_text:
            self._refuse_if_most_are_strange(inputs)
        portions = itertools.chain.from_iterable(map(self._checked_portions, inputs))
        if jobs == 1:
            yield from map(self.convert, portions)
        else:
            from kuzdra.parallel import ordered_map

            yield from ordered_map(self.convert, portions, jobs, items_may_block=True)

    def convert(self, portion: Portion) -> Output:
        passages = portion.passages
        if self.input_format == InputFormat.CONLLU:
            sentences = ([[row[FORM] for row in b.words] for b in p.blocks] for p in passages)
            docs = list(map(self.tagger.tag_tokens, sentences))
        else:
            docs = list(self.tagger.pipe(passage.text for passage in passages))
        head = self.writer.head(portion)
        pieces: list[Piece] = []
        for passage, doc in zip(passages, docs, strict=True):
            pieces += self.writer.write(portion, passage, doc)
        warning = self._warning(portion.file, docs)
        return Output(portion.file, head, pieces, portion.input_bytes, warning)

    def _warning(self, file: str, docs: list[Doc]) -> str:
        """One file among many is not refused, but it is named."""
        if self.any_text or not self.has_many_files:
            return ""
        tokens = (pair for doc in docs for pair in zip(doc.forms, doc.known, strict=True))
        glance = list(itertools.islice(tokens, _GLANCE_TOKENS))
        found = sanity.familiarity(self.tagger, [w for w, _ in glance], [k for _, k in glance])
        return sanity.strangeness(self.tagger, file, found) if found.is_too_low else ""

    def _refuse_if_most_are_strange(self, inputs: Sequence[str]) -> None:
        """Look at the starts of some evenly spread files, before any output is written."""
        rereadable = [file for file in inputs if os.path.isfile(file)]
        samples = {}
        for file in rereadable[:: len(rereadable) // _SAMPLED_FILES + 1]:
            passages = (passage for each in self.reader.portions(file) for passage in each.passages)
            samples[file] = list(itertools.islice(sanity.words_of(passages), _GLANCE_TOKENS))
        sanity.refuse_strange_files(self.tagger, samples)

    def _checked_portions(self, file: str) -> Iterator[Portion]:
        """At least one, so that an empty file gets its output too."""
        portions = self.reader.portions(file)
        if not self.any_text and not (self.has_many_files and os.path.isfile(file)):
            portions = sanity.with_words_checked(portions, self.tagger, files.display_name(file))
        is_empty = True
        for portion in portions:
            if portion.passages or (portion.header and is_empty):
                is_empty = False
                yield portion
        if is_empty:
            yield Portion(file, [])

    def _sentence_starts(self, text: str) -> list[int]:
        segments = self.tagger.segmenter([text])
        return [segments.starts[first] for first in segments.sentence_starts[:-1]]


def convert_text(tagger: Tagger, text: str, output_format: str, confidence: bool = False) -> str:
    """What the command would write for this text, with `text` for the name of its file."""
    if output_format not in WRITERS:
        raise InputError(f"unknown format {output_format!r}: choose from {', '.join(WRITERS)}")
    converter = Converter(tagger, output_format=OutputFormat(output_format), confidence=confidence)
    output = converter.convert(Portion("text", [Passage(text, 1)]))
    return "".join(converter.writer.assemble([output]))
