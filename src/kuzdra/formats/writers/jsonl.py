"""Write JSON Lines. Tokens are spelled out by hand, as an encoder would double the run's time."""

import bisect
import functools
import itertools
from collections.abc import Iterable, Iterator
from json.encoder import encode_basestring as quote

from kuzdra.doc import Doc
from kuzdra.formats.files import display_name
from kuzdra.formats.names import InputFormat
from kuzdra.formats.passages import Passage, Portion
from kuzdra.formats.writers.base import Piece, Writer, sentence_lines
from kuzdra.formats.writers.fields import as_json_with, json_line, to_json
from kuzdra.search import GroupRow, group_rows
from kuzdra.tags import Tag

_SHARES = [str(thousandths / 1000) for thousandths in range(1001)]


class JsonlWriter(Writer):
    """An object per sentence, or each record with its `tokens`."""

    def write(self, portion: Portion, passage: Passage, doc: Doc) -> Iterable[Piece]:
        columns = doc.starts, doc.ends, doc.lemmas, doc.tags, doc.confidences, doc.known
        rows = zip(_token_texts(doc), *columns, strict=True)
        if passage.record:
            tokens = ",".join(
                _tokens(itertools.islice(rows, len(sentence)), 0, f',"sentence":{number}')
                for number, sentence in enumerate(doc.sentences)
            )
            return [_line(as_json_with(portion, passage, "tokens", f"[{tokens}]"), passage)]
        pieces = []
        for sentence, line in zip(doc.sentences, sentence_lines(passage, doc), strict=True):
            text = sentence.text
            tokens = _tokens(itertools.islice(rows, len(sentence)), sentence.start, "")
            written = f'{{{_source(portion, line, text)},"tokens":[{tokens}]}}'
            pieces.append(written + "\n" if text.isprintable() else json_line(written))
        return pieces


class GroupsWriter(Writer):
    """Each word's likely lemmas, for search: an object per line, record or else sentence."""

    def write(self, portion: Portion, passage: Passage, doc: Doc) -> Iterable[Piece]:
        groups = group_rows(doc)
        if passage.record:
            return [_line(as_json_with(portion, passage, "groups", _groups(groups, 0)), passage)]
        spans = [(passage.line, 0, len(doc.text))]
        if self.input_format != InputFormat.LINES:
            lines = zip(sentence_lines(passage, doc), doc.sentences, strict=True)
            spans = [(line, sentence.start, sentence.end) for line, sentence in lines]
        pieces, starts = [], [start for _, start, _, _ in groups]
        for line, start, end in spans:
            own = groups[bisect.bisect_left(starts, start) : bisect.bisect_left(starts, end)]
            text = doc.text[start:end]
            written = f'{{{_source(portion, line, text)},"groups":{_groups(own, start)}}}'
            pieces.append(written + "\n" if text.isprintable() else json_line(written))
        return pieces


def _groups(groups: list[GroupRow], shift: int) -> str:
    objects = [
        f'{{"text":{quote(text)},"start":{start - shift},"end":{end - shift},'
        f'"lemmas":[{quote(lemmas[0]) if len(lemmas) == 1 else ",".join(map(quote, lemmas))}]}}'
        for text, start, end, lemmas in groups
    ]
    return f"[{','.join(objects)}]"


def _token_texts(doc: Doc) -> list[str]:
    """The forms, but a word that was broken across lines stays as its offsets show it."""
    if doc.text.rstrip().isprintable():
        return doc.forms
    written = (doc.text[start:end] for start, end in zip(doc.starts, doc.ends, strict=True))
    return [
        form if text.isprintable() else text for form, text in zip(doc.forms, written, strict=True)
    ]


def _line(written: str, passage: Passage) -> str:
    is_safe = passage.record is not None and passage.record.written.isprintable()
    return written + "\n" if is_safe and passage.text.isprintable() else json_line(written)


def _source(portion: Portion, line: int, text: str) -> str:
    return f'"file":{quote(display_name(portion.file))},"line":{line},"text":{quote(text)}'


def _tokens(
    rows: Iterator[tuple[str, int, int, str, Tag, float, bool]], shift: int, more: str
) -> str:
    return ",".join(
        [
            f'{{"text":{quote(form)},"start":{start - shift},"end":{end - shift},'
            f'"lemma":{quote(lemma)},{_tag_json(tag)},'
            f'"confidence":{_SHARES[int(1000 * share + 0.5)]},'
            f'"is_known":{"true" if known else "false"}{more}}}'
            for form, start, end, lemma, tag, share, known in rows
        ]
    )


@functools.cache
def _tag_json(tag: Tag) -> str:
    return to_json({"upos": tag.upos, "feats": tag.features})[1:-1]
