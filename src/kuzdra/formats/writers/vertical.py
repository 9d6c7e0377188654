"""Write the vertical text of CWB and NoSketch Engine: a token or a tag in each line."""

import bisect
import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from kuzdra.doc import Doc
from kuzdra.formats.files import display_name
from kuzdra.formats.names import InputFormat
from kuzdra.formats.passages import Element, Passage, Portion, Structure
from kuzdra.formats.writers.base import Piece, Writer, gaps_after, is_paragraph_break

_GLUE = "<g/>\n"
_OUR_TAGS = ("s", "g")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_UNSAFE = re.compile('[&<>"\0-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]')
_NOT_IN_NAME = re.compile(
    r"[^-0-9A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0386-\u1fff\u3001-\ud7ff]|^(?=[-0-9]|$)"
)


class VerticalWriter(Writer):
    """Form, lemma, part of speech and features, inside `s` and the input's own structure."""

    def write(self, portion: Portion, passage: Passage, doc: Doc) -> Iterable[Piece]:
        gaps = _given_gaps(passage) if passage.blocks else gaps_after(doc)
        lines = self._token_lines(doc)
        if passage.structure:
            _add_inline_tags(lines, doc, passage.structure)
        for index, gap in enumerate(gaps[:-1]):
            if not gap:
                lines[index + 1] = _GLUE + lines[index + 1]
        has_paragraphs = not (passage.structure or passage.blocks)
        parts = []
        for first, stop in itertools.pairwise(doc.sentence_starts):
            if first and has_paragraphs and is_paragraph_break(gaps[first - 1]):
                parts.append("</p>\n<p>\n")
            if first < stop:
                parts.append(f"<s>\n{''.join(lines[first:stop])}</s>\n")
        if passage.structure:
            before, blocks, _ = passage.structure
            return [_moved(before, blocks, display_name(portion.file)) + "".join(parts)]
        if has_paragraphs:
            return [self._in_paragraph(portion, passage, "".join(parts))]
        return parts

    def finish_file(self, file: str, texts: Iterator[str]) -> Iterator[str]:
        if self.input_format not in (InputFormat.TEXT, InputFormat.CONLLU):
            return texts
        return itertools.chain(
            [_start_tag("doc", {"file": display_name(file)})], texts, ["</doc>\n"]
        )

    def _token_lines(self, doc: Doc) -> list[str]:
        forms, lemmas = _escaped_words(doc.forms), _escaped_words(doc.lemmas)
        ends: Iterable[str] = itertools.repeat("\n")
        if self.confidence:
            ends = (f"\t{share:.3f}\n" for share in doc.confidences)
        return [
            f"{form}\t{lemma}\t{upos}\t{feats}{end}"
            for form, lemma, (upos, feats), end in zip(forms, lemmas, doc.tags, ends, strict=False)
        ]

    def _in_paragraph(self, portion: Portion, passage: Passage, text: str) -> str:
        """A line or a record is also a document, with the record's fields as its attributes."""
        opening, closing = "<p>\n", "</p>\n"
        if not text and passage.is_fresh and not passage.goes_on:
            opening = closing = ""
        if self.input_format != InputFormat.TEXT:
            attributes: dict[str, Any] = {"file": display_name(portion.file), "line": passage.line}
            if passage.record and portion.header:
                for name, value in passage.record.fields.items():
                    if name != portion.header.field and isinstance(value, str | int | float):
                        attributes[f"record_{name}" if name in ("file", "line") else name] = value
            opening, closing = _start_tag("doc", attributes) + opening, closing + "</doc>\n"
        return (opening if passage.is_fresh else "") + text + ("" if passage.goes_on else closing)


def _given_gaps(passage: Passage) -> list[str]:
    """The spacing that CoNLL-U records."""
    gaps = []
    for block in passage.blocks:
        own = [" "] * len(block.words)
        for _, words, has_space in block.tokens():
            for row in words if not has_space else words[:-1]:
                own[int(row[0]) - 1] = ""
        gaps += own
    return gaps


def _add_inline_tags(lines: list[str], doc: Doc, structure: Structure) -> None:
    """A token lies in the elements that its start does. They close at each sentence's end."""
    changes = structure.inline
    if not any(tags for _, tags in changes):
        return
    offsets = [offset for offset, _ in changes]
    for first, stop in itertools.pairwise(doc.sentence_starts):
        before: tuple[Element, ...] = ()
        for index in range(first, stop):
            tags = changes[bisect.bisect(offsets, doc.starts[index]) - 1][1]
            if tags != before:
                lines[index], before = _moved(before, tags) + lines[index], tags
        lines[stop - 1] += _moved(before, ())


def _moved(before: Sequence[Element], after: Sequence[Element], file: str = "") -> str:
    """The tags that lead from inside some elements to inside others. The root names its `file`."""
    shared = 0
    while shared < min(len(before), len(after)) and before[shared] is after[shared]:
        shared += 1
    tags = [f"</{_name(e.name)}>\n" for e in reversed(before[shared:]) if e.name not in _OUR_TAGS]
    for depth, element in enumerate(after[shared:], shared):
        if element.name not in _OUR_TAGS:
            source = {"file": file} if file and not depth else {}
            tags.append(_start_tag(element.name, source | element.attributes))
    return "".join(tags)


def _start_tag(name: str, attributes: Mapping[str, Any]) -> str:
    distinct = {_name(key): _escaped(str(value)) for key, value in attributes.items()}
    distinct.pop("xmlns", None)  # names lose their namespaces
    written = "".join(f' {key}="{value}"' for key, value in distinct.items())
    return f"<{_name(name)}{written}>\n"


def _name(name: str) -> str:
    """Without its namespace, and with only the characters that a name may have."""
    return _NOT_IN_NAME.sub("_", name.rpartition("}")[2].strip())


def _escaped(text: str) -> str:
    return _UNSAFE.sub(lambda match: _ENTITIES.get(match[0], " "), text)


def _escaped_words(words: list[str]) -> list[str]:
    return [word if word.isalpha() else _escaped(word) for word in words]
