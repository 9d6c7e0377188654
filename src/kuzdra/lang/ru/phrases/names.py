"""A person's name in any order of its parts, which tell each other's role, gender and case."""

import functools
import re
from typing import NamedTuple

from kuzdra.lang.ru.phrases.compounds import FROZEN_FIRST_PARTS
from kuzdra.lang.ru.phrases.groups import Group, Member
from kuzdra.lang.ru.phrases.lexical import ends_in_russian
from kuzdra.lang.ru.phrases.name_parts import TURKIC_SUFFIXES, TYPICAL, UNLIKELY, UNUSUAL
from kuzdra.lang.ru.phrases.nominal import PERSON_ROLES, Agreement, Nominal, Role, best
from kuzdra.lang.ru.phrases.reader import NameTable, Reader
from kuzdra.lang.ru.phrases.word_lists import GENERIC_TERMS, TITLES

_ROLES = {"G": Role.GIVEN_NAME, "P": Role.PATRONYMIC, "S": Role.SURNAME}
_ORDERS = {
    "G": 0, "S": 0, "P": 0,
    "GS": 0, "GP": 0, "SG": -0.3, "GG": -1.5, "SS": -3,
    "SGP": 0, "GPS": 0, "GGS": -0.5, "SGG": -1.5, "GSS": -2, "GGP": -2,
    "GGGS": -0.5, "SSGP": -0.5, "SGGP": -1, "GGPS": -1, "GPSS": -1, "GGSS": -1.5, "SGGG": -2,
    "GGGGS": -1, "GGGSS": -2,
}  # fmt: skip
"""Given names, patronymics and surnames may stand so, and this is how likely it is."""
Orders = list[tuple[list[Role], float]]
_GIVEN_NAME_ALONE: Orders = [([Role.GIVEN_NAME], 0)]
_MOST_PARTS = 5
_LONGEST_ACRONYM = 4
_AGAINST_THE_NAME = -7.0
"""A `Gender` that makes a name so much less likely contradicts it."""
_LONGEST_TRADE_AS_SURNAME = 7
"""Мельник and Бондарь are surnames as often as trades; Бухгалтер is not."""

PARTICLES = frozenset(
    "фон ван дер ден де дю ди да дос душ дель делла ла ле лос аль эль ибн бен бин абу ап".split()
)
_EAST_ASIAN_SURNAMES = frozenset(
    """ван вэнь го дэн ким ли линь лю ма мао мун нгуен но пак пан сун сунь си сюй тен хан хо ху
    хуан цзян цой чан чен чжан чжао чжоу чжу чой чон чэнь юн ян""".split()
)
"""They come first, and only the last part of such a name declines: Ким Чен Ыну."""

is_initials = re.compile(r"((Дж|[А-ЯЁA-Z])\.-?)+[А-ЯЁ]?|[А-ЯЁ]").fullmatch
_is_roman = re.compile("[IVXХ]+").fullmatch
_count_syllables = re.compile("[аеиоуыэюя]+").findall


class _Run(NamedTuple):
    """Neighbouring words that may be a name."""

    parts: list[int]
    """Those that may decline."""
    stop: int
    has_marks: bool
    """Whether it has initials or the like, which only people's names have."""
    gender: str


def read_name(reader: Reader, start: int, case: str = "", hinted: bool = False) -> Group | None:
    """The name that begins at `start`, unless it is a single word with no initials."""
    run = _find_run(reader, start)
    if not run.parts or (len(run.parts) == 1 and not run.has_marks):
        return None
    gender = reader.hints.get("Gender", "") if hinted else ""
    if _is_east_asian(reader, run.parts):
        name = _best_reading(reader, run.parts[-1:], case, gender or "Masc", _GIVEN_NAME_ALONE)
        return name and name._replace(stop=run.stop)
    orders = _orders(len(run.parts))
    name = _best_reading(reader, run.parts, case, run.gender, orders)
    if name and gender and name.stands_in.gender != gender:
        other = _best_reading(reader, run.parts, case, gender, orders)
        name = other if other and other.score - name.score > _AGAINST_THE_NAME else None
    if not name or not _may_open(reader, name, run):
        return None
    is_vouched_for = run.has_marks or (hinted and _is_hinted(reader))
    return name._replace(stop=run.stop) if is_vouched_for or _is_person(reader, name) else None


