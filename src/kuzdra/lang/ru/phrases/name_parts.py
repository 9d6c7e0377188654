"""Read a word as a name: as any nominative, role and gender that would give its spelling.

The dictionary says how the irregular names decline (Павел, Любовь, Дюма), and rules do the rest.
"""

import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from kuzdra.lang.ru.forms import plain_case
from kuzdra.lang.ru.phrases import declensions, name_scores
from kuzdra.lang.ru.phrases.declensions import CELLS, Declension
from kuzdra.lang.ru.phrases.name_scores import Listing
from kuzdra.lang.ru.phrases.nominal import (
    CASES,
    NAME_TYPES,
    PERSON_ROLES,
    POSSIBLE,
    UNLIKELY,
    Agreement,
    Nominal,
    Role,
    unchanging,
)
from kuzdra.lang.ru.phrases.word_lists import PREFIXES_OF_NAMES, TURKIC_SUFFIXES
from kuzdra.lang.ru.spelling import without_yo
from kuzdra.tags import Features
from kuzdra.text.casing import match_case
from kuzdra.words.forms import Forms

_CACHED_WORDS = 1 << 13
_GENDERS = ("Masc", "Fem")


class _Sense(NamedTuple):
    """What a nominative may be."""

    role: Role
    gender: str
    score: float


