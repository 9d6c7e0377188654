"""Read a word as a part of a name: any nominative, role and gender that would give its spelling.

The dictionary says which names are real, and how the irregular ones decline (Павел, Любовь, Дюма).
Every other name declines by rule, and is scored by how much it looks like its role.
"""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from kuzdra.lang.ru.phrases import declensions
from kuzdra.lang.ru.phrases.declensions import Declension
from kuzdra.lang.ru.phrases.nominal import CASES, NAME_TYPES, Agreement, Nominal, Role, unchanging
from kuzdra.lang.ru.spelling import without_yo
from kuzdra.tags import Features
from kuzdra.text.casing import match_case
from kuzdra.words.forms import Forms

# Scores, as logarithms. A name that the dictionary lists in its role has 0.
TYPICAL = -0.7
POSSIBLE = -2.5
UNUSUAL = -4.0
UNLIKELY = -6.0
_SLIGHTLY = 0.3

_CELLS = [(case, number) for number in ("Sing", "Plur") for case in CASES]
_CELL_FEATURES = [Features(Case=case, Number=number) for case, number in _CELLS]
_GENDERS = ("Masc", "Fem")

_is_like_surname = re.compile(
    "..([ое]ва?|[сц]к(ий|ой|ая)|[ею]нко|[чйш]ко|[ую]к|ян|янц|дзе|швили|[оеы]вич|ых|[гкхжчшщн]их|ман|берг|штейн|с[ое]н)$"
).search
_PATRONYMICS = {
    "Masc": re.compile("..([ое]вич|[мьт]ич|ыч)$").search,
    "Fem": re.compile("..([ое]вна|[иы]чна)$").search,
}
_looks_oblique = re.compile(
    "([бвгджзклмнпрстфхцчшщ][уеы]|ю|ии|[оеыи]м|[ое]го|[аеиоуыя].+[ое]й)$"
).search
_is_like_womans_name = re.compile("(ан|ин|ил|ир|ар|слав|ат|[еэ]л|и|[ао])[ая]$").search
"""As are those made from men's names: Милана, Дамира, Кая."""
_is_womans_on_consonant = re.compile("(етт|гуль|гюль|наз)$").search
_looks_like_thing = re.compile(
    "([сц]к|град|город|бург|поль|абад|стан|таун|банк|нефть|связь|сеть|газ|пром|строй|сбыт|маш|транс"
    "|торг|надзор|(ск|[внл])ое|[внк]ская)$"
).search
_is_soft_feminine = re.compile("([аыя]нь|[мвб]ь|[сф]ть|язь|еть|[еи]рь)$").search
_FROZEN_FIRST_PARTS = frozenset(
    "аль ас ат аш эль абу бен ибн бар ван фон де ди ле ла сен сент сан тер мак бонч грум".split()
)


class _Listed(NamedTuple):
    """What the dictionary has under a spelling."""

    names: dict[tuple[Role, str], int]
    """The slots in which it is a name's nominative, by role and gender."""
    common: dict[str, int]
    """The slots in which it is the nominative of a common noun or an adjective, by gender."""
    nominatives: set[str]
    """The names of which it is another case."""
    common_nominatives: set[str]
    is_known: bool


