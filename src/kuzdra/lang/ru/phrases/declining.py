"""Walk through a phrase, and find all that changes with its head.

That is the head's own group, and whatever stands beside it in the same case: an adjective after
it, a name in apposition, the next item of a list. Genitives, prepositional phrases and whatever is
in quotes or brackets stay.
"""

from collections.abc import Iterator

from kuzdra.lang.ru.phrases.groups import CONJUNCTIONS, OPENING, Group, Member, agreeing, read_group
from kuzdra.lang.ru.phrases.names import read_name
from kuzdra.lang.ru.phrases.nominal import PERSON_ROLES, Agreement, Role, best
from kuzdra.lang.ru.phrases.numerals import Quantity, read_quantity
from kuzdra.lang.ru.phrases.reader import Reader
from kuzdra.lang.ru.phrases.word_lists import (
    CITIES_AND_RIVERS,
    GENERIC_TERMS,
    NAMED_IN_APPOSITION,
    RELATIONS,
    SETTLEMENTS,
    TITLES,
)

_SEPARATORS = CONJUNCTIONS | {"-", "–", "—", "/", ";"}
_FAR_LIKELIER = 3.0
_IN_HONOUR_OF = {"имени", "им.", "им", "памяти"}


def changed_words(reader: Reader, wanted: Agreement) -> dict[int, str | None] | None:
    """The new spellings by index; None if the words are no noun phrase."""
    start = 0
    while reader.key(start) in OPENING:
        start += 1
    first = _read_item(reader, start, "", hinted=True) if start < len(reader.words) else None
    if first is None:
        return None
    if isinstance(first, Quantity):
        if wanted.number or not wanted.case:
            return None
        return dict(form for each in _quantities(reader, first) for form in each.forms(wanted))
    first = _after_leading_genitive(reader, first)
    if is_subject(reader, first):
        return None
    forms = dict(first.forms(wanted))
    if first.stop < len(reader.words):
        for group, is_item in _followers(reader, _with_case(reader, first)):
            forms.update(group.forms(Agreement(wanted.case, wanted.number if is_item else "")))
    return forms


def with_following_adjectives(reader: Reader, group: Group) -> Group:
    """Such as those of молоко пастеризованное; not those of a genitive that follows."""
    index = group.stop
    while index < len(reader.words):
        if reader.key(index) in CONJUNCTIONS and index > group.head.index + 1:
            index += 1
        adjective = agreeing(reader, index, group.stands_in)
        if not adjective or adjective.lemma == "который" or _opens_own_group(reader, index, group):
            break
        group = group.extended(Member(index, adjective))
        index += 1
    return group


def is_subject(reader: Reader, group: Group) -> bool:
    """Whether a predicate follows, which makes the words a clause: файл загружен."""
    if group.stop == len(reader.words) or reader.nominals(group.stop):
        return False
    features = reader.words[group.stop].tag.features
    return features.get("VerbForm") == "Fin" or "Variant" in features


def _opens_own_group(reader: Reader, index: int, group: Group) -> bool:
    own = read_group(reader, index)
    if own and own.head.index > index and own.head.nominal.role is not Role.ADJECTIVE:
        return True
    noun = best([each for each in reader.nominals(index) if each.role is not Role.ADJECTIVE])
    return bool(
        noun and noun.score == 0 and noun.stands_in.case == "Gen" and group.stands_in.case != "Nom"
    )


def _read_item(
    reader: Reader, start: int, case: str, hinted: bool = False
) -> Group | Quantity | None:
    if (
        start >= len(reader.words)
        or (
            len(reader.words) > 1
            and reader.words[start].tag.upos == "ADP"
            and not reader.words[start].text.istitle()
        )
        or (reader.words[start].tag.upos == "ADP" and not reader.nominals(start))
    ):
        return None
    if name := read_name(reader, start, case, hinted):
        return name
    if quantity := read_quantity(reader, start):
        return quantity
    group = read_group(reader, start, case, hinted)
    if group and group.stop < len(reader.words) and reader.words[group.head.index].is_capitalized:
        return _with_full_name(reader, group)
    return group


def _with_full_name(reader: Reader, group: Group) -> Group:
    """The head may be only the first word of a name: уважаемая Шевчук Ольга."""
    adjectives = group.members if group.head.nominal.role is Role.ADJECTIVE else group.members[:-1]
    name = (
        read_name(reader, adjectives[-1].index + 1, group.stands_in.case)
        if adjectives and adjectives[-1].index + 1 < len(reader.words)
        else None
    )
    return name._replace(members=adjectives + name.members) if name else group


