"""A person's name in any order of its parts, which tell each other's role, gender and case."""

import re
from collections.abc import Iterator

from kuzdra.lang.ru.phrases.agreeing import Group, Member
from kuzdra.lang.ru.phrases.name_runs import Run, find_run, is_east_asian
from kuzdra.lang.ru.phrases.nominal import (
    PERSON_ROLES,
    SLIGHTLY,
    TYPICAL,
    UNLIKELY,
    UNUSUAL,
    Agreement,
    Role,
    best,
)
from kuzdra.lang.ru.phrases.reader import NameTable, Reader
from kuzdra.lang.ru.phrases.word_lists import GENERIC_TERMS, TITLES

Orders = dict[tuple[Role, ...], float]

_ROLES = {"G": Role.GIVEN_NAME, "P": Role.PATRONYMIC, "S": Role.SURNAME}
_ORDERS: list[Orders] = [
    {tuple(map(_ROLES.__getitem__, order)): score for order, score in orders.items()}
    for orders in (
        {"G": 0, "S": 0, "P": 0},
        {"GS": 0, "GP": 0, "SG": -0.3, "GG": -1.5, "SS": -3},
        {"SGP": 0, "GPS": 0, "GGS": -0.5, "SGG": -1.5, "GSS": -2, "GGP": -5},
        {"GGGS": -0.5, "SSGP": -0.5, "SGGP": -1, "GGPS": -1, "GPSS": -1, "GGSS": -1.5, "SGGG": -2},
        {"GGGGS": -1, "GGGSS": -2},
    )
]
"""By the number of parts: how likely each order of given names, patronymics and surnames is."""
_GIVEN_NAME_ALONE: Orders = {(Role.GIVEN_NAME,): 0}
_LIKE_A_NAME = TYPICAL - SLIGHTLY
_AGAINST_THE_NAME = -7.0
"""A `Gender` that makes a name so much less likely contradicts it."""

_is_like_title = re.compile("(тель|[тс]ор|ист|ент|лог|[кдж]ер|ант|альник|удник|щик|[иы]й)$").search
"""Мельник and Пономарь are surnames as often as trades; Учитель and Менеджер are not."""


def read_name(reader: Reader, start: int, case: str = "", hinted: bool = False) -> Group | None:
    """The name that begins at `start`, unless it is a single word with no initials."""
    run = find_run(reader, start)
    if not run.parts or (len(run.parts) == 1 and not run.has_marks):
        return None
    gender = reader.hints.get("Gender", "") if hinted else ""
    if is_east_asian(reader, run):
        last = run._replace(parts=run.parts[-1:])
        return _best_reading(
            reader, last, Agreement(case, gender=gender or "Masc"), _GIVEN_NAME_ALONE
        )
    orders = _ORDERS[len(run.parts) - 1]
    name = _best_reading(reader, run, Agreement(case, gender=run.gender), orders)
    if name and gender and name.stands_in.gender != gender:
        other = _best_reading(reader, run, Agreement(case, gender=gender), orders)
        name = other if other and other.score - name.score > _AGAINST_THE_NAME else None
    if not name or _opens_with_common_noun(reader, name, run):
        return None
    is_vouched_for = run.has_marks or (hinted and _is_said_to_be_person(reader))
    return name if is_vouched_for or _is_person(reader, name) else None


def _best_reading(reader: Reader, run: Run, known: Agreement, orders: Orders) -> Group | None:
    tables = list(map(reader.name_table, run.parts))
    top: Group | None = None
    for case, gender in tables[-1]:
        if known.case not in ("", case) or known.gender not in ("", gender):
            continue
        stands_in = Agreement(case, "Sing", gender, "Anim")
        for score, members in _readings(run.parts, tables, (case, gender), orders):
            score += reader.prior(stands_in, run.parts[-1])
            if not top or score > top.score:
                top = Group(tuple(members), members[0], stands_in, run.stop, score)
    return top


