"""A noun with the words before it that agree with it: the reading under which most of them do."""

from kuzdra.lang.ru.phrases.agreeing import (
    FOR_AGREEING,
    Group,
    Member,
    Modifiers,
    with_head,
    with_modifier,
)
from kuzdra.lang.ru.phrases.nominal import Agreement, Role, ends_in_russian
from kuzdra.lang.ru.phrases.reader import Reader
from kuzdra.lang.ru.phrases.word_lists import (
    BRACKETS,
    CONJUNCTIONS,
    DASHES,
    FROZEN_FIRST_PARTS,
    MONTHS,
    NAME_ENDINGS,
    PARTICIPLES_FOR_PEOPLE,
    PARTICIPLES_FOR_THINGS,
)

_LONGEST_GROUP = 16
_LONGEST_LABEL = 5
_MARKS = {*BRACKETS, *BRACKETS.values()}
_FUNCTION_WORDS = {*CONJUNCTIONS, *_MARKS, "его", "ее", "их", "же"}
_DECADES = tuple(
    "двадцат тридцат сороков пятидес шестидес семидес восьмидес девяност нулев".split()
)
_WITH_INSTRUMENTAL = ("заведующ", "командующ", "главнокомандующ")


def read_group(reader: Reader, start: int, case: str = "", hinted: bool = False) -> Group | None:
    """The group that begins at `start`, in `case` if that is given.

    With `hinted`, its head is the word that the caller's hints speak of.
    """
    modifiers: Modifiers = {Agreement(case): (0, ())}
    found: Group | None = None
    is_list = False
    for index in range(start, min(start + _LONGEST_GROUP, reader.size)):
        is_list = is_list or (found is not None and reader.key(index) in CONJUNCTIONS)
        if _is_passed_over(reader, index):
            continue
        heads = reader.meant(index) if hinted else reader.nominals(index)
        group = with_head(reader, modifiers, index, heads, is_list)
        if group and (not found or group.score > found.score):
            found = group
        if _governs_next(reader, index):
            return found and _as_noun(reader, found)
        if not (modifiers := with_modifier(reader, modifiers, index)):
            break
    if not found:
        return None
    if found.noun.role is not Role.ADJECTIVE:
        return _with_calendar_years(reader, found)
    if longer := _with_unlisted_name(reader, found) or _across_complement(reader, found):
        return longer
    return None if _fails_to_agree(reader, found) else _as_noun(reader, found)


def _is_passed_over(reader: Reader, index: int) -> bool:
    """Whether the word may stand before the head, and never changes."""
    _, key, tag, _ = reader.words[index]
    if index + 1 == reader.size:
        return False
    if key in _FUNCTION_WORDS or tag.features.get("NumForm") == "Roman":
        return True
    if key[0].isdigit() and key[-1].isdigit():
        return True
    if key in DASHES:  # 1941—1945 годы
        return "NumForm" in reader.words[index + 1].tag.features
    if key.endswith("-"):  # аудио- и видеозаписи
        return True
    if tag.upos in ("ADV", "PART") and not any(
        each.stands_in.case for each in reader.nominals(index)
    ):
        return True
    return _opens_foreign_name(reader, index) or _is_label(reader, index)


def _opens_foreign_name(reader: Reader, index: int) -> bool:
    """As in Дойче Банк."""
    if not (reader.is_capitalized(index) and reader.is_capitalized(index + 1)):
        return False
    roles = {each.role for each in reader.nominals(index)}
    is_name = bool(roles) and roles.isdisjoint((Role.NOUN, Role.ADJECTIVE))
    return is_name and any(each.lemma in NAME_ENDINGS for each in reader.nominals(index + 1))


def _is_label(reader: Reader, index: int, length: int = 1) -> bool:
    """Whether the word only describes the next one: Java разработчик, гл. врач, бизнес план."""
    key, following = reader.key(index), reader.key(index + 1)
    is_frozen, is_foreign = key in FROZEN_FIRST_PARTS, key.isascii() and key[-1:].isalpha()
    if ends_in_russian(key) and not is_frozen:
        return False
    if not ends_in_russian(following):
        may_go_on = not is_frozen and following.isalpha() and length < _LONGEST_LABEL
        return may_go_on and _is_label(reader, index + 1, length + 1)
    roles = (Role.NOUN, Role.THING_NAME if is_frozen else Role.ADJECTIVE)
    heads = [
        each for each in reader.nominals(index + 1) if each.role in roles and each.stands_in.case
    ]
    cells = {each.stands_in.cell for each in heads}
    # Before a genitive it is rather the head itself: зам. директора, клиент банка.
    if not reader.in_context and ("Nom", "Sing") in cells and ("Gen", "Sing") not in cells:
        return True
    if not any(each.score == 0 for each in heads):
        return False
    if is_frozen and not reader.is_capitalized(index + 1):  # it may govern any case: чек кассиру
        return False
    return is_foreign or not reader.may_be(index + 1, "Gen")


