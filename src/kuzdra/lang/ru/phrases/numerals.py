"""Numbers in words or digits, and the forms that they govern."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kuzdra.lang.ru.phrases.groups import MONTHS, Group, Member, read_group
from kuzdra.lang.ru.phrases.nominal import Agreement, Nominal, Role, best
from kuzdra.lang.ru.phrases.reader import Reader

_ONE, _FEW, _FEW_AFTER_TENS, _MANY, _THOUSAND = 1, 2, 22, 5, 1000
"""Each stands for all the numbers that govern as it does."""
_SMALL_NUMERALS = {
    "один": _ONE,
    "два": _FEW,
    "три": _FEW,
    "четыре": _FEW,
    "оба": _FEW,
    "полтора": _FEW_AFTER_TENS,
}
_NOUN_NUMERALS = {"ноль", "нуль", "тысяча", "миллион", "миллиард", "триллион"}
_ABBREVIATED = {"тыс.", "тыс", "млн", "млн.", "млрд", "млрд.", "трлн", "трлн."}
_LIKELY = -1.5
_YEARS = range(1000, 2200)

_is_digits = re.compile(r"\d[\d \u00a0\u202f]{0,30}([.,]\d{1,30})?").fullmatch


def governed(number: float, case: str, noun: Agreement, is_adjective: bool) -> Iterator[Agreement]:
    """The forms that a number asks of a word; a later one is for words that lack the earlier.

    `case` is that of the whole phrase, and `noun` has the gender and animacy of what is counted.
    """

    def form(case: str, grammatical_number: str) -> Agreement:
        return Agreement(case, grammatical_number, noun.gender, noun.animacy, is_counted=True)

    ones, tens = number % 10, number % 100 // 10
    if number % 1:
        yield form("Gen", "Sing")
        yield form("Gen", "Plur")
    elif ones == 1 and tens != 1:
        yield form(case, "Sing")
        yield form(case, "Plur")
    elif number % 1000 == 0:  # ноль and тысяча are nouns
        yield form("Gen", "Plur")
    elif case not in ("Nom", "Acc") or (case == "Acc" and noun.animacy == "Anim" and number < 5):
        yield form(case, "Plur")
    else:
        if 2 <= ones <= 4 and tens != 1:
            if not is_adjective:
                yield form("Gen", "Sing")
            elif noun.gender == "Fem":
                yield form("Nom", "Plur")
        yield form("Gen", "Plur")


def counted_forms(group: Group, number: float, case: str) -> Iterator[tuple[int, str | None]]:
    """The group's words as they stand after a number."""
    head, noun = group.head.nominal, group.stands_in
    if head.role is Role.ADJECTIVE and head.lemma in ("целый", "десятый", "сотый", "тысячный"):
        noun = noun._replace(gender="Masc" if number % 10 != 1 else "Fem")  # две целых
    forms = (
        (each, head.decline(each)) for each in governed(number, case, noun, _is_adjectival(head))
    )
    wanted, form = next(((each, form) for each, form in forms if form), (noun, None))
    yield group.head.index, form
    if wanted.case == "Gen" and wanted.number == "Sing" and case != "Gen" and not number % 1:
        wanted = next(governed(number, case, noun, is_adjective=True))
    for index, modifier in group.members:
        if index != group.head.index:
            yield index, modifier.decline(wanted)


def _is_adjectival(noun: Nominal) -> bool:
    """An adjective that has become a noun is known by its paradigm: портным, столовым."""
    if noun.role is Role.ADJECTIVE:
        return True
    dative = noun.decline(Agreement("Dat", "Plur")) if noun.role is Role.NOUN else None
    return bool(dative) and bool(noun.stands_in.case) and str(dative).lower().endswith(("ым", "им"))


class _Part(NamedTuple):
    """A word of a number. Digits have no nominal."""

    index: int  # type: ignore[assignment]
    nominal: Nominal | None
    value: float


