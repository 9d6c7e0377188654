"""The words of one phrase, each with its nominals weighed by what the tagger and the caller say."""

import functools
from collections.abc import Sequence

from kuzdra.lang.ru.phrases.declensions import is_possessive
from kuzdra.lang.ru.phrases.lexical import Vocabulary, ends_in_russian
from kuzdra.lang.ru.phrases.name_parts import TYPICAL
from kuzdra.lang.ru.phrases.nominal import (
    NAME_TYPES,
    PERSON_ROLES,
    UNTAGGED,
    Agreement,
    Nominal,
    Role,
    Word,
)
from kuzdra.tags import Features, Tag

_TRUST_WITHOUT_CONTEXT = 0.2
"""The tagger has learnt from sentences, and often errs on a bare phrase."""
_LEXICON_IN_CONTEXT = 0.4
"""The tagger has weighed the word's own odds already."""
_OTHER_CASE, _OTHER_NUMBER, _OTHER_CLASS, _OTHER_LEXEME = 3.0, 2.0, 2.5, 1.0
"""What it costs to contradict the tagger."""
_OBLIQUE, _OBLIQUE_TO_NORMALIZE = -6.0, -1.2
"""A bare phrase is seldom in another case, unless it is to be put into the nominative."""
_GENITIVE_PLURAL = -1.5
"""It has no ending, so many an unknown word looks like one."""
_NOT_LISTED_AS_NAME = -1.5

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

NameTable = dict[tuple[str, str], dict[Role, tuple[float, Nominal]]]
"""By case and gender, and then by role: a word's best nominal, and its score under the tag."""


