"""The form of one word that has the wanted features, and every other feature as it was.

With a full dictionary it is a cell of the word's own paradigm. A lexicon that was induced from a
treebank has gaps, which `InducedForms` fills.
"""

import functools
from collections.abc import Mapping

from kuzdra.lexicon.paradigms import NO_ANALYSIS
from kuzdra.tags import Features
from kuzdra.text.casing import match_case
from kuzdra.words.analysis import Analysis, Analyzer
from kuzdra.words.cells import NOUNS, Cells

UsualForms = Mapping[str, Mapping[str, str]]
"""The commonest of rival forms (году, not годе), by lemma and features."""

FEATURES_OF_NOUNS = frozenset({"Case", "Number", "Gender", "Animacy", "NameType", "InflClass"})
UNLIKELY_GUESS = 0.02
_UNLIKELY_LEMMA = 0.002
"""A string is not taken for a lemma as rare as this, such as стола, a Roman dress."""


class Forms:
    """Chooses among a word's readings, and spells the form of the first that has one."""

    cells_class = Cells

    def __init__(self, analyzer: Analyzer, usual_forms: UsualForms) -> None:
        self.analyzer, self.usual_forms = analyzer, usual_forms
        self.lexicon, self.paradigms = analyzer.lexicon, analyzer.lexicon.paradigms
        self.cells = self.cells_class(self.paradigms)
        self._rank = functools.lru_cache(1 << 16)(self._find_rank)

    def of_word(self, word: str, wanted: Features, upos: str | None = None) -> str | None:
        return self.of_readings(self.ranked(self.analyzer.readings(word), wanted, upos), wanted)

    def of_readings(self, readings: list[Analysis], wanted: Features) -> str | None:
        for reading in readings:
            if reading.slot != NO_ANALYSIS and (form := self.of_reading(reading, wanted)):
                return form
        return None

    def of_reading(self, reading: Analysis, wanted: Features) -> str | None:
        """In the word's letter case. A word that has the features comes back as it is."""
        slot, word = self.cells.target(reading.slot, wanted), reading.word.strip()
        if slot is None:
            return None
        return word if slot == reading.slot else match_case(self.spell(reading, slot, wanted), word)

    def spell(self, reading: Analysis, slot: int, wanted: Features) -> str:
        paradigms, stem = self.paradigms, self.stem(reading)
        lemma = paradigms.form(stem, paradigms.lemma_slots.item(reading.slot))
        usual = self.usual_forms.get(self.analyzer.normalizer.fold(lemma))
        return (usual and usual.get(paradigms.tag(slot).feats)) or paradigms.form(stem, slot)

    def stem(self, reading: Analysis) -> str:
        return reading.stem

    def headword(self, reading: Analysis) -> str:
        """The lemma as its paradigm has it, spelt as tables know words."""
        paradigms, normalizer = self.paradigms, self.analyzer.normalizer
        stem = paradigms.stem(normalizer.key(reading.word.strip()), reading.slot)
        return normalizer.fold(paradigms.form(stem, paradigms.lemma_slots.item(reading.slot)))

    def ranked(
        self, readings: list[Analysis], wanted: Features, upos: str | None
    ) -> list[Analysis]:
        """What a bare string may mean, the likeliest first."""
        if not readings or (len(readings) == 1 and not upos):
            return readings
        if not readings[0].is_known:
            readings = self.likely_guesses(readings, upos)
        if upos:  # an adjective or a participle may serve as a noun, or as a name
            declines = upos in ("ADJ", *NOUNS)
            readings = [
                each
                for each in readings
                if self.analyzer.can_be(each, upos) or (declines and "Case" in each.feats)
            ]
        is_lower = bool(readings) and readings[0].word.islower()
        return sorted(
            readings,
            key=lambda each: self._rank(
                each.slot, wanted, upos, is_lower, each.probability < _UNLIKELY_LEMMA
            ),
        )

    def likely_guesses(self, guesses: list[Analysis], upos: str | None) -> list[Analysis]:
        return [each for each in guesses if upos or each.probability >= UNLIKELY_GUESS]

    def _find_rank(
        self, slot: int, wanted: Features, upos: str | None, is_lower: bool, is_rare: bool
    ) -> tuple[bool, ...]:
        """A string is a lemma if it can be; else it has the wanted case, or the nominative."""
        paradigms, tag = self.paradigms, self.paradigms.tag(slot)
        features, is_name = tag.features, tag.upos == "PROPN"
        is_nominative = features.get("Case", "Nom") == "Nom"
        is_like_lemma = paradigms.affixes_of(slot) == paradigms.affixes_of(
            paradigms.lemma_slots.item(slot)
        )
        is_unlikely = (is_name and is_lower) or (is_rare and features.get("Animacy") != "Anim")
        is_lemma = (
            is_like_lemma
            and is_nominative
            and features.get("VerbForm", "Inf") == "Inf"
            and (bool(upos) or not is_unlikely)
        )
        return (
            bool(upos) and upos not in (tag.upos, *tag.also.split()),
            is_like_lemma and tag.upos == "VERB" and wanted.keys() <= FEATURES_OF_NOUNS,  # walks
            not is_lemma,
            bool(upos) and tag.upos != upos,
            is_lemma and features.get("Number") == "Plur" and "Case" not in features,  # sheep
            not is_lemma and not ("Case" in wanted and self.cells.has(tag, wanted)),
            not is_lemma and (is_name or not is_nominative),
        )
