"""The words of one phrase, each with its nominals weighed by what the tagger and the caller say."""

import functools
from collections.abc import Sequence

from kuzdra.lang.ru.phrases.declensions import is_possessive
from kuzdra.lang.ru.phrases.nominal import (
    NAME_TYPES,
    PERSON_ROLES,
    TYPICAL,
    UNLIKELY,
    UNTAGGED,
    UNUSUAL,
    Agreement,
    Nominal,
    Role,
    Word,
    ends_in_russian,
    rescored,
)
from kuzdra.lang.ru.phrases.vocabulary import Vocabulary
from kuzdra.tags import Features, Tag

_CACHED_WORDS = 1 << 13

_COSTS_OF_FEATURES = {"Case": 3.0, "Number": 2.0, "Gender": 1.0, "Animacy": 1.0}
"""What it costs to contradict the tagger; and so for the part of speech and the lemma."""
_COST_OF_CLASS, _COST_OF_LEMMA = 2.5, 1.0
_TRUST_WITHOUT_CONTEXT = 0.2
"""The tagger has learnt from sentences, and often errs on a bare phrase."""
_TRUST_ON_NAMES = 0.5
"""The parts of a name tell more of each other than their tags do."""
_LEXICON_IN_CONTEXT = 0.4
"""The tagger has weighed a known word's own odds already."""

_OBLIQUE, _OBLIQUE_TO_NORMALIZE, _UNKNOWN_TO_NORMALIZE = UNLIKELY, UNUSUAL, -1.2
"""A bare phrase is seldom in another case, unless it is to be put into the nominative. Even then,
listed words that may be nominatives come back as they are: права человека."""
_GENITIVE_PLURAL = -1.5
"""It has no ending, so many an unknown word looks like one."""
_NOT_LISTED_AS_NAME = -1.5

_BIG_OR_GREATER, _SHARES = ("большая", "большую"), ("часть", "половин", "степень")
"""Only the stress tells бо́льшая часть from больша́я."""

_FUNCTION_WORDS = ("ADP", "CCONJ", "SCONJ", "PART")
_ROLES_OF_CLASSES = {
    "NOUN": (Role.NOUN,),
    "PRON": (Role.NOUN,),
    "PROPN": (*PERSON_ROLES, Role.THING_NAME),
    "ADJ": (Role.ADJECTIVE,),
    "DET": (Role.ADJECTIVE,),
    "VERB": (Role.ADJECTIVE,),
    "NUM": (Role.NUMERAL, Role.ADJECTIVE),
}
_ROLES_OF_NAME_TYPES = {"Prs": PERSON_ROLES} | {name: (role,) for name, role in NAME_TYPES.items()}
_ROLES_OF_THINGS = (Role.THING_NAME, Role.NOUN, Role.ADJECTIVE)

NameTable = dict[tuple[str, str], dict[Role, tuple[float, Nominal]]]
"""By case and gender, and then by role: a word's best nominal, and its score under the tag."""