def _find_run(reader: Reader, start: int) -> _Run:
    words = reader.words
    is_lower_case = not reader.in_context and words[start].text.islower()
    parts: list[int] = []
    stop, has_marks, gender = start, False, ""
    for index in range(start, len(words)):
        word = words[index]
        if word.key in TURKIC_SUFFIXES and len(parts) > 1:
            parts.pop()  # the father's name
            has_marks, gender = True, TURKIC_SUFFIXES[word.key]
        elif (is_initials(word.text) and (len(word.text) > 1 or parts)) or (
            parts and _is_roman(word.text)
        ):
            has_marks = True
        elif _is_particle(reader, index, bool(parts)) or (
            word.key in "()" and _is_maiden_name(reader, index, bool(parts))
        ):
            has_marks = has_marks or (word.text.islower() and word.key not in "()")
        elif len(parts) < _MOST_PARTS and _is_like_name(reader, index, is_lower_case):
            parts.append(index)
            gender = TURKIC_SUFFIXES.get(word.key.rpartition("-")[2], gender)
        else:
            break
        stop = index + 1
    return _Run(parts, stop, has_marks, gender)


def _is_particle(reader: Reader, index: int, follows_part: bool) -> bool:
    word = reader.words[index]
    if word.key not in PARTICLES or index + 1 == len(reader.words):
        return False
    following = reader.words[index + 1]
    return (following.is_capitalized or following.key in PARTICLES) and (
        follows_part or word.text != "Бен"
    )


def _is_maiden_name(reader: Reader, index: int, follows_part: bool) -> bool:
    """Whether the bracket is one of those in Иванова (Петрова) Анна."""
    opening = index if reader.key(index) == "(" else index - 2
    is_closed = reader.key(opening) == "(" and reader.key(opening + 2) == ")"
    return (
        follows_part
        and is_closed
        and opening + 3 < len(reader.words)
        and all(reader.words[opening + n].is_capitalized for n in (1, 3))
    )


def _is_like_name(reader: Reader, index: int, is_lower_case: bool) -> bool:
    word = reader.words[index]
    if (
        not ends_in_russian(word.key)
        or word.tag.upos == "ADP"
        or len(word.key) > 60
        or word.key.count("-") > 3
    ):
        return False
    if word.text.isupper() and not all(
        each.text.isupper() for each in reader.words[index : index + 2] if each.text.isalpha()
    ):
        return len(word.text) > _LONGEST_ACRONYM or _is_listed_person(reader, index)  # ПАО Газпром
    if (
        word.key in FROZEN_FIRST_PARTS
        and reader.having(index + 1, Role.THING_NAME)
        and not reader.having(index + 1, Role.GIVEN_NAME)
    ):  # Нью Йорк
        return False
    if is_lower_case:  # as typed into a form
        return word.text.islower() and (
            _is_listed_person(reader, index)
            or any(_is_patronymic(reader.key(index + n)) for n in (0, 1, 2))
            or not reader.vocabulary.is_known(word.text)
        )
    return word.is_capitalized or bool(re.match("(аль|эль|ас|ат|ар|аш|ан|д)[-'’][А-ЯЁ]", word.text))


_is_patronymic = re.compile("[ое]в(ич(а|у|ем|е)?|н(а|ы|е|у|ой))$").search


def _is_listed_person(reader: Reader, index: int) -> bool:
    nominals = reader.nominals(index)
    return (
        bool(nominals)
        and all(each.role in PERSON_ROLES or each.role is Role.ADJECTIVE for each in nominals)
        and any(each.role in PERSON_ROLES for each in nominals)
    )


def _is_east_asian(reader: Reader, parts: list[int]) -> bool:
    first, *rest = (reader.key(index) for index in parts)
    if not rest or any(len(_count_syllables(each)) > 2 for each in rest):
        return False
    if (
        len(rest) == 2
        and all(len(each) <= 4 and len(_count_syllables(each)) == 1 for each in (first, rest[0]))
        and len(rest[1]) <= 4
    ):
        return True
    names = reader.vocabulary.names
    is_western = any(
        len(each) > 3
        and (names.is_listed(each, Role.GIVEN_NAME) or names.is_listed(each, Role.SURNAME))
        for each in rest[:1]
    )
    return first in _EAST_ASIAN_SURNAMES and not is_western and not _is_patronymic(rest[-1])