class Quantity(NamedTuple):
    """A number with what it counts: последние двадцать два года."""

    modifiers: tuple[Member, ...]
    parts: list[_Part]
    counted: Group | None
    stop: int

    def forms(self, wanted: Agreement) -> Iterator[tuple[int, str | None]]:
        case = wanted.case[:3]
        noun = (
            self.counted.stands_in
            if self.counted
            else Agreement(gender=wanted.gender, animacy=wanted.animacy)
        )
        for index, modifier in self.modifiers:
            is_small = self.parts[-1].value in (_ONE, _FEW)
            yield (
                index,
                modifier.decline(
                    Agreement(
                        case,
                        modifier.stands_in.number,
                        modifier.stands_in.gender,
                        noun.animacy if is_small else "",
                    )
                ),
            )
        for place, (index, nominal, value) in enumerate(self.parts):
            if not nominal:
                continue
            if value == _THOUSAND:
                yield index, self._noun_numeral(place, nominal, case)
                continue
            following = self.parts[place + 1].nominal if place + 1 < len(self.parts) else None
            own = following.stands_in if following and following.role is Role.NOUN else noun
            gender = own.gender or nominal.stands_in.gender
            yield (
                index,
                nominal.decline(
                    Agreement(
                        case,
                        "Sing",
                        gender,
                        own.animacy
                        if value in (_ONE, _FEW) or nominal.lemma.endswith(("ое", "ро", "лько"))
                        else "",
                    )
                ),
            )
        if self.counted:
            yield from counted_forms(self.counted, self.parts[-1].value, case)

    def _noun_numeral(self, place: int, nominal: Nominal, case: str) -> str | None:
        """Тысяча is itself counted by what stands before it."""
        before = self.parts[place - 1] if place else None
        if not before or before.value == _THOUSAND:
            return nominal.decline(Agreement(case, nominal.stands_in.number))
        return nominal.decline(next(governed(before.value, case, nominal.stands_in, False)))


def read_quantity(reader: Reader, start: int) -> Quantity | Group | None:
    """A cardinal with its noun, or an ordinal of several words, whose last word alone declines."""
    first = start
    while (
        first < start + 3
        and not _part(reader, first, False)
        and reader.having(first, Role.ADJECTIVE)
    ):
        first += 1
    parts, stop = _read_parts(reader, first)
    if not parts:
        return None
    modifiers = [_before_number(reader, index) for index in range(start, first)]
    if None in modifiers:
        return None
    if _is_ordinal(reader, parts, stop):
        return read_group(reader, stop) if parts[-1].nominal else None
    counted = _read_counted(reader, stop, parts[-1].value)
    if not parts[-1].nominal and not counted and first > start:
        return None
    return Quantity(
        tuple(filter(None, modifiers)), parts, counted, counted.stop if counted else stop
    )


def _before_number(reader: Reader, index: int) -> Member | None:
    adjectives = reader.having(index, Role.ADJECTIVE)
    plural = best(
        [
            each
            for each in adjectives
            if each.stands_in.number == "Plur" and each.score > 2 * _LIKELY
        ]
    )
    return plural and Member(index, plural)


def _read_parts(reader: Reader, start: int) -> tuple[list[_Part], int]:
    parts: list[_Part] = []
    index = stop = start
    while index < len(reader.words):
        key = reader.key(index)
        if parts and key == "с" and reader.key(index + 1) == "половиной":
            index += 1
        elif part := _part(reader, index, bool(parts)):
            if part.value == _FEW and parts and parts[-1].nominal and parts[-1].index == index - 1:
                part = part._replace(value=_FEW_AFTER_TENS)
            parts.append(part)
        elif not (parts and (key == ")" or (key == "(" and _part(reader, index + 1, False)))):
            break
        index = stop = index + 1
    return parts, stop


