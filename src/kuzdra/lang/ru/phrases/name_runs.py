"""Find the neighbouring words that may be one person's name, and those of them that decline."""

import re
from typing import NamedTuple

from kuzdra.lang.ru.phrases.nominal import PERSON_ROLES, UNLIKELY, Nominal, Role, ends_in_russian
from kuzdra.lang.ru.phrases.reader import Reader
from kuzdra.lang.ru.phrases.vocabulary import LONGEST_ACRONYM, MOST_HYPHENS
from kuzdra.lang.ru.phrases.word_lists import (
    EAST_ASIAN_SURNAMES,
    FROZEN_FIRST_PARTS,
    PARTICLES_OF_NAMES,
    TURKIC_SUFFIXES,
)

_MOST_PARTS = 5
_LONGEST_SYLLABLE = 4

_is_initials = re.compile(r"((Дж|[А-ЯЁA-Z])\.-?)+[А-ЯЁ]?").fullmatch
_is_letter_or_roman_numeral = re.compile("[А-ЯЁ]|[IVXХ]+").fullmatch
_has_article = re.compile("(аль|эль|ас|ат|ар|аш|ан|д)[-'][А-ЯЁ]").match
_is_patronymic = re.compile("[ое]в(ич(а|у|ем|е)?|н(а|ы|е|у|ой))$").search
_syllables = re.compile("[аеиоуыэюя]+").findall


class Run(NamedTuple):
    """Neighbouring words that may be a name."""

    parts: list[int]
    """Those that may decline."""
    stop: int
    has_marks: bool
    """Whether it has initials, particles or the like, which only people's names have."""
    gender: str
    """If оглы or кызы tells it."""


def find_run(reader: Reader, start: int) -> Run:
    is_typed_in_lower_case = not reader.in_context and reader.words[start].text.islower()
    parts: list[int] = []
    stop, has_marks, gender = start, False, ""
    for index in range(start, reader.size):
        text, key, *_ = reader.words[index]
        if key in TURKIC_SUFFIXES and len(parts) > 1:
            parts.pop()  # the father's name
            has_marks, gender = True, TURKIC_SUFFIXES[key]
        elif (
            _is_initials(text)
            or _is_particle(reader, index, start)
            or (parts and _is_letter_or_roman_numeral(text))
        ):
            has_marks = True
        elif len(parts) < _MOST_PARTS and _may_be_part(reader, index, is_typed_in_lower_case):
            parts.append(index)
            gender = TURKIC_SUFFIXES.get(key.rpartition("-")[2], gender)
        elif not (parts and _encloses_maiden_name(reader, index)):
            break
        stop = index + 1
    return Run(parts, stop, has_marks, gender)


def is_east_asian(reader: Reader, run: Run) -> bool:
    first, *rest = map(reader.key, run.parts)
    if not rest or any(len(_syllables(each)) > 2 for each in rest):
        return False
    are_short = all(len(each) <= _LONGEST_SYLLABLE for each in (first, *rest))
    if len(rest) == 2 and are_short and len(_syllables(f"{first} {rest[0]}")) == 2:
        return True
    listing = reader.vocabulary.names.listing(rest[0])
    is_western = len(rest[0]) >= _LONGEST_SYLLABLE and (
        listing.has(Role.GIVEN_NAME) or listing.has(Role.SURNAME)
    )
    return first in EAST_ASIAN_SURNAMES and not is_western and not _is_patronymic(rest[-1])


def _is_particle(reader: Reader, index: int, start: int) -> bool:
    if reader.key(index) not in PARTICLES_OF_NAMES or (
        index == start and reader.key(index) == "бен"
    ):
        return False
    return reader.is_capitalized(index + 1) or reader.key(index + 1) in PARTICLES_OF_NAMES


def _encloses_maiden_name(reader: Reader, index: int) -> bool:
    """Whether the word is a bracket of Иванова (Петрова) Анна."""
    opening = index if reader.key(index) == "(" else index - 2
    is_closed = reader.key(opening) == "(" and reader.key(opening + 2) == ")"
    return is_closed and reader.is_capitalized(opening + 1) and reader.is_capitalized(opening + 3)


def _may_be_part(reader: Reader, index: int, is_typed_in_lower_case: bool) -> bool:
    text, key, tag, _ = reader.words[index]
    if is_typed_in_lower_case:
        is_plausible = text.islower() and _is_name_in_lower_case(reader, index)
    else:
        is_plausible = text[0].isupper() or bool(_has_article(text))
    if (
        not is_plausible
        or not ends_in_russian(key)
        or tag.upos == "ADP"
        or key.count("-") > MOST_HYPHENS
    ):
        return False
    if text.isupper() and len(text) <= LONGEST_ACRONYM and reader.key(index + 1).isalpha():
        if reader.words[index + 1].text.isupper():  # КИМ ИР СЕН, but АН СССР
            return not (_is_listed_acronym(reader, index) and _is_only_acronym(reader, index + 1))
        return _is_listed_person(reader, index)  # ПАО Газпром
    is_before_place = reader.having(index + 1, Role.THING_NAME) and not reader.having(
        index + 1, Role.GIVEN_NAME
    )
    return not (key in FROZEN_FIRST_PARTS and is_before_place)  # Нью Йорк


def _is_listed_acronym(reader: Reader, index: int) -> bool:
    return reader.is_known(index) and any(map(_is_fixed_thing, reader.nominals(index)))


def _is_only_acronym(reader: Reader, index: int) -> bool:
    return reader.is_known(index) and all(map(_is_fixed_thing, reader.nominals(index)))


def _is_fixed_thing(nominal: Nominal) -> bool:
    return not nominal.stands_in.case and nominal.role not in PERSON_ROLES


def _is_name_in_lower_case(reader: Reader, index: int) -> bool:
    has_patronymic = any(_is_patronymic(reader.key(index + n)) for n in range(3))
    return has_patronymic or not reader.is_known(index) or _is_listed_person(reader, index)


def _is_listed_person(reader: Reader, index: int) -> bool:
    likely = (each for each in reader.nominals(index) if each.score > UNLIKELY)
    roles = {each.role for each in likely} - {Role.ADJECTIVE}
    return bool(roles) and roles.issubset(PERSON_ROLES)