class NameParts:
    """The readings of words as names of people and things."""

    def __init__(self, forms: Forms) -> None:
        self._cells, self._lexicon, self._paradigms = forms.cells, forms.lexicon, forms.paradigms
        self.of_person = functools.lru_cache(1 << 13)(self._read_person)
        self._listed = functools.lru_cache(1 << 13)(self._look_up)
        self._endings = functools.cache(self._find_endings)

    def _read_person(self, text: str) -> list[Nominal]:
        first, hyphen, rest = text.partition("-")
        if hyphen and first and rest:
            return self._double(first, rest)
        word = text.lower()
        return [
            nominal
            for nominative in self._nominatives(word)
            for role, gender, score in self._person_senses(nominative)
            for nominal in self._nominals(text, nominative, role, gender, score)
        ]

    def of_thing(self, text: str) -> list[Nominal]:
        """For a place or a firm that the dictionary lacks."""
        word = text.lower()
        nominals = []
        for nominative in self._nominatives(word):
            score = TYPICAL if _looks_like_thing(nominative) else POSSIBLE - _SLIGHTLY
            if _looks_oblique(nominative) or _is_odd_adjective(
                nominative, self._listed(nominative)
            ):
                score = _oblique_score(nominative)
            elif score != TYPICAL:
                score += _rarity(nominative)
            nominals += self._nominals(
                text, nominative, Role.THING_NAME, _gender(nominative), score
            )
        # A foreign name takes the gender of its kind (город, река), and may then not decline.
        score = (
            POSSIBLE - _SLIGHTLY
            if word[-1] in "иоэ"
            else UNUSUAL
            if word[-1] in "еуыю"
            else UNLIKELY
        )
        return [*nominals, unchanging(text, Role.THING_NAME, Agreement(animacy="Inan"), score)]

    def is_listed(self, word: str, role: Role) -> bool:
        return any(role is each for each, _ in self._listed(word).names)

    def _double(self, first: str, rest: str) -> list[Nominal]:
        """Both parts decline, but for a prefix (Бонч-) and a man's first given name (Жан-Поль)."""
        lasts = self.of_person(rest)
        if rest.lower() in TURKIC_SUFFIXES:
            lasts = [
                Nominal(role, Agreement(case, "Sing", gender, "Anim"), 0, rest, lambda _: rest)
                for role in NAME_TYPES.values()
                for gender in _GENDERS
                for case in CASES
            ]
        firsts = {
            (each.role, each.stands_in): each
            for each in sorted(self.of_person(first), key=lambda each: each.score)
        }
        nominals = []
        for last in lasts:
            is_frozen = first.lower() in _FROZEN_FIRST_PARTS or rest.lower() in TURKIC_SUFFIXES
            is_frozen |= last.role is Role.GIVEN_NAME and last.stands_in.gender == "Masc"
            own = None if is_frozen else firsts.get((last.role, last.stands_in))
            # Writers often leave the first part alone, so that is possible too.
            score = (
                (last.score + own.score) / 2 if own else last.score + (0 if is_frozen else POSSIBLE)
            )
            decline = functools.partial(_decline_double, first, own, last)
            nominals.append(last._replace(score=score, decline=decline))
        return nominals

    def _nominatives(self, word: str) -> list[str]:
        listed = self._listed(word)
        return sorted(
            {word, *listed.nominatives, *listed.common_nominatives, *declensions.nominatives(word)}
        )

    def _person_senses(self, nominative: str) -> Iterator[tuple[Role, str, float]]:
        listed = self._listed(nominative)
        for gender in _GENDERS:
            scores = {
                Role.GIVEN_NAME: _given_name_score(nominative, gender, listed),
                Role.SURNAME: _surname_score(nominative, gender, listed),
            }
            if _PATRONYMICS[gender](nominative) or (Role.PATRONYMIC, gender) in listed.names:
                scores[Role.PATRONYMIC] = (
                    0 if (Role.PATRONYMIC, gender) in listed.names else -_SLIGHTLY
                )
            for role, score in scores.items():
                yield role, gender, score

    def _nominals(
        self, text: str, nominative: str, role: Role, gender: str, score: float
    ) -> list[Nominal]:
        forms = self._declension(nominative, role, gender)
        key = without_yo(text.lower())
        animacy = "Inan" if role is Role.THING_NAME else "Anim"
        cases = [
            case
            for case, form in zip(CASES, forms, strict=False)
            if form == key or ("ё" in form and without_yo(form) == key)
        ]
        decline = functools.partial(_decline, text, key, forms)
        lemma = without_yo(nominative)
        return [
            Nominal(role, Agreement(case, "Sing", gender, animacy), score, lemma, decline)
            for case in cases
        ]

    def _declension(self, nominative: str, role: Role, gender: str) -> Declension:
        by_rule = declensions.declension(nominative, role, gender)
        if role not in (Role.GIVEN_NAME, Role.SURNAME):
            return by_rule
        listed = self._listed(nominative)
        slot = listed.names.get((role, gender))
        if slot is not None and not nominative.endswith(
            "ец"
        ):  # whose stress the dictionary errs in
            forms = self._forms(nominative, slot, by_rule)
            if forms[0] != forms[1] or self._is_surely_fixed(nominative, role, gender):
                return forms
        return self._like_its_word(nominative, gender, by_rule) if role is Role.SURNAME else by_rule

    def _is_surely_fixed(self, nominative: str, role: Role, gender: str) -> bool:
        """The dictionary also calls some names fixed that do decline: Савчук, Берия."""
        if not nominative.endswith(("а", "я")):
            return gender == "Fem" or nominative.endswith(("ых", "их"))
        masculine = self._listed(nominative).names.get((role, "Masc"))
        is_fixed = masculine is None or "Fixd" in self._paradigms.tag(masculine).marks
        return is_fixed and not nominative.endswith("ия")

    def _like_its_word(self, surname: str, gender: str, by_rule: Declension) -> Declension:
        """A surname has the stress and the fleeting vowel of its noun: Грачом, Соловья."""
        is_in_a = surname.endswith(("а", "я"))
        slot = self._listed(surname).common.get("Fem" if is_in_a else gender)
        if (
            slot is None
            or by_rule[0] == by_rule[1]
            or (declensions.is_possessive(surname) and not is_in_a)
        ):
            return by_rule
        forms = self._forms(surname, slot, by_rule)
        return by_rule if forms[0] == forms[1] else declensions.animate((*forms[:6], *by_rule[6:]))

    def _forms(self, nominative: str, slot: int, by_rule: Declension) -> Declension:
        stem = self._paradigms.stem(nominative, slot)
        pairs = zip(self._endings(slot), by_rule, strict=True)
        return tuple([default if ending is None else stem + ending for ending, default in pairs])

    def _find_endings(self, slot: int) -> list[str | None]:
        targets = (self._cells.target(slot, wanted) for wanted in _CELL_FEATURES)
        return [None if each is None else self._paradigms.affixes_of(each)[1] for each in targets]

    def _look_up(self, word: str) -> _Listed:
        paradigms = self._paradigms
        slots = self._lexicon.listed(word) or self._lexicon.listed(without_yo(word))
        listed = _Listed({}, {}, set(), set(), bool(slots))
        for slot in sorted(slots, key=slots.__getitem__):
            tag = paradigms.tag(slot)
            features = tag.features
            if (
                features.get("Number") != "Sing"
                or features.get("Case") not in CASES
                or "Abbr" in features
            ):
                continue
            role = NAME_TYPES.get(features.get("NameType", ""), Role.THING_NAME)
            if features["Case"] != "Nom":
                if "Fixd" not in tag.marks and (ending := self._endings(slot)[0]) is not None:
                    found = listed.nominatives if tag.upos == "PROPN" else listed.common_nominatives
                    found.add(paradigms.stem(word, slot) + ending)
            elif tag.upos == "PROPN":
                for gender in features.get("Gender", "Masc Fem").split():
                    listed.names[role, gender] = slot
            elif tag.upos == "NOUN" or (tag.upos == "ADJ" and "Poss" not in features):
                listed.common[features.get("Gender", "Fem")] = slot
        return listed