def _governs_next(reader: Reader, index: int) -> bool:
    """Whether the next word depends on this one, though it may seem to agree with it."""
    key, following = reader.key(index), reader.key(index + 1)
    if key.startswith("сборн"):  # сборной России
        return bool(reader.having(index + 1, Role.THING_NAME))
    if key.startswith(_WITH_INSTRUMENTAL):  # заведующей кафедрой
        return reader.may_be(index + 1, "Ins")
    return following in MONTHS or (key.startswith("исполняющ") and following == "обязанности")


def _as_noun(reader: Reader, group: Group) -> Group:
    """An adjective with no noun is one: a date (первое мая), or a person (дежурный по части)."""
    if group.noun.role is not Role.ADJECTIVE:
        return group
    if reader.key(group.stop) in MONTHS and group.stands_in.number == "Sing":
        return group.taken_as(gender="Neut")
    head = reader.key(group.head.place)
    if head.startswith(PARTICIPLES_FOR_THINGS):
        return group
    is_participle = "щ" in head[-4:] or head.startswith(PARTICIPLES_FOR_PEOPLE)
    is_person = group.stands_in.gender != "Neut" and (is_participle or group.stop < reader.size)
    return group.taken_as(animacy="Anim") if is_person else group


def _fails_to_agree(reader: Reader, adjective: Group) -> bool:
    """Whether a noun follows that can only be the head, as in главная бухгалтер."""
    cases = {each.stands_in.case for each in reader.nominals(adjective.stop)}
    has_object = reader.upos(adjective.stop - 1) == "VERB"
    return (
        bool(cases)
        and cases <= {"Nom", "Acc"}
        and adjective.stands_in.case == "Nom"
        and not has_object
    )


def _with_calendar_years(reader: Reader, group: Group) -> Group:
    """Years that have numbers are годов, not лет: 80-х годов."""
    place, year = group.head
    before = reader.key(place - 1)
    is_numbered = before[:1].isdigit() or before.startswith(_DECADES)
    if year.lemma != "год" or not (is_numbered or reader.key(place + 2) in ("века", "столетия")):
        return group

    def decline(wanted: Agreement) -> str | None:
        return year.decline(
            wanted._replace(case="Gen1") if wanted.cell == ("Gen", "Plur") else wanted
        )

    head = Member(place, year._replace(decline=decline))
    return group._replace(members=(*group.members[:-1], head), head=head)


def _with_unlisted_name(reader: Reader, adjective: Group) -> Group | None:
    """The dictionary may know the noun only as a case of another word: Старая Русса."""
    index = adjective.stop
    if not reader.is_capitalized(index) or reader.having(index - 1, Role.NOUN):
        return None
    if any(each.role is not Role.NOUN for each in reader.nominals(index)):
        return None
    names = reader.vocabulary.names.of_thing(reader.words[index].text)
    modifiers = {adjective.stands_in: (adjective.score, adjective.members)}
    return with_head(reader, modifiers, index, [each for each in names if each.stands_in.case])


def _across_complement(reader: Reader, adjective: Group) -> Group | None:
    """A modifier may have words of its own before the head: освобождённая от налога сумма."""
    awaits_own_noun = True
    for index in range(adjective.stop, min(adjective.stop + _LONGEST_GROUP, reader.size)):
        upos = reader.upos(index)
        if upos == "PUNCT":
            if reader.key(index) not in _MARKS:
                return None
        elif upos == "ADP" or awaits_own_noun:
            awaits_own_noun = upos not in ("NOUN", "PROPN", "PRON")
        elif group := _agreeing_noun(reader, index, adjective):
            return group
    return None


def _agreeing_noun(reader: Reader, start: int, adjective: Group) -> Group | None:
    modifiers: Modifiers = {adjective.stands_in: (adjective.score, adjective.members)}
    for index in range(start, reader.size):
        nouns = [
            each
            for each in reader.having(index, Role.NOUN)
            if each.stands_in.case and each.score > -FOR_AGREEING
        ]
        if group := with_head(reader, modifiers, index, nouns):
            return group
        if not (modifiers := with_modifier(reader, modifiers, index)):
            break
    return None
