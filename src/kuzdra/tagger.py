"""The tagger: the one object that users call."""

import functools
import itertools
import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kuzdra.doc import Alternative, Doc, Token
from kuzdra.errors import InputError
from kuzdra.formats.files import PathLike
from kuzdra.lexicon.user import Entry, read_dictionary, restore_entry
from kuzdra.model.archive import Archive
from kuzdra.model.files import is_bundled, read_model_file
from kuzdra.phrase import Phrase
from kuzdra.runtime.engine import Tagged
from kuzdra.runtime.parts import Parts
from kuzdra.tags import Tag
from kuzdra.text.segmenter import Segments
from kuzdra.words.analysis import Analysis
from kuzdra.words.inflection import Inflectable

BATCH_CHARACTERS, BATCH_TEXTS = 350_000, 5000
LIKELY_LEMMA = 0.02


def load(
    model: PathLike,
    *,
    tagset: str | None = None,
    dictionary: PathLike | None = None,
    encoding: str = "utf-8",
    careful: bool = False,
) -> "Tagger":
    """Load a bundled model (`ru`, `en`, `lt`) or a model file.

    `tagset` picks one of the model's annotation schemes. `dictionary` is a file of the user's own
    words, in `encoding`. `careful` chooses the model's slower and more accurate network, if it has
    one.
    """
    entries = tuple(read_dictionary(dictionary, encoding)) if dictionary is not None else ()
    name = os.fspath(model) if is_bundled(model) else os.path.abspath(model)
    return Tagger(Source(name, tagset, entries, careful), read_model_file(model), os.fspath(model))


class Source(NamedTuple):
    """How to load a tagger again."""

    model: str
    tagset: str | None = None
    dictionary: tuple[Entry, ...] = ()
    careful: bool = False


