"""Every way to read one word as a nominal: by the dictionary, by its parts, or by a guess."""

import functools
import math
import re

from kuzdra.lang.ru.forms import COUNTED, plain_case
from kuzdra.lang.ru.phrases import compounds
from kuzdra.lang.ru.phrases.name_parts import POSSIBLE, TURKIC_SUFFIXES, UNUSUAL, NameParts
from kuzdra.lang.ru.phrases.nominal import (
    CASES,
    NAME_TYPES,
    PERSON_ROLES,
    Agreement,
    Nominal,
    Role,
    unchanging,
)
from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.tags import Features
from kuzdra.text.casing import match_case
from kuzdra.text.normalize import MAX_WORD
from kuzdra.words.analysis import Analysis
from kuzdra.words.forms import UNLIKELY_GUESS, Forms

_LEAST_SCORE = -6.0
_LEAST_OF_ADJECTIVES = -2.0
"""A capital is no sign of a surname where a noun may follow: Невский проспект."""
_FIXED = -0.3
"""Шмидт is a man, unless something shows otherwise."""
_LONGEST_ACRONYM = 4
_MOST_HYPHENS = 4

ends_in_russian = re.compile("[а-яёА-ЯЁ]$").search
_is_like_loan = re.compile("([иеоуюэ]|[аеиоуэ]а)$").search
_has_native_ending = re.compile(
    "(([бвдзйлмнпрстфчш]к|[нщчс]ик|[нт]ост|(?<=[а-я]{3})(ист|изм|инг|ер|ор|ент|тел|ниц|ищ))[иеую]"
    "|(ци|[ае]ни|[гфн]и)[иею]|ств[оеу]|[ая]ми|ого|его|ому|ему|[нвк][оыи]е|ую|стью)$"
).search
"""Such a vowel is an ending. Any other, in an unknown word, is likelier part of a loan."""
_is_plural_place = re.compile("([нлмвшчр]к|ник|ищ|ц)(и|ы|ам|ами|ах)$").search
_is_person = re.compile(
    "(лид|мен|мэн|мейкер|коуч|босс|гид|опс|ист|истка|[щч]ик|[щч]ица|[шс]ник|лог|вед|вод|фил|фоб|ант"
    "|ёр|ерша)$"
).search
"""The last parts of new words for people."""
_keeps_its_vowel = re.compile("([^нчшщж]ок|[^чшщж]ек|ен|ел|ол)$").search

