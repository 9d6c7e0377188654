"""The tagger: the one object that users call."""

import functools
import itertools
import os
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from kuzdra import batches, search
from kuzdra.dictionary import UserDictionary, check_entries, read_dictionary
from kuzdra.doc import Doc
from kuzdra.formats.files import PathLike
from kuzdra.model.archive import Archive
from kuzdra.model.files import is_bundled, read_model_file
from kuzdra.origin import KEPT_TAGGERS, LoadedOrigin, SavedOrigin
from kuzdra.runtime.engine import Tagged
from kuzdra.source import Source as Source
from kuzdra.source import from_bytes, read_header, to_bytes
from kuzdra.text.segmenter import Segments
from kuzdra.words.analysis import Analysis
from kuzdra.words.inflection import Inflectable

_Origin = SavedOrigin  # the name in docs that the first release pickled


def load(
    model: PathLike,
    *,
    tagset: str | None = None,
    dictionary: UserDictionary | None = None,
    encoding: str = "utf-8",
    careful: bool = False,
) -> "Tagger":
    """Load a bundled model (`ru`, `en`, `lt`) or a model file.

    `tagset` picks one of the model's annotation schemes. `dictionary` holds the user's own words:
    it is a file in `encoding`, a list of entries, or a dict from forms to lemmas. `careful`
    lets the model's larger and slower network vote too, if it has one.
    """
    source = Source(located(model), tagset, careful=careful)
    data = None if is_bundled(model) else read_model_file(model)
    return with_dictionary(source, dictionary, encoding, data, os.fspath(model))


def located(model: PathLike) -> str:
    """A name for the model that holds in any working folder."""
    return os.fspath(model) if is_bundled(model) else os.path.abspath(model)


def with_dictionary(
    source: Source,
    dictionary: UserDictionary | None,
    encoding: str,
    data: bytes | None,
    name: str = "",
) -> "Tagger":
    """The source's tagger, with this dictionary in place of any other."""
    entries = read_dictionary(dictionary, encoding)
    tagger = Tagger(source._replace(dictionary=tuple(entries.all)), data, name)
    check_entries(entries, tagger._origin)
    return tagger


class Tagger:
    """Tags text with one model. It is safe to share between threads, and it pickles."""

    def __init__(self, source: Source, data: bytes | None = None, name: str = "") -> None:
        self._origin = LoadedOrigin(source, data, name)
        self._parts = parts = self._origin.parts
        self.source, self.careful = source, source.careful
        self.card, self.tagsets, self.tagset = parts.card, parts.tagsets, parts.tagset
        self.normalizer, self.segmenter = parts.normalizer, parts.segmenter
        self.lexicon, self.tags = parts.analyzer.lexicon, parts.analyzer.lemmatizer.tags

    def __call__(self, text: str) -> Doc:
        cut, tagged = self._tag_texts([text])
        words = cut.forms, cut.starts, cut.ends, cut.continues
        return Doc(text, *words, *tagged, cut.sentence_starts, self._origin)

    def pipe(self, texts: Iterable[str], *, jobs: int = 1) -> Iterator[Doc]:
        """One `Doc` per text, in order. Texts are read lazily, in batches, by `jobs` processes."""
        return batches.tag_in_batches(texts, self._tag_texts, self._origin, jobs)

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
        return search.lemmas(self(text), every)

    def lemmatize_many(
        self, texts: Iterable[str], *, every: bool = False, jobs: int = 1
    ) -> Iterator[list[str]]:
        """What `lemmatize` gives for each text, at the speed of `pipe`."""
        return (search.lemmas(doc, every) for doc in self.pipe(texts, jobs=jobs))

    def lemma_groups(self, text: str) -> list[search.LemmaGroup]:
        """Each word of a query, with its offsets and all its likely lemmas."""
        return search.lemma_groups(self(text))

    def analyze(self, word: str) -> list[Analysis]:
        """All readings of a word out of context, best first."""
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
        if tagset == self.tagset:
            return self
        return Tagger(self.source._replace(tagset=tagset), self._origin.model)

    def archive(self) -> Archive:
        """The model's file."""
        return self._origin.archive()

    def to_bytes(self) -> bytes:
        """The settings, the dictionary and any model that is not bundled, for `from_bytes`."""
        return to_bytes(self.source, self._origin.model)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Tagger":
        return cls(*from_bytes(data))

    def _tag_texts(self, texts: list[str]) -> tuple[Segments, Tagged]:
        for text in texts:
            if not isinstance(text, str):
                raise TypeError(
                    f"a text must be a str, not {type(text).__name__}: give a missing one as ''"
                )
        segments = self.segmenter(texts)
        return segments, self._parts.engine.tag(segments.forms, segments.sentence_starts)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._origin.packed_source, self._origin.model)

    def __repr__(self) -> str:
        return f"Tagger({self.source.model!r}, tagset={self.tagset!r})"


@functools.lru_cache(KEPT_TAGGERS)
def _unpickle(packed_source: bytes, model: bytes | None) -> Tagger:
    """A worker that is sent the same tagger with each task loads it once."""
    return Tagger(read_header(zlib.decompress(packed_source)), model)
