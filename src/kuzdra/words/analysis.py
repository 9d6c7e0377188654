"""A word's readings out of context, each with its paradigm."""

import functools
import operator
import os
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np

from kuzdra.arrays import Bools
from kuzdra.lexicon.paradigms import NO_ANALYSIS
from kuzdra.lexicon.slots import WeightedSlots, pack, unpack
from kuzdra.lexicon.user import FixedForms
from kuzdra.tags import Features, Tag, parse_features
from kuzdra.text.casing import match_case
from kuzdra.text.normalize import MAX_WORD
from kuzdra.words.batch import Word, describe_word
from kuzdra.words.lemmas import Lemmatizer, Way
from kuzdra.words.shapes import shape_tag

_NAME_WITH_CAPITAL, _NAME_WITHOUT = 25.0, 0.05
"""Factors on the weight of a reading as a name."""

_RARE_READING = 0.005
"""The share of a reading that no paradigm gives, but that the tagger may choose."""
_NEGLIGIBLE_WEIGHT = 0.1

_first, _second = operator.itemgetter(0), operator.itemgetter(1)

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
        self._merged = functools.lru_cache(_CACHED_WORDS)(self._find_merged)
        self._separate = functools.lru_cache(_CACHED_WORDS)(self._find_separate)
        self._patterns = functools.lru_cache(_CACHED_PATTERNS)(self._rank)
        self._slot_readings = functools.cache(self._find_slot_readings)
        self._is_class = functools.cache(self._find_class)
        self._no_way = lemmatizer.way(NO_ANALYSIS, "")

    def __call__(self, text: str) -> list[Analysis]:
        """At least one reading, and one for each lemma and tag. The best is first."""
        readings = self._merged(text).copy() if len(text) <= MAX_WORD else self._find_merged(text)
        if self.fixed and (entry := self.fixed.entry(self.normalizer.key(text), text)):
            pattern = Pattern(1.0, entry.tag or readings[0].tag, self._no_way, entry.lemma)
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
        if not patterns:
            patterns = [self._by_shape(word)]
        elif others := list(self.lemmatizer.other_readings(word)):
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

    def _by_shape(self, word: Word) -> Pattern:
        """The reading of a token that no paradigm fits: a number, a mark, a foreign word."""
        tag = shape_tag(word.clean, self.normalizer, self.lemmatizer.tags)
        lemma = self.lemmatizer.case(word.key, word, tag.upos, NO_ANALYSIS)
        return Pattern(1.0, tag, self._no_way, lemma)

    def _with_others(
        self, word: Word, patterns: list[Pattern], others: list[tuple[Tag, str]]
    ) -> list[Pattern]:
        lemmatizer, key = self.lemmatizer, self.normalizer.key
        listed = {key(lemmatizer.lemma(word, each.tag, each.way)) for each in patterns}
        added = {key(lemma): (tag, lemma) for tag, lemma in reversed(others)}
        patterns = patterns.copy()
        for tag, lemma in (added[each] for each in reversed(added) if each not in listed):
            lemma = lemmatizer.case(lemma, word, tag.upos, NO_ANALYSIS)
            patterns.append(Pattern(_RARE_READING, tag, self._no_way, lemma))
        return _ranked(patterns) if len(added.keys() - listed) else patterns

    def _rank(self, slots: WeightedSlots, is_lower: bool, merged: bool) -> list[Pattern]:
        name_factor = _NAME_WITHOUT if is_lower else _NAME_WITH_CAPITAL
        groups: dict[Hashable, Pattern] = {}
        for slot, weight in sorted(unpack(slots).items(), key=_second, reverse=True):
            for number, (group, tag, way) in enumerate(self._slot_readings(slot)):
                share = weight * name_factor if tag.upos == "PROPN" else weight
                if number == 0:
                    known = groups.get(name := group if merged else slot)
                    if known:
                        share, way = share + known.probability, known.way
                    groups[name] = Pattern(share, tag, way)
                elif merged:
                    groups.setdefault(group, Pattern(_RARE_READING * weight, tag, way))
        return _ranked(groups.values())

    def _find_slot_readings(self, slot: int) -> list[tuple[Hashable, Tag, Way]]:
        """The slot's own reading, and those as another part of speech that has another lemma.

        Each comes with a key, which the readings that are to be listed as one share.
        """
        if slot == NO_ANALYSIS:
            return []
        paradigms, lemmatizer = self.lexicon.paradigms, self.lemmatizer
        tag = _in_order(paradigms.tag(slot).tag)
        own = lemmatizer.way(slot, tag.upos)
        readings: list[tuple[Hashable, Tag, Way]] = [((tag, self._change(own)), tag, own)]
        for upos in lemmatizer.other_classes(slot):
            if (way := lemmatizer.way(slot, upos)) != own:
                readings.append((self._change(way), self._nearest_tag(slot, upos), way))
        return readings

    def _change(self, way: Way) -> tuple[str, str, str]:
        """What the way takes from a word and adds to it, however long its paradigm's stems are."""
        prefix, ending = self.lexicon.paradigms.affixes_of(way.slot)
        shared = len(os.path.commonprefix([ending, way.affixes[1]]))
        return prefix, ending[shared:], way.affixes[1][shared:]

    def _nearest_tag(self, slot: int, upos: str) -> Tag:
        fits = self.lemmatizer.fit[self.lexicon.paradigms.slot_tag.item(slot)]
        return self.lemmatizer.tags[int((fits * self._is_class(upos)).argmax())]

    def _find_class(self, upos: str) -> Bools:
        return np.array([tag.upos == upos for tag in self.lemmatizer.tags])


def _in_order(tag: Tag) -> Tag:
    """CoNLL-U wants a feature's several values sorted."""
    values = {name: ",".join(sorted(value.split(","))) for name, value in tag.features.items()}
    return Tag.of(tag.upos, values)


def _ranked(patterns: Iterable[Pattern]) -> list[Pattern]:
    """The best first, with weights that add up to 1."""
    ranked = sorted(patterns, key=_first, reverse=True)
    total = sum(map(_first, ranked))
    return [Pattern(weight / total, tag, way, lemma) for weight, tag, way, lemma in ranked]
