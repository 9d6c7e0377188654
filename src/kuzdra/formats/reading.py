"""Join the steps from a file's bytes to its portions, for each input format."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from kuzdra.formats import files
from kuzdra.formats.conllu import read_blocks
from kuzdra.formats.disguises import with_format_checked
from kuzdra.formats.names import InputFormat, OutputFormat
from kuzdra.formats.passages import Passage, Portion, SentenceStarts, read_passages
from kuzdra.formats.records import read_records
from kuzdra.formats.tables import read_table

_CONLLU_PORTION_LINES = 20_000


@dataclass
class Reader:
    """Reads files of one format, keeping of them what the output format needs."""

    input_format: InputFormat
    output_format: OutputFormat
    encoding: str | None
    field: str
    any_text: bool
    sentence_starts: SentenceStarts

    def portions(self, file: str) -> Iterator[Portion]:
        """Some are empty, so that the caller learns of each chunk that a pipe brings."""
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
        from kuzdra.formats.markup import read_markup  # lxml is slow to import

        is_html = self.input_format == InputFormat.HTML
        if not is_html and not self.encoding:
            return read_markup(data, name, is_html, None, self.sentence_starts)
        texts = files.with_any_line_end(files.without_mark(chunks))
        recoded = (text.encode(errors="replace") for text in texts)
        return read_markup(recoded, name, is_html, "utf-8", self.sentence_starts)

    def _text_passages(self, chunks: Iterator[str], name: str) -> Iterator[list[Passage]]:
        by_lines = self.input_format == InputFormat.LINES
        if self.output_format != OutputFormat.SPELLING:  # which must change nothing else
            chunks = files.with_line_feeds(files.without_mark(chunks))
            chunks = files.without_windows_line_ends(chunks)
        if not self.any_text:
            chunks = with_format_checked(chunks, name)
        if by_lines and self.output_format == OutputFormat.GROUPS:  # an object for each line
            return _whole_lines(chunks, name)
        return read_passages(chunks, name, by_lines, self.sentence_starts)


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
