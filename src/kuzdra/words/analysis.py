"""A word's readings out of context, each with its paradigm."""

import functools
import operator
import os
from typing import Any, NamedTuple

from kuzdra.lexicon.paradigms import NO_ANALYSIS
from kuzdra.lexicon.slots import WeightedSlots, unpack
from kuzdra.lexicon.user import FixedForms
from kuzdra.tags import Features, Tag, parse_features
from kuzdra.text.casing import match_case
from kuzdra.text.normalize import MAX_WORD
from kuzdra.words.batch import Word, describe_word
from kuzdra.words.lemmas import Lemmatizer, Way

_NAME_WITH_CAPITAL, _NAME_WITHOUT = 25.0, 0.05
"""Factors on the weight of a reading as a name."""

_CACHED_WORDS = 1 << 13
"""A larger cache costs more in garbage collection than it saves."""
_CACHED_PATTERNS = 1 << 15


class Form(NamedTuple):
    """One cell of a paradigm."""

    text: str
    upos: str
    feats: Features


class Pattern(NamedTuple):
    """A reading without its word. Words with the same weighted slots share their patterns."""

    probability: float
    tag: Tag
    way: Way
    lemma: str = ""
    """Where it is given, and not made from the word."""


class Analysis:
    """One reading of a word. `is_known` is false for a guess."""

    __slots__ = ("_lemmatizer", "_pattern", "_word", "word")

    def __init__(self, text: str, word: Word, pattern: Pattern, lemmatizer: Lemmatizer) -> None:
        self.word = text
        self._word, self._pattern, self._lemmatizer = word, pattern, lemmatizer

    @property
    def lemma(self) -> str:
        _, tag, way, given = self._pattern
        return given or self._lemmatizer.lemma(self._word, tag, way)

    @property
    def probability(self) -> float:
        return self._pattern.probability

    @property
    def is_known(self) -> bool:
        return self._word.is_known

    @property
    def tag(self) -> Tag:
        return self._pattern.tag

    @property
    def upos(self) -> str:
        return self._pattern.tag.upos

    @property
    def feats(self) -> Features:
        return parse_features(self._pattern.tag.feats)

    @property
    def slot(self) -> int:
        return self._pattern.way.slot

    @property
    def stem(self) -> str:
        """As the dictionary spells it."""
        spelling = self._lemmatizer.lexicon.spelling(self._word.clean.lower(), self.slot)
        return spelling[self._pattern.way.stem]

    @property
    def paradigm(self) -> list[Form]:
        """Every form of the lexeme, in the dictionary's order and spelling."""
        if self.slot == NO_ANALYSIS:
            return [Form(self.word, self.upos, self.feats)]
        paradigms, stem, lemma = self._lemmatizer.lexicon.paradigms, self.stem, self.lemma
        forms = (
            Form(match_case(paradigms.form(stem, slot), lemma), tag.upos, tag.features)
            for slot in paradigms.slots_beside(self.slot)
            if (tag := paradigms.tag(slot)).marks != "lemma"
        )
        return list(dict.fromkeys(forms))

    def __reduce__(self) -> tuple[Any, ...]:
        worked_out = self.lemma, self.stem, self.paradigm
        return _DetachedAnalysis, (self.word, self._word, self._pattern, *worked_out)

    def __repr__(self) -> str:
        reading = f"{self.word!r}, {self.lemma!r}, '{self.tag}', {self.probability:.2f}"
        return f"Analysis({reading}, {'known' if self.is_known else 'guessed'})"


class _DetachedAnalysis(Analysis):
    """What an analysis pickles as: it holds its own forms, and not the whole lexicon."""

    __slots__ = ("lemma", "paradigm", "stem")
    lemma: str
    stem: str
    paradigm: list[Form]

    def __init__(
        self, text: str, word: Word, pattern: Pattern, lemma: str, stem: str, paradigm: list[Form]
    ) -> None:
        self.word, self._word, self._pattern = text, word, pattern
        self.lemma, self.stem, self.paradigm = lemma, stem, paradigm


class Analyzer:
    """Finds and ranks readings."""

    def __init__(self, lemmatizer: Lemmatizer, fixed: FixedForms) -> None:
        self.lemmatizer, self.fixed = lemmatizer, fixed
        self.lexicon, self.normalizer = lemmatizer.lexicon, lemmatizer.normalizer
        self._found = functools.lru_cache(_CACHED_WORDS)(self._find)
        self._patterns = functools.lru_cache(_CACHED_PATTERNS)(self._rank)
        self._group = functools.cache(self._find_group)

    def __call__(self, text: str) -> list[Analysis]:
        """Best first, and one for each lemma and tag."""
        readings = self._found(text, True).copy() if len(text) <= MAX_WORD else []
        if self.fixed and (entry := self.fixed.entry(self.normalizer.key(text), text)):
            tag = entry.tag or (readings[0].tag if readings else Tag("X"))
            pattern = Pattern(1.0, tag, self.lemmatizer.way(NO_ANALYSIS, ""), entry.lemma)
            return [Analysis(text, Word(text, "", b"", True), pattern, self.lemmatizer)]
        return readings

    def readings(self, text: str) -> list[Analysis]:
        """The lexicon's readings, also those that differ only in their paradigms."""
        return self._found(text, False).copy() if len(text) <= MAX_WORD else []

    def in_context(self, text: str, tag: Tag, lemma: str) -> list[Analysis]:
        """The readings of the lexeme that a tagger chose, those nearest to its tag first."""
        key = self.normalizer.key
        readings = [each for each in self.readings(text) if self.can_be(each, tag.upos)]
        readings = [each for each in readings if key(each.lemma) == key(lemma)] or readings
        return sorted(readings, key=lambda each: -len(each.feats.items() & tag.features.items()))

    def can_be(self, reading: Analysis, upos: str | None) -> bool:
        """Whether some tagset gives the reading this part of speech."""
        return upos == reading.upos or upos in self.lexicon.paradigms.tag(reading.slot).also.split()

    def _find(self, text: str, merged: bool) -> list[Analysis]:
        word = describe_word(text.strip(), self.normalizer, self.lexicon)
        patterns = self._patterns(word.slots, word.clean == word.clean.lower(), merged)
        return [Analysis(text, word, pattern, self.lemmatizer) for pattern in patterns]

    def _rank(self, slots: WeightedSlots, is_lower: bool, merged: bool) -> list[Pattern]:
        name_factor = _NAME_WITHOUT if is_lower else _NAME_WITH_CAPITAL
        groups: dict[object, list[Any]] = {}
        for slot, weight in sorted(unpack(slots).items(), key=_second, reverse=True):
            if slot != NO_ANALYSIS:
                group, tag, way = self._group(slot)
                weight *= name_factor if tag.upos == "PROPN" else 1
                groups.setdefault(group if merged else slot, [0.0, tag, way])[0] += weight
        ranked = sorted(groups.values(), key=operator.itemgetter(0), reverse=True)
        total = sum(weight for weight, _, _ in ranked)
        return [Pattern(weight / total, tag, way) for weight, tag, way in ranked]

    def _find_group(self, slot: int) -> tuple[object, Tag, Way]:
        """What the slots with the same tag and the same way to the lemma share, and those two."""
        paradigms = self.lexicon.paradigms
        (prefix, ending), tag = paradigms.affixes_of(slot), paradigms.tag(slot).tag
        way = self.lemmatizer.way(slot, tag.upos)
        shared = len(os.path.commonprefix([ending, way.affixes[1]]))
        return (tag, prefix, ending[shared:], way.affixes[1][shared:]), tag, way


_second = operator.itemgetter(1)
