"""A second name for what the head names, which takes its case: директору Иванову, реке Волге."""

from kuzdra.lang.ru.phrases.agreeing import Group, may_be_genitive
from kuzdra.lang.ru.phrases.groups import read_group
from kuzdra.lang.ru.phrases.names import read_name
from kuzdra.lang.ru.phrases.nominal import PERSON_ROLES, Agreement, Role, best
from kuzdra.lang.ru.phrases.reader import Reader
from kuzdra.lang.ru.phrases.word_lists import (
    CITIES_AND_RIVERS,
    GENERIC_TERMS,
    NAMED_IN_APPOSITION,
    RELATIONS,
    SETTLEMENTS,
    TITLES,
)

_FAR_LIKELIER = 3.0


def read_apposition(reader: Reader, head: Group, start: int, is_next_to_head: bool) -> Group | None:
    """Only a person's name may stand further off: президенту России Владимиру Путину."""
    is_capitalized = reader.is_capitalized(start)
    if is_next_to_head and is_capitalized and head.noun.lemma in GENERIC_TERMS:
        return _place_name(reader, head, start)
    is_acronym = not head.noun.stands_in.case  # it may be a title too: ИП Сидоров
    if head.stands_in.animacy != "Anim" and not is_acronym:
        return None
    may_be_name = is_capitalized and head.noun.role not in PERSON_ROLES
    if may_be_name and (name := _persons_name(reader, head, start, is_next_to_head)):
        return name
    return _second_noun(reader, head, start) if is_next_to_head and not is_acronym else None


def _persons_name(reader: Reader, head: Group, start: int, is_next_to_head: bool) -> Group | None:
    case = head.stands_in.case
    if likeliest := read_name(reader, start):
        name = read_name(reader, start, case)
        if not name or _is_far_likelier(reader, likeliest, name):
            return None
        genitive = read_name(reader, start, "Gen")
        may_be_owner = genitive is not None and not _is_far_likelier(reader, name, genitive)
    else:
        name = _lone_name(reader, head, start)
        may_be_owner = any(each.stands_in.case == "Gen" for each in reader.nominals(start))
        # Иванова is a genitive, unless it follows a title or a word that is spelt as a genitive.
        is_after_title = is_next_to_head and head.noun.lemma in TITLES
        if may_be_owner and case not in ("Gen", "Acc") and not is_after_title:
            return None
    return None if name and may_be_owner and _is_owner(reader, head, name, start) else name


def _lone_name(reader: Reader, head: Group, start: int) -> Group | None:
    name = read_group(reader, start, head.stands_in.case)
    if not name or name.noun.role not in PERSON_ROLES or name.noun.score < -_FAR_LIKELIER:
        return None
    return name if name.stands_in.joined(Agreement(number=head.stands_in.number)) else None


def _is_far_likelier(reader: Reader, one: Group, other: Group) -> bool:
    """By the words alone, whatever case a bare phrase is expected to have."""
    fits = [
        each.score - reader.prior(each.stands_in, each.members[-1].place) for each in (one, other)
    ]
    return fits[0] - fits[1] > _FAR_LIKELIER


def _is_owner(reader: Reader, head: Group, name: Group, start: int) -> bool:
    """Whether a name that may be a genitive is somebody else's: дочь Александра Пушкина."""
    before = best(reader.nominals(start - 1))
    if before and (before.lemma in RELATIONS or before.lemma in GENERIC_TERMS):
        return True
    if head.stands_in.animacy != "Anim":
        return head.stands_in.case != "Nom"
    genders = head.noun.stands_in.gender, name.stands_in.gender
    return genders == ("Fem", "Masc") and head.noun.lemma not in TITLES


def _second_noun(reader: Reader, head: Group, start: int) -> Group | None:
    """Two nouns for one person (господин президент), or a name that serves as an adjective."""
    other = read_group(reader, start, head.stands_in.case)
    if not other or other.noun.role is not Role.NOUN or head.noun.role is Role.ADJECTIVE:
        return None
    if head.noun.role in PERSON_ROLES:  # Воробьёвы горы
        return other if other.stands_in.joined(head.stands_in) and len(head.members) == 1 else None
    is_alike = other.stands_in.animacy == "Anim" and other.stands_in.number == head.stands_in.number
    return other if is_alike and not reader.may_be(start, "Gen") else None


def _place_name(reader: Reader, head: Group, start: int) -> Group | None:
    """It declines if the writer has declined it, and from the nominative only after some nouns."""
    kind, name = head.noun.lemma, read_group(reader, start, head.stands_in.case)
    if not name or (name.noun.role in PERSON_ROLES and kind not in SETTLEMENTS):
        return None
    if name.noun.role is Role.ADJECTIVE:  # улица Тверская
        return name if name.stands_in.joined(head.stands_in) else None
    case, number, gender, *_ = name.stands_in
    if case == "Nom" or (case == "Acc" and gender != "Fem"):
        # A name that its ending would hide stays: в городе Мытищи, в селе Ивановка.
        is_alike = (
            kind in CITIES_AND_RIVERS or kind.endswith(".") or gender == head.stands_in.gender
        )
        return (
            name
            if kind in SETTLEMENTS and is_alike and number != "Plur" and gender != "Neut"
            else None
        )
    if not may_be_genitive(reader, name):
        return name
    is_region = name.noun.lemma in GENERIC_TERMS and len(name.members) > 1  # Тверской области
    is_named = kind in NAMED_IN_APPOSITION and head.stands_in.number != "Plur"
    return name if is_named and not is_region else None
