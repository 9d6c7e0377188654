"""A noun with the words before it that agree with it: the reading under which most of them do."""

from collections.abc import Iterator
from typing import NamedTuple

from kuzdra.lang.ru.phrases.compounds import FROZEN_FIRST_PARTS
from kuzdra.lang.ru.phrases.lexical import ends_in_russian
from kuzdra.lang.ru.phrases.nominal import Agreement, Nominal, Role, best
from kuzdra.lang.ru.phrases.reader import Reader
from kuzdra.lang.ru.phrases.word_lists import NAME_ENDINGS

CONJUNCTIONS = {"и", "или", "либо", ","}
OPENING = {"«": "»", '"': '"', "“": "”", "„": "“", "(": ")", "[": "]", "``": "''"}
MONTHS = frozenset(
    "января февраля марта апреля мая июня июля августа сентября октября ноября декабря".split()
)

_FOR_AGREEING = 4.5
"""What each word that agrees adds to a reading's score."""
_ADJECTIVE_AS_HEAD = -2.0
_LONGEST_GROUP = 16
_FUNCTION_WORDS = {*CONJUNCTIONS, *OPENING, *OPENING.values(), "его", "ее", "их", "же"}
_DECADES = (
    "двадцат",
    "тридцат",
    "сороков",
    "пятидес",
    "шестидес",
    "семидес",
    "восьмидес",
    "девяност",
    "нулев",
)
_GOVERNING = ("заведующ", "командующ", "главнокомандующ")
"""Their instrumental is their object, though it may seem to agree: заведующей кафедрой."""


class Member(NamedTuple):
    """A word of the phrase, by its index, as it is read."""

    index: int  # type: ignore[assignment]
    nominal: Nominal


class Group(NamedTuple):
    """Words that change together. Those between them, such as adverbs and initials, stay."""

    members: tuple[Member, ...]
    head: Member
    stands_in: Agreement
    stop: int
    score: float = 0

    def forms(self, wanted: Agreement) -> Iterator[tuple[int, str | None]]:
        """What `wanted` leaves open stays as it is."""
        case, number, gender, animacy, _ = self.stands_in
        if self.head.nominal.role is Role.ADJECTIVE or not self.head.nominal.stands_in.gender:
            gender, animacy = wanted.gender or gender, wanted.animacy or animacy
        for index, nominal in self.members:
            own_number = wanted.number or nominal.stands_in.number or number or "Sing"
            target = Agreement(
                wanted.case or case or "Nom", own_number, gender, animacy, wanted.is_counted
            )
            yield index, nominal.decline(target)

    def extended(self, member: Member) -> "Group":
        return self._replace(members=(*self.members, member), stop=member.index + 1)


Modifiers = dict[Agreement, tuple[float, tuple[Member, ...]]]
"""By what they agree in: the best reading of the words so far, and its score."""


def read_group(reader: Reader, start: int, case: str = "", hinted: bool = False) -> Group | None:
    """The group that begins at `start`, in `case` if that is given."""
    modifiers: Modifiers = {Agreement(case): (0, ())}
    found: Group | None = None
    is_list = False
    for index in range(start, min(start + _LONGEST_GROUP, len(reader.words))):
        is_list = is_list or (reader.key(index) in CONJUNCTIONS and found is not None)
        if _is_passed_over(reader, index):
            continue
        heads = reader.meant(index) if hinted else reader.nominals(index)
        group = _best_head(reader, index, heads, modifiers, is_list)
        if group and (not found or group.score > found.score):
            found = group
        if _governs_next(reader, index):
            return found and _as_date(found) if reader.key(index + 1) in MONTHS else found
        if not (
            modifiers := _with_modifier(modifiers, index, reader.having(index, Role.ADJECTIVE))
        ):
            break
    if found and found.head.nominal.role is Role.ADJECTIVE:
        return (
            _with_unlisted_name(reader, found)
            or _across_complement(reader, found)
            or _as_noun(reader, found)
        )
    return found and _with_calendar_years(reader, found)


def agreeing(reader: Reader, index: int, stands_in: Agreement) -> Nominal | None:
    """The word as an adjective that agrees so, if that is a likely reading of it."""
    adjectives = reader.having(index, Role.ADJECTIVE)
    return best(
        [
            each
            for each in adjectives
            if each.score > -_FOR_AGREEING and stands_in.joined(each.stands_in)
        ]
    )


