"""Annotated corpora in any of the supported formats, as plain sentences."""

import functools
import itertools
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kuzdra.errors import InputError
from kuzdra.formats import conllu, unimorph
from kuzdra.formats.columns import TELLING_ROWS, Row, arrange, peek, read_rows
from kuzdra.formats.files import PathLike, display_name, read_lines
from kuzdra.tags import Tag, parse_features

Label = tuple[Tag, ...]
"""The tags that a word may have: usually one, and none where its annotation is missing."""

RowReader = Callable[[list[str]], tuple[str, Label, str | None]]


@dataclass(slots=True)
class GoldSentence:
    """An annotated sentence, as columns with an entry for each word."""

    forms: list[str] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    lemmas: list[str | None] = field(default_factory=list)
    tokens: list[tuple[str, int, bool]] = field(default_factory=list)
    """Each written token, its number of words and whether a space follows (CoNLL-U only)."""
    starts_paragraph: bool = False
    line: int = 0
    sent_id: str = ""
    typos: Sequence[int] = ()
    fragments: Sequence[int] = ()
    """The places of misspelt words, and of the parts of a word that a stray space broke."""

    def add(self, form: str, label: Label, lemma: str | None) -> None:
        self.forms.append(sys.intern(form))
        self.labels.append(label)
        self.lemmas.append(sys.intern(lemma) if lemma and (lemma != "_" or form == "_") else None)

    @property
    def text(self) -> str:
        if not self.tokens:
            return " ".join(self.forms)
        return "".join(token + " " * space for token, _, space in self.tokens).rstrip(" ")

    def tagged_words(self) -> Iterator[tuple[str, Tag, str | None]]:
        """Form, tag and lemma of the words whose tag is certain."""
        for form, label, lemma in zip(self.forms, self.labels, self.lemmas, strict=True):
            if len(label) == 1:
                yield form, label[0], lemma


@functools.lru_cache(maxsize=1 << 14)
def _label(upos: str, feats: str) -> Label:
    upos, features = upos.strip(), parse_features(feats.strip())
    return (Tag.of(upos or "_", features),) if upos not in ("_", "") or features else ()


def _conllu_row(row: list[str]) -> tuple[str, Label, str]:
    return row[conllu.FORM], _label(row[conllu.UPOS], row[conllu.FEATS]), row[conllu.LEMMA]


def _morphorueval_row(row: list[str]) -> tuple[str, Label, str]:
    _, form, lemma, upos, feats = row
    return form, _label(upos, feats), lemma


def _unimorph_row(row: list[str]) -> tuple[str, Label, str]:
    form, lemma, tags = row
    if tags == "_" and not any(map(str.isalnum, form)):  # UniMorph has no tag for punctuation
        tags = "PUNCT"
    return form, _label(*unimorph.convert(tags)[0]), lemma


def _word_list_row(row: list[str]) -> tuple[str, Label, None]:
    form, tag = row
    if ";" in tag and unimorph.has_part_of_speech(tag):
        return form, _label(*unimorph.convert(tag)[0]), None
    upos, _, feats = tag.strip().partition(" ")
    return form, _label(upos, feats), None


_ROW_READERS: dict[int, RowReader] = {5: _morphorueval_row, 3: _unimorph_row, 2: _word_list_row}
_FORMATS = {5: "morphorueval", 3: "unimorph", 2: "words"}
_ROLES = {3: ("form", "lemma", "tag"), 2: ("form", "tag")}
_CONLLU_COLUMNS = 10
_LONGEST_USUAL_SENTENCE = 100
_FEWEST_REPEATS_IN_TEXT = 0.1