def _best_reading(
    reader: Reader, parts: list[int], case: str, gender: str, orders: Orders
) -> Group | None:
    tables = [reader.name_parts(index) for index in parts]
    top: tuple[float, Agreement, list[Nominal | None]] | None = None
    for own_case, own_gender in tables[-1]:
        if own_case != (case or own_case) or own_gender != (gender or own_gender):
            continue
        stands_in = Agreement(own_case, "Sing", own_gender, "Anim")
        cells = [table.get((own_case, own_gender)) for table in tables]
        for roles, score in orders:
            score += reader.prior(stands_in)
            chosen: list[Nominal | None] = []
            for table, cell, role in zip(tables, cells, roles, strict=True):
                if cell and role in cell:
                    score += cell[role][0]
                    chosen.append(cell[role][1])
                elif role is Role.GIVEN_NAME and not cell and _is_listed_given(table):  # Жюль Верна
                    score += UNLIKELY
                    chosen.append(None)
                else:
                    break
            else:
                if not top or score > top[0]:
                    top = score, stands_in, chosen
    if not top:
        return None
    members = tuple(Member(index, each) for index, each in zip(parts, top[2], strict=True) if each)
    return Group(members, members[0], top[1], parts[-1] + 1, top[0])


def _is_listed_given(table: NameTable) -> bool:
    """Writers leave some foreign given names undeclined."""
    roles = table.get(("Nom", "Masc"), {})
    return Role.GIVEN_NAME in roles and roles[Role.GIVEN_NAME][1].score == 0


@functools.cache
def _orders(size: int) -> Orders:
    return [
        ([_ROLES[letter] for letter in order], score)
        for order, score in _ORDERS.items()
        if len(order) == size
    ]


def _may_open(reader: Reader, name: Group, run: _Run) -> bool:
    """Whether the first word is part of the name, and no noun before it: Директор, Улица."""
    (index, part), case = name.members[0], name.stands_in.case
    common = best(
        [each for each in reader.nominals(index) if each.stands_in.case in (case, "Nom", "")]
    )
    if (
        not common
        or common.role in PERSON_ROLES
        or not reader.vocabulary.is_known(reader.words[index].text)
    ):
        return True
    if common.lemma in TITLES or common.lemma in GENERIC_TERMS:
        return False
    if part.score >= TYPICAL - 1:
        return True
    if reader.in_context:
        return reader.words[index].tag.upos == "PROPN"
    roles = [member.nominal.role for member in name.members]
    if roles[0] is not Role.SURNAME or Role.SURNAME in roles[1:]:
        return False
    if common.stands_in.animacy == "Anim" and len(common.lemma) > _LONGEST_TRADE_AS_SURNAME:
        return False
    # Else the name may be the noun's own genitive or dative: Дом Анны, Памятник Петру.
    return (
        common.stands_in.case == case
        or case not in ("Gen", "Dat")
        or run.has_marks
        or roles[-1] is Role.PATRONYMIC
    )


def _is_hinted(reader: Reader) -> bool:
    return (
        reader.hints.get("NameType") in ("Giv", "Pat", "Sur", "Prs")
        or reader.hints.get("Animacy") == "Anim"
    )


def _is_person(reader: Reader, name: Group) -> bool:
    """Something must tell it from the name of a place or a firm."""
    words = [reader.words[index] for index, _ in name.members]
    parts = [part for _, part in name.members]
    known = [reader.vocabulary.is_known(word.text) for word in words]
    if any(
        is_known and part.score <= UNLIKELY for part, is_known in zip(parts, known, strict=True)
    ):
        return False
    if any(
        part.score <= UNUSUAL and is_known and reader.having(index, Role.NOUN)
        for (index, part), is_known in zip(name.members, known, strict=True)
    ):
        return False
    if any(part.role is not Role.SURNAME and part.score >= TYPICAL for part in parts):
        return True
    if all(
        word.tag.upos == "PROPN" and word.tag.features.get("Animacy") == "Anim" for word in words
    ):
        return True
    if (
        words[0].tag.upos == "ADJ"
        or not words[0].is_capitalized
        or parts[-1].lemma in GENERIC_TERMS
    ):
        return False
    has_surname = any(part.score >= TYPICAL - 1 for part in parts)
    if reader.in_context:
        return has_surname and all(
            part.score >= TYPICAL - 1 or not is_known
            for part, is_known in zip(parts, known, strict=True)
        )
    first = best(reader.nominals(name.members[0].index))
    is_first_free = (
        not known[0] or not first or first.role in PERSON_ROLES or first.stands_in.case != "Nom"
    )
    return (
        (is_first_free and name.stands_in.case == "Nom")
        or (has_surname and not any(known[:1]))
        or not any(known)
    )