def _after_leading_genitive(reader: Reader, group: Group) -> Group:
    """A genitive may come before its noun: такого рода снимки."""
    if group.stands_in.case != "Gen" or group.stop == len(reader.words):
        return group
    if reader.words[group.stop].is_capitalized or reader.key(group.stop) in OPENING:
        return group
    following = read_group(reader, group.stop)
    is_head = (
        following
        and following.head.nominal.role is Role.NOUN
        and following.stands_in.case in ("Nom", "Acc")
    )
    return (
        following
        if following
        and is_head
        and not all(reader.may_be(index, "Gen") for index, _ in following.members)
        else group
    )


def _with_case(reader: Reader, group: Group) -> Group:
    """A word that never changes shows no case, so that of its tag or the nominative is taken."""
    if group.stands_in.case:
        return group
    tagged = reader.words[group.head.index].tag.features.get("Case", "")
    return group._replace(
        stands_in=group.stands_in._replace(case=tagged if reader.in_context else "")
    )


def _quantities(reader: Reader, first: Quantity) -> Iterator[Quantity]:
    """A sum has several: сто рублей пять копеек."""
    quantity: Quantity | Group | None = first
    while isinstance(quantity, Quantity):
        yield quantity
        stop = quantity.stop + (reader.key(quantity.stop) in CONJUNCTIONS)
        quantity = read_quantity(reader, stop) if stop < len(reader.words) else None


def _followers(reader: Reader, head: Group) -> Iterator[tuple[Group, bool]]:
    """Each group that follows the head's case, and whether it follows its number too."""
    index, is_next_to_head, has_preposition = head.stop, True, False
    while index < len(reader.words):
        key, found, is_item = reader.key(index), None, True
        if key in _IN_HONOUR_OF:
            return
        if key in OPENING:
            index = _after_closing(reader, index)
            is_next_to_head = is_next_to_head and key == "("
            continue
        if key in _SEPARATORS:
            found = _participle(reader, head, index + 1) if key == "," else None
            if found:
                yield found, True
                return
            found = _next_item(reader, head, index + 1, is_next_to_head, has_preposition)
            if found:
                head, has_preposition = found, False
        elif (
            is_next_to_head
            and (longer := with_following_adjectives(reader, head._replace(stop=index))).stop
            > index
        ):
            found = longer
        elif reader.words[index - 1].tag.upos != "ADP":
            found, is_item = _apposition(reader, head, index, is_next_to_head), False
        if found:
            yield found, is_item
            index, is_next_to_head = found.stop, True
        else:
            has_preposition = has_preposition or reader.words[index].tag.upos == "ADP"
            index, is_next_to_head = _after_name(reader, index), False


def _after_closing(reader: Reader, opening: int) -> int:
    left, depth = reader.key(opening), 1
    for index in range(opening + 1, len(reader.words)):
        if reader.key(index) == OPENING[left] or (left == "„" and reader.key(index) == "”"):
            depth -= 1
        elif reader.key(index) == left:
            depth += 1
        if not depth:
            return index + 1
    return len(reader.words)


def _after_name(reader: Reader, index: int) -> int:
    """No part of somebody else's name may be taken for a name of its own."""
    name = read_name(reader, index) if reader.words[index].is_capitalized else None
    nominal = best(reader.nominals(index))
    return name.stop if name and nominal and nominal.role in PERSON_ROLES else index + 1


def _participle(reader: Reader, head: Group, index: int) -> Group | None:
    """The one that opens a clause: директор, действующий на основании устава."""
    while index < len(reader.words) and reader.words[index].tag.upos in ("ADV", "PART"):
        index += 1
    participle = agreeing(reader, index, head.stands_in)
    if not participle or (
        not participle.lemma.endswith(("ть", "ти", "чь", "ся", "сь"))
        and reader.words[index].tag.upos != "VERB"
    ):
        return None
    if head.stands_in.case == "Gen" and index - 2 > head.stop - 1:
        nearest = best(reader.nominals(index - 2))
        if nearest and nearest.stands_in.joined(participle.stands_in):
            return None
    return head._replace(members=(Member(index, participle),), stop=index + 1)


def _next_item(
    reader: Reader, head: Group, start: int, is_next_to_head: bool, has_preposition: bool
) -> Group | None:
    """After a tail, an item that may be another genitive belongs to the tail."""
    case = head.stands_in.case or "Nom"
    item = _read_item(reader, start, case)
    if not isinstance(item, Group) or item.head.nominal.lemma == "который":
        return None
    if is_next_to_head:
        return item
    is_name = item.head.nominal.role in PERSON_ROLES and head.stands_in.animacy == "Anim"
    if all(reader.may_be(index, "Gen") for index, _ in item.members) and not (
        is_name and len(item.members) > 1
    ):
        return None
    return (
        None if has_preposition and reader.key(start - 1) in CONJUNCTIONS and not is_name else item
    )


