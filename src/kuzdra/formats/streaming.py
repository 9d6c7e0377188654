"""From files to portions of text, and from those to tagged and formatted output, as a stream.

Reading and assembling happen in one process. What lies between, `Converter.convert`, needs
nothing but its portion, so any number of processes can share it.
"""

import itertools
import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass

from kuzdra.doc import Doc
from kuzdra.errors import InputError
from kuzdra.formats import files, sanity
from kuzdra.formats.conllu import FORM, read_blocks
from kuzdra.formats.names import InputFormat, OutputFormat
from kuzdra.formats.passages import Passage, Portion, read_passages
from kuzdra.formats.records import read_records
from kuzdra.formats.tables import read_table
from kuzdra.formats.writers import WRITERS
from kuzdra.formats.writers.base import Output, Piece
from kuzdra.tagger import Tagger

_CONLLU_PORTION_LINES = 20_000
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
    """Whether to go without the checks of `sanity.py`."""
    has_many_files: bool = False

    def __post_init__(self) -> None:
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
        docs: Iterable[Doc]
        if self.input_format == InputFormat.CONLLU:
            sentences = ([[row[FORM] for row in b.words] for b in p.blocks] for p in passages)
            docs = map(self.tagger.tag_tokens, sentences)
        else:
            docs = self.tagger.pipe(passage.text for passage in passages)
        docs = list(docs)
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
            passages = (passage for each in self._portions(file) for passage in each.passages)
            samples[file] = list(itertools.islice(sanity.words_of(passages), _GLANCE_TOKENS))
        sanity.refuse_strange_files(self.tagger, samples)

    def _checked_portions(self, file: str) -> Iterator[Portion]:
        portions = self._portions(file)
        if not self.any_text and not (self.has_many_files and os.path.isfile(file)):
            portions = sanity.with_words_checked(portions, self.tagger, files.display_name(file))
        is_empty = True
        for portion in portions:
            if portion.passages or (portion.header and is_empty):
                is_empty = False
                yield portion
        if is_empty:
            yield Portion(file, [])

    def _portions(self, file: str) -> Iterator[Portion]:
        size = 0

        def counted() -> Iterator[bytes]:
            nonlocal size
            for data in files.read_bytes(file):
                size += len(data)
                yield data

        for portion in self._read(counted(), file):
            yield portion._replace(input_bytes=size)
            size = 0 if portion.passages else size

    def _read(self, data: Iterator[bytes], file: str) -> Iterator[Portion]:
        name = files.display_name(file)
        chunks = files.decode(data, name, self.encoding or "utf-8")
        match self.input_format:
            case InputFormat.CSV:
                if self.encoding not in (None, "utf-8"):  # Excel knows our UTF-8 by its mark
                    chunks = itertools.chain([files.BYTE_ORDER_MARK], files.without_mark(chunks))
                return read_table(files.with_line_feeds(chunks), file, self.field)
            case InputFormat.JSONL:
                return read_records(files.with_line_feeds(chunks), file, self.field)
            case InputFormat.CONLLU:
                groups = _conllu_passages(chunks, name)
            case InputFormat.HTML | InputFormat.XML:
                groups = self._markup_passages(data, chunks, name)
            case _:
                groups = self._text_passages(chunks, name)
        return (Portion(file, passages) for passages in groups)

    def _markup_passages(
        self, data: Iterator[bytes], chunks: Iterator[str], name: str
    ) -> Iterator[list[Passage]]:
        from kuzdra.formats.markup import read_markup

        is_html = self.input_format == InputFormat.HTML
        if not is_html and not self.encoding:
            return read_markup(data, name, is_html, None, self._sentence_starts)
        texts = files.with_any_line_end(files.without_mark(chunks))
        recoded = (text.encode(errors="replace") for text in texts)
        return read_markup(recoded, name, is_html, "utf-8", self._sentence_starts)

    def _text_passages(self, chunks: Iterator[str], name: str) -> Iterator[list[Passage]]:
        by_lines = self.input_format == InputFormat.LINES
        if self.output_format != OutputFormat.SPELLING:  # which must change nothing else
            chunks = files.with_line_feeds(files.without_mark(chunks))
            chunks = files.without_windows_line_ends(chunks)
        if not self.any_text:
            chunks = sanity.with_format_checked(chunks, name)
        if by_lines and self.output_format == OutputFormat.GROUPS:  # an object for each line
            return _whole_lines(chunks, name)
        return read_passages(chunks, name, by_lines, self._sentence_starts)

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


def _whole_lines(chunks: Iterator[str], name: str) -> Iterator[list[Passage]]:
    numbers = itertools.count(1)
    for lines in files.split_lines(chunks, name):
        yield [Passage(line, next(numbers)) for line in lines]


def _conllu_passages(chunks: Iterator[str], name: str) -> Iterator[list[Passage]]:
    groups = files.split_lines(files.with_any_line_end(files.without_mark(chunks)), name)
    blocks, size = [], 0
    for block in read_blocks(itertools.chain.from_iterable(groups), name):
        blocks.append(block)
        if (size := size + len(block.rows)) >= _CONLLU_PORTION_LINES:
            yield [Passage("", blocks[0].first_line, blocks=blocks)]
            blocks, size = [], 0
    if blocks:
        yield [Passage("", blocks[0].first_line, blocks=blocks)]
