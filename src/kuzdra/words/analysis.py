"""A word's readings out of context, each with its paradigm."""

import functools
from typing import Any, NamedTuple

from msgspec import Struct

from kuzdra.lexicon.paradigms import NO_ANALYSIS
from kuzdra.lexicon.slots import WeightedSlots, pack
from kuzdra.lexicon.user import FixedForms
from kuzdra.tags import Features, Tag, parse_features
from kuzdra.text.casing import match_case
from kuzdra.text.normalize import MAX_WORD
from kuzdra.words.batch import Word, describe_word
from kuzdra.words.lemmas import Lemmatizer
from kuzdra.words.patterns import RARE_READING, Pattern, Ranker, ranked
from kuzdra.words.shapes import shape_tag

_NEGLIGIBLE_WEIGHT = 0.1

_CACHED_WORDS = 1 << 13
"""A larger cache costs more in garbage collection than it saves."""


class Form(NamedTuple):
    """One cell of a paradigm."""

    text: str
    upos: str
    feats: Features


class Analysis(Struct, eq=False, gc=False):
    """One reading of a word. `is_known` is false for a guess."""

    word: str
    _word: Word
    _pattern: Pattern
    _lemmatizer: Lemmatizer

    @property
    def lemma(self) -> str:
        pattern, lemmatizer = self._pattern, self._lemmatizer
        if pattern.lemma:
            return pattern.lemma
        tag = pattern.tag
        return lemmatizer.lemma(self._word, tag, lemmatizer.way(pattern.slot, tag.upos))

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
        return self._pattern.slot

    @property
    def stem(self) -> str:
        """As the dictionary spells it."""
        spelling = self._lemmatizer.lexicon.spelling(self._word.clean.lower(), self.slot)
        return self._lemmatizer.lexicon.paradigms.stem(spelling, self.slot)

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
        return _DetachedAnalysis, (self.word, self._word, self._pattern, None, *worked_out)

    def __repr__(self) -> str:
        reading = f"{self.word!r}, {self.lemma!r}, '{self.tag}', {self.probability:.2f}"
        return f"Analysis({reading}, {'known' if self.is_known else 'guessed'})"


class _DetachedAnalysis(Analysis):
    """What an analysis pickles as: it holds its own forms, and not the whole lexicon."""

    lemma: str
    stem: str
    paradigm: list[Form]


class Analyzer:
    """Finds and ranks readings."""

    def __init__(self, lemmatizer: Lemmatizer, fixed: FixedForms) -> None:
        self.lemmatizer, self.fixed = lemmatizer, fixed
        self.lexicon, self.normalizer = lemmatizer.lexicon, lemmatizer.normalizer
        self._merged = functools.lru_cache(_CACHED_WORDS)(self._find_merged)
        self._separate = functools.lru_cache(_CACHED_WORDS)(self._find_separate)
        self._patterns = Ranker(lemmatizer).patterns

    def __call__(self, text: str) -> list[Analysis]:
        """At least one reading, and one for each lemma and tag. The best is first."""
        readings = self._merged(text).copy() if len(text) <= MAX_WORD else self._find_merged(text)
        if self.fixed and (entry := self.fixed.entry(self.normalizer.key(text), text)):
            pattern = Pattern(1.0, entry.tag or readings[0].tag, lemma=entry.lemma)
            return [Analysis(text, Word(text, "", b"", True), pattern, self.lemmatizer)]
        return readings

    def readings(self, text: str) -> list[Analysis]:
        """The lexicon's readings alone, also those that differ only in their paradigms."""
        return self._separate(text).copy() if len(text) <= MAX_WORD else []

    def in_context(self, text: str, tag: Tag, lemma: str) -> list[Analysis]:
        """The readings of the lexeme that a tagger chose, those nearest to its tag first."""
        key = self.normalizer.key
        readings = [each for each in self.readings(text) if self.can_be(each, tag.upos)]
        readings = [each for each in readings if key(each.lemma) == key(lemma)] or readings
        return sorted(readings, key=lambda each: -len(each.feats.items() & tag.features.items()))

    def can_be(self, reading: Analysis, upos: str | None) -> bool:
        """Whether some tagset gives the reading this part of speech."""
        return upos == reading.upos or upos in self.lexicon.paradigms.tag(reading.slot).also.split()

    def _find_merged(self, text: str) -> list[Analysis]:
        word = describe_word(text.strip(), self.normalizer, self.lexicon)
        patterns = self._patterns(self._slots(word), word.clean == word.clean.lower(), True)
        others = list(self.lemmatizer.other_readings(word))
        if not patterns:
            is_abbreviation = others and word.key.endswith(".")
            patterns = [self._by_shape(word, RARE_READING / 2 if is_abbreviation else 1.0)]
        if others:
            patterns = self._with_others(word, patterns, others)
        return [Analysis(text, word, pattern, self.lemmatizer) for pattern in patterns]

    def _find_separate(self, text: str) -> list[Analysis]:
        word = describe_word(text.strip(), self.normalizer, self.lexicon)
        patterns = self._patterns(self._slots(word), word.clean == word.clean.lower(), False)
        return [Analysis(text, word, pattern, self.lemmatizer) for pattern in patterns]

    def _slots(self, word: Word) -> WeightedSlots:
        """With those that the tagger does not consider."""
        if negligible := self.lexicon.negligible.get(word.clean.lower()):
            return word.slots + pack((slot, _NEGLIGIBLE_WEIGHT) for slot in negligible)
        return word.slots

    def _by_shape(self, word: Word, weight: float) -> Pattern:
        """The reading of a token that no paradigm fits: a number, a mark, a foreign word."""
        tag = shape_tag(word.clean, self.normalizer, self.lemmatizer.tags)
        lemma = self.lemmatizer.case(word.key, word, tag.upos, NO_ANALYSIS)
        return Pattern(weight, tag, lemma=lemma)

    def _with_others(
        self, word: Word, patterns: list[Pattern], others: list[tuple[Tag, str]]
    ) -> list[Pattern]:
        """And a rare reading for each of the other lemmas that the patterns do not give."""
        lemmatizer, fold = self.lemmatizer, self.normalizer.fold
        listed = {
            fold(lemmatizer.uncased(word, each.tag, lemmatizer.way(each.slot, each.tag.upos)))
            for each in patterns
        }
        added = []
        for tag, lemma in others:
            if (key := fold(lemma.lower())) not in listed:
                listed.add(key)
                cased = lemmatizer.case(lemma, word, tag.upos, NO_ANALYSIS)
                added.append(Pattern(RARE_READING, tag, lemma=cased))
        return ranked(patterns + added) if added or not word.is_known else patterns
