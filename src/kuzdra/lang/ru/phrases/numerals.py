"""Numbers in words or digits, with what they count: сто двадцать три рубля, двадцать первый век."""

import functools
import itertools
import re
from typing import NamedTuple

from kuzdra.lang.ru.forms import plain_case
from kuzdra.lang.ru.phrases.agreeing import Changes, Group, Member
from kuzdra.lang.ru.phrases.counting import counted, governed
from kuzdra.lang.ru.phrases.groups import read_group
from kuzdra.lang.ru.phrases.nominal import CASES, POSSIBLE, Agreement, Nominal, Role, best
from kuzdra.lang.ru.phrases.reader import Reader
from kuzdra.lang.ru.phrases.word_lists import (
    CONJUNCTIONS,
    DASHES,
    MONTHS,
    NOUN_NUMERALS,
    SHORTENED_NUMERALS,
)

_ONE, _FEW, _FEW_AFTER_TENS, _MANY, _THOUSAND = 1, 2, 22, 5, 1000
"""Each stands for all the numbers that govern as it does."""
_VALUES = {"один": _ONE, "полтора": _FEW_AFTER_TENS} | dict.fromkeys(
    ("два", "три", "четыре", "оба"), _FEW
)
_YEARS = range(1000, 2200)
_BETWEEN_NUMBERS = CONJUNCTIONS | DASHES
_MOST_MODIFIERS = 3
_LIKELY = -1.5

_is_digits = re.compile(r"\d[\d\s]{0,30}([.,]\d{1,30})?").fullmatch
_is_ordinal = re.compile(
    "(перв|втор|трет|четверт|пят|шест|седьм|осьм|девят|десят|дцат|сороков|сот|девяност|тысячн)"
    "(ый|ой|ий)$"
).search
_shows_animacy = re.compile("(ое|ро|лько)$").search
"""Beside the numerals up to four: двоих, пятерых, нескольких."""


class _Part(NamedTuple):
    """A word of a number. Digits have no nominal."""

    place: int
    nominal: Nominal | None
    value: float


class Quantity(NamedTuple):
    """A cardinal with the adjectives before it and the group after: последние два года."""

    modifiers: list[Member]
    parts: list[_Part]
    group: Group | None
    stop: int

    def changes(self, wanted: Agreement) -> Changes:
        case, value = plain_case(wanted.case), self.parts[-1].value
        noun = self.group.stands_in if self.group else wanted
        animacy = noun.animacy if value in (_ONE, _FEW) else ""
        for place, modifier in self.modifiers:
            yield place, modifier.decline(Agreement(case, "Plur", animacy=animacy))
        for before, part, after in zip(
            [None, *self.parts], self.parts, [*self.parts[1:], None], strict=False
        ):
            if part.nominal and part.value == _THOUSAND:
                yield part.place, _thousands(part.nominal, before, case)
            elif part.nominal:
                thousands = after.nominal if after and after.value == _THOUSAND else None
                own = thousands.stands_in if thousands else noun
                yield part.place, _numeral(part.nominal, part.value, case, own)
        if self.group:
            yield from counted(self.group, value, case)


def read_quantity(reader: Reader, start: int) -> Quantity | Group | None:
    """A cardinal, or an ordinal of several words, whose last word alone declines."""
    modifiers: list[Member] = []
    first = start
    while not _read_part(reader, first, follows_numeral=False):
        plurals = (
            each for each in reader.having(first, Role.ADJECTIVE) if each.stands_in.number == "Plur"
        )
        adjective = best(plurals)
        if not adjective or adjective.score < POSSIBLE or len(modifiers) == _MOST_MODIFIERS:
            return None
        modifiers.append(Member(first, adjective))
        first += 1
    parts, stop = _read_parts(reader, first)
    last = parts[-1]
    if last.value == _ONE and last.nominal and reader.key(stop) == "и":  # один и тот же
        return None
    if last.nominal and _is_before_ordinal(reader, last, stop):
        return read_group(reader, stop)
    group = _read_counted(reader, stop, last.value)
    if not last.nominal and (
        _is_ordinal_in_digits(reader, last, group) or (modifiers and not group)
    ):
        return None
    return Quantity(modifiers, parts, group, group.stop if group else stop)


def _numeral(nominal: Nominal, value: float, case: str, noun: Agreement) -> str | None:
    shows_animacy = value in (_ONE, _FEW) or _shows_animacy(nominal.lemma)
    gender = noun.gender or nominal.stands_in.gender
    return nominal.decline(Agreement(case, "Sing", gender, noun.animacy if shows_animacy else ""))


def _thousands(nominal: Nominal, before: _Part | None, case: str) -> str | None:
    """Тысяча is itself counted by what stands before it."""
    if not before or before.value == _THOUSAND:
        return nominal.decline(Agreement(case, nominal.stands_in.number))
    return nominal.decline(next(governed(before.value, case, nominal.stands_in, False)))


def _read_parts(reader: Reader, start: int) -> tuple[list[_Part], int]:
    """Brackets and с половиной may stand between them: 100 (сто) рублей."""
    parts: list[_Part] = []
    index = start
    while True:
        key, following = reader.key(index), reader.key(index + 1)
        if part := _read_part(reader, index, follows_numeral=bool(parts)):
            is_after_tens = bool(parts) and parts[-1].nominal and parts[-1].place == index - 1
            parts.append(
                part._replace(value=_FEW_AFTER_TENS)
                if part.value == _FEW and is_after_tens
                else part
            )
        elif (key, following) == ("с", "половиной"):
            index += 1
        elif key != ")" and not (key == "(" and _read_part(reader, index + 1, False)):
            return parts, index
        index += 1