def _best_head(
    reader: Reader, index: int, heads: list[Nominal], modifiers: Modifiers, is_list: bool
) -> Group | None:
    top: tuple[float, Agreement, tuple[Member, ...], Nominal] | None = None
    for head in heads:
        if head.role is Role.NUMERAL:
            continue
        for shared, (score, members) in modifiers.items():
            stands_in = head.stands_in.joined(shared)
            if not stands_in and is_list and head.stands_in.number == "Plur":
                # Тверской и Московской областей
                stands_in = head.stands_in.joined(shared._replace(number=""))
            if not stands_in and members and reader.in_context and _is_after_few(shared, head):
                stands_in = head.stands_in
                members = tuple(
                    Member(i, each._replace(stands_in=stands_in)) for i, each in members
                )
            if stands_in:
                score += head.score + reader.prior(stands_in)
                score += _ADJECTIVE_AS_HEAD if head.role is Role.ADJECTIVE else 0
                if not top or score > top[0]:
                    top = score, stands_in, members, head
    if not top:
        return None
    score, stands_in, members, head = top
    member = Member(index, head)
    return Group((*members, member), member, stands_in, index + 1, score)


def _is_after_few(modifiers: Agreement, head: Nominal) -> bool:
    """After два, три and четыре a singular noun has plural adjectives: иностранных языка."""
    return (
        head.role is Role.NOUN
        and head.stands_in[:2] == ("Gen", "Sing")
        and modifiers[:2] == ("Gen", "Plur")
        and head.score == 0
    )


def _with_modifier(modifiers: Modifiers, index: int, adjectives: list[Nominal]) -> Modifiers:
    longer: Modifiers = {}
    for adjective in adjectives:
        for shared, (score, members) in modifiers.items():
            if joined := shared.joined(adjective.stands_in):
                score += adjective.score + _FOR_AGREEING
                if joined not in longer or score > longer[joined][0]:
                    longer[joined] = score, (*members, Member(index, adjective))
    return longer


def _is_passed_over(reader: Reader, index: int) -> bool:
    """Whether the word may stand before the head, and never changes."""
    word = reader.words[index]
    if index + 1 == len(reader.words):
        return False
    if word.key in _FUNCTION_WORDS or word.tag.features.get("NumForm") == "Roman":
        return True
    if word.key[0].isdigit() and word.key[-1].isdigit():
        return True
    if word.key.endswith("-") or word.key in "–—":  # аудио- и видеозаписи, 1941—1945 годы
        return len(word.key) > 1 or reader.key(index + 1).isdigit()
    if word.tag.upos in ("ADV", "PART") and not any(
        each.stands_in.case for each in reader.nominals(index)
    ):
        return True
    return _is_label(reader, index)


def _is_label(reader: Reader, index: int) -> bool:
    """Whether the word only describes the next, as in Java разработчик, гл. врач, Дойче Банк."""
    word, following = reader.words[index], reader.words[index + 1]
    nouns = reader.nominals(index + 1)
    if following.is_capitalized and any(each.lemma in NAME_ENDINGS for each in nouns):
        is_name = all(
            each.role not in (Role.NOUN, Role.ADJECTIVE) for each in reader.nominals(index)
        )
        if word.is_capitalized and is_name and reader.nominals(index):
            return True
    is_frozen = word.key in FROZEN_FIRST_PARTS
    if ends_in_russian(word.key) and not is_frozen:
        return False
    if not ends_in_russian(following.key):
        return (
            following.key.isalpha()
            and index + 2 < len(reader.words)
            and _is_label(reader, index + 1)
        )
    roles = (
        (Role.NOUN, Role.ADJECTIVE, Role.THING_NAME) if is_frozen else (Role.NOUN, Role.ADJECTIVE)
    )
    nouns = [each for each in nouns if each.role in roles and each.stands_in.case]
    if any(each.stands_in[:2] == ("Nom", "Sing") for each in nouns) and not reader.in_context:
        return True
    is_foreign = word.key.isascii() and word.key.isalpha()
    return any(
        each.score == 0 and (each.stands_in.case != "Gen" or is_foreign) for each in nouns
    ) and (is_foreign or not reader.may_be(index + 1, "Gen"))


