"""Put a word into other features, or make a Russian noun agree with a number."""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from kuzdra.doc import Doc, Token
from kuzdra.errors import InputError
from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.phrase import Phrase
from kuzdra.tags import Features, Tag, format_features, parse_features
from kuzdra.text.casing import match_case
from kuzdra.words.analysis import Analysis, Analyzer

Inflectable = str | Token | Analysis
TagText = Callable[[str], Doc]

_INFLECTIONAL = {"Case", "Number", "Gender", "Tense", "Mood", "Person", "VerbForm", "Variant"}
_SECOND_CASES = {"Par": ("Gen", "gen2"), "Gen2": ("Gen", "gen2"), "Loc2": ("Loc", "loc2")}
_SECOND_CASES |= {"Gen1": ("Gen", ""), "Loc1": ("Loc", "")}
_LEXICAL = ("Gender", "Animacy", "Aspect")
_IMPERSONAL = {("Person", "3"), ("Number", "Sing"), ("Gender", "Neut")}
_NEVER_FORMAL = ("ExtPos", "Typo", "Style")
_UNUSUAL_MARKS = {"variant", "gen2", "loc2", "acc2", "Cmp2", "Coun", "Af-p"}
_UNMARKED = {("Animacy", "Inan"), ("Person", "2"), ("Voice", "Act"), ("Degree", "Pos")}
_UNLIKELY_GUESS = 0.005

COUNTED_PLURALS = {
    "год": {"Gen": "лет"},
    "человек": {
        "Gen": "человек",
        "Acc": "человек",
        "Dat": "человекам",
        "Ins": "человеками",
        "Loc": "человеках",
    },
}
"""The plurals that stand after numbers, where they are not the usual ones."""

FROZEN_FIRST_PARTS = frozenset(
    """альфа арт бета бизнес блок веб вице гамма гей генерал джаз дизайн интернет камер контент
    лейб макси мастер мини офис панк плащ поп премьер пресс прайс рок секс спорт стоп тест топ
    унтер фитнес флеш хит чек шеф шоу штаб экс экспресс яхт""".split()
)
"""Nouns that do not decline as the first part of a compound (интернет-магазина)."""