_COUNTED_PLURALS = {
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


_NEVER_OBLIQUE = {"много", "немного", "мало", "немало"}


class Vocabulary:
    """Finds a word's nominals, and remembers them."""

    def __init__(self, forms: Forms) -> None:
        self._forms, self._paradigms = forms, forms.paradigms
        self.names = NameParts(forms)
        self.nominals = functools.lru_cache(1 << 13)(self._read)
        self.is_known = functools.lru_cache(1 << 13)(self._look_up)
        self._describe = functools.cache(self._describe_slot)

    def _look_up(self, text: str) -> bool:
        return bool(self._forms.lexicon.look_up(text.lower()))

    def _read(self, text: str) -> list[Nominal]:
        if len(text) > MAX_WORD or text.count("-") > _MOST_HYPHENS:
            return []
        readings = self._forms.analyzer.readings(text)
        if readings and readings[0].is_known and not text[0].isdigit():
            if is_pair_of_nouns(readings[0]) and (pairs := compounds.read_pairs(text, self)):
                return pairs
            if text[0].isupper() and is_odd_name_form(readings):
                return self._unknown_name(text, []) + [
                    each._replace(score=each.score + UNUSUAL) for each in self._listed(readings)
                ]
            return self._listed(readings)
        if "-" in text.strip("-"):
            return self._compound(text)
        if not text[-1].isalnum() and not ends_in_russian(text):
            return [unchanging(text, Role.NOUN, Agreement())] if text[0].isalpha() else []
        if not ends_in_russian(text) or _is_acronym(text):
            return [unchanging(text, Role.NOUN, Agreement())]
        return (
            self._unknown_name(text, readings)
            if text[0].isupper()
            else self._guessed(text, readings)
        )

    def _compound(self, text: str) -> list[Nominal]:
        """With capitals it may be a double name, unless it ends in a place's: Кара-Балта."""
        things = compounds.read(text, self)
        if not _is_title_case(text):
            return things
        last = text.rpartition("-")[2]
        roles = {each.role for each in self.nominals(last)} if self.is_known(last) else set()
        is_place = Role.THING_NAME in roles and roles.isdisjoint(PERSON_ROLES)
        if is_place or text.partition("-")[0].lower() in compounds.FROZEN_FIRST_PARTS:
            return things + [
                each._replace(score=each.score + UNUSUAL) for each in self.names.of_person(text)
            ]
        return things + self.names.of_person(text)

    def _listed(self, readings: list[Analysis]) -> list[Nominal]:
        nominals: dict[object, Nominal] = {}
        for reading in readings:
            if not (described := self._describe(reading.slot)):
                continue
            role, stands_in, is_fixed = described
            score = max(math.log(reading.probability or 1e-9), _LEAST_SCORE)
            if role is Role.ADJECTIVE and reading.word.istitle():
                score = max(score, _LEAST_OF_ADJECTIVES)
            if is_fixed:  # one nominal serves all its cases
                nominals.setdefault(
                    (role, stands_in), unchanging(reading.word, role, stands_in, score + _FIXED)
                )
            else:
                lemma = self._forms.headword(reading)
                decline = functools.partial(self._decline, reading, role, lemma)
                nominals[reading.slot] = Nominal(role, stands_in, score, lemma, decline)
        return list(nominals.values())

    def _guessed(self, text: str, guesses: list[Analysis]) -> list[Nominal]:
        word = text.lower()
        if _is_like_loan(word) and not _has_native_ending(word):
            # Agreement or the context may still show that it is a case of something else.
            rest = [
                each._replace(score=each.score + UNUSUAL) for each in self._listed(_likely(guesses))
            ]
            return [unchanging(text, Role.NOUN, Agreement()), *rest]
        if _keeps_its_vowel(word):
            guesses = [each for each in guesses if each.stem == word or each.upos == "ADJ"]
        nominals = self._listed(_likely(guesses))
        if not any(each.lemma == word.replace("ё", "е") for each in nominals):
            nominals += self._by_rule(text, word)
        return [
            _as_person(each) if _is_person(each.lemma) and each.role is Role.NOUN else each
            for each in nominals
        ]

    def _by_rule(self, text: str, word: str) -> list[Nominal]:
        """Any word may be a new noun's nominative."""
        return [
            each._replace(role=Role.NOUN, score=UNUSUAL)
            for each in self.names.of_thing(text)
            if each.stands_in.case in ("Nom", "Acc") and each.lemma == word.replace("ё", "е")
        ]

    def _unknown_name(self, text: str, guesses: list[Analysis]) -> list[Nominal]:
        """Guesses mistake names for plurals and drop their vowels, so rules take their place."""
        guessed = self._listed(_likely(guesses))
        adjectives = [
            each._replace(score=each.score + POSSIBLE)
            for each in guessed
            if each.role is Role.ADJECTIVE
        ]
        plurals = [
            each
            for each in guessed
            if each.stands_in.number == "Plur"
            and each.stands_in.animacy == "Inan"
            and each.role is Role.NOUN
        ]
        if not _is_plural_place(text):
            plurals = [
                each._replace(score=each.score + UNUSUAL)
                for each in plurals
                if text.endswith(("ы", "ам", "ами", "ах"))
            ]
        return self.names.of_person(text) + self.names.of_thing(text) + adjectives + plurals

    def _describe_slot(self, slot: int) -> tuple[Role, Agreement, bool] | None:
        tag = self._paradigms.tag(slot)
        features = tag.features
        if features.get("Case") not in CASES:
            return None
        role, is_fixed = _role(tag), "Fixd" in tag.marks or "Abbr" in features
        stands_in = Agreement.of(features)
        if is_fixed:
            stands_in = stands_in._replace(case="", number="Plur" if "Pltm" in tag.marks else "")
        return role, stands_in, is_fixed

    def _decline(self, reading: Analysis, role: Role, lemma: str, wanted: Agreement) -> str | None:
        if lemma in _NEVER_OBLIQUE and role is Role.NUMERAL:
            return reading.word if wanted.case in ("Nom", "Acc") else None
        is_as_given = (reading.feats["Case"], reading.feats.get("Number")) == wanted[:2]
        if (
            wanted.is_counted
            and wanted.number == "Plur"
            and lemma in _COUNTED_PLURALS
            and not is_as_given
        ) and (form := _COUNTED_PLURALS[lemma].get(wanted.case)):
            return match_case(form, reading.word)
        return self._forms.of_reading(reading, _features(role, wanted, reading.upos == "PRON"))


def is_pair_of_nouns(reading: Analysis) -> bool:
    """Both parts of it decline. The dictionary has slips in these, and none in their parts."""
    return "-" in reading.word and reading.upos == "NOUN" and "-" not in reading.stem


def is_odd_name_form(readings: list[Analysis]) -> bool:
    """Илон is listed only as a vocative and a plural of Илона, but is a name of its own."""
    return all(
        each.feats.get("NameType") == "Giv"
        and (each.feats["Case"] == "Voc" or each.feats["Number"] == "Plur")
        for each in readings
    )


@functools.cache
def _features(role: Role, wanted: Agreement, is_pronoun: bool) -> Features:
    """A noun keeps its gender and animacy, and a numeral has no number."""
    case, number, gender, animacy, is_counted = wanted
    if role not in (Role.ADJECTIVE, Role.NUMERAL):
        features = {"Case": case} if is_pronoun else {"Case": case, "Number": number}
        return Features({**features, COUNTED: "Yes"} if is_counted else features)
    features = {"Case": plain_case(case)}
    if role is Role.ADJECTIVE:
        features["Number"] = number
    if gender and (number != "Plur" or role is Role.NUMERAL):
        features["Gender"] = gender
    if case == "Acc":
        features["Animacy"] = animacy or "Inan"
    return Features(features)


def _role(tag: LexicalTag) -> Role:
    if tag.upos == "PROPN":
        return NAME_TYPES.get(tag.features.get("NameType", ""), Role.THING_NAME)
    if tag.upos in ("NOUN", "PRON"):
        return Role.NOUN
    return Role.NUMERAL if tag.upos == "NUM" else Role.ADJECTIVE


def _likely(guesses: list[Analysis]) -> list[Analysis]:
    return [each for each in guesses if each.probability >= UNLIKELY_GUESS and each.upos != "PROPN"]


def _as_person(noun: Nominal) -> Nominal:
    """The noun with the accusative of the living."""

    def decline(wanted: Agreement) -> str | None:
        takes_genitive = wanted.number == "Plur" or not noun.lemma.endswith(("а", "я"))
        if wanted.case == "Acc" and takes_genitive:
            return noun.decline(wanted._replace(case="Gen"))
        return noun.decline(wanted)

    return noun._replace(stands_in=noun.stands_in._replace(animacy="Anim"), decline=decline)


def _is_acronym(word: str) -> bool:
    """МГИМО and СПбГУ are spelt out. A long word in capitals is only being shouted."""
    if word.isupper():
        return len(word) <= _LONGEST_ACRONYM or not re.search("[АЕЁИОУЫЭЮЯ].*[АЕЁИОУЫЭЮЯ]", word)
    return word[-1].isupper()


def _is_title_case(word: str) -> bool:
    last = word.rpartition("-")[2]
    return (
        word[0].isupper()
        and "-на-" not in word.lower()
        and bool(ends_in_russian(word))
        and (last[:1].isupper() or last.startswith(("младш", "старш", *TURKIC_SUFFIXES)))
    )
