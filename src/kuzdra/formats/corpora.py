"""Annotated corpora in any of the supported formats, as plain sentences."""

import functools
import itertools
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from kuzdra.errors import InputError
from kuzdra.formats import conllu, unimorph
from kuzdra.formats.files import PathLike, display_name, read_lines
from kuzdra.tags import Tag, parse_features

Label = tuple[Tag, ...]
"""The tags that a word may have: usually one, and none where its annotation is missing."""

RowReader = Callable[[list[str]], tuple[str, Label, str | None]]


@dataclass(slots=True)
class GoldSentence:
    forms: list[str] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    lemmas: list[str | None] = field(default_factory=list)
    tokens: list[tuple[str, int, bool]] = field(default_factory=list)
    """Each written token, its number of words and whether a space follows (CoNLL-U only)."""
    starts_paragraph: bool = False
    line: int = 0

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
    upos, _, feats = tag.strip().partition(" ")
    return form.strip(), _label(upos, feats), None


_NO_SENTENCE = 100
_FORMATS = {10: "conllu", 5: "morphorueval", 3: "unimorph", 2: "words"}
_ROW_READERS: dict[int, RowReader] = {5: _morphorueval_row, 3: _unimorph_row, 2: _word_list_row}


def read_corpus(path: PathLike, encoding: str = "utf-8") -> tuple[str, list[GoldSentence]]:
    """The file's format, which its number of columns tells, and its sentences."""
    name, lines = display_name(path), read_lines(path, encoding)
    head = []
    for line in lines:
        head.append(line)
        if line.strip() and not _is_comment(line):
            break
    else:
        raise InputError(f"{name}: there are no words in it")
    columns = 10 if ".conllu" in Path(name).suffixes else head[-1].rstrip("\t").count("\t") + 1
    if columns not in _FORMATS:
        raise InputError(
            f"{name}:{len(head)}: expected tab-separated columns: 10 (CoNLL-U), 5 (MorphoRuEval),"
            f" 3 (form, lemma, UniMorph tags) or 2 (word, tag); found {columns}"
        )
    lines = itertools.chain(head, lines)
    if columns == 10:
        blocks = conllu.read_blocks(lines, name)
        return "conllu", [_from_block(block, name) for block in blocks if block.words]
    sentences = list(read_columns(lines, name, _ROW_READERS[columns], columns))
    size = sum(len(sentence.forms) for sentence in sentences)
    if columns == 2 and (len(sentences) == 1 or size > _NO_SENTENCE * len(sentences)):
        # A plain list, whose words are no context for each other.
        words = (word for s in sentences for word in zip(s.forms, s.labels, strict=True))
        sentences = [GoldSentence([form], [label], [None]) for form, label in words]
    return _FORMATS[columns], sentences


def read_columns(
    lines: Iterable[str], name: str, read_row: RowReader, columns: int | None = None
) -> Iterator[GoldSentence]:
    """Sentences from a word a line, with blank lines between them."""
    sentence = GoldSentence()
    for number, line in enumerate(itertools.chain(lines, [""]), 1):
        if not line.strip():
            if sentence.forms:
                yield sentence
                sentence = GoldSentence()
        elif not _is_comment(line):
            row = line.rstrip("\t").split("\t")
            if columns and len(row) != columns:
                raise InputError(
                    f"{name}:{number}: expected {columns} tab-separated columns, found {len(row)}"
                )
            sentence.line = sentence.line or number
            try:
                sentence.add(*read_row(row))
            except InputError as error:
                raise InputError(f"{name}:{number}: {error}") from None


def _is_comment(line: str) -> bool:
    return line.startswith("# ") or (line.startswith(("#", "==")) and "\t" not in line)


@functools.lru_cache(maxsize=1 << 16)
def _shared(token: str, words: int, space: bool) -> tuple[str, int, bool]:
    return sys.intern(token), words, space


def _from_block(block: conllu.Block, name: str) -> GoldSentence:
    sentence = GoldSentence(line=block.first_line)
    sentence.starts_paragraph = block.has_comment("# newpar", "# newdoc")
    for row in block.words:
        try:
            sentence.add(*_conllu_row(row))
        except InputError as error:
            number = block.first_line + block.rows.index(row)
            raise InputError(f"{name}:{number}: {error}") from None
    sentence.tokens = [_shared(text, len(words), space) for text, words, space in block.tokens()]
    if sum(count for _, count, _ in sentence.tokens) != len(block.words):
        raise InputError(f"{name}:{block.first_line}: a range line does not match its words")
    return sentence
