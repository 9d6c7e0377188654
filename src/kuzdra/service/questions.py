"""What the service can be asked. Each class is a request's body, and knows the library's call."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from kuzdra import Tagger, search
from kuzdra.formats.names import OutputFormat
from kuzdra.formats.streaming import convert_text
from kuzdra.service import results

MAX_CHARACTERS = 1_000_000
MAX_TEXTS = 10_000
MAX_COSTLY_TEXTS = 1000
"""Where even a short text has a large result: a whole file, or a verb's paradigm."""

_LARGEST_NUMBER = 2**53  # JSON's numbers are exact up to here

# Any bound on its length makes pydantic refuse half a surrogate pair, which JSON can spell.
Text = Annotated[str, Field(min_length=0)]
Name = Annotated[str, Field(max_length=500)]


class Question(BaseModel):
    """Texts, and options that hold for all of them."""

    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)

    texts: list[Text] = Field(max_length=MAX_TEXTS, fail_fast=True)
    """At most a million characters in all."""

    @abstractmethod
    def answer(self, tagger: Tagger, texts: list[str]) -> Iterator[Any]:
        """A result for each of `texts`, which may be those of many questions with these options."""

    def options(self) -> tuple[type, str]:
        return type(self), self.model_dump_json(exclude={"texts"})


class SpanQuestion(Question):
    """A question whose results point into the texts."""

    offsets: results.Offsets = "characters"
    """What `start` and `end` count. JavaScript, Java and C# index strings in `utf-16`."""


class Tag(SpanQuestion):
    """Give each word its lemma, part of speech and features."""

    def answer(self, tagger: Tagger, texts: list[str]) -> Iterator[results.TaggedText]:
        return (results.tagged_text(doc, self.offsets) for doc in tagger.pipe(texts))


class Lemmatize(Question):
    """List lower-case lemmas without punctuation, for search."""

    every: bool = False
    """Whether a word gives all its likely lemmas."""

    def answer(self, tagger: Tagger, texts: list[str]) -> Iterator[list[str]]:
        return tagger.lemmatize_many(texts, every=self.every)


class Groups(SpanQuestion):
    """Give each word of a search query its likely lemmas, the tagger's own first."""

    def answer(self, tagger: Tagger, texts: list[str]) -> Iterator[list[results.LemmaGroup]]:
        for doc in tagger.pipe(texts):
            offset = results.offsets_in(doc.text, self.offsets)
            yield [
                results.LemmaGroup(group.text, offset(group.start), offset(group.end), group.lemmas)
                for group in search.lemma_groups(doc)
            ]


class Phrases(SpanQuestion):
    """List noun phrases and names with their dictionary forms."""

    def answer(self, tagger: Tagger, texts: list[str]) -> Iterator[list[results.Phrase]]:
        for doc in tagger.pipe(texts):
            offset = results.offsets_in(doc.text, self.offsets)
            yield [
                results.Phrase(text, offset(start), offset(end), head.i, normal)
                for text, start, end, head, normal in doc.phrases
            ]


class Export(Question):
    """Give each text as `kuzdra tag --to` writes it. `spelling` is the text with ё restored."""

    texts: list[Text] = Field(max_length=MAX_COSTLY_TEXTS, fail_fast=True)
    to: OutputFormat = Field(strict=False)

    def answer(self, tagger: Tagger, texts: list[str]) -> Iterator[str]:
        return (convert_text(tagger, text, self.to) for text in texts)


class Alternatives(Question):
    """List the readings that one token may have in its context, best first."""

    token: int = Field(ge=0)
    """Its place among the text's tokens, from 0. A shorter text has no readings."""

    def answer(self, tagger: Tagger, texts: list[str]) -> Iterator[list[results.Alternative]]:
        for doc in tagger.pipe(texts):
            readings = doc[self.token].alternatives if self.token < len(doc) else []
            yield [results.Alternative(r.lemma, r.upos, r.feats, r.probability) for r in readings]


class Analyze(Question):
    """List a word's readings out of context, best first."""

    texts: list[Text] = Field(max_length=MAX_COSTLY_TEXTS, fail_fast=True)
    """A word each."""
    paradigm: bool = False
    """Whether each reading lists every form of its lexeme."""

    def answer(self, tagger: Tagger, texts: list[str]) -> Iterator[list[results.Reading]]:
        for word in texts:
            yield [results.reading(analysis, self.paradigm) for analysis in tagger.analyze(word)]


class Inflect(Question):
    """Put a word, name or phrase into other features. A form that does not exist is null."""

    feats: Name | dict[Name, Name] = Field(examples=["Case=Dat|Number=Plur", {"Case": "Dat"}])
    upos: Name | None = None
    """The part of speech to prefer."""

    def answer(self, tagger: Tagger, texts: list[str]) -> Iterator[str | None]:
        return (tagger.inflect(text, self.feats, upos=self.upos) for text in texts)


class Agree(Question):
    """Give a noun or phrase as it stands after a number, or null."""

    number: float = Field(ge=-_LARGEST_NUMBER, le=_LARGEST_NUMBER)
    case: Name = "Nom"
    """That of the number and the noun together."""

    def answer(self, tagger: Tagger, texts: list[str]) -> Iterator[str | None]:
        return (tagger.agree(text, self.number, self.case) for text in texts)