def _apposition(reader: Reader, head: Group, start: int, is_next_to_head: bool) -> Group | None:
    noun, word = head.head.nominal, reader.words[start]
    if is_next_to_head and noun.lemma in GENERIC_TERMS and word.is_capitalized:
        return _place_name(reader, head, start)
    is_acronym = not noun.stands_in.case  # it may be a title too: ИП Сидоров
    if head.stands_in.animacy != "Anim" and not (is_acronym and word.is_capitalized):
        return None
    may_be_name = word.is_capitalized and noun.role not in PERSON_ROLES
    if may_be_name and (name := _own_name(reader, head, start, is_next_to_head)):
        return name
    return _second_noun(reader, head, start) if is_next_to_head and not is_acronym else None


def _second_noun(reader: Reader, head: Group, start: int) -> Group | None:
    """Two nouns for one person (господин президент), or a name that serves as an adjective."""
    other, role = read_group(reader, start, head.stands_in.case), head.head.nominal.role
    if not other or other.head.nominal.role is not Role.NOUN or role is Role.ADJECTIVE:
        return None
    if role in PERSON_ROLES:  # Воробьёвы горы
        return other if other.stands_in.joined(head.stands_in) and len(head.members) == 1 else None
    is_alike = other.stands_in.animacy == "Anim" and other.stands_in.number == head.stands_in.number
    return other if is_alike and not reader.may_be(start, "Gen") else None


def _own_name(reader: Reader, head: Group, start: int, is_next_to_head: bool) -> Group | None:
    """The name of the person whom the head names by a title or a trade."""
    noun, case = head.head.nominal, head.stands_in.case
    if free := read_name(reader, start):
        name = read_name(reader, start, case)
        if not name or _fit(reader, free) - _fit(reader, name) > _FAR_LIKELIER:
            return None
        genitive = read_name(reader, start, "Gen")
        may_be_owner = bool(
            genitive and _fit(reader, name) - _fit(reader, genitive) < _FAR_LIKELIER
        )
    else:
        name = read_group(reader, start, case)
        if (
            not name
            or name.head.nominal.role not in PERSON_ROLES
            or name.head.nominal.score < -_FAR_LIKELIER
        ):
            return None
        if not name.stands_in.joined(Agreement(number=head.stands_in.number)):
            return None
        may_be_owner = any(each.stands_in.case == "Gen" for each in reader.nominals(start))
        # A lone Иванова is the genitive, unless it follows a title or a genitive of its own kind.
        if (
            may_be_owner
            and case not in ("Gen", "Acc")
            and not (is_next_to_head and noun.lemma in TITLES)
        ):
            return None
    if not may_be_owner:
        return name
    before = best(reader.nominals(start - 1))
    is_other_gender = (
        noun.stands_in.gender == "Fem"
        and name.stands_in.gender == "Masc"
        and noun.lemma not in TITLES
    )
    is_owned = before is not None and (before.lemma in RELATIONS or before.lemma in GENERIC_TERMS)
    return (
        None
        if is_owned or is_other_gender or (head.stands_in.animacy != "Anim" and case != "Nom")
        else name
    )


def _fit(reader: Reader, group: Group) -> float:
    """The score of a reading, whatever case a bare phrase is expected to have."""
    return group.score - reader.prior(group.stands_in)


def _place_name(reader: Reader, head: Group, start: int) -> Group | None:
    """It declines if the writer has declined it, and from the nominative only after some nouns."""
    kind, name = head.head.nominal.lemma, read_group(reader, start, head.stands_in.case)
    if not name or (name.head.nominal.role in PERSON_ROLES and kind not in SETTLEMENTS):
        return None
    case, number, gender, *_ = name.stands_in
    if name.head.nominal.role is Role.ADJECTIVE:  # улица Тверская
        return name if name.stands_in.joined(head.stands_in) else None
    if case == "Nom" or (case == "Acc" and gender != "Fem"):
        is_alike = (
            kind in CITIES_AND_RIVERS or gender == head.stands_in.gender or kind.endswith(".")
        )
        return (
            name
            if kind in SETTLEMENTS and number != "Plur" and gender != "Neut" and is_alike
            else None
        )
    may_be_owner = all(reader.may_be(index, "Gen") for index, _ in name.members)
    is_region = name.head.nominal.lemma in GENERIC_TERMS and len(name.members) > 1
    return None if may_be_owner and (kind not in NAMED_IN_APPOSITION or is_region) else name
