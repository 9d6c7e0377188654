"""`kuzdra tag`'s pipeline: files, to batches, to tagged and formatted text."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kuzdra.doc import Doc
from kuzdra.formats import writers
from kuzdra.formats.conllu import FORM, Block, read_blocks
from kuzdra.formats.files import STANDARD_STREAM, display_name, read_chunks, split_lines
from kuzdra.formats.passages import Passage, read_passages
from kuzdra.formats.sanity import check_start
from kuzdra.tagger import Tagger

_CONLLU_BATCH_WORDS = 20_000
_SMALL_BATCH = 4096


class Batch(NamedTuple):
    file: str
    passages: list[Passage]
    blocks: list[Block]


class Output(NamedTuple):
    file: str
    parts: list[tuple[str, str]]
    """Pairs of comments and a sentence, whose id goes between them; or one pair of "" and text."""
    input_bytes: int
    """Roughly; it only moves the progress bar."""


@dataclass
class Job:
    tagger: Tagger
    source: str
    target: str
    encoding: str
    confidence: bool

    def outputs(self, files: Iterable[str], jobs: int) -> Iterator[Output]:
        """At least one for each file, in order."""
        batches = itertools.chain.from_iterable(map(self._batches, files))
        if jobs == 1:
            return map(self, batches)
        from kuzdra.parallel import ordered_map

        return ordered_map(self, batches, jobs, _is_typed)

    @property
    def numbers_sentences(self) -> bool:
        return self.target == "conllu" and self.source != "conllu"

    def __call__(self, batch: Batch) -> Output:
        size = sum(len(passage.text.encode(self.encoding)) for passage in batch.passages)
        size += sum(len(str(block).encode(self.encoding)) for block in batch.blocks[::20]) * 20
        return Output(batch.file, self._parts(batch), size)

    def _parts(self, batch: Batch) -> list[tuple[str, str]]:
        name = display_name(batch.file)
        if batch.blocks:
            return [("", self._format_blocks(batch.blocks, name))]
        docs = zip(batch.passages, self.tagger.pipe(p.text for p in batch.passages), strict=True)
        if self.numbers_sentences:
            return [each for pair in docs for each in self._conllu(*pair)]
        texts = (self._format(doc, name, _lines(doc, passage.line)) for passage, doc in docs)
        return [("", "".join(texts))]

    def _batches(self, file: str) -> Iterator[Batch]:
        name, chunks = display_name(file), read_chunks(file, self.encoding)
        yield Batch(file, [], [])
        first = next(chunks, "")
        # More lines may follow a typed one, so it takes more words to condemn it.
        is_typed = file == STANDARD_STREAM and self.source == "lines" and first.count("\n") < 2
        check_start(first, name, self.tagger, self.source == "conllu", patient=is_typed)
        chunks = itertools.chain([first], chunks)
        if self.source == "conllu":
            lines = itertools.chain.from_iterable(split_lines(chunks, name))
            yield from (Batch(file, [], group) for group in _grouped(read_blocks(lines, name)))
        else:
            groups = read_passages(chunks, name, self.source == "lines", self._sentence_starts)
            yield from (Batch(file, group, []) for group in groups)

    def _sentence_starts(self, text: str) -> list[int]:
        segments = self.tagger.segmenter([text])
        return [segments.starts[first] for first in segments.sentence_starts[:-1]]

    def _conllu(self, passage: Passage, doc: Doc) -> Iterator[tuple[str, str]]:
        position = 0
        for sentence, text in zip(doc.sentences, writers.conllu(doc, self.confidence), strict=True):
            if position:
                is_new = doc.text.count("\n", position, sentence.start) > 1
                yield "# newpar\n" * is_new, text
            elif self.source == "lines":
                yield f"# newdoc id = {{file}}line-{passage.line}\n" * passage.is_fresh, text
            else:
                yield "# newpar\n" * passage.is_fresh, text
            position = sentence.end

    def _format_blocks(self, blocks: list[Block], name: str) -> str:
        doc = self.tagger.tag_tokens([row[FORM] for row in block.words] for block in blocks)
        if self.target == "conllu":
            return writers.filled(blocks, doc, self.confidence)
        if self.target == "lemmas":
            return writers.lemmas_by_sentence(doc)
        return self._format(doc, name, (block.first_line for block in blocks))

    def _format(self, doc: Doc, name: str, lines: Iterator[int]) -> str:
        if self.target == "lemmas":
            return writers.lemmas(doc)
        if self.target == "jsonl":
            return "".join(writers.jsonl(doc, name, lines))
        return "".join(writers.table(doc, self.confidence))


def _is_typed(batch: Batch) -> bool:
    return (
        batch.file == STANDARD_STREAM
        and 0 < sum(len(p.text) for p in batch.passages) < _SMALL_BATCH
    )


def _grouped(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    group, size = [], 0
    for block in blocks:
        group.append(block)
        if (size := size + len(block.rows)) >= _CONLLU_BATCH_WORDS:
            yield group
            group, size = [], 0
    if group:
        yield group


def _lines(doc: Doc, line: int) -> Iterator[int]:
    """The line of the input in which each sentence starts."""
    position = 0
    for first in doc.sentence_starts[:-1]:
        line += doc.text.count("\n", position, position := doc.starts[first])
        yield line