def _read_part(reader: Reader, index: int, follows_numeral: bool) -> _Part | None:
    """Семью and сорока are numerals if that is likely, or if another stands beside them."""
    key = reader.key(index)
    if _is_digits(key):
        whole, _, fraction = "".join(key.split()).replace(",", ".").partition(".")
        return _Part(index, None, int(whole) + (0.5 if fraction else 0))
    if follows_numeral and key in SHORTENED_NUMERALS:
        return _Part(index, None, _THOUSAND)
    numerals = filter(_is_numeral, reader.nominals(index))
    nominal = max(
        numerals, key=lambda each: each.score + reader.prior(each.stands_in, index), default=None
    )
    if not nominal:
        return None
    is_likely = any(_is_numeral(each) and each.score >= _LIKELY for each in reader.nominals(index))
    if not (is_likely or follows_numeral or _read_part(reader, index + 1, True)):
        return None
    value = _THOUSAND if nominal.role is Role.NOUN else _VALUES.get(nominal.lemma, _MANY)
    return _Part(index, nominal, value)


def _is_numeral(nominal: Nominal) -> bool:
    if nominal.role is Role.NOUN:
        return nominal.lemma in NOUN_NUMERALS
    return nominal.role is Role.NUMERAL or (
        nominal.lemma == "один" and nominal.stands_in.number == "Sing"
    )


def _is_before_ordinal(reader: Reader, last: _Part, stop: int) -> bool:
    """As in сорок пятый, and not in the fractions одна пятая and семь пятых."""
    ordinal = best(reader.having(stop, Role.ADJECTIVE))
    if not ordinal or last.value not in (_MANY, _THOUSAND) or not _is_ordinal(ordinal.lemma):
        return False
    return ordinal.stands_in.number == "Sing" or ordinal.stands_in.case == "Nom"


def _is_ordinal_in_digits(reader: Reader, digits: _Part, group: Group | None) -> bool:
    """As in 2024 года and 5 класс. A date's day passes for a cardinal, as nothing changes."""
    following = digits.place + 1
    if reader.key(following) in MONTHS:
        return False
    if reader.in_context and reader.upos(digits.place) == "ADJ":
        return True
    while reader.key(following) in _BETWEEN_NUMBERS and reader.key(following + 1).isdigit():
        following += 2  # 1941—1945 годы
    if digits.value in _YEARS and reader.key(following).startswith("год"):
        return True
    likeliest = best(reader.nominals(following))
    if not likeliest or not group:
        return likeliest is not None
    is_other_word = group.head.place == following and likeliest.lemma != group.noun.lemma
    return is_other_word and likeliest.stands_in.cell == ("Nom", "Sing")  # 19 век, not of веко


def _read_counted(reader: Reader, start: int, value: float) -> Group | None:
    """After 2, 3 and 4 a noun and its adjectives do not agree, so they are read one by one."""
    members: list[Member] = []
    for index in range(start, reader.size if reader.key(start) not in MONTHS else start):
        fitting = _fitting(reader, index, value)
        noun = best(each for each in fitting if each.role is not Role.ADJECTIVE)
        adjective = best(each for each in fitting if each.role is Role.ADJECTIVE)
        if adjective and value != _THOUSAND and _is_denominator(reader, index, adjective):
            return _group([*members, Member(index, adjective)]).taken_as(gender="Fem")
        is_before_noun = (
            adjective
            and noun
            and _fitting(reader, index + 1, value)
            and adjective.score > noun.score + _LIKELY
        )
        if adjective and (not noun or is_before_noun):
            members.append(Member(index, adjective))
        elif noun:
            return _group([*members, Member(index, noun)])
        else:
            break
    return _group(members).taken_as(animacy="Anim") if members else None


def _group(members: list[Member]) -> Group:
    head = members[-1]
    return Group(tuple(members), head, head.nominal.stands_in, head.place + 1)


def _fitting(reader: Reader, index: int, value: float) -> list[Nominal]:
    """The word's nominals that may stand after the number, in some case of the whole."""
    cells = _governed_cells(value % _THOUSAND)
    return [
        each
        for each in reader.nominals(index)
        if each.role is not Role.NUMERAL
        and (each.stands_in.cell in cells or not each.stands_in.case)
    ]


@functools.cache
def _governed_cells(value: float) -> set[tuple[str, str]]:
    kinds = itertools.product(CASES, ("Masc", "Fem"), (False, True))
    return {
        next(governed(value, case, Agreement(gender=gender), is_adjective)).cell
        for case, gender, is_adjective in kinds
    }


def _is_denominator(reader: Reader, index: int, adjective: Nominal) -> bool:
    """As in две целых пять десятых процента, where no noun agrees with it."""
    if adjective.lemma != "целый" and not _is_ordinal(adjective.lemma):
        return False
    nouns = reader.having(index + 1, Role.NOUN)
    return not any(
        each.stands_in.case and adjective.stands_in.joined(each.stands_in) for each in nouns
    )