def _governs_next(reader: Reader, index: int) -> bool:
    key, following = reader.key(index), reader.key(index + 1)
    if following in MONTHS:
        return True
    if key.startswith("сборн"):  # сборной России
        return bool(reader.having(index + 1, Role.THING_NAME))
    if key.startswith(_GOVERNING):
        return reader.may_be(index + 1, "Ins")
    return key.startswith("исполняющ") and following == "обязанности"


def _with_calendar_years(reader: Reader, group: Group) -> Group:
    """Years that have numbers are годов, not лет: 80-х годов."""
    index, year = group.head
    before = reader.key(index - 1)
    if year.lemma != "год" or not (before[:1].isdigit() or before.startswith(_DECADES)):
        return group

    def decline(wanted: Agreement) -> str | None:
        return year.decline(
            wanted._replace(case="Gen1") if wanted[:2] == ("Gen", "Plur") else wanted
        )

    head = Member(index, year._replace(decline=decline))
    return group._replace(members=(*group.members[:-1], head), head=head)


def _as_date(group: Group) -> Group:
    """The ordinal of a date agrees with число: первого мая is первое мая."""
    if group.head.nominal.role is not Role.ADJECTIVE or group.stands_in.number == "Plur":
        return group
    return group._replace(stands_in=group.stands_in._replace(gender="Neut"))


def _with_unlisted_name(reader: Reader, adjective: Group) -> Group | None:
    """The dictionary may know the noun only as a case of another word: Старая Русса."""
    index = adjective.stop
    if (
        index == len(reader.words)
        or not reader.words[index].text.istitle()
        or reader.having(index - 1, Role.NOUN)
    ):
        return None
    if any(each.role is not Role.NOUN for each in reader.nominals(index)):
        return None
    names = [
        each
        for each in reader.vocabulary.names.of_thing(reader.words[index].text)
        if each.stands_in.case
    ]
    return _best_head(
        reader, index, names, {adjective.stands_in: (adjective.score, adjective.members)}, False
    )


def _across_complement(reader: Reader, adjective: Group) -> Group | None:
    """A modifier may have words of its own before the head: освобождённая от налога сумма."""
    is_governed = True
    for index in range(adjective.stop, min(adjective.stop + _LONGEST_GROUP, len(reader.words))):
        word = reader.words[index]
        if word.tag.upos in ("ADP", "PUNCT"):
            if (
                word.tag.upos == "PUNCT"
                and word.key not in OPENING
                and word.key not in OPENING.values()
            ):
                return None
            is_governed = is_governed or word.tag.upos == "ADP"
        elif is_governed:
            is_governed = word.tag.upos not in ("NOUN", "PROPN", "PRON")
        elif noun := _agreeing_noun(reader, index, adjective.stands_in):
            members = adjective.members + noun.members
            return noun._replace(members=members, score=adjective.score + noun.score)
    return None


def _agreeing_noun(reader: Reader, start: int, stands_in: Agreement) -> Group | None:
    modifiers: Modifiers = {stands_in: (0, ())}
    for index in range(start, len(reader.words)):
        nouns = [
            each
            for each in reader.having(index, Role.NOUN)
            if each.stands_in.case and each.score > -_FOR_AGREEING
        ]
        if noun := _best_head(reader, index, nouns, modifiers, False):
            return noun
        if not (
            modifiers := _with_modifier(modifiers, index, reader.having(index, Role.ADJECTIVE))
        ):
            break
    return None


def _as_noun(reader: Reader, adjective: Group) -> Group | None:
    """An adjective with no noun is one itself; with words of its own, a person (дежурный по части).

    Before a noun that can only be the head, it is a slip, and nothing can be made of the phrase.
    """
    following = reader.nominals(adjective.stop)
    if (
        following
        and all(each.stands_in.case in ("Nom", "Acc") for each in following)
        and (
            reader.key(adjective.stop) != "обязанности"
            and adjective.stands_in.case == "Nom"
            and reader.words[adjective.stop - 1].tag.upos != "VERB"
        )
    ):
        return None
    is_participle = "щ" in reader.key(adjective.head.index)[-4:]
    if (
        adjective.stop == len(reader.words) and not is_participle
    ) or adjective.stands_in.gender == "Neut":
        return adjective
    return adjective._replace(stands_in=adjective.stands_in._replace(animacy="Anim"))