TURKIC_SUFFIXES = {
    **dict.fromkeys(("оглы", "оглу", "улы", "уулу", "угли", "ұлы"), "Masc"),
    **dict.fromkeys(("кызы", "гызы", "кизи", "қызы"), "Fem"),
    "заде": "",
}
"""They follow a father's name, which then does not decline, and they tell the gender."""


def _given_name_score(name: str, gender: str, listed: _Listed) -> float:
    if (Role.GIVEN_NAME, gender) in listed.names:
        return 0
    roles = {role for role, _ in listed.names} - {Role.THING_NAME}
    if listed.nominatives:
        return UNLIKELY + 1 if gender == "Fem" and _is_like_womans_name(name) else UNLIKELY - 2
    if roles or _looks_oblique(name) or _is_like_surname(name) or _PATRONYMICS[gender](name):
        return UNLIKELY
    is_womans = name.endswith(("а", "я")) or bool(_is_womans_on_consonant(name))
    score = POSSIBLE - 2 * _SLIGHTLY if is_womans == (gender == "Fem") else UNUSUAL - _SLIGHTLY
    return score if name.endswith("а") else score + _rarity(name)


def _surname_score(name: str, gender: str, listed: _Listed) -> float:
    """With nothing else to go by, a surname is a man's."""
    score = _listed_surname_score(name, gender, listed)
    if score is None:
        score = _unlisted_surname_score(name, gender, listed)
    return score - _SLIGHTLY if gender == "Fem" else score


