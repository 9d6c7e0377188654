"""A `Doc`'s way back to its tagger, for what is worked out only on request.

A pickled doc holds no model. It names one, with its checksum, and keeps the few entries of the
user's dictionary that bear on its own words.
"""

import collections
import contextlib
import functools
import gc
import weakref
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Self

from kuzdra.doc import Alternative, Doc, Token
from kuzdra.errors import ModelError
from kuzdra.inventory import Inventory
from kuzdra.lexicon.user import Entry, entries_about
from kuzdra.model.archive import Archive
from kuzdra.model.files import is_bundled, open_archive, read_model_file
from kuzdra.phrase import Phrase
from kuzdra.runtime.parts import Parts
from kuzdra.search import LikelyLemmas
from kuzdra.source import Source, model_checksum, write_header

KEPT_TAGGERS = 4
"""So many of the taggers that were loaded for pickles stay loaded, for the next pickle."""


class Identity(NamedTuple):
    """What tells one tagger from another, in any process."""

    model_checksum: int | None
    """The first release saved none."""
    source_checksum: int


class LoadedOrigin:
    """A tagger's parts in memory, and what they were made from."""

    def __init__(self, source: Source, model: bytes | None = None, name: str = "") -> None:
        self.source, self._name = source, name or source.model
        self.model = None if is_bundled(source.model) else model or read_model_file(source.model)
        """A user's model is kept, because its file may change."""
        with _without_collecting():
            self.parts = Parts(self.archive(), source.tagset, source.dictionary, source.careful)
        analyzer = self.parts.analyzer
        self.likely_lemmas = LikelyLemmas(analyzer.lemmatizer, analyzer.fixed).of

    @functools.cached_property
    def packed_source(self) -> bytes:
        """Made once, since a pool of processes pickles the tagger for each task."""
        return zlib.compress(write_header(self.source), 1)

    @functools.cached_property
    def identity(self) -> Identity:
        checksum = model_checksum(self.source, self.model)
        return Identity(checksum, zlib.crc32(self.packed_source))

    @functools.cached_property
    def inventory(self) -> Inventory:
        lemmatizer = self.parts.analyzer.lemmatizer
        return Inventory([*lemmatizer.tags, *(t.tag for t in lemmatizer.lexicon.paradigms.tags)])

    def archive(self) -> Archive:
        return Archive(self.model, self._name) if self.model else open_archive(self.source.model)

    def loaded(self) -> Self:
        return self

    def saved(self, forms: Sequence[str]) -> "SavedOrigin":
        analyzer = self.parts.analyzer
        keys = map(analyzer.normalizer.key, dict.fromkeys(forms)) if self.source.dictionary else ()
        entries = entries_about(keys, analyzer.fixed, analyzer.lexicon)
        _pickled_from[self.identity] = self
        return SavedOrigin(self.source._replace(dictionary=entries), self.identity)

    def probability(self, token: Token, feature: str, value: str) -> float:
        if feature == "upos":
            self.inventory.check_upos(value)
        else:
            self.inventory.check(feature, value)
        return sum(
            share
            for tag, share in self.parts.engine.distribution(*_in_sentence(token))
            if value == (tag.upos if feature == "upos" else tag.features.get(feature))
        )

    def alternatives(self, token: Token) -> list[Alternative]:
        readings = self.parts.engine.readings(*_in_sentence(token))
        return [Alternative(tag.upos, tag.features, lemma, share) for tag, lemma, share in readings]

    def spelling(self, token: Token) -> str:
        return self.parts.speller.word(token)

    def text_spelling(self, doc: Doc) -> str:
        return self.parts.speller.text(doc)

    def phrases(self, doc: Doc) -> list[Phrase]:
        return self.parts.inflector.phrases(doc)


class SavedOrigin:
    """What a pickled doc knows of its tagger. The model is loaded only if it is asked for.

    The docs of one tagger pool their entries, so that one loaded tagger serves them all.
    """

    def __init__(self, source: Source, identity: Identity | None = None) -> None:
        self._source = source
        self._identity = identity or Identity(None, zlib.crc32(write_header(source)))
        _pooled[self._identity].update(source.dictionary)

    def loaded(self) -> LoadedOrigin:
        return _pickled_from.get(self._identity) or _load_again(
            self._source._replace(dictionary=()), self._identity, len(_pooled[self._identity])
        )

    def saved(self, forms: Sequence[str]) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return SavedOrigin, (self._source, self._identity)


_pickled_from = weakref.WeakValueDictionary[Identity, LoadedOrigin]()
_pooled: dict[Identity, set[Entry]] = collections.defaultdict(set)


@functools.lru_cache(KEPT_TAGGERS)
def _load_again(source: Source, identity: Identity, pool_size: int) -> LoadedOrigin:
    """`pool_size` only tells the cache that more entries have come."""
    source = source._replace(dictionary=tuple(_pooled[identity]))
    origin = LoadedOrigin(source)
    if identity.model_checksum not in (None, origin.identity.model_checksum):
        raise ModelError(
            f"{source.model}: the model has changed since this Doc was tagged: tag its text again"
        )
    return origin


@contextlib.contextmanager
def _without_collecting() -> Iterator[None]:
    """A model's tables are no garbage, and searching them again and again would slow the start."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _in_sentence(token: Token) -> tuple[list[str], int]:
    """The words of the token's sentence, and its place among them."""
    sentence = token.sentence
    return token.doc.forms[sentence.first : sentence.stop], token.i - sentence.first