def read_corpus(path: PathLike, encoding: str = "utf-8") -> tuple[str, list[GoldSentence]]:
    """The file's format, which its number of columns tells, and its sentences."""
    name, lines = display_name(path), read_lines(path, encoding)
    start = list(itertools.islice(lines, TELLING_ROWS))
    head, _ = peek(read_rows(start, name))
    if not head:
        raise InputError(f"{name}: there are no words in it")
    lines = itertools.chain(start, lines)
    ((columns, _),) = Counter(len(row.cells) for row in head).most_common(1)
    if columns == _CONLLU_COLUMNS or ".conllu" in Path(name).suffixes:
        blocks = conllu.read_blocks(lines, name)
        return "conllu", [_from_block(block, name) for block in blocks if block.words]
    if columns not in _FORMATS:
        raise InputError(
            f"{name}:{head[0].line}: expected tab-separated columns: 10 (CoNLL-U), 5"
            f" (MorphoRuEval), 3 (form, lemma, UniMorph tags) or 2 (word, tag); found {columns}"
        )
    rows = read_rows(lines, name)
    if columns in _ROLES:
        rows = arrange(rows, _ROLES[columns], name)
    elif not head[0].cells[0].isdigit():  # a header, where a word has its index
        rows = (row for row in rows if row.line != head[0].line)
    sentences = list(read_sentences(rows, name, _ROW_READERS[columns], columns))
    if not sentences:
        raise InputError(f"{name}: there are no words in it")
    if columns in _ROLES and _is_list(sentences):
        sentences = [word for sentence in sentences for word in _lone_words(sentence)]
    return _FORMATS[columns], sentences


def read_sentences(
    rows: Iterable[Row], name: str, read_row: RowReader, columns: int | None = None
) -> Iterator[GoldSentence]:
    """Sentences from a word a row, with blank rows between them."""
    sentence = GoldSentence()
    for line, cells in itertools.chain(rows, [Row(0, [])]):
        if not cells:
            if sentence.forms:
                yield sentence
                sentence = GoldSentence()
            continue
        if columns and len(cells) != columns:
            raise InputError(f"{name}:{line}: expected {columns} columns, found {len(cells)}")
        if not cells[0]:
            raise InputError(f"{name}:{line}: the first column is empty")
        sentence.line = sentence.line or line
        try:
            sentence.add(*read_row(cells))
        except InputError as error:
            raise InputError(f"{name}:{line}: {error}") from None


def _is_list(blocks: list[GoldSentence]) -> bool:
    """Whether the words are no context for each other, whatever blank lines stand among them.

    Running text has short sentences with punctuation or, at least, words that recur.
    """
    words = [word for block in blocks for word in zip(block.forms, block.labels, strict=True)]
    if len(words) > _LONGEST_USUAL_SENTENCE * len(blocks):
        return True
    if any(not any(map(str.isalnum, block.forms[-1])) for block in blocks):
        return False
    return len(blocks) == 1 or len(words) - len(set(words)) < _FEWEST_REPEATS_IN_TEXT * len(words)


def _lone_words(block: GoldSentence) -> Iterator[GoldSentence]:
    for offset, word in enumerate(zip(block.forms, block.labels, block.lemmas, strict=True)):
        sentence = GoldSentence(line=block.line + offset)
        sentence.add(*word)
        yield sentence


@functools.lru_cache(maxsize=1 << 16)
def _shared(token: str, words: int, space: bool) -> tuple[str, int, bool]:
    return sys.intern(token), words, space


def _sent_id(block: conllu.Block) -> str:
    comments = (row[conllu.ID] for row in block.rows if row[conllu.ID].startswith("# sent_id"))
    return next(comments, "").partition("=")[2].strip()


def _typos(block: conllu.Block) -> tuple[int, ...]:
    return tuple(
        place
        for place, row in enumerate(block.words)
        if "Typo=Yes" in row[conllu.FEATS] or "CorrectForm=" in row[conllu.MISC]
    )


def _fragments(block: conllu.Block) -> tuple[int, ...]:
    rests = [row for row in block.words if row[conllu.DEPREL] == "goeswith"]
    broken = {row[column] for row in rests for column in (conllu.ID, conllu.HEAD)}
    return tuple(place for place, row in enumerate(block.words) if row[conllu.ID] in broken)


def _from_block(block: conllu.Block, name: str) -> GoldSentence:
    sentence = GoldSentence(line=block.first_line)
    sentence.starts_paragraph = block.has_comment("# newpar", "# newdoc")
    for row in block.words:
        try:
            sentence.add(*_conllu_row(row))
        except InputError as error:
            number = block.first_line + block.rows.index(row)
            raise InputError(f"{name}:{number}: {error}") from None
    sentence.sent_id = _sent_id(block)
    sentence.typos, sentence.fragments = _typos(block), _fragments(block)
    sentence.tokens = [_shared(text, len(words), space) for text, words, space in block.tokens()]
    if sum(count for _, count, _ in sentence.tokens) != len(block.words):
        raise InputError(f"{name}:{block.first_line}: a range line does not match its words")
    return sentence
