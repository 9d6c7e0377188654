"""Build everything that a tagger delegates to, from a model file and the user's choices."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import Any

import msgspec

from kuzdra.lexicon.relatives import Relatives
from kuzdra.lexicon.user import Entry, UserWords
from kuzdra.model.archive import Archive
from kuzdra.model.card import Card
from kuzdra.model.schema.common_words import SECTION, CommonWordsRecord
from kuzdra.runtime.cache import WordCache
from kuzdra.runtime.encoded import read_common_words
from kuzdra.runtime.encoder import WordEncoder
from kuzdra.runtime.engine import Engine
from kuzdra.runtime.features import LexiconTables
from kuzdra.runtime.model import Model, parts_of_speech
from kuzdra.text.segmenter import Segmenter
from kuzdra.words.analysis import Analyzer
from kuzdra.words.inflection import Inflector
from kuzdra.words.lemmas import Lemmatizer
from kuzdra.words.spelling import Speller


class Parts:
    """The segmenter cuts text, the engine tags it, and the others work on its words."""

    def __init__(
        self, archive: Archive, tagset_name: str | None, entries: Sequence[Entry], careful: bool
    ) -> None:
        model = Model.read(archive)
        self.card: dict[str, Any] = msgspec.to_builtins(archive.record("card", Card))
        self.tagsets, self.tagset = model.tagsets, tagset_name or model.tagsets[0]
        tagset = main = model.read_tagset(archive, self.tagset, careful)
        if model.featurizer.classes and self.tagset != model.tagsets[0]:
            main = model.read_tagset(archive, model.tagsets[0])  # its tags are among the features

        language, normalizer = model.language, model.normalizer
        user = UserWords(entries, model.lexicon, normalizer)
        lexicon = user.lexicon
        model = dataclasses.replace(model, lexicon=lexicon)
        relatives = Relatives(lexicon, model.featurizer.word_classes)
        tables = LexiconTables(model.grammemes, main.fit, relatives)
        kind = language.lemmatizer if tagset.lemmas.by_language else Lemmatizer
        lemmatizer = kind(tagset.lemmas, tagset.tags, tagset.fit, lexicon, normalizer)
        with archive.checking():  # tables that do not fit the graphs show only in use
            encoder = WordEncoder(model, tagset, tables, user.fixed, archive.name)
            cache = _word_cache(archive, encoder, user, self.tagset == model.tagsets[0])
            self.engine = Engine(encoder, cache, lemmatizer, archive.name)
            self.engine.tag(["Aa", "zz-zz", "1"], [0, 3])

        self.normalizer = normalizer
        cutter = language.cutter(
            model.conventions, normalizer, parts_of_speech(lexicon, normalizer)
        )
        self.segmenter = Segmenter(cutter, user.whole_words, user.is_new_form)
        self.analyzer = Analyzer(lemmatizer, user.fixed)
        self._language, self._tags, self._usual_forms = language, tagset.tags, model.usual_forms

    @functools.cached_property
    def inflector(self) -> Inflector:
        return self._language.inflector(self.analyzer, self._tags, self._usual_forms)

    @functools.cached_property
    def speller(self) -> Speller:
        return self._language.speller(self.analyzer)


def _word_cache(
    archive: Archive, encoder: WordEncoder, user: UserWords, is_first_tagset: bool
) -> WordCache:
    """It starts with the model's common words, if they were encoded for this tagset."""
    has_table = is_first_tagset and SECTION in archive.sections
    record = archive.record(SECTION, CommonWordsRecord) if has_table else None
    common = read_common_words(record, encoder.vector_width, len(encoder.tagset.tags))
    key = encoder.model.normalizer.key
    return WordCache(encoder, common, (lambda form: user.touches(key(form))) if user else None)
