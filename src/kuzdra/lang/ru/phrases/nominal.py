"""The terms in which the parts of a phrase agree."""

import enum
import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from kuzdra.tags import Tag

CASES = ("Nom", "Gen", "Dat", "Acc", "Ins", "Loc")
UNTAGGED = Tag("")

# Scores are logarithms. What the dictionary vouches for has 0.
TYPICAL = -0.7
POSSIBLE = -2.5
UNUSUAL = -4.0
UNLIKELY = -6.0
SLIGHTLY = 0.3
"""Enough to break a tie."""

ends_in_russian = re.compile("[а-яёА-ЯЁ]$").search


class Role(enum.IntEnum):
    """What a word does in a phrase. A participle, an ordinal and a determiner are adjectives."""

    NOUN = enum.auto()
    ADJECTIVE = enum.auto()
    NUMERAL = enum.auto()
    GIVEN_NAME = enum.auto()
    PATRONYMIC = enum.auto()
    SURNAME = enum.auto()
    THING_NAME = enum.auto()
    """A place, a firm or a product."""


NAME_TYPES = {"Giv": Role.GIVEN_NAME, "Pat": Role.PATRONYMIC, "Sur": Role.SURNAME}
PERSON_ROLES = tuple(NAME_TYPES.values())


class Agreement(NamedTuple):
    """Values of UD features. An empty one is left open."""

    case: str = ""
    number: str = ""
    gender: str = ""
    animacy: str = ""
    is_counted: bool = False
    """Whether the word stands after a number."""

    @classmethod
    def of(cls, features: Mapping[str, str]) -> "Agreement":
        get = features.get
        return cls(get("Case", ""), get("Number", ""), get("Gender", ""), get("Animacy", ""))

    @property
    def cell(self) -> tuple[str, str]:
        return self.case, self.number

    def joined(self, other: "Agreement") -> "Agreement | None":
        """What both say, unless they contradict each other. The plural has no genders."""
        case, number, gender, animacy, _ = self
        if case and other.case and other.case != case:
            return None
        if number and other.number and other.number != number:
            return None
        number = number or other.number
        if gender and other.gender and other.gender != gender and number != "Plur":
            return None
        return Agreement(
            case or other.case, number, gender or other.gender, animacy or other.animacy
        )


class Nominal(NamedTuple):
    """One way to read a written word as something that declines."""

    role: Role
    stands_in: Agreement
    """A word that never changes has no case."""
    score: float
    lemma: str
    """In lower case, without ё. An adjective's is masculine, and a participle's is its verb."""
    decline: Callable[[Agreement], str | None]
    """Spells the word in another agreement, whose case and number are given."""


class Word(NamedTuple):
    """A token of a phrase, or several that hyphens join."""

    text: str
    """Clean: without stress marks or look-alike letters."""
    key: str
    """In lower case, and without ё; so is the lemma."""
    tag: Tag
    lemma: str

    @property
    def is_capitalized(self) -> bool:
        return self.text[0].isupper()


def unchanging(text: str, role: Role, stands_in: Agreement, score: float = 0) -> Nominal:
    return Nominal(role, stands_in, score, text.lower(), lambda _: text)


def rescored(nominals: Iterable[Nominal], change: float) -> list[Nominal]:
    return [each._replace(score=each.score + change) for each in nominals]


def best(nominals: Iterable[Nominal]) -> Nominal | None:
    return max(nominals, key=lambda each: each.score, default=None)