class Weigher:
    """Scores a word's nominals under its tag, and remembers the result."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.nominals = functools.lru_cache(_CACHED_WORDS)(self._weigh_nominals)
        self.name_table = functools.lru_cache(_CACHED_WORDS)(self._weigh_as_name)

    def _weigh_nominals(self, word: Word, in_context: bool) -> list[Nominal]:
        """The best has 0."""
        nominals, is_known = (
            self.vocabulary.nominals(word.text),
            self.vocabulary.is_known(word.text),
        )
        if word.tag.upos in _FUNCTION_WORDS:  # so в and по are no abbreviations
            nominals = [each for each in nominals if each.stands_in.case]
        if (
            is_known
            and word.is_capitalized
            and word.tag.upos == "PROPN"
            and "Abbr" not in word.tag.features
        ):
            nominals = nominals + self._as_unlisted_name(word, bool(nominals), in_context)
        weight = _LEXICON_IN_CONTEXT if in_context and is_known else 1
        scores = [weight * each.score - _cost(each, word, in_context) for each in nominals]
        top = max(scores, default=0)
        return [
            Nominal(each.role, each.stands_in, score - top, each.lemma, each.decline)
            for each, score in zip(nominals, scores, strict=True)
        ]

    def _as_unlisted_name(self, word: Word, declines: bool, in_context: bool) -> list[Nominal]:
        """A word that the dictionary lists as something else may be a name all the same."""
        names = self.vocabulary.names
        found = [] if declines else names.of_thing(word.text)
        if word.tag.features.get("Animacy") == "Anim" and (in_context or not declines):
            found += names.of_person(word.text)
        return rescored(found, _NOT_LISTED_AS_NAME)

    def _weigh_as_name(self, word: Word, in_context: bool) -> NameTable:
        table: NameTable = {}
        for each in self.vocabulary.names.of_person(word.text):
            score = each.score - _TRUST_ON_NAMES * _cost(each, word, in_context)
            roles = table.setdefault((each.stands_in.case, each.stands_in.gender), {})
            if each.role not in roles or score > roles[each.role][0]:
                roles[each.role] = score, each
        return table


class Reader:
    """Answers questions about the words by index; past the end there is nothing.

    `hints` are the features that the caller named, some of which say which word is meant.
    """

    def __init__(
        self, weigher: Weigher, words: Sequence[Word], in_context: bool, hints: Features
    ) -> None:
        self.vocabulary, self._weigher = weigher.vocabulary, weigher
        self.words, self.size = words, len(words)
        self.in_context, self.hints = in_context, hints
        self._is_to_normalize = hints == {"Case": "Nom"}

    def key(self, index: int) -> str:
        return self.words[index].key if 0 <= index < self.size else ""

    def upos(self, index: int) -> str:
        return self.words[index].tag.upos if 0 <= index < self.size else ""

    def is_capitalized(self, index: int) -> bool:
        return index < self.size and self.words[index].is_capitalized

    def is_known(self, index: int) -> bool:
        return self.vocabulary.is_known(self.words[index].text)

    def nominals(self, index: int) -> list[Nominal]:
        if index >= self.size:
            return []
        nominals = self._weigher.nominals(self.words[index], self.in_context)
        if self.key(index) in _BIG_OR_GREATER and self.key(index + 1).startswith(_SHARES):
            return [each for each in nominals if each.lemma == "больший"]
        return nominals

    def name_table(self, index: int) -> NameTable:
        return self._weigher.name_table(self.words[index], self.in_context)

    def having(self, index: int, role: Role) -> list[Nominal]:
        return [each for each in self.nominals(index) if each.role is role]

    def may_be(self, index: int, case: str) -> bool:
        return any(each.stands_in.case in (case, "") for each in self.nominals(index))

    def prior(self, stands_in: Agreement, index: int) -> float:
        """Of the group that ends in this word. A bare phrase is a nominative if it can be."""
        if self.in_context or stands_in.case in ("Nom", ""):
            return 0
        score = _OBLIQUE
        if self._is_to_normalize:
            score = _OBLIQUE_TO_NORMALIZE if self.is_known(index) else _UNKNOWN_TO_NORMALIZE
        is_genitive_plural = stands_in.number == "Plur" and stands_in.case in ("Gen", "Acc")
        return score + _GENITIVE_PLURAL if is_genitive_plural else score

    def meant(self, index: int) -> list[Nominal]:
        """The nominals that the hints allow, of a word that may be the phrase's head."""
        nominals = self.nominals(index)
        name_type, animacy, gender = map(self.hints.get, ("NameType", "Animacy", "Gender"))
        if self.size == 1 and not self.in_context:
            nominals = nominals + self._as_lone_name(
                self.words[0], bool(name_type or animacy or gender)
            )
        if name_type:
            roles = _ROLES_OF_NAME_TYPES.get(name_type, _ROLES_OF_THINGS)
            nominals = [each for each in nominals if each.role in roles] or nominals
        if animacy:
            nominals = [
                each for each in nominals if each.stands_in.animacy in (animacy, "")
            ] or nominals
        return [each for each in nominals if _allows_gender(each, gender)] if gender else nominals

    def _as_lone_name(self, word: Word, is_hinted: bool) -> list[Nominal]:
        """What a word is not listed as, but the caller or its shape says that it may be."""
        if not ends_in_russian(word.key) or not (word.is_capitalized or "NameType" in self.hints):
            return []
        if word.is_capitalized and not self.is_known(0):
            return []  # it has been read as a name already
        names = self.vocabulary.names
        if is_hinted or word.tag.upos == "PROPN":
            found = names.of_person(word.text) + names.of_thing(word.text)
            return [each._replace(score=(each.score + TYPICAL) / 2) for each in found]
        if is_possessive(word.key) and self.hints.get("Case") != "Nom":  # Столяров, not столяры
            return [each for each in names.of_person(word.text) if each.score >= TYPICAL]
        return []


def _allows_gender(nominal: Nominal, gender: str) -> bool:
    own = nominal.stands_in
    return nominal.role is Role.ADJECTIVE or own.gender in (gender, "") or own.number == "Plur"


def _cost(nominal: Nominal, word: Word, in_context: bool) -> float:
    """How far the nominal contradicts the word's tag and lemma."""
    if word.tag is UNTAGGED:
        return 0
    cost = _cost_under_tag(nominal.role, nominal.stands_in, word.tag)
    if word.lemma and nominal.lemma != word.lemma and nominal.role is not Role.ADJECTIVE:
        cost += _COST_OF_LEMMA
    return cost if in_context else cost * _TRUST_WITHOUT_CONTEXT


@functools.lru_cache(1 << 16)
def _cost_under_tag(role: Role, stands_in: Agreement, tag: Tag) -> float:
    cost = 0.0 if role in _ROLES_OF_CLASSES.get(tag.upos, (role,)) else _COST_OF_CLASS
    for (name, price), own in zip(_COSTS_OF_FEATURES.items(), stands_in, strict=False):
        if own and tag.features.get(name, own) != own:
            cost += price
    return cost
