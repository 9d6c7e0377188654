"""The terms in which the parts of a phrase agree."""

import enum
from collections.abc import Callable, Mapping
from typing import NamedTuple

from kuzdra.tags import Tag

CASES = ("Nom", "Gen", "Dat", "Acc", "Ins", "Loc")


class Role(enum.Enum):
    """What a word does in a phrase. A participle, an ordinal and a determiner are adjectives."""

    NOUN = enum.auto()
    ADJECTIVE = enum.auto()
    NUMERAL = enum.auto()
    GIVEN_NAME = enum.auto()
    PATRONYMIC = enum.auto()
    SURNAME = enum.auto()
    THING_NAME = enum.auto()
    """A place, a firm or a product."""

    __hash__ = object.__hash__  # an enum's own hash is slow


PERSON_ROLES = (Role.GIVEN_NAME, Role.PATRONYMIC, Role.SURNAME)
NAME_TYPES = {"Giv": Role.GIVEN_NAME, "Pat": Role.PATRONYMIC, "Sur": Role.SURNAME}


class Agreement(NamedTuple):
    """Values of UD features. An empty one is left open."""

    case: str = ""
    number: str = ""
    gender: str = ""
    animacy: str = ""
    is_counted: bool = False
    """Whether it stands after a number."""

    @classmethod
    def of(cls, features: Mapping[str, str]) -> "Agreement":
        get = features.get
        return cls(get("Case", ""), get("Number", ""), get("Gender", ""), get("Animacy", ""))

    def joined(self, other: "Agreement") -> "Agreement | None":
        """What both say, unless they contradict each other. The plural has no genders."""
        case, number, gender, animacy, _ = self
        if other.case != case and case and other.case:
            return None
        if other.number != number and number and other.number:
            return None
        number = number or other.number
        if other.gender != gender and gender and other.gender and number != "Plur":
            return None
        return Agreement(
            case or other.case, number, gender or other.gender, animacy or other.animacy
        )


Decline = Callable[[Agreement], str | None]


class Nominal(NamedTuple):
    """One way to read a written word as something that declines."""

    role: Role
    stands_in: Agreement
    score: float
    """A logarithm: 0 is as likely as can be."""
    lemma: str
    """In lower case, without ё. An adjective's is masculine, and a participle's is its verb."""
    decline: Decline
    """Spells the word in another agreement, whose case and number are given."""


UNTAGGED = Tag("")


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


def best(nominals: "list[Nominal]") -> Nominal | None:
    return max(nominals, key=lambda each: each.score, default=None)
