"""Write CoNLL-U that UD's validator accepts in all but the missing tree."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from kuzdra.doc import Doc
from kuzdra.formats.conllu import FEATS, LEMMA, MISC, UPOS, Block
from kuzdra.formats.files import display_name
from kuzdra.formats.names import InputFormat
from kuzdra.formats.passages import Passage, Portion
from kuzdra.formats.writers.base import Output, Piece, Writer, gaps_after, is_paragraph_break

_CONFIDENCE = re.compile(r"(?:^|\|)Confidence=[^|]*")
_SENTENCE_ID = re.compile(r"^(#[ \t]*sent_id[ \t]*=[ \t]*)(\S+)", re.MULTILINE)
_USUAL_MISCS = {" ": "_", "": "SpaceAfter=No"}
_ESCAPES = {" ": r"\s", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
_BOUNDED_RUN = re.compile(r"\S{1,512}")


class ConlluWriter(Writer):
    """Sentences with their ids, texts and spacing; or given CoNLL-U with its gaps filled."""

    def write(self, portion: Portion, passage: Passage, doc: Doc) -> Iterable[Piece]:
        if passage.blocks:
            return [_filled(passage.blocks, doc, self.confidence)]
        if not doc.forms:
            return []
        gaps = gaps_after(doc)
        if not passage.goes_on:
            gaps[-1] = " "
        comments = [self._opening(portion.file, passage) if passage.is_fresh else ""]
        for first in doc.sentence_starts[1:-1]:
            comments.append("# newpar\n" if is_paragraph_break(gaps[first - 1]) else "")
        sentences = zip(comments, _sentences(doc, gaps, self.confidence), strict=True)
        return [[f"{comment}# sent_id = ", _composed(text)] for comment, text in sentences]

    def finish_file(self, file: str, texts: Iterator[str]) -> Iterator[str]:
        is_document = self.input_format == InputFormat.TEXT or self.input_format.is_markup
        if self.has_many_files and is_document and (first := next(texts, "")):
            yield f"# newdoc id = {_document_id(file)}\n{first}"
        yield from texts

    def assemble(self, outputs: Iterable[Output]) -> Iterator[str]:
        texts = super().assemble(outputs)
        if self.has_many_files and self.input_format == InputFormat.CONLLU:
            return _with_distinct_ids(texts)
        return texts

    def _opening(self, file: str, passage: Passage) -> str:
        if self.input_format != InputFormat.LINES and not passage.record:
            return "# newpar\n"
        prefix = f"{_document_id(file)}:" if self.has_many_files else ""
        return f"# newdoc id = {prefix}line-{passage.line}\n"


def _document_id(file: str) -> str:
    return _composed("_".join(display_name(file).split()))


def _with_distinct_ids(texts: Iterator[str]) -> Iterator[str]:
    """An id that has come before gets a number after it."""
    uses: dict[str, int] = {}

    def distinct(match: re.Match[str]) -> str:
        name = given = match[2]
        while name in uses:
            uses[given] += 1
            name = f"{given}-{uses[given]}"
        uses[name] = 1
        return match[1] + name

    return (_SENTENCE_ID.sub(distinct, text) for text in texts)


def _sentences(doc: Doc, gaps: list[str], confidence: bool) -> Iterator[str]:
    """Each sentence from the end of its `sent_id` on."""
    miscs = [_USUAL_MISCS.get(gap) or _spaces_after(gap) for gap in gaps]
    ranges = _multiword_lines(doc, miscs) if True in doc.continues else {}
    if confidence:
        miscs = list(map(_with_confidence, miscs, doc.confidences))
    rows = zip(doc.forms, doc.lemmas, doc.tags, miscs, strict=True)
    for first, stop in itertools.pairwise(doc.sentence_starts):
        lines = [
            f"{number}\t{form}\t{lemma}\t{upos}\t_\t{feats}\t_\t_\t_\t{misc}\n"
            for number, (form, lemma, (upos, feats), misc) in zip(
                range(1, stop - first + 1), rows, strict=False
            )
        ]
        for index in ranges.keys() & range(first, stop) if ranges else ():
            size, line = ranges[index]
            place = index - first
            lines[place] = f"{place + 1}-{place + size}\t{line}\n{lines[place]}"
        written = doc.text[doc.starts[first] : doc.ends[stop - 1]]
        if not written.isprintable() or "  " in written:
            written = _respaced(doc, gaps, first, stop)
        yield f"\n# text = {written}\n{''.join(lines)}\n"


def _spaces_after(gap: str) -> str:
    """`# newpar` tells of a paragraph's end, so the blank lines there are not spelled out."""
    if is_paragraph_break(gap):
        return "_"
    return "SpacesAfter=" + "".join(_ESCAPES.get(each) or f"\\u{ord(each):04X}" for each in gap)


def _multiword_lines(doc: Doc, miscs: list[str]) -> dict[int, tuple[int, str]]:
    """By first word, each multiword token's size and line. It takes over its words' spacing."""
    lines = {}
    lasts: dict[int, int] = {}
    first = 0
    for index in itertools.compress(itertools.count(), doc.continues):
        first = first if doc.continues[index - 1] else index - 1
        lasts[first] = index
    for first, last in lasts.items():
        token = _token(doc, first, last)
        lines[first] = last - first + 1, token + "\t_" * 7 + f"\t{miscs[last]}"
        miscs[first : last + 1] = "_" * (last - first + 1)
    return lines


def _token(doc: Doc, first: int, last: int) -> str:
    """The token that holds these words, mended if it was broken across lines."""
    written = doc.text[doc.starts[first] : doc.ends[last]]
    if first == last or len(written.splitlines()) > 1:
        return "".join(doc.forms[first : last + 1])
    return written


def _respaced(doc: Doc, gaps: list[str], first: int, stop: int) -> str:
    """The sentence on one line: its tokens as their own lines have them, and a space per gap."""
    starts = [index for index in range(first, stop) if not doc.continues[index]]
    return "".join(
        _token(doc, start, end - 1) + (" " if gaps[end - 1] else "")
        for start, end in itertools.pairwise([*starts, stop])
    ).rstrip(" ")


def _composed(text: str) -> str:
    """In NFC, as UD asks. Sorting a run of marks takes quadratic time, so a long one is cut."""
    if unicodedata.is_normalized("NFC", text):
        return text
    return _BOUNDED_RUN.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def _with_confidence(misc: str, confidence: float) -> str:
    rest = _CONFIDENCE.sub("", misc).lstrip("|") if "Conf" in misc else misc
    return f"Confidence={confidence:.3f}" + ("" if rest in ("_", "") else f"|{rest}")


def _filled(blocks: Sequence[Block], doc: Doc, confidence: bool) -> str:
    """The blocks with the predicted columns replaced, and all else as it came."""
    words = itertools.chain.from_iterable(block.words for block in blocks)
    for row, lemma, tag, share in zip(words, doc.lemmas, doc.tags, doc.confidences, strict=True):
        row[LEMMA] = lemma or "_"
        row[UPOS], row[FEATS] = tag
        if confidence:
            row[MISC] = _with_confidence(row[MISC], share)
    return "".join(map(str, blocks))
