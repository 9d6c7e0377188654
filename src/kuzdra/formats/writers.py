"""Tagged sentences as CoNLL-U, JSON Lines, lemmas or a table."""

import functools
import itertools
import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from json.encoder import encode_basestring as quote

from kuzdra.doc import Doc
from kuzdra.formats.conllu import FEATS, LEMMA, MISC, UPOS, Block
from kuzdra.tags import Tag

_CONFIDENCE = re.compile(r"(?:^|\|)Confidence=[^|]*")
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029]")
_WIDEST_COLUMN = 30


def conllu(doc: Doc, confidence: bool) -> Iterator[str]:
    """Each sentence without its `sent_id`, which only the whole stream can number."""
    text, forms, starts, ends = doc.text, doc.forms, doc.starts, doc.ends
    gaps = [text[end:start] for end, start in zip(ends, starts[1:], strict=False)] + [" "]
    miscs = ["_" if gap else "SpaceAfter=No" for gap in gaps]
    ranges = _multiword_lines(doc, miscs)
    if confidence:
        miscs = list(map(_with_confidence, miscs, doc.confidences))
    rows = zip(forms, doc.lemmas, doc.tags, miscs, strict=False)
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
        written = text[starts[first] : ends[stop - 1]]
        if not {" ", ""}.issuperset(gaps[first : stop - 1]):
            written = _respaced(doc, gaps, first, stop)
        yield f"# text = {written}\n{''.join(lines)}\n"


def _multiword_lines(doc: Doc, miscs: list[str]) -> dict[int, tuple[int, str]]:
    """By first word, each multiword token's size and line. It takes over its words' spacing."""
    lines = {}
    lasts: dict[int, int] = {}
    first = 0
    for index in itertools.compress(itertools.count(), doc.continues):
        first = first if doc.continues[index - 1] else index - 1
        lasts[first] = index
    for first, last in lasts.items():
        token = doc.text[doc.starts[first] : doc.ends[last]]
        lines[first] = last - first + 1, token + "\t_" * 7 + f"\t{miscs[last]}"
        miscs[first : last + 1] = "_" * (last - first + 1)
    return lines


def _respaced(doc: Doc, gaps: list[str], first: int, stop: int) -> str:
    """The sentence with one space for each gap, as its `SpaceAfter` marks say."""
    parts, position = [], doc.starts[first]
    for index in range(first, stop):
        parts.append(doc.text[max(position, doc.starts[index]) : doc.ends[index]])
        position = doc.ends[index]
        parts.append(" " * bool(gaps[index]))
    return "".join(parts).rstrip(" ")


def _with_confidence(misc: str, confidence: float) -> str:
    rest = _CONFIDENCE.sub("", misc).lstrip("|") if "Conf" in misc else misc
    return f"Confidence={confidence:.3f}" + ("" if rest in ("_", "") else f"|{rest}")


def filled(blocks: Sequence[Block], doc: Doc, confidence: bool) -> str:
    """The blocks with the predicted columns replaced, and all else as it came."""
    words = itertools.chain.from_iterable(block.words for block in blocks)
    for row, lemma, tag, share in zip(words, doc.lemmas, doc.tags, doc.confidences, strict=True):
        row[LEMMA] = lemma or "_"
        row[UPOS], row[FEATS] = tag
        if confidence:
            row[MISC] = _with_confidence(row[MISC], share)
    return "".join(map(str, blocks))


def jsonl(doc: Doc, name: str, first_lines: Iterator[int]) -> Iterator[str]:
    """An object per sentence. Offsets count from the start of the sentence's text."""
    columns = (doc.forms, doc.starts, doc.ends, doc.lemmas, doc.tags, doc.confidences, doc.known)
    rows = zip(*columns, strict=True)
    for sentence, line in zip(doc.sentences, first_lines, strict=False):
        shift = sentence.start
        tokens = ",".join(
            [
                f'{{"text":{quote(form)},"start":{start - shift},"end":{end - shift},'
                f'"lemma":{quote(lemma)},{_tag_json(tag)},'
                f'"confidence":{_SHARES[int(1000 * share + 0.5)]},'
                f'"is_known":{"true" if known else "false"}}}'
                for form, start, end, lemma, tag, share, known in itertools.islice(
                    rows, len(sentence)
                )
            ]
        )
        text = quote(sentence.text)
        record = f'{{"file":{quote(name)},"line":{line},"text":{text},"tokens":[{tokens}]}}\n'
        if not text.isprintable():  # some readers take these for line ends
            record = _UNSAFE_IN_JSON.sub(lambda match: json.dumps(match[0])[1:-1], record)
        yield record


_SHARES = [str(thousandths / 1000) for thousandths in range(1001)]


@functools.cache
def _tag_json(tag: Tag) -> str:
    fields = {"upos": tag.upos, "feats": tag.features}
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))[1:-1]


def lemmas(doc: Doc) -> str:
    """Lower-case lemmas without punctuation, in the lines of the text. A space follows each."""
    parts, position = [], 0
    for index in doc.word_indices():
        start = doc.starts[index]
        parts.append("\n" * doc.text.count("\n", position, start) + doc.lemmas[index] + " ")
        position = start
    parts.append("\n" * doc.text.count("\n", position))
    return "".join(parts).lower().replace(" \n", "\n")


def lemmas_by_sentence(doc: Doc) -> str:
    words = set(doc.word_indices())
    lines = (
        " ".join(doc.lemmas[index] for index in range(*bounds) if index in words) + "\n"
        for bounds in itertools.pairwise(doc.sentence_starts)
    )
    return "".join(lines).lower()


def table(doc: Doc, confidence: bool) -> Iterator[str]:
    for first, stop in itertools.pairwise(doc.sentence_starts):
        rows = [
            [doc.forms[i], doc.lemmas[i], *[f"{doc.confidences[i]:.2f}"] * confidence, *doc.tags[i]]
            for i in range(first, stop)
        ]
        yield aligned(rows) + "\n"


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Columns for a terminal, on which no character of theirs can act."""
    columns = [list(map(printable, column)) for column in zip(*rows, strict=True)]
    for column in columns[:-1]:
        widths = list(map(_width, column))
        room = min(max(widths), _WIDEST_COLUMN)
        column[:] = [
            cell + " " * (room - width) for cell, width in zip(column, widths, strict=True)
        ]
    return "".join("  ".join(row).rstrip(" ") + "\n" for row in zip(*columns, strict=True))


def printable(text: str) -> str:
    """With escapes for control and direction characters; the joiner of emoji stays."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\u200d" else ascii(c)[1:-1] for c in text)


@functools.lru_cache(1 << 12)
def _cells(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _width(text: str) -> int:
    return sum(map(_cells, text))