class Tagger:
    """Tags text with one model. It is safe to share between threads, and it pickles."""

    def __init__(self, source: Source, data: bytes | None = None, name: str = "") -> None:
        data, name = data or read_model_file(source.model), name or source.model
        self._parts = parts = Parts(
            Archive(data, name), source.tagset, source.dictionary, source.careful
        )
        self.source, self.careful = source, source.careful
        self._data = None if is_bundled(source.model) else data
        self.card, self.tagsets, self.tagset = parts.card, parts.tagsets, parts.tagset
        self.normalizer, self.segmenter = parts.normalizer, parts.segmenter
        self._origin = _Origin(source, self)

    def __call__(self, text: str) -> Doc:
        return next(self._docs([text], *self._tag_texts([text])))

    def pipe(self, texts: Iterable[str], *, jobs: int = 1) -> Iterator[Doc]:
        """One `Doc` per text, in order. Texts are read lazily, in batches, by `jobs` processes."""
        if isinstance(texts, str):
            raise TypeError("pipe() takes many texts; for one, call the tagger itself")
        if jobs < 1:
            raise InputError("jobs must be at least 1")
        tagged: Iterator[tuple[list[str], tuple[Segments, Tagged]]]
        if jobs == 1:
            tagged = ((batch, self._tag_texts(batch)) for batch in _batches(texts))
        else:
            from kuzdra.parallel import ordered_map

            ours, theirs = itertools.tee(_batches(texts))
            tagged = zip(ours, ordered_map(self._tag_texts, theirs, jobs), strict=True)
        return (doc for batch, result in tagged for doc in self._docs(batch, *result))

    def tag_tokens(self, sentences: Iterable[Sequence[str]]) -> Doc:
        """Tag the caller's own sentences of words. The text is the words joined by spaces."""
        forms: list[str] = []
        bounds = [0]
        for sentence in sentences:
            if isinstance(sentence, str):
                raise TypeError("tag_tokens() takes a list of sentences, each a list of words")
            forms += sentence
            bounds.append(len(forms))
        text = " ".join(forms)
        ends = list(itertools.accumulate((len(form) + 1 for form in forms), initial=-1))
        starts = [end + 1 for end in ends[:-1]]
        tagged = self._parts.engine.tag(forms, bounds)
        return Doc(
            text, forms, starts, ends[1:], [False] * len(forms), *tagged, bounds, self._origin
        )

    def lemmatize(self, text: str, *, every: bool = False) -> list[str]:
        """Lower-case lemmas without punctuation, for search.

        With `every`, a word gives all its likely lemmas, so that a query too short to have a
        context still meets its documents.
        """
        doc = self(text)
        lemmas: list[str] = []
        for index in doc.word_indices():
            found = [doc.lemmas[index]]
            if every:
                readings = self.analyze(word := self.normalizer.key(doc.forms[index]))
                shares: dict[str, float] = {}
                for each in readings:
                    shares[each.lemma] = shares.get(each.lemma, 0) + each.probability
                least = LIKELY_LEMMA if doc.known[index] else 10 * LIKELY_LEMMA
                found += (
                    lemma
                    for lemma, share in shares.items()
                    if share >= least or (lemma == word and doc.known[index])
                )
            lemmas += dict.fromkeys(map(str.lower, found))
        return lemmas

    def analyze(self, word: str) -> list[Analysis]:
        """All readings of a word out of context, best first; none for what is no word."""
        return self._parts.analyzer(word)

    def inflect(
        self,
        word: Inflectable,
        feats: str | Mapping[str, str],
        *,
        upos: str | None = None,
    ) -> str | None:
        """The word or phrase in features such as `Case=Ins|Number=Plur`; None if it has none."""
        return self._parts.inflector.inflect_given(word, feats, upos, self)

    def agree(self, word: Inflectable, number: float, case: str = "Nom") -> str | None:
        """A Russian noun or phrase as it stands after a number, when the two are in `case`."""
        return self._parts.inflector.agree_given(word, number, case, self)

    def with_tagset(self, tagset: str) -> "Tagger":
        """A tagger of the same model that writes another of its `tagsets`."""
        return (
            self
            if tagset == self.tagset
            else Tagger(self.source._replace(tagset=tagset), self._data)
        )

    def archive(self) -> Archive:
        """The model's file."""
        return Archive(self._data or read_model_file(self.source.model), self.source.model)

    def to_bytes(self) -> bytes:
        """The tagset, the dictionary and, unless it is bundled, the model, for `from_bytes`."""
        entries = [[type(entry).__name__, *entry] for entry in self.source.dictionary]
        name = Path(self.source.model).name
        header = json.dumps([name, self.source.tagset, entries, self.careful])
        return header.encode() + b"\n" + (self._data or b"")

    @classmethod
    def from_bytes(cls, data: bytes) -> "Tagger":
        header, _, model = data.partition(b"\n")
        name, tagset, entries, *careful = json.loads(header)
        name = os.path.abspath(name) if model else name
        return cls(Source(name, tagset, tuple(map(restore_entry, entries)), *careful), model)

    def _tag_texts(self, texts: list[str]) -> tuple[Segments, Tagged]:
        for text in texts:
            if not isinstance(text, str):
                raise TypeError(f"a text must be a str, not {type(text).__name__}")
        segments = self.segmenter(texts)
        return segments, self._parts.engine.tag(segments.forms, segments.sentence_starts)

    def _docs(self, texts: list[str], segments: Segments, tagged: Tagged) -> Iterator[Doc]:
        columns = (segments.forms, segments.starts, segments.ends, segments.continues, *tagged)
        for text, (first, last) in zip(
            texts, itertools.pairwise(segments.text_starts), strict=True
        ):
            bounds = segments.sentence_starts[first : last + 1]
            words = slice(bounds[0], bounds[-1])
            own: list[Any] = [column[words] for column in columns]
            yield Doc(text, *own, [bound - bounds[0] for bound in bounds], self._origin)  # type: ignore[call-arg]

    def __reduce__(self) -> tuple[Any, ...]:
        return Tagger, (self.source, self._data)

    def __repr__(self) -> str:
        return f"Tagger({self.source.model!r}, tagset={self.tagset!r})"


class _Origin:
    """A `Doc`'s way back to its tagger. It pickles as a name, and loads the model only if asked."""

    def __init__(self, source: Source, tagger: Tagger | None = None) -> None:
        self._source, self._loaded = source, tagger

    @property
    def _tagger(self) -> Tagger:
        return self._loaded or _load_again(self._source)

    def distribution(self, token: Token) -> list[tuple[Tag, float]]:
        sentence = token.sentence
        forms = token.doc.forms[sentence.first : sentence.stop]
        return self._tagger._parts.engine.distribution(forms, token.i - sentence.first)

    def alternatives(self, token: Token) -> list[Alternative]:
        sentence = token.sentence
        forms = token.doc.forms[sentence.first : sentence.stop]
        readings = self._tagger._parts.engine.readings(forms, token.i - sentence.first)
        return [Alternative(tag.upos, tag.features, lemma, share) for tag, lemma, share in readings]

    def spelling(self, token: Token) -> str:
        return self._tagger._parts.speller.word(token)

    def text_spelling(self, doc: Doc) -> str:
        return self._tagger._parts.speller.text(doc)

    def phrases(self, doc: Doc) -> list[Phrase]:
        return self._tagger._parts.inflector.phrases(doc)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Origin, (self._source,)

    def __deepcopy__(self, _: object) -> "_Origin":
        return self


_load_again = functools.lru_cache(4)(Tagger)


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += len(text) if isinstance(text, str) else 0
        if size >= BATCH_CHARACTERS or len(batch) >= BATCH_TEXTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
