"""Words that change together, and the search for the reading under which they agree."""

from collections.abc import Iterator
from typing import NamedTuple

from kuzdra.lang.ru.phrases.nominal import Agreement, Nominal, Role, best
from kuzdra.lang.ru.phrases.reader import Reader

FOR_AGREEING = 4.5
"""What each word that agrees adds to a reading's score."""
_ADJECTIVE_AS_HEAD = -2.0

Changes = Iterator[tuple[int, str | None]]
"""Words by index, each with its new spelling, or with None if it has no such form."""


class Member(NamedTuple):
    """A word of the phrase as it is read."""

    place: int
    nominal: Nominal


class Group(NamedTuple):
    """Words that change together. Those between them, such as adverbs and initials, stay."""

    members: tuple[Member, ...]
    head: Member
    stands_in: Agreement
    stop: int
    """The index of the word after it."""
    score: float = 0

    @property
    def noun(self) -> Nominal:
        return self.head.nominal

    def changes(self, wanted: Agreement) -> Changes:
        """What `wanted` leaves open stays as it is."""
        case, number, gender, animacy, _ = self.stands_in
        if self.noun.role is Role.ADJECTIVE or not self.noun.stands_in.gender:
            gender, animacy = wanted.gender or gender, wanted.animacy or animacy
        for place, nominal in self.members:
            own_number = wanted.number or nominal.stands_in.number or number or "Sing"
            yield (
                place,
                nominal.decline(
                    Agreement(wanted.case or case or "Nom", own_number, gender, animacy)
                ),
            )

    def taken_as(self, **values: str) -> "Group":
        return self._replace(stands_in=self.stands_in._replace(**values))  # type: ignore[arg-type]


Modifiers = dict[Agreement, tuple[float, tuple[Member, ...]]]
"""By what they agree in: the score and the members of the best reading of the words so far."""


def with_modifier(reader: Reader, modifiers: Modifiers, index: int) -> Modifiers:
    """The readings that the word can join as an adjective."""
    longer: Modifiers = {}
    for adjective in reader.having(index, Role.ADJECTIVE):
        for shared, (score, members) in modifiers.items():
            if joined := shared.joined(adjective.stands_in):
                score += adjective.score + FOR_AGREEING
                if joined not in longer or score > longer[joined][0]:
                    longer[joined] = score, (*members, Member(index, adjective))
    return longer


def with_head(
    reader: Reader, modifiers: Modifiers, index: int, heads: list[Nominal], is_list: bool = False
) -> Group | None:
    """The best group that one of the word's nominals makes with the modifiers."""
    top: tuple[float, Agreement, tuple[Member, ...], Nominal] | None = None
    for head in heads:
        for shared, (score, members) in modifiers.items():
            stands_in = head.stands_in.joined(shared)
            if not stands_in and is_list and head.stands_in.number == "Plur":
                # Тверской и Московской областей
                is_alike = head.stands_in._replace(number="").joined(shared)
                stands_in = is_alike and is_alike._replace(number="Plur")
            if not stands_in and reader.in_context and _is_after_few(shared, head):
                stands_in = head.stands_in
                members = tuple(
                    Member(n, each._replace(stands_in=stands_in)) for n, each in members
                )
            if stands_in and head.role is not Role.NUMERAL:
                score += head.score + reader.prior(stands_in, index)
                score += _ADJECTIVE_AS_HEAD if head.role is Role.ADJECTIVE else 0
                if not top or score > top[0]:
                    top = score, stands_in, members, head
    if not top:
        return None
    score, stands_in, members, head = top
    return Group((*members, Member(index, head)), Member(index, head), stands_in, index + 1, score)


def agreeing_adjective(reader: Reader, index: int, stands_in: Agreement) -> Nominal | None:
    """The word as an adjective that agrees so, if that is a likely reading of it."""
    adjectives = reader.having(index, Role.ADJECTIVE)
    adjectives = [
        each for each in adjectives if each.stands_in.animacy in ("", stands_in.animacy or "Inan")
    ]
    return best(
        each
        for each in adjectives
        if each.score > -FOR_AGREEING and stands_in.joined(each.stands_in)
    )


def may_be_genitive(reader: Reader, group: Group) -> bool:
    return all(reader.may_be(place, "Gen") for place, _ in group.members)


def _is_after_few(modifiers: Agreement, head: Nominal) -> bool:
    """After два, три and четыре a singular noun has plural adjectives: иностранных языка."""
    is_best_noun = head.role is Role.NOUN and head.score == 0
    return is_best_noun and (head.stands_in.cell, modifiers.cell) == (
        ("Gen", "Sing"),
        ("Gen", "Plur"),
    )