class Inflector:
    def __init__(
        self, analyzer: Analyzer, tags: Sequence[Tag], usual_forms: Mapping[str, Mapping[str, str]]
    ) -> None:
        """`usual_forms` has the commonest of rival forms (году, not годе), by lemma and tag."""
        self.usual_forms = usual_forms
        self.analyzer, self.paradigms, self._tags = analyzer, analyzer.lexicon.paradigms, tags
        self._target = functools.lru_cache(1 << 16)(self._find_target)
        self._fitting = functools.lru_cache(1 << 14)(self._find_fitting)
        self._verdicts = functools.lru_cache(1 << 8)(_no_verdicts)
        self._checked = functools.lru_cache(1 << 12)(self._check)

    def inflect_given(
        self, given: Inflectable, feats: str | Mapping[str, str], upos: str | None, tag: TagText
    ) -> str | None:
        return self.inflect(self._given_readings(given, upos), feats)

    def agree_given(self, given: Inflectable, number: float, case: str, tag: TagText) -> str | None:
        if not math.isfinite(number):
            raise InputError(f"a noun cannot agree with {number}")
        return self.agree(self._given_readings(given, None), number, case)

    def phrases(self, doc: Doc) -> list[Phrase]:
        raise InputError("phrases follow Russian grammar, so they need a Russian model")

    def _given_readings(self, given: Inflectable, upos: str | None) -> list[Analysis]:
        if isinstance(given, str):
            return self.readings(given, upos)
        if isinstance(given, Analysis):
            return [given]
        return self.analyzer.in_context(given.form, given.doc.tags[given.i], given.lemma)

    def readings(self, word: str, upos: str | None = None) -> list[Analysis]:
        """A bare word is taken for a lemma if it can be one: Смирнова is a woman."""
        readings = self.analyzer.readings(word)
        if len(readings) < 2 and not upos:
            return readings
        least = 0 if not readings or readings[0].is_known else _UNLIKELY_GUESS
        lemmas = self.paradigms.lemma_slots.item
        return sorted(
            (
                each
                for each in readings
                if each.probability >= least
                # An adjective or a participle may serve as a noun, or as a name.
                and (not upos or self.analyzer.can_be(each, upos) or "Case" in each.feats)
            ),
            key=lambda each: (
                bool(upos) and not self.analyzer.can_be(each, upos),
                lemmas(each.slot) != each.slot,
                bool(upos) and each.upos != upos,
            ),
        )

    def inflect(
        self, readings: Sequence[Analysis], feats: str | Mapping[str, str], counted: bool = False
    ) -> str | None:
        """The form of the first reading that has one with these features."""
        wanted = self._checked(feats if isinstance(feats, str) else format_features(feats))
        if readings and _is_frozen(readings[0]) and wanted.keys() & {"Case", "Number"}:
            return readings[0].word.strip()
        for reading in readings:
            if (slot := self._target(reading.slot, wanted, counted)) is not None:
                return self._spell(reading, slot, wanted)
        # A guess is no authority on gender or aspect, and a noun that never changes shows none.
        essential = Features({n: v for n, v in wanted.items() if n not in _LEXICAL})
        for reading in readings if essential else ():
            if not reading.is_known or "Fixd" in self.paradigms.tag(reading.slot).marks:
                slot = self._target(reading.slot, essential, counted)
                if slot is not None and reading.upos != "ADJ":
                    return self._spell(reading, slot, wanted)
        return self._passive(readings, wanted) or self._comparative(readings, wanted)

    def _spell(self, reading: Analysis, slot: int, wanted: Features) -> str:
        form, tag = self.paradigms.form(reading.stem, slot), self.paradigms.tag(slot)
        if wanted.get("Case") not in _SECOND_CASES:
            form = self.usual_forms.get(reading.lemma, {}).get(tag.feats, form)
        if not reading.is_known and "-" in form:
            form = self._with_first_part(form, reading, tag)
        return match_case(form, reading.word.strip())

    def _passive(self, readings: Sequence[Analysis], wanted: Features) -> str | None:
        """An imperfective transitive Russian verb makes its passive with -ся."""
        transitive = [
            each
            for each in readings
            if each.feats.get("Aspect") == "Imp"
            and "tran" in self.paradigms.tag(each.slot).marks.split()
        ]
        if wanted.get("Voice") != "Pass" or not transitive:
            return None
        if not (form := self.inflect(transitive, {**wanted, "Voice": "Act"})):
            return None
        after_vowel = form[-1].lower() in "аеиоуыюя" and wanted.get("VerbForm") != "Part"
        return match_case(form.lower() + ("сь" if after_vowel else "ся"), form)

    def _comparative(self, readings: Sequence[Analysis], wanted: Features) -> str | None:
        """The dictionary files some comparatives under the adverb alone: выше under высоко."""
        if wanted.get("Degree") != "Cmp" or not self.analyzer.lexicon.dictionary:
            return None
        adjectives = [each for each in readings if each.upos == "ADJ"]
        adverb = self.inflect(adjectives, "Gender=Neut|Number=Sing|Variant=Short")
        for reading in self.analyzer.readings(adverb) if adverb else ():
            if (slot := self._target(reading.slot, wanted, False)) is not None:
                return self._spell(reading, slot, wanted)
        return None

    def agree(self, readings: Sequence[Analysis], number: float, case: str) -> str | None:
        if not self.analyzer.lexicon.dictionary:
            raise InputError("agree() follows Russian grammar, so it needs a Russian model")
        self._checked(f"Case={case}")
        for reading in readings:
            if "Case" in reading.feats:
                for feats in _counted_forms(reading, abs(number), case):
                    special = COUNTED_PLURALS.get(reading.lemma, {}).get(feats["Case"])
                    if special and feats["Number"] == "Plur":
                        return match_case(special, reading.word.strip())
                    if form := self.inflect([reading], feats, counted=True):
                        return form
        return None

    def _with_first_part(self, form: str, reading: Analysis, target: LexicalTag) -> str:
        """Both nouns of a compound decline (человека-паука), if they are in step."""
        first, _, rest = form.partition("-")
        if "Case" not in target.features or first in FROZEN_FIRST_PARTS or "-" in rest:
            return form
        source, wanted = (
            {name: tag.features.get(name, "Sing") for name in ("Case", "Number")}
            for tag in (reading.tag, target)
        )
        in_step = [
            each
            for each in self.analyzer.readings(match_case(first, reading.word))
            if each.is_known
            and {each.upos, reading.upos} <= {"NOUN", "PROPN"}
            and source.items() <= each.feats.items()
        ]
        return f"{(self.inflect(in_step, wanted) or first).lower()}-{rest}"

    def _find_target(self, source: int, wanted: Features, counted: bool) -> int | None:
        features, mark = _plain(wanted)
        mark = mark or "Coun" * counted
        paradigms, kept = self.paradigms, self.paradigms.tag(source).features

        def distance(slot: int) -> tuple[float, ...]:
            tag = paradigms.tag(slot)
            marks = tag.marks.split()
            changed = sum(
                (3 if name in ("VerbForm", "Degree", "Variant") else 1)
                * (1 if name in kept or (name, value) not in _UNMARKED else 0.5)
                for name, value in tag.features.items()
                if kept.get(name) != value and name not in features
            )
            unusual = len(_UNUSUAL_MARKS.intersection(marks) - {mark})
            shares_lemma = paradigms.lemma_slots[slot] == paradigms.lemma_slots[source]
            return mark not in marks, changed, not shares_lemma, slot != source, unusual

        slots = self._fitting(paradigms.slots_beside(source), wanted)
        return min(slots, key=distance) if len(slots) > 1 else next(iter(slots), None)

    def _find_fitting(self, slots: range, wanted: Features) -> list[int]:
        tags = self.paradigms.slot_tag[slots.start : slots.stop].tolist()
        verdicts = self._verdicts(wanted)
        for tag in set(tags).difference(verdicts):
            verdicts[tag] = _has(self.paradigms.tags[tag], _plain(wanted)[0])
        return list(itertools.compress(slots, map(verdicts.__getitem__, tags)))

    def _check(self, feats: str) -> Features:
        given = parse_features(feats)
        features = Features({n: v for n, v in given.items() if n not in _NEVER_FORMAL})
        for name, value in features.items():
            if name not in self._values:
                raise InputError(f"unknown feature {name!r}: choose from {', '.join(self._values)}")
            if value not in self._values[name]:
                choices = ", ".join(sorted(self._values[name]))
                raise InputError(f"unknown value {name}={value}: choose from {choices}")
        return features

    @functools.cached_property
    def _values(self) -> dict[str, set[str]]:
        values: dict[str, set[str]] = defaultdict(set)
        for feats in {tag.feats for tags in (self.paradigms.tags, self._tags) for tag in tags}:
            for name, value in parse_features(feats).items():
                values[name].update([value, *value.split(",")])
        if self.analyzer.lexicon.dictionary:
            values["Case"].update(_SECOND_CASES)
        return dict(sorted(values.items()))