def _readings(
    parts: list[int], tables: list[NameTable], cell: tuple[str, str], orders: Orders
) -> Iterator[tuple[float, list[Member]]]:
    """Each order of roles that the parts can take in this case and gender."""
    for roles, score in orders.items():
        members = []
        for place, table, role in zip(parts, tables, roles, strict=True):
            if role in table.get(cell, ()):
                own_score, nominal = table[cell][role]
                score += own_score
                members.append(Member(place, nominal))
            elif role is Role.GIVEN_NAME and cell not in table and _is_listed_mans_name(table):
                score += UNLIKELY  # writers leave some undeclined: Жюль Верна
            else:
                break
        else:
            yield score, members


def _is_listed_mans_name(table: NameTable) -> bool:
    roles = table.get(("Nom", "Masc"), {})
    return Role.GIVEN_NAME in roles and roles[Role.GIVEN_NAME][1].score == 0


def _opens_with_common_noun(reader: Reader, name: Group, run: Run) -> bool:
    """Whether the first word stands before the name, as Директор and Улица do, or is part of it."""
    (place, part), case = name.members[0], name.stands_in.case
    common = best(
        each for each in reader.nominals(place) if each.stands_in.case in (case, "Nom", "")
    )
    if not reader.is_known(place) or (common and common.role in PERSON_ROLES):
        return False
    if not common:  # Театру is a noun's dative; Палий is listed only as a genitive plural
        is_noun = any(each.stands_in.number == "Sing" for each in reader.having(place, Role.NOUN))
        return is_noun and part.score < _LIKE_A_NAME
    if common.lemma in TITLES or common.lemma in GENERIC_TERMS:
        return True
    if part.score >= _LIKE_A_NAME:
        return False
    if reader.in_context:
        return reader.upos(place) != "PROPN"
    roles = [member.nominal.role for member in name.members]
    if roles[0] is not Role.SURNAME or Role.SURNAME in roles[1:]:
        return True
    if common.stands_in.animacy == "Anim" and _is_like_title(common.lemma):
        return True
    # The rest may be the noun's own genitive or dative: Дом Анны, Памятник Петру.
    may_depend = case in ("Gen", "Dat") and common.stands_in.case != case
    return may_depend and not run.has_marks and roles[-1] is not Role.PATRONYMIC


def _is_said_to_be_person(reader: Reader) -> bool:
    hints = reader.hints
    return hints.get("NameType") in ("Giv", "Pat", "Sur", "Prs") or hints.get("Animacy") == "Anim"


def _is_person(reader: Reader, name: Group) -> bool:
    """Something must tell it from the name of a place or a firm."""
    if any(_is_rather_other_word(reader, member) for member in name.members):
        return False
    if any(part.role is not Role.SURNAME and part.score >= TYPICAL for _, part in name.members):
        return True
    tags = [reader.words[place].tag for place, _ in name.members]
    if all(tag.upos == "PROPN" and tag.features.get("Animacy") == "Anim" for tag in tags):
        return True
    first, last = name.members[0].place, name.members[-1].nominal
    if tags[0].upos == "ADJ" or not reader.is_capitalized(first) or last.lemma in GENERIC_TERMS:
        return False
    surnames = {place for place, part in name.members if part.score >= _LIKE_A_NAME}
    known = {place for place, _ in name.members if reader.is_known(place)}
    if reader.in_context:
        return bool(surnames) and known <= surnames
    if first not in known:
        return name.stands_in.case == "Nom" or bool(surnames) or not known
    own = best(reader.nominals(first))
    is_no_head = not own or own.role in PERSON_ROLES or own.stands_in.case != "Nom"
    return (
        is_no_head
        and name.stands_in.case == "Nom"
        and any(part.role is Role.GIVEN_NAME for _, part in name.members)
    )


def _is_rather_other_word(reader: Reader, member: Member) -> bool:
    """As is Федерации, which might be a surname that does not decline."""
    place, part = member
    is_noun = part.role is Role.SURNAME and reader.having(place, Role.NOUN)
    return part.score <= (UNUSUAL if is_noun else UNLIKELY) and reader.is_known(place)
