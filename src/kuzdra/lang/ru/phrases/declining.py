"""Walk through a phrase, and find all that changes with its head.

That is the head's own group, and whatever stands beside it in the same case: an adjective after
it, an apposition, the next item of a list. Genitives, prepositional phrases and whatever is in
quotes or brackets stay.
"""

from collections.abc import Iterator

from kuzdra.lang.ru.phrases.agreeing import Group, Member, agreeing_adjective, may_be_genitive
from kuzdra.lang.ru.phrases.appositions import read_apposition
from kuzdra.lang.ru.phrases.counting import counted
from kuzdra.lang.ru.phrases.groups import read_group
from kuzdra.lang.ru.phrases.names import read_name
from kuzdra.lang.ru.phrases.nominal import PERSON_ROLES, Agreement, Role, best
from kuzdra.lang.ru.phrases.numerals import Quantity, read_quantity
from kuzdra.lang.ru.phrases.reader import Reader
from kuzdra.lang.ru.phrases.word_lists import BRACKETS, CONJUNCTIONS, DASHES

_SEPARATORS = CONJUNCTIONS | DASHES | {"/", ";"}
_OF_A_KIND = {"такого", "всякого", "разного", "различного", "подобного", "своего", "любого"}
_IN_HONOUR_OF = {"имени", "им.", "им", "памяти"}

Spellings = dict[int, str | None]
"""The new ones, by the words' indices."""


def declined(reader: Reader, wanted: Agreement) -> Spellings | None:
    """None, if the words are no noun phrase. Quotes make a name of anything, which then stays."""
    start = 0
    while reader.key(start) in BRACKETS:
        start += 1
    first = _read_item(reader, start, "", hinted=True)
    if isinstance(first, Quantity):
        return _declined_sum(reader, first, wanted) if wanted.case and not wanted.number else None
    if not first or _is_subject(reader, first := _after_leading_genitive(reader, first)):
        return {} if start and reader.size > 2 else None
    spellings = dict(first.changes(wanted))
    if first.stop < reader.size:
        for group, keeps_its_number in _followers(reader, _with_tagged_case(reader, first)):
            spellings.update(
                group.changes(Agreement(wanted.case, "" if keeps_its_number else wanted.number))
            )
    return spellings


def after_number(reader: Reader, number: float, case: str) -> Spellings | None:
    group = read_group(reader, 0)
    if not group or _is_subject(reader, group):
        return None
    return dict(counted(_with_following_adjectives(reader, group), number, case))


def _read_item(
    reader: Reader, start: int, case: str, hinted: bool = False
) -> Group | Quantity | None:
    if start >= reader.size:
        return None
    if reader.upos(start) == "ADP" and reader.size > 1 and not reader.words[start].text.istitle():
        return None
    name = read_name(reader, start, case, hinted) if reader.size > 1 else None
    item = name or read_quantity(reader, start)
    if not item and (group := read_group(reader, start, case, hinted)):
        return _with_full_name(reader, group) if reader.is_capitalized(group.head.place) else group
    return item


def _with_full_name(reader: Reader, group: Group) -> Group:
    """After adjectives, the head may be only the first word of a name: уважаемая Шевчук Ольга."""
    adjectives = group.members if group.noun.role is Role.ADJECTIVE else group.members[:-1]
    if not adjectives or group.stop == reader.size:
        return group
    name = read_name(reader, adjectives[-1].place + 1, group.stands_in.case)
    return name._replace(members=adjectives + name.members) if name else group


def _declined_sum(reader: Reader, first: Quantity, wanted: Agreement) -> Spellings:
    """It may have several quantities: сто рублей пять копеек."""
    spellings: Spellings = {}
    quantity: Quantity | Group | None = first
    while isinstance(quantity, Quantity):
        spellings.update(quantity.changes(wanted))
        has_conjunction = reader.key(quantity.stop) in CONJUNCTIONS
        quantity = read_quantity(reader, quantity.stop + 1 if has_conjunction else quantity.stop)
    return spellings


def _is_subject(reader: Reader, group: Group) -> bool:
    """Whether a predicate follows, which makes the words a clause: файл загружен."""
    if group.stop == reader.size or reader.nominals(group.stop):
        return False
    features = reader.words[group.stop].tag.features
    return features.get("VerbForm") == "Fin" or "Variant" in features


def _after_leading_genitive(reader: Reader, group: Group) -> Group:
    """A genitive may come before its noun: такого рода снимки."""
    if (
        group.stands_in.case != "Gen"
        or reader.is_capitalized(group.stop)
        or reader.key(group.stop) in BRACKETS
    ):
        return group
    other = read_group(reader, group.stop) if group.noun.role is not Role.ADJECTIVE else None
    if not other or other.noun.role is not Role.NOUN:
        return group
    if reader.key(group.head.place) == "рода" and reader.key(group.head.place - 1) in _OF_A_KIND:
        return other
    is_direct = other.stands_in.case in ("Nom", "Acc")
    return other if is_direct and not may_be_genitive(reader, other) else group