def _no_verdicts(wanted: Features) -> dict[int, bool]:
    """To be filled: whether each lexical tag has the features."""
    return {}


@functools.lru_cache(1 << 12)
def _plain(wanted: Features) -> tuple[Features, str]:
    """The features with a second case as its first, and the mark that sets it apart."""
    if wanted.get("Case") not in _SECOND_CASES:
        return wanted, ""
    case, mark = _SECOND_CASES[wanted["Case"]]
    return Features({**wanted, "Case": case}), mark


def _has(tag: LexicalTag, wanted: Mapping[str, str]) -> bool:
    if tag.marks == "lemma":  # a lemma that no corpus showed in use
        return False
    features = tag.features
    return all(
        _fits(tag, name, features[name], value) if name in features else _implies(tag, name, value)
        for name, value in wanted.items()
    )


def _fits(tag: LexicalTag, name: str, own: str, value: str) -> bool:
    features = tag.features
    if name == "Animacy":  # it shows only in some accusatives
        shows = features.get("Number") == "Plur" or features.get("Gender") == "Masc"
        return own == value or not (shows and features.get("Case") == "Acc")
    if own == "Mid":  # -ся serves as the passive, and its participles count as active
        return value != "Act" or features.get("VerbForm") in ("Part", "Conv")
    return value in (own, *own.split(",")) or name == "NameType"  # which changes no form


def _implies(tag: LexicalTag, name: str, value: str) -> bool:
    """Whether a form that does not mark the feature may stand where it has this value."""
    features = tag.features
    if "Impe" in tag.marks and (name, value) in _IMPERSONAL:
        return True
    if name == "Gender":  # a plural, or a noun such as сирота, serves every gender
        return features.get("Number") == "Plur" or tag.upos in ("NOUN", "PROPN")
    if name == "Case":  # short forms are predicates
        return value == "Nom" and "Variant" in features
    return name not in _INFLECTIONAL and (name != "Degree" or value == "Pos")


def _is_frozen(reading: Analysis) -> bool:
    """An unknown Russian acronym, or an unknown name in -о, -и or -э, does not decline."""
    word = reading.word.strip()
    if reading.is_known or not "А" <= word[0] <= "Я":
        return False
    return len(word) <= 4 if word.isupper() else word.endswith(("о", "и", "э"))


def _counted_forms(reading: Analysis, number: float, case: str) -> Iterator[dict[str, str]]:
    """The forms that a number governs; a later one is for nouns that lack the earlier."""
    ones, tens = number % 10, number % 100 // 10
    is_adjective = reading.upos != "NOUN" or reading.lemma.endswith(
        ("ый", "ая", "ое", "щий", "чий")
    )
    animate = reading.feats.get("Animacy") == "Anim"
    if number % 1:
        yield {"Case": "Gen", "Number": "Sing"}
        yield {"Case": "Gen", "Number": "Plur"}
    elif ones == 1 and tens != 1:
        yield {"Case": case, "Number": "Sing"}
        yield {"Case": case, "Number": "Plur"}
    elif number % 1000 == 0:  # ноль and тысяча are nouns
        yield {"Case": "Gen", "Number": "Plur"}
    elif case not in ("Nom", "Acc") or (case == "Acc" and animate and number < 5):
        yield {"Case": case, "Number": "Plur"}
    else:
        if 2 <= ones <= 4 and tens != 1:
            if not is_adjective or reading.upos == "PROPN":
                yield {"Case": "Gen", "Number": "Sing"}
            elif reading.feats.get("Gender") == "Fem":
                yield {"Case": "Nom", "Number": "Plur"}
        yield {"Case": "Gen", "Number": "Plur"}
