"""A word's readings out of context, each with its paradigm."""

import functools
import operator
import os
from typing import Any, NamedTuple

from kuzdra.lexicon.lexicon import Lexicon
from kuzdra.lexicon.paradigms import NO_ANALYSIS, Paradigms
from kuzdra.lexicon.user import FixedForms
from kuzdra.tags import Features, Tag, parse_features
from kuzdra.text.casing import capitalize, match_case
from kuzdra.text.normalize import MAX_WORD, Normalizer

_NAME_WITH_CAPITAL, _NAME_WITHOUT = 25.0, 0.05
_first = operator.itemgetter(0)


class Form(NamedTuple):
    """One cell of a paradigm."""

    text: str
    upos: str
    feats: Features


class Rule(NamedTuple):
    """What a slot says of any word: its tag, the bounds of its stem, and its lemma's affixes."""

    slot: int
    tag: Tag
    stem: slice
    lemma_affixes: tuple[str, str]
    group: int
    """Shared by the slots with the same tag and the same way to the lemma."""
    paradigms: Paradigms
    folds_yo: bool


Pattern = tuple[float, bool, Rule]
"""A reading without its word: its probability, whether it is known, and its rule."""


class Analysis:
    """One reading of a word. `is_known` is false for a guess."""

    __slots__ = ("_lower", "_rule", "is_known", "probability", "word")

    def __init__(self, word: str, lower: str, pattern: Pattern) -> None:
        self.word = word
        self._lower = lower
        self.probability, self.is_known, self._rule = pattern

    @property
    def lemma(self) -> str:
        rule = self._rule
        lemma = self._lower[rule.stem].join(rule.lemma_affixes)
        if rule.slot == NO_ANALYSIS:  # the user's, as it was written
            return lemma
        lemma = lemma.replace("ё", "е") if rule.folds_yo else lemma
        if rule.tag.upos != "PROPN":
            return lemma
        is_acronym = self.word.isupper() and "Abbr" in rule.tag.feats
        return lemma.upper() if is_acronym else capitalize(lemma)

    @property
    def tag(self) -> Tag:
        return self._rule.tag

    @property
    def upos(self) -> str:
        return self._rule.tag.upos

    @property
    def feats(self) -> Features:
        return parse_features(self._rule.tag.feats)

    @property
    def slot(self) -> int:
        return self._rule.slot

    @property
    def stem(self) -> str:
        return self._lower[self._rule.stem]

    @property
    def paradigm(self) -> list[Form]:
        """Every form of the lexeme, in the dictionary's order and spelling."""
        if self.slot == NO_ANALYSIS:
            return [Form(self.word, self.upos, self.feats)]
        paradigms, stem, lemma = self._rule.paradigms, self.stem, self.lemma
        forms = (
            Form(match_case(paradigms.form(stem, slot), lemma), tag.upos, tag.features)
            for slot in paradigms.slots_beside(self.slot)
            if (tag := paradigms.tag(slot)).marks != "lemma"
        )
        return list(dict.fromkeys(forms))

    def __repr__(self) -> str:
        reading = f"{self.word!r}, {self.lemma!r}, '{self.tag}', {self.probability:.2f}"
        return f"Analysis({reading}, {'known' if self.is_known else 'guessed'})"


class Analyzer:
    def __init__(self, lexicon: Lexicon, normalizer: Normalizer, fixed: FixedForms) -> None:
        self.lexicon, self.normalizer, self.fixed = lexicon, normalizer, fixed
        # A small cache of words: a larger one costs more in garbage collection than it saves.
        self._found = functools.lru_cache(1 << 13)(self._find)
        self._patterns = functools.lru_cache(1 << 14)(self._rank)
        self._groups: dict[tuple[Tag, str, str, str], int] = {}
        self._rule = functools.cache(self._find_rule)
        self._has_fixed = bool(fixed)

    def __call__(self, word: str) -> list[Analysis]:
        """Best first, and one for each lemma and tag."""
        readings = self._found(word, True).copy() if len(word) <= MAX_WORD else []
        if self._has_fixed and (entry := self.fixed.entry(self.normalizer.key(word), word)):
            tag = entry.tag or (readings[0].tag if readings else Tag("X"))
            rule = self._rule(NO_ANALYSIS)._replace(tag=tag, lemma_affixes=(entry.lemma, ""))
            return [Analysis(word, "", (1.0, True, rule))]
        return readings

    def readings(self, word: str) -> list[Analysis]:
        """The lexicon's readings, also those that differ only in their paradigms."""
        return list(self._found(word, False)) if len(word) <= MAX_WORD else []

    def _find(self, word: str, merged: bool) -> list[Analysis]:
        lexicon, clean = self.lexicon, self.normalizer.clean_word(word.strip())
        lower = clean.lower()
        listed, spellings = lexicon.spelled(lower)
        if not listed and (folded := self.normalizer.fold(lower)) != lower:
            listed, spellings = lexicon.spelled(folded)
        weights = listed or lexicon.guessed(lower)
        patterns = self._patterns(bool(listed), clean == lower, merged, *weights, *weights.values())
        if spellings:
            return [Analysis(word, spellings.get(each[2].slot, lower), each) for each in patterns]
        return [Analysis(word, lower, each) for each in patterns]

    def _rank(self, known: bool, is_lower: bool, merged: bool, *numbers: Any) -> list[Pattern]:
        """`numbers` are the slots and then their weights, flat for the sake of the cache."""
        name_factor = _NAME_WITHOUT if is_lower else _NAME_WITH_CAPITAL
        found: dict[int, list[Any]] = {}
        total, half = 0.0, len(numbers) // 2
        pairs = zip(numbers[half:], numbers, strict=False)
        for weight, slot in sorted(pairs, key=_first, reverse=True):
            if slot != NO_ANALYSIS:
                rule = self._rule(slot)
                total += (weight := weight * name_factor if rule.tag.upos == "PROPN" else weight)
                found.setdefault(rule.group if merged else slot, [0.0, rule])[0] += weight
        ranked = sorted(found.values(), key=_first, reverse=True)
        return [(weight / total, known, rule) for weight, rule in ranked]

    def _find_rule(self, slot: int) -> Rule:
        paradigms = self.lexicon.paradigms
        (prefix, ending), tag = paradigms.affixes_of(slot), paradigms.tag(slot).tag
        affixes = paradigms.affixes_of(paradigms.lemma_slots.item(slot))
        shared = len(os.path.commonprefix([ending, affixes[1]]))
        way = tag, prefix, ending[shared:], affixes[1][shared:]
        stem, group = slice(len(prefix), -len(ending) or None), self._groups.setdefault(way, slot)
        return Rule(slot, tag, stem, affixes, group, paradigms, self.normalizer.folds_yo)
