"""What the service answers. These classes are both the JSON and its OpenAPI schema."""

import bisect
import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from kuzdra import Analysis, Doc

Offsets = Literal["characters", "utf-16"]
Result = TypeVar("Result")

_TWO_UTF16_UNITS = re.compile("[\U00010000-\U0010ffff]")


@dataclass
class Answer(Generic[Result]):
    """One result for each text, in order."""

    results: list[Result]


@dataclass
class Refusal:
    """Why there is no answer, in one line."""

    error: str


@dataclass
class Health:
    """What is being served."""

    status: Literal["ok"]
    version: str
    model: str
    tagset: str


@dataclass(slots=True)
class Token:
    """A word in its context. Sentences are numbered from 0."""

    sentence: int
    text: str
    form: str
    start: int
    end: int
    lemma: str
    upos: str
    feats: dict[str, str]
    confidence: float
    is_known: bool


@dataclass
class TaggedText:
    """The tokens of one text."""

    tokens: list[Token]


@dataclass
class LemmaGroup:
    """A word of a query, and the lower-case lemmas that it may be a form of."""

    text: str
    start: int
    end: int
    lemmas: tuple[str, ...]


@dataclass
class Phrase:
    """A noun phrase or name. `head` is a place among the text's tokens."""

    text: str
    start: int
    end: int
    head: int
    normal: str


@dataclass
class Alternative:
    """A reading that a token may have in its context."""

    lemma: str
    upos: str
    feats: dict[str, str]
    probability: float


@dataclass
class Form:
    """One cell of a paradigm."""

    text: str
    upos: str
    feats: dict[str, str]


@dataclass
class Reading(Alternative):
    """A reading of a word out of context. `paradigm` is null unless it was asked for."""

    is_known: bool
    paradigm: list[Form] | None


def tagged_text(doc: Doc, offsets: Offsets) -> TaggedText:
    offset = offsets_in(doc.text, offsets)
    sentences = [
        number
        for number, (first, stop) in enumerate(itertools.pairwise(doc.sentence_starts))
        for _ in range(first, stop)
    ]
    tokens = map(
        Token,
        sentences,
        [doc.text[start:end] for start, end in zip(doc.starts, doc.ends, strict=True)],
        doc.forms,
        map(offset, doc.starts),
        map(offset, doc.ends),
        doc.lemmas,
        [tag.upos for tag in doc.tags],
        [tag.features for tag in doc.tags],
        doc.confidences,
        doc.known,
    )
    return TaggedText(list(tokens))


def reading(analysis: Analysis, with_paradigm: bool) -> Reading:
    paradigm = None
    if with_paradigm:
        paradigm = [Form(form.text, form.upos, form.feats) for form in analysis.paradigm]
    return Reading(
        analysis.lemma,
        analysis.upos,
        analysis.feats,
        analysis.probability,
        analysis.is_known,
        paradigm,
    )


def offsets_in(text: str, offsets: Offsets) -> Callable[[int], int]:
    """From a place in the text to its offset. In UTF-16 a character such as 😀 counts twice."""
    if offsets == "characters":
        return lambda place: place
    wide = [match.start() for match in _TWO_UTF16_UNITS.finditer(text)]
    return lambda place: place + bisect.bisect_left(wide, place)