def _listed_surname_score(name: str, gender: str, listed: _Listed) -> float | None:
    """One that shows no gender serves both, whichever the dictionary has."""
    genders = {own for role, own in listed.names if role is Role.SURNAME}
    return 0 if gender in genders or (genders and not _shows_gender(name)) else None


def _unlisted_surname_score(name: str, gender: str, listed: _Listed) -> float:
    is_given_name = any(role is Role.GIVEN_NAME for role, _ in listed.names)
    if _shows_gender(name) and name.endswith(("а", "я")) != (gender == "Fem"):
        if listed.common or is_given_name:  # Калина, Мартин
            return POSSIBLE
        return UNUSUAL if name.endswith(("ин", "ина")) else UNLIKELY
    if _is_like_surname(name) or declensions.is_possessive(name):
        return UNUSUAL if is_given_name else TYPICAL
    if gender == "Fem" and name.endswith(("ой", "ей")) and _looks_oblique(name):
        return UNUSUAL
    if listed.common or listed.names:
        return POSSIBLE - 2 * _SLIGHTLY if is_given_name else POSSIBLE + 2 * _SLIGHTLY
    if listed.nominatives:
        return UNLIKELY
    if _looks_oblique(name) or listed.is_known or _is_odd_adjective(name, listed):
        return _oblique_score(name)
    return POSSIBLE + _rarity(name)


def _oblique_score(name: str) -> float:
    """Of a nominative that looks like another case. Сырбу and Франке are less rare than Бергом."""
    return UNUSUAL if name[-1] in "уеюы" else UNUSUAL - 1


def _rarity(nominative: str) -> float:
    """Most unknown names end in a hard consonant. One in -и is seldom a case of a name in -я."""
    if nominative.endswith("я") and not nominative.endswith(
        ("ия", "ья", "вая", "ная", "няя", "щая")
    ):
        return -2.0
    return (
        -_SLIGHTLY
        if nominative.endswith(("а", "я", "ь", "й")) and nominative[-2:] not in ("ая", "яя")
        else 0
    )


def _shows_gender(surname: str) -> bool:
    return declensions.is_possessive(surname) or surname.endswith(
        ("ский", "цкий", "ый", "ская", "цкая")
    )


def _is_odd_adjective(name: str, listed: _Listed) -> bool:
    """Any word in -ом might be a case of an adjective, but few are."""
    return name.endswith(("ое", "ый")) and not listed.common and not _looks_like_thing(name)


def _gender(thing: str) -> str:
    if thing.endswith(("а", "я")) or _is_soft_feminine(thing):
        return "Fem"
    return "Neut" if thing[-1] in "еёиоуыэю" else "Masc"


def _decline(text: str, key: str, forms: Declension, wanted: Agreement) -> str | None:
    """A name keeps its spelling: it gains no ё."""
    cell = wanted.case[:3], wanted.number
    if cell not in _CELLS:
        return None
    form = forms[_CELLS.index(cell)]
    if without_yo(form) == key:
        return text
    return match_case(form if "ё" in text.lower() else without_yo(form), text)


def _decline_double(
    text: str, first: Nominal | None, last: Nominal, wanted: Agreement
) -> str | None:
    left, right = first.decline(wanted) if first else text, last.decline(wanted)
    return left and right and f"{left}-{right}"
