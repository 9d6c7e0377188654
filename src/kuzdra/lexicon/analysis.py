"""A word's readings out of context, each with its paradigm."""

import functools
from typing import NamedTuple

from kuzdra.lexicon.lexicon import Lexicon
from kuzdra.lexicon.paradigms import NO_ANALYSIS, Paradigms
from kuzdra.lexicon.user import FixedForms
from kuzdra.tags import Features, Tag, parse_features
from kuzdra.text.casing import capitalize, match_case
from kuzdra.text.normalize import MAX_WORD, Normalizer

_NAME_WITH_CAPITAL, _NAME_WITHOUT = 25.0, 0.05


class Form(NamedTuple):
    """One cell of a paradigm."""

    text: str
    upos: str
    feats: Features


class Analysis:
    """One reading of a word. `is_known` is false for a guess."""

    __slots__ = ("_paradigms", "is_known", "lemma", "probability", "slot", "stem", "tag", "word")

    def __init__(
        self,
        word: str,
        lemma: str,
        tag: Tag,
        probability: float,
        is_known: bool,
        paradigms: Paradigms,
        stem: str,
        slot: int,
    ) -> None:
        self.word, self.lemma, self.tag = word, lemma, tag
        self.probability, self.is_known = probability, is_known
        self._paradigms, self.stem, self.slot = paradigms, stem, slot

    @property
    def upos(self) -> str:
        return self.tag.upos

    @property
    def feats(self) -> Features:
        return parse_features(self.tag.feats)

    @property
    def paradigm(self) -> list[Form]:
        """Every form of the lexeme, in the dictionary's order and spelling."""
        if self.slot == NO_ANALYSIS:
            return [Form(self.word, self.upos, self.feats)]
        paradigms = self._paradigms
        forms = (
            Form(match_case(paradigms.form(self.stem, slot), self.lemma), tag.upos, tag.features)
            for slot in paradigms.slots_beside(self.slot)
            if (tag := paradigms.tag(slot)).marks != "lemma"
        )
        return list(dict.fromkeys(forms))

    def __repr__(self) -> str:
        source = "known" if self.is_known else "guessed"
        reading = f"{self.word!r}, {self.lemma!r}, '{self.tag}'"
        return f"Analysis({reading}, {self.probability:.2f}, {source})"


class Analyzer:
    def __init__(self, lexicon: Lexicon, normalizer: Normalizer, fixed: FixedForms) -> None:
        self.lexicon, self.normalizer, self.fixed = lexicon, normalizer, fixed
        self._cached = functools.lru_cache(1 << 16)(self._readings)
        self._slot = functools.cache(self._describe_slot)

    def readings(self, word: str) -> list[Analysis]:
        """Best first. Readings that differ only in their paradigms are all there."""
        return self._cached(word)[0] if len(word) <= MAX_WORD else []

    def __call__(self, word: str) -> list[Analysis]:
        return list(self._cached(word)[1]) if len(word) <= MAX_WORD else []

    def _readings(self, word: str) -> tuple[list[Analysis], list[Analysis]]:
        lexicon, fold = self.lexicon, self.normalizer.fold
        clean = self.normalizer.clean([word.strip()])[0]
        lower = clean.lower()
        listed, spellings = lexicon.spelled(lower)
        if not listed and fold(lower) != lower:
            listed, spellings = lexicon.spelled(fold(lower))
        weights = listed or lexicon.guessed(lower)
        name_factor = _NAME_WITHOUT if clean == lower else _NAME_WITH_CAPITAL
        readings, total, known = [], 0.0, bool(listed)
        for slot, weight in weights.items():
            if slot != NO_ANALYSIS:
                tag, start, end, lemma_prefix, lemma_ending = self._slot(slot)
                stem = spellings.get(slot, lower)[start:end]
                lemma = fold(lemma_prefix + stem + lemma_ending)
                if tag.upos == "PROPN":
                    weight *= name_factor
                    lemma = clean if clean.isupper() and "Abbr" in tag.feats else capitalize(lemma)
                total += weight
                readings.append(
                    Analysis(word, lemma, tag, weight, known, lexicon.paradigms, stem, slot)
                )
        distinct: dict[tuple[str, Tag], Analysis] = {}
        readings.sort(key=_probability, reverse=True)
        for reading in readings:
            reading.probability /= total
            first = distinct.setdefault((reading.lemma, reading.tag), reading)
            if first is not reading:
                first.probability += reading.probability
        ranked = sorted(distinct.values(), key=_probability, reverse=True)
        if self.fixed and (entry := self.fixed.entry(fold(lower), clean)):
            tag = entry.tag or (ranked[0].tag if ranked else Tag("X"))
            ranked = [
                Analysis(word, entry.lemma, tag, 1.0, True, lexicon.paradigms, lower, NO_ANALYSIS)
            ]
        return readings, ranked

    def _describe_slot(self, slot: int) -> tuple[Tag, int, int | None, str, str]:
        """Its tag, the bounds of the stem, and the lemma's prefix and ending."""
        paradigms = self.lexicon.paradigms
        prefix, ending = paradigms.affixes_of(slot)
        lemma = paradigms.affixes_of(paradigms.lemma_slots.item(slot))
        return paradigms.tag(slot).tag, len(prefix), -len(ending) or None, *lemma


def _probability(analysis: Analysis) -> float:
    return analysis.probability
