"""The form of one word that has the wanted features, and every other feature as it was.

With a full dictionary it is a cell of the word's own paradigm. A lexicon that was induced from a
treebank has gaps, which `analogy` fills.
"""

import functools
from collections.abc import Mapping

from kuzdra.lexicon.paradigms import NO_ANALYSIS, LexicalTag
from kuzdra.tags import Features, format_features
from kuzdra.text.casing import match_case
from kuzdra.words.analogy import Entry, Lexemes
from kuzdra.words.analysis import Analysis, Analyzer
from kuzdra.words.cells import NOUNS, Cells

UsualForms = Mapping[str, Mapping[str, str]]
"""The commonest of rival forms (году, not годе), by lemma and features."""

_UNLIKELY_GUESS = 0.02
_UNLIKELY_LEMMA = 0.002
"""A string is not taken for a lemma as rare as this, such as стола, a Roman dress."""
_OF_NOUNS = {"Case", "Number", "Gender", "Animacy", "NameType"}


class Forms:
    """Chooses among a word's readings, and spells the form of the first that has one."""

    def __init__(self, analyzer: Analyzer, cells: Cells, usual_forms: UsualForms) -> None:
        self.analyzer, self.cells, self.usual_forms = analyzer, cells, usual_forms
        self.lexicon, self.paradigms = analyzer.lexicon, analyzer.lexicon.paradigms
        self.lexemes = Lexemes(self.lexicon, cells)
        self._rank = functools.lru_cache(1 << 16)(self._find_rank)

    def of_word(self, word: str, wanted: Features, upos: str | None = None) -> str | None:
        readings = self.analyzer.readings(word)
        if not self.lexicon.dictionary and not (readings and readings[0].is_known):
            # A treebank may have shown only other forms of a lemma.
            lemma = self.analyzer.normalizer.key(word)
            for tag in self.lexemes.unseen_headforms(lemma):
                if upos not in (None, tag.upos) or any(
                    self._is_headform(each, tag.upos) for each in readings
                ):
                    continue
                if form := self._of_entry(word, lemma, Entry(lemma, tag), wanted):
                    return form
        return self.of_readings(self.ranked(readings, wanted, upos), wanted)

    def _is_headform(self, reading: Analysis, upos: str) -> bool:
        is_lemma = self.paradigms.lemma_slots.item(reading.slot) == reading.slot
        return is_lemma and reading.upos == upos and bool(reading.feats)

    def of_readings(self, readings: list[Analysis], wanted: Features) -> str | None:
        for reading in readings:
            if reading.slot != NO_ANALYSIS and (form := self.of_reading(reading, wanted)):
                return form
        return None

    def of_reading(self, reading: Analysis, wanted: Features) -> str | None:
        if not self.lexicon.dictionary:
            return self._induced(reading, wanted)
        slot = self.cells.target(reading.slot, wanted)
        return None if slot is None else self.spell(reading, slot, wanted)

    def spell(self, reading: Analysis, slot: int, wanted: Features) -> str:
        """A cell of the reading's paradigm, in the word's letter case."""
        if slot == reading.slot:
            return reading.word.strip()
        return match_case(self.usual(reading, slot, wanted), reading.word.strip())

    def usual(self, reading: Analysis, slot: int, wanted: Features) -> str:
        usual = self.usual_forms.get(self.headword(reading), {})
        return usual.get(self.paradigms.tag(slot).feats) or self.paradigms.form(reading.stem, slot)

    def headword(self, reading: Analysis) -> str:
        """The lemma as its paradigm has it, spelt as tables know words."""
        paradigms, normalizer = self.paradigms, self.analyzer.normalizer
        stem = paradigms.stem(normalizer.key(reading.word.strip()), reading.slot)
        return normalizer.fold(paradigms.form(stem, paradigms.lemma_slots.item(reading.slot)))

    def ranked(
        self, readings: list[Analysis], wanted: Features, upos: str | None
    ) -> list[Analysis]:
        """What a bare string may mean, the likeliest first: a lemma if it can be one."""
        if not readings or (len(readings) == 1 and not upos):
            return readings
        if not readings[0].is_known:
            readings = self._likely_guesses(readings, upos)
        if upos:  # an adjective or a participle may serve as a noun, or as a name
            readings = [
                r
                for r in readings
                if self.analyzer.can_be(r, upos) or (upos in ("ADJ", *NOUNS) and "Case" in r.feats)
            ]
        return sorted(
            readings,
            key=lambda each: self._rank(
                each.slot, wanted, upos, each.word.islower(), each.probability < _UNLIKELY_LEMMA
            ),
        )

    def _likely_guesses(self, guesses: list[Analysis], upos: str | None) -> list[Analysis]:
        """An induced lexicon may know a lexeme, and not this form of it."""
        if not self.lexicon.dictionary:
            listed = [
                each for each in guesses if self.lexemes.entries(self.headword(each), each.upos)
            ]
            if listed and (not upos or any(self.analyzer.can_be(each, upos) for each in listed)):
                return listed
        return [each for each in guesses if upos or each.probability >= _UNLIKELY_GUESS]

    def _find_rank(
        self, slot: int, wanted: Features, upos: str | None, is_lower: bool, is_rare: bool
    ) -> tuple[bool, ...]:
        tag = self.paradigms.tag(slot)
        features, is_name = tag.features, tag.upos == "PROPN"
        is_lemma = self.paradigms.form("", slot) == self.paradigms.form(
            "", self.paradigms.lemma_slots.item(slot)
        )
        if not upos and ((is_name and is_lower) or (is_rare and features.get("Animacy") != "Anim")):
            is_lemma = False
        is_nominative = features.get("Case", "Nom") == "Nom"
        is_infinitive = features.get("VerbForm", "Inf") == "Inf"
        is_headform = is_lemma and is_nominative and is_infinitive
        return (
            bool(upos) and upos not in (tag.upos, *tag.also.split()),
            tag.upos == "VERB" and is_lemma and wanted.keys() <= _OF_NOUNS,
            not is_headform,
            bool(upos) and tag.upos != upos,
            is_headform and features.get("Number") == "Plur" and not self.lexicon.dictionary,
            not is_headform and not ("Case" in wanted and self.cells.has(tag, wanted)),
            not is_headform and (is_name or not is_nominative),
        )

    def _induced(self, reading: Analysis, wanted: Features) -> str | None:
        tag = self.paradigms.tag(reading.slot)
        if tag.marks == "lemma":
            return None
        if tag.upos in NOUNS and not reading.is_known:  # a guess is no authority on gender
            features = {name: value for name, value in tag.features.items() if name != "Gender"}
            tag = LexicalTag(tag.upos, format_features(features))
        source = Entry(self.paradigms.form(reading.stem, reading.slot), tag)
        own_head = self.paradigms.lemma_slots.item(reading.slot) if reading.is_known else None
        return self._of_entry(
            reading.word.strip(), self.headword(reading), source, wanted, own_head
        )

    def _of_entry(
        self, word: str, lemma: str, source: Entry, wanted: Features, own_head: int | None = None
    ) -> str | None:
        entries = self.lexemes.entries(lemma, source.tag.upos)
        if not entries and own_head is not None:  # a word of the user's dictionary
            entries = self.lexemes.paradigm(lemma, own_head)
        form = self.lexemes.form(source, entries, wanted, self.usual_forms.get(lemma, {}))
        return word if form == source.form else form and match_case(form, word)