class Weigher:
    """Scores a word's nominals under its tag, and remembers the result."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.nominals = functools.lru_cache(1 << 13)(self._weigh_nominals)
        self.name_parts = functools.lru_cache(1 << 13)(self._weigh_name_parts)

    def _weigh_nominals(self, word: Word, in_context: bool) -> list[Nominal]:
        """The best has 0."""
        vocabulary = self.vocabulary
        nominals = vocabulary.nominals(word.text)
        if word.tag.upos in _FUNCTION_WORDS:  # and so no abbreviation
            nominals = [each for each in nominals if each.stands_in.case]
        if word.is_capitalized and ends_in_russian(word.key) and vocabulary.is_known(word.text):
            nominals = nominals + self._as_unlisted_name(word, nominals, in_context)
        weight = _LEXICON_IN_CONTEXT if in_context and vocabulary.is_known(word.text) else 1
        scores = [weight * each.score - _cost(each, word, in_context) for each in nominals]
        top = max(scores, default=0)
        return [
            Nominal(n.role, n.stands_in, score - top, n.lemma, n.decline)
            for n, score in zip(nominals, scores, strict=True)
        ]

    def _as_unlisted_name(
        self, word: Word, listed: list[Nominal], in_context: bool
    ) -> list[Nominal]:
        """A word that the dictionary lists as something else may be a name all the same."""
        names, features = self.vocabulary.names, word.tag.features
        if word.tag.upos != "PROPN" or "Abbr" in features:
            return []
        found = [] if listed else names.of_thing(word.text)
        if features.get("Animacy") == "Anim" and (in_context or not listed):
            found += names.of_person(word.text)
        return [each._replace(score=each.score + _NOT_LISTED_AS_NAME) for each in found]

    def _weigh_name_parts(self, word: Word, in_context: bool) -> NameTable:
        table: NameTable = {}
        for each in self.vocabulary.names.of_person(word.text):
            score = each.score - _cost(each, word, in_context) / 2
            roles = table.setdefault((each.stands_in.case, each.stands_in.gender), {})
            if each.role not in roles or score > roles[each.role][0]:
                roles[each.role] = score, each
        return table


class Reader:
    """`hints` are the features that the caller named: some of them say which word is meant."""

    def __init__(
        self, weigher: Weigher, words: Sequence[Word], in_context: bool, hints: Features
    ) -> None:
        self.vocabulary, self._weigher = weigher.vocabulary, weigher
        self.words, self.in_context, self.hints = words, in_context, hints
        self._oblique = _OBLIQUE_TO_NORMALIZE if hints == {"Case": "Nom"} else _OBLIQUE

    def key(self, index: int) -> str:
        return self.words[index].key if 0 <= index < len(self.words) else ""

    def nominals(self, index: int) -> list[Nominal]:
        if index >= len(self.words):
            return []
        return self._weigher.nominals(self.words[index], self.in_context)

    def name_parts(self, index: int) -> NameTable:
        return self._weigher.name_parts(self.words[index], self.in_context)

    def having(self, index: int, role: Role) -> list[Nominal]:
        return [each for each in self.nominals(index) if each.role is role]

    def may_be(self, index: int, case: str) -> bool:
        return any(each.stands_in.case in (case, "") for each in self.nominals(index))

    def prior(self, stands_in: Agreement) -> float:
        """A bare phrase is taken for a nominative if it can be one."""
        if self.in_context or stands_in.case in ("Nom", ""):
            return 0
        is_genitive_plural = stands_in.number == "Plur" and stands_in.case in ("Gen", "Acc")
        return self._oblique + _GENITIVE_PLURAL if is_genitive_plural else self._oblique

    def meant(self, index: int) -> list[Nominal]:
        """The nominals of the phrase's head that the hints allow."""
        word, hints, nominals = self.words[index], self.hints, self.nominals(index)
        name_type, animacy, gender = (
            hints.get(name, "") for name in ("NameType", "Animacy", "Gender")
        )
        is_alone = len(self.words) == 1 and not self.in_context
        if is_alone and ends_in_russian(word.key) and (word.is_capitalized or name_type):
            nominals = nominals + self._as_hinted_name(word, bool(name_type or animacy or gender))
        if name_type:
            roles = (
                (NAME_TYPES[name_type],)
                if name_type in NAME_TYPES
                else PERSON_ROLES
                if name_type == "Prs"
                else (Role.THING_NAME, Role.NOUN, Role.ADJECTIVE)
            )
            nominals = [each for each in nominals if each.role in roles] or nominals
        if animacy:
            nominals = [
                each for each in nominals if each.stands_in.animacy in (animacy, "")
            ] or nominals
        if gender:
            nominals = [
                each
                for each in nominals
                if each.role is Role.ADJECTIVE
                or each.stands_in.gender in (gender, "")
                or each.stands_in.number == "Plur"
            ]
        return nominals

    def _as_hinted_name(self, word: Word, is_hinted: bool) -> list[Nominal]:
        names = self.vocabulary.names
        if not self.vocabulary.is_known(word.text) and word.is_capitalized:
            return []  # it has been read as a name already
        if is_hinted or word.tag.upos == "PROPN":
            found = names.of_person(word.text) + names.of_thing(word.text)
            return [each._replace(score=each.score / 2 - 0.5) for each in found]
        if is_possessive(word.key) and self.hints.get("Case") != "Nom":  # Столяров, not столяры
            return [each for each in names.of_person(word.text) if each.score >= TYPICAL]
        return []


def _cost(nominal: Nominal, word: Word, in_context: bool) -> float:
    """How far the nominal contradicts the word's tag."""
    if word.tag is UNTAGGED:
        return 0
    cost = _cost_of_tag(nominal.role, nominal.stands_in, word.tag)
    if word.lemma and nominal.lemma != word.lemma and nominal.role is not Role.ADJECTIVE:
        cost += _OTHER_LEXEME
    return cost if in_context else cost * _TRUST_WITHOUT_CONTEXT


@functools.lru_cache(1 << 16)
def _cost_of_tag(role: Role, stands_in: Agreement, tag: Tag) -> float:
    cost = 0.0 if role in _ROLES_OF_CLASSES.get(tag.upos, (role,)) else _OTHER_CLASS
    for name, own, price in zip(
        ("Case", "Number", "Gender", "Animacy"),
        stands_in,
        (_OTHER_CASE, _OTHER_NUMBER, _OTHER_LEXEME, _OTHER_LEXEME),
        strict=False,
    ):
        if own and tag.features.get(name, own) != own:
            cost += price
    return cost