def _part(reader: Reader, index: int, follows_numeral: bool) -> _Part | None:
    key = reader.key(index)
    if _is_digits(key):
        whole, _, fraction = "".join(key.split()).replace(",", ".").partition(".")
        return _Part(index, None, int(whole) + (0.5 if fraction else 0))
    if follows_numeral and key in _ABBREVIATED:
        return _Part(index, None, _THOUSAND)
    for nominal in sorted(
        reader.nominals(index),
        key=lambda each: (
            each.stands_in.number == "Plur"
            and not follows_numeral
            and each.stands_in.case != "Nom",
            -each.score - reader.prior(each.stands_in),
        ),
    ):
        if (
            nominal.score < _LIKELY
            and not follows_numeral
            and not (nominal.role is Role.NUMERAL and _part(reader, index + 1, True))
        ):
            continue
        if nominal.role is Role.NOUN and nominal.lemma in _NOUN_NUMERALS:
            return _Part(index, nominal, _THOUSAND)
        if nominal.role is Role.NUMERAL or (
            nominal.lemma == "один" and nominal.stands_in.number == "Sing"
        ):
            return _Part(index, nominal, _SMALL_NUMERALS.get(nominal.lemma, _MANY))
    return None


def _is_ordinal(reader: Reader, parts: list[_Part], stop: int) -> bool:
    last = parts[-1]
    if not last.nominal:
        word = reader.words[last.index]
        if reader.in_context and word.tag.upos == "ADJ":
            return True
        is_year = last.value in _YEARS and reader.key(stop).startswith("год")
        return reader.key(stop) not in MONTHS and (
            is_year or (bool(reader.nominals(stop)) and not _read_counted(reader, stop, last.value))
        )
    if stop == len(reader.words) or last.value in (_ONE, _FEW):
        return False
    ordinal = best(reader.having(stop, Role.ADJECTIVE))
    return bool(
        ordinal
        and _names_an_ordinal(ordinal.lemma)
        and (ordinal.stands_in.number == "Sing" or ordinal.stands_in.case == "Nom")
        and last.value != _FEW_AFTER_TENS
    )


_names_an_ordinal = re.compile(
    "(перв|втор|трет|четверт|пят|шест|седьм|осьм|девят|десят|дцат|сороков|сот|девяност|тысячн)(ый|ой|ий)$"
).search


def _read_counted(reader: Reader, start: int, value: float) -> Group | None:
    """After 2, 3 and 4 a noun and its adjectives do not agree, so they are read one by one."""
    if reader.key(start) in MONTHS:
        return None
    possible = {
        each[:2]
        for case in ("Nom", "Gen", "Dat", "Acc", "Ins", "Loc")
        for gender in ("Masc", "Fem")
        for is_adjective in (False, True)
        for each in [next(governed(value, case, Agreement(gender=gender), is_adjective))]
    }
    members: list[Member] = []
    for index in range(start, len(reader.words)):
        fitting = [
            each
            for each in reader.nominals(index)
            if each.role is not Role.NUMERAL
            and (each.stands_in[:2] in possible or not each.stands_in.case)
        ]
        noun = best([each for each in fitting if each.role is not Role.ADJECTIVE])
        adjective = best([each for each in fitting if each.role is Role.ADJECTIVE])
        is_fraction = (
            adjective
            and value != _THOUSAND
            and (adjective.lemma == "целый" or _names_an_ordinal(adjective.lemma))
            and not _agrees_with_next(reader, index, adjective)
        )
        if (
            adjective
            and not is_fraction
            and (
                not noun
                or (
                    any(
                        each.stands_in[:2] in possible
                        for each in reader.nominals(index + 1)
                        if each.role is not Role.NUMERAL
                    )
                    and noun.score < adjective.score + 1
                )
            )
        ):
            members.append(Member(index, adjective))
            continue
        if head := (adjective if is_fraction else noun):
            members.append(Member(index, head))
            stands_in = head.stands_in._replace(gender="Fem") if is_fraction else head.stands_in
            return Group(tuple(members), members[-1], stands_in, index + 1)
        break
    if not members:
        return None
    last = members[-1]
    return Group(
        tuple(members), last, last.nominal.stands_in._replace(animacy="Anim"), last.index + 1
    )


def _agrees_with_next(reader: Reader, index: int, adjective: Nominal) -> bool:
    return any(
        each.stands_in.case and adjective.stands_in.joined(each.stands_in)
        for each in reader.having(index + 1, Role.NOUN)
    )