def _with_tagged_case(reader: Reader, group: Group) -> Group:
    """A word that never changes shows no case, but its context may."""
    if group.stands_in.case or not reader.in_context:
        return group
    return group.taken_as(case=reader.words[group.head.place].tag.features.get("Case", ""))


def _followers(reader: Reader, head: Group) -> Iterator[tuple[Group, bool]]:
    """Each group that follows the head's case, and whether it keeps its own number."""
    index, is_next_to_head, has_preposition = head.stop, True, False
    while index < reader.size and (key := reader.key(index)) not in _IN_HONOUR_OF:
        if key in BRACKETS:
            index, is_next_to_head = _after_closing(reader, index), is_next_to_head and key == "("
            continue
        if key == "," and (participle := _opening_participle(reader, head, index + 1)):
            yield participle, False
            return
        found, is_apposition = None, False
        if key in _SEPARATORS:
            if found := _next_item(reader, head, index + 1, is_next_to_head, has_preposition):
                head, has_preposition = found, False
        elif (
            is_next_to_head
            and (longer := _with_following_adjectives(reader, head._replace(stop=index))).stop
            > index
        ):
            found = longer
        elif reader.upos(index - 1) != "ADP":
            found, is_apposition = read_apposition(reader, head, index, is_next_to_head), True
        if found:
            yield found, is_apposition
        has_preposition = has_preposition or reader.upos(index) == "ADP"
        index, is_next_to_head = (
            found.stop if found else _after_word_or_name(reader, index),
            bool(found),
        )


def _with_following_adjectives(reader: Reader, group: Group) -> Group:
    """Such as those of молоко пастеризованное; not those of a genitive that follows."""
    while True:
        index = group.stop
        if reader.key(index) in CONJUNCTIONS and index > group.head.place + 1:
            index += 1
        adjective = agreeing_adjective(reader, index, group.stands_in)
        if not adjective or adjective.lemma == "который" or _opens_own_group(reader, index, group):
            return group
        group = group._replace(members=(*group.members, Member(index, adjective)), stop=index + 1)


def _opens_own_group(reader: Reader, index: int, before: Group) -> bool:
    own = read_group(reader, index)
    if own and own.head.place > index and own.noun.role is not Role.ADJECTIVE:
        return True
    noun = best(reader.nominals(index))
    is_genitive_noun = noun and noun.role is not Role.ADJECTIVE and noun.stands_in.case == "Gen"
    return bool(is_genitive_noun) and before.stands_in.case != "Nom"


def _opening_participle(reader: Reader, head: Group, start: int) -> Group | None:
    """The one that opens a clause: директор, действующий на основании устава."""
    index = start
    while reader.upos(index) in ("ADV", "PART"):
        index += 1
    participle = agreeing_adjective(reader, index, head.stands_in)
    if not participle:
        return None
    if reader.upos(index) != "VERB" and not participle.lemma.endswith(
        ("ть", "ти", "чь", "ся", "сь")
    ):
        return None
    nearest = best(reader.nominals(start - 2)) if start - 1 > head.stop else None
    if nearest and nearest.stands_in.case and nearest.stands_in.joined(participle.stands_in):
        return None  # it belongs to the last noun of the tail
    return head._replace(members=(Member(index, participle),), stop=index + 1)


def _next_item(
    reader: Reader, head: Group, start: int, is_next_to_head: bool, has_preposition: bool
) -> Group | None:
    """After a tail, an item that may be one more of the tail is taken for that."""
    item = _read_item(reader, start, head.stands_in.case or "Nom")
    if not isinstance(item, Group) or item.noun.lemma == "который":
        return None
    is_name = item.noun.role in PERSON_ROLES and head.stands_in.animacy == "Anim"
    if is_next_to_head or (is_name and len(item.members) > 1):
        return item
    may_follow_preposition = (
        has_preposition and reader.key(start - 1) in CONJUNCTIONS and not is_name
    )
    return None if may_follow_preposition or may_be_genitive(reader, item) else item


def _after_closing(reader: Reader, opening: int) -> int:
    left, depth = reader.key(opening), 1
    closing = (BRACKETS[left], "”") if left == "„" else (BRACKETS[left],)
    for index in range(opening + 1, reader.size):
        if reader.key(index) in closing:
            depth -= 1
        elif reader.key(index) == left:
            depth += 1
        if not depth:
            return index + 1
    return reader.size


def _after_word_or_name(reader: Reader, index: int) -> int:
    """No part of somebody else's name may be taken for a name of its own."""
    nominal = best(reader.nominals(index)) if reader.is_capitalized(index) else None
    name = read_name(reader, index) if nominal and nominal.role in PERSON_ROLES else None
    return name.stop if name else index + 1
