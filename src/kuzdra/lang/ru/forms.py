"""The forms of a Russian word: what the dictionary's marks mean, and what its paradigms lack."""

import functools
import re

from kuzdra.lang.ru.spelling import without_yo
from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.tags import Features
from kuzdra.text.casing import match_case
from kuzdra.words.analysis import Analysis
from kuzdra.words.cells import Cells, Distance
from kuzdra.words.forms import Forms

SECOND_CASES = {
    "Gen1": ("Gen", ""),
    "Gen2": ("Gen", "gen2"),
    "Par": ("Gen", "gen2"),
    "Loc1": ("Loc", ""),
    "Loc2": ("Loc", "loc2"),
}
"""Names for one of a case's two forms: each is a case, and the mark that sets the form apart."""
COUNTED = "Counted"
"""A feature of our own, for a noun after a number: пять вольт, not вольтов."""

_UNUSUAL_MARKS = {"variant", "gen2", "loc2", "acc2", "Cmp2", "Coun", "Af-p"}
_IMPERSONAL = {("Person", "3"), ("Number", "Sing"), ("Gender", "Neut")}
_LEFT_TO_TREEBANKS = {"Polarity", "Reflex", COUNTED}
_SHORT_NEUTER = Features(Gender="Neut", Number="Sing", Variant="Short")
_has_one_spelling = re.compile("[а-дж-я]+").fullmatch
_VOWELS = "аеёиоуыэюя"


def plain_case(case: str) -> str:
    return SECOND_CASES[case][0] if case in SECOND_CASES else case


class RussianCells(Cells):
    """Knows the marks of OpenCorpora, and what a Russian form leaves unsaid."""

    def fits(self, cell: LexicalTag, name: str, value: str) -> bool:
        features = cell.features
        if name == "Animacy":  # it shows only in some accusatives
            shows = features.get("Number") != "Sing" or features.get("Gender") == "Masc"
            return features[name] == value or not (shows and features.get("Case") == "Acc")
        if features[name] == "Mid":  # -ся serves as the passive, and its participles are active
            return value != "Act" or features.get("VerbForm") in ("Part", "Conv")
        return super().fits(cell, name, plain_case(value))

    def implies(self, cell: LexicalTag, name: str, value: str) -> bool:
        features = cell.features
        if name in _LEFT_TO_TREEBANKS or ("Impe" in cell.marks and (name, value) in _IMPERSONAL):
            return True
        if name == "Case":  # short forms are predicates
            return value == "Nom" and "Variant" in features
        if name == "Person":  # the past serves all persons
            return features.get("Tense") == "Past" and features.get("VerbForm") == "Fin"
        if cell.upos == "NUM" and name == "Gender":
            return True
        return super().implies(cell, name, value)

    def distance(self, source: LexicalTag, cell: LexicalTag, wanted: Features) -> Distance:
        marks, mark = cell.marks.split(), _wanted_mark(wanted)
        is_other_form = bool(mark) and mark not in marks
        if wanted.get("Case") in ("Gen1", "Loc1"):
            is_other_form = "gen2" in marks or "loc2" in marks
        # A participle that serves as a noun is a person: заведующего.
        is_person = "Subx" in marks and cell.features.get("Voice") == "Act"
        is_thing = is_person and cell.features.get("Animacy") == "Inan"
        return (
            is_other_form,
            is_thing and "Animacy" not in wanted,
            *super().distance(source, cell, wanted),
        )

    def oddness(self, cell: LexicalTag) -> int:
        return len(_UNUSUAL_MARKS.intersection(cell.marks.split()))


class RussianForms(Forms):
    """Adds the passive in -ся and the comparatives that are filed elsewhere, and minds ё."""

    cells_class = RussianCells

    def of_readings(self, readings: list[Analysis], wanted: Features) -> str | None:
        return (
            super().of_readings(readings, wanted)
            or self._of_any_aspect(readings, wanted)
            or self._passive(readings, wanted)
            or self._comparative(readings, wanted)
        )

    def ranked(
        self, readings: list[Analysis], wanted: Features, upos: str | None
    ) -> list[Analysis]:
        """A second case tells which word is meant: на Дону is the river."""
        ranked = super().ranked(readings, wanted, upos)
        if wanted.get("Case") not in SECOND_CASES or not (mark := _wanted_mark(wanted)):
            return ranked

        def lacks_mark(reading: Analysis) -> bool:
            slot = self.cells.target(reading.slot, wanted)
            return slot is None or mark not in self.paradigms.tag(slot).marks

        same = [each for each in ranked if self.headword(each) == self.headword(ranked[0])]
        return sorted(same, key=lacks_mark) + ranked

    def spell(self, reading: Analysis, slot: int, wanted: Features) -> str:
        """With ё, except that a name gains none, nor does a word that needs no other change."""
        if wanted.get("Case") in SECOND_CASES:
            form = self.paradigms.form(reading.stem, slot)
        else:
            form = super().spell(reading, slot, wanted)
        if "ё" not in form:
            return form
        plain, word = without_yo(form), reading.word.strip().lower()
        gains_none = "ё" not in word and (reading.upos == "PROPN" or plain == word)
        return plain if gains_none or self._has_rival(reading, slot, plain) else form

    def stem(self, reading: Analysis) -> str:
        """The dictionary need not be asked how it spells a plain word that has no е."""
        word = reading.word.lower()
        return self.paradigms.stem(word, reading.slot) if _has_one_spelling(word) else reading.stem

    def _has_rival(self, reading: Analysis, slot: int, form: str) -> bool:
        """Whether the same cell is listed without ё too: счетов, beside the rare счётов."""
        paradigms = self.paradigms
        return any(
            paradigms.tag(other) == paradigms.tag(slot)
            and paradigms.form(reading.stem, other) == form
            for other in paradigms.slots_beside(slot)
        )

    def _of_any_aspect(self, readings: list[Analysis], wanted: Features) -> str | None:
        """A guess is no authority on aspect."""
        if "Aspect" not in wanted or not readings or readings[0].is_known:
            return None
        return super().of_readings(readings, _without(wanted, "Aspect"))

    def _passive(self, readings: list[Analysis], wanted: Features) -> str | None:
        """An imperfective transitive verb makes its passive with -ся."""
        if wanted.get("Voice") != "Pass":
            return None
        transitive = [
            each
            for each in readings
            if each.feats.get("Aspect") == "Imp"
            and "tran" in self.paradigms.tag(each.slot).marks.split()
        ]
        if not (form := super().of_readings(transitive, Features(wanted, Voice="Act"))):
            return None
        after_vowel = form[-1].lower() in _VOWELS and wanted.get("VerbForm") != "Part"
        return match_case(form.lower() + ("сь" if after_vowel else "ся"), form)

    def _comparative(self, readings: list[Analysis], wanted: Features) -> str | None:
        """The dictionary files some comparatives under the adverb alone: выше under высоко."""
        if wanted.get("Degree") != "Cmp":
            return None
        adverb = super().of_readings([r for r in readings if r.upos == "ADJ"], _SHORT_NEUTER)
        return adverb and super().of_readings(self.analyzer.readings(adverb), wanted)


def _wanted_mark(wanted: Features) -> str:
    if wanted.get("Case") in SECOND_CASES:
        return SECOND_CASES[wanted["Case"]][1]
    return "Coun" if COUNTED in wanted else ""


@functools.lru_cache(1 << 10)
def _without(wanted: Features, name: str) -> Features:
    return Features({other: value for other, value in wanted.items() if other != name})