class NameParts:
    """The readings of words as names of people and things. They are all singular."""

    def __init__(self, forms: Forms) -> None:
        self._cells, self._lexicon, self._paradigms = forms.cells, forms.lexicon, forms.paradigms
        self.of_person = functools.lru_cache(_CACHED_WORDS)(self._read_person)
        self.listing = functools.lru_cache(_CACHED_WORDS)(self._look_up)
        self._endings = functools.cache(self._find_endings)

    def of_thing(self, text: str) -> list[Nominal]:
        """For a place or a firm that the dictionary lacks."""
        word = text.lower()
        nominals = [
            each
            for name in self._nominatives(word)
            for each in self._nominals(text, name, self._as_thing(name))
        ]
        score = name_scores.unchanging_thing_score(word)
        return [*nominals, unchanging(text, Role.THING_NAME, Agreement(animacy="Inan"), score)]

    def declined(self, text: str, wanted: Agreement) -> str | None:
        """The word as the likeliest name of which it is the nominative, if any is likely."""
        name = text.lower()
        # A given name declines as a surname would, and scores less.
        listing = self.listing(name)
        surnames = (
            _Sense(Role.SURNAME, each, name_scores.surname_score(name, each, listing))
            for each in _GENDERS
        )
        role, gender, score = max(*surnames, self._as_thing(name), key=lambda sense: sense.score)
        return (
            _decline(text, self._declension(name, role, gender), wanted)
            if score > UNLIKELY
            else None
        )

    def _read_person(self, text: str) -> list[Nominal]:
        first, _, rest = text.partition("-")
        if first and rest:
            return list(self._double(first, rest))
        nominals, own = [], self.listing(text.lower())
        for name in self._nominatives(text.lower()):
            for sense in self._as_person(name):
                if own.has(sense.role) and not self.listing(name).names:  # Анна is no case of Анн
                    sense = sense._replace(score=sense.score + POSSIBLE)
                nominals += self._nominals(text, name, sense)
        return nominals

    def _as_person(self, name: str) -> Iterator[_Sense]:
        listing = self.listing(name)
        for gender in _GENDERS:
            yield _Sense(
                Role.GIVEN_NAME, gender, name_scores.given_name_score(name, gender, listing)
            )
            yield _Sense(Role.SURNAME, gender, name_scores.surname_score(name, gender, listing))
            if (score := name_scores.patronymic_score(name, gender, listing)) is not None:
                yield _Sense(Role.PATRONYMIC, gender, score)

    def _as_thing(self, name: str) -> _Sense:
        score = name_scores.thing_score(name, self.listing(name))
        return _Sense(Role.THING_NAME, declensions.gender_of_thing(name), score)

    def _double(self, first: str, rest: str) -> Iterator[Nominal]:
        """Both parts decline, but for a prefix (Бонч-) and a man's first given name (Жан-Поль)."""
        if rest.lower() in TURKIC_SUFFIXES:
            for role, gender, case in itertools.product(PERSON_ROLES, _GENDERS, CASES):
                yield unchanging(f"{first}-{rest}", role, Agreement(case, "Sing", gender, "Anim"))
            return
        ranked = sorted(self.of_person(first), key=lambda each: each.score)
        partners = {(each.role, each.stands_in): each for each in ranked}
        for last in self.of_person(rest):
            is_mans_given_name = last.role is Role.GIVEN_NAME and last.stands_in.gender == "Masc"
            partner, score = None, last.score
            if first.lower() not in PREFIXES_OF_NAMES and not is_mans_given_name:
                partner = partners.get((last.role, last.stands_in))
                # Writers often leave the first part alone, so that is possible too.
                score = (score + partner.score) / 2 if partner else score + POSSIBLE
            decline = functools.partial(_decline_double, first, partner, last)
            yield last._replace(score=score, decline=decline)

    def _nominatives(self, word: str) -> list[str]:
        listing = self.listing(word)
        listed = listing.case_of_names | listing.case_of_common
        return sorted({word, *listed, *declensions.nominatives(word)})

    def _nominals(self, text: str, name: str, sense: _Sense) -> list[Nominal]:
        """One for each case in which the name is spelt as the text."""
        role, gender, score = sense
        forms, key, lemma = (
            self._declension(name, role, gender),
            without_yo(text.lower()),
            without_yo(name),
        )
        animacy = "Inan" if role is Role.THING_NAME else "Anim"
        decline = functools.partial(_decline, text, forms)
        return [
            Nominal(role, Agreement(case, "Sing", gender, animacy), score, lemma, decline)
            for case, form in zip(CASES, forms, strict=False)
            if form == key or ("ё" in form and without_yo(form) == key)
        ]

    def _declension(self, name: str, role: Role, gender: str) -> Declension:
        by_rule = declensions.declension(name, role, gender)
        if role not in (Role.GIVEN_NAME, Role.SURNAME):
            return by_rule
        slot = self.listing(name).names.get((role, gender))
        if slot is not None and not name.endswith("ец"):  # it has Кравцем for Кравцом
            listed = self._listed_forms(name, slot, by_rule)
            if declensions.declines(listed) or self._is_surely_fixed(name, role, gender):
                return listed
        return self._like_its_word(name, gender, by_rule) if role is Role.SURNAME else by_rule

    def _is_surely_fixed(self, name: str, role: Role, gender: str) -> bool:
        """The dictionary also calls some names fixed that do decline: Савчук, Берия."""
        if not name.endswith(("а", "я")):
            return gender == "Fem" or name.endswith(("ых", "их"))
        masculine = self.listing(name).names.get((role, "Masc"))
        is_fixed = masculine is None or "Fixd" in self._paradigms.tag(masculine).marks
        return is_fixed and not name.endswith("ия")

    def _like_its_word(self, surname: str, gender: str, by_rule: Declension) -> Declension:
        """A surname has the stress and the fleeting vowel of its noun: Грачом, Соловья."""
        is_in_a = surname.endswith(("а", "я"))
        slot = self.listing(surname).common.get("Fem" if is_in_a else gender)
        if slot is None or not declensions.declines(by_rule):
            return by_rule
        if declensions.is_possessive(surname) and not is_in_a:
            return by_rule
        listed = self._listed_forms(surname, slot, by_rule)
        if not declensions.declines(listed):
            return by_rule
        return declensions.animate(listed[: len(CASES)] + by_rule[len(CASES) :])

    def _listed_forms(self, name: str, slot: int, by_rule: Declension) -> Declension:
        stem = self._paradigms.stem(name, slot)
        pairs = zip(self._endings(slot), by_rule, strict=True)
        return tuple([default if ending is None else stem + ending for ending, default in pairs])

    def _find_endings(self, slot: int) -> list[str | None]:
        wanted = (Features(Case=case, Number=number) for case, number in CELLS)
        targets = (self._cells.target(slot, each) for each in wanted)
        return [None if each is None else self._paradigms.affixes_of(each)[1] for each in targets]

    def _look_up(self, word: str) -> Listing:
        slots = self._lexicon.listed(word) or self._lexicon.listed(without_yo(word))
        listing = Listing({}, {}, set(), set(), bool(slots))
        for slot in sorted(slots, key=slots.__getitem__):  # the likeliest is entered last
            tag = self._paradigms.tag(slot)
            features, is_name = tag.features, tag.upos == "PROPN"
            case = features.get("Case")
            if case not in CASES or features.get("Number") != "Sing" or "Abbr" in features:
                continue
            if case != "Nom":
                if "Fixd" not in tag.marks and (ending := self._endings(slot)[0]) is not None:
                    found = listing.case_of_names if is_name else listing.case_of_common
                    found.add(self._paradigms.stem(word, slot) + ending)
            elif is_name:
                role = NAME_TYPES.get(features.get("NameType", ""), Role.THING_NAME)
                for gender in [features["Gender"]] if "Gender" in features else _GENDERS:
                    listing.names[role, gender] = slot
            elif tag.upos == "NOUN" or (tag.upos == "ADJ" and "Poss" not in features):
                listing.common[features.get("Gender", "Fem")] = slot
        return listing


def _decline(text: str, forms: Declension, wanted: Agreement) -> str | None:
    """A name keeps its spelling: it gains no ё."""
    cell = plain_case(wanted.case), wanted.number
    if cell not in CELLS:
        return None
    form, word = forms[CELLS.index(cell)], text.lower()
    if without_yo(form) == without_yo(word):
        return text
    return match_case(form if "ё" in word else without_yo(form), text)


def _decline_double(
    text: str, first: Nominal | None, last: Nominal, wanted: Agreement
) -> str | None:
    left, right = first.decline(wanted) if first else text, last.decline(wanted)
    return left and right and f"{left}-{right}"
