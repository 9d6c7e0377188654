"""Write plain text: lemmas, the text in its full spelling, or a table to read."""

import itertools
from collections.abc import Iterable, Iterator

from kuzdra.doc import Doc
from kuzdra.formats.passages import Passage, Portion
from kuzdra.formats.terminal import aligned
from kuzdra.formats.writers.base import Piece, Writer
from kuzdra.formats.writers.fields import record_with, table_head_with


class LemmasWriter(Writer):
    """Lower-case lemmas without punctuation, in the lines or records of the input."""

    def head(self, portion: Portion) -> str:
        return table_head_with(portion, "lemmas")

    def write(self, portion: Portion, passage: Passage, doc: Doc) -> Iterable[Piece]:
        lemmas, words = doc.lemmas, doc.word_indices()
        if passage.record:
            text = " ".join([lemmas[index] for index in words]).lower()
            return [record_with(portion, passage, "lemmas", text)]
        if passage.blocks:
            is_word = set(words).__contains__
            sentences = itertools.starmap(range, itertools.pairwise(doc.sentence_starts))
            lines = (" ".join(lemmas[i] for i in filter(is_word, each)) for each in sentences)
            return [line.lower() + "\n" for line in lines]
        # A space follows each lemma, as its line may go on in the next passage.
        parts, position = [], 0
        for index in words:
            start = doc.starts[index]
            parts.append("\n" * doc.text.count("\n", position, start) + lemmas[index] + " ")
            position = start
        parts.append("\n" * doc.text.count("\n", position))
        is_unended = bool(doc.text or not passage.is_fresh) and not doc.text.endswith("\n")
        if is_unended and not passage.goes_on:
            parts.append("\n")
        return ["".join(parts).lower()]

    def finish_file(self, file: str, texts: Iterator[str]) -> Iterator[str]:
        """Without the space after a line's last lemma."""
        if self.input_format.has_records:
            yield from texts
            return
        held = ""
        for text in texts:
            text = (held + text).replace(" \n", "\n")
            held = " " if text.endswith(" ") else ""
            yield text.removesuffix(held)


class SpellingWriter(Writer):
    """The text as the dictionary spells it, and otherwise unchanged."""

    def head(self, portion: Portion) -> str:
        return table_head_with(portion, "spelling")

    def write(self, portion: Portion, passage: Passage, doc: Doc) -> Iterable[Piece]:
        spelled = doc.spelling
        if passage.record:
            return [record_with(portion, passage, "spelling", spelled)]
        if passage.blocks:
            return [spelled[each.start : each.end] + "\n" for each in doc.sentences]
        return [spelled]


class TableWriter(Writer):
    """Aligned columns, with a blank line after each sentence."""

    def write(self, portion: Portion, passage: Passage, doc: Doc) -> Iterable[Piece]:
        columns: list[Iterable[str]] = [doc.forms, doc.lemmas]
        if self.confidence:
            columns.append([f"{share:.2f}" for share in doc.confidences])
        rows = list(zip(*columns, *zip(*doc.tags, strict=True), strict=True))
        bounds = itertools.pairwise(doc.sentence_starts)
        return [aligned(rows[first:stop]) + "\n" for first, stop in bounds]
