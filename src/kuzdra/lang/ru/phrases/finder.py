"""Pick a text's noun phrases out by their tags: a head, its modifiers, and its genitives.

Each phrase is as large as it can be, so phrases never overlap. There is no parser: a preposition,
a verb or a break in agreement ends a phrase.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kuzdra.doc import Sentence, Token
from kuzdra.lang.ru.phrases.word_lists import (
    CITIES_AND_RIVERS,
    CONJUNCTIONS,
    DASHES,
    MONTHS,
    NOUN_NUMERALS,
    PARTICLES_OF_NAMES,
    RELATIONS,
    SHORTENED_NUMERALS,
    TURKIC_SUFFIXES,
)
from kuzdra.words.cells import NOUNS

_LONGEST = 24
"""In tokens. It bounds the work on a list that has no end."""
_BETWEEN_MODIFIERS = CONJUNCTIONS | {"же"}
_PREPOSITIONS = {("в", "течение"), ("в", "качестве")}


class Span(NamedTuple):
    """Indices into the tokens of a sentence."""

    first: int
    head: int
    stop: int


def find_spans(sentence: Sentence) -> Iterator[Span]:
    tokens, index = list(sentence), 0
    while index < len(tokens):
        span = None
        if _may_open(tokens[index], tokens[index - 1].form.lower() if index else ""):
            span = _phrase(tokens[index : index + _LONGEST])
        if span:
            yield Span(index, index + span.head, index + span.stop)
        index += span.stop if span else 1


def _may_open(token: Token, before: str) -> bool:
    """A participle after a comma opens a clause, and the next noun is its object."""
    if token.upos == "VERB":
        return before != ","
    is_number = token.lemma in NOUN_NUMERALS or token.form in SHORTENED_NUMERALS
    return not is_number and (before, token.form.lower()) not in _PREPOSITIONS


def _phrase(tokens: list[Token]) -> Span | None:
    phrase = last = _group(tokens, 0)
    while phrase and last and (last := _genitive(tokens, last)):
        phrase = phrase._replace(stop=last.stop)
    return phrase


def _group(tokens: list[Token], first: int) -> Span | None:
    """Modifiers, their noun, and the rest of a name or an adjective after it."""
    modifiers: list[Token] = []
    for index in range(first, len(tokens)):
        token = tokens[index]
        if token.upos in NOUNS:
            if modifiers and not _are_its_modifiers(modifiers, tokens[first:index], token):
                return None
            return Span(first, index, _stop(tokens, index))
        if _is_modifier(token):
            modifiers.append(token)
        elif not modifiers or not _joins_modifiers(token, modifiers[-1]):
            return None
    return None


def _is_modifier(token: Token) -> bool:
    features = token.feats
    if token.upos == "ADJ":
        return "Variant" not in features and features.get("Degree") != "Cmp"
    if token.upos == "DET":
        return token.lemma != "который"
    return features.get("VerbForm") == "Part" and "Case" in features


def _joins_modifiers(token: Token, last: Token) -> bool:
    if token.form in DASHES:  # 1941—1945 годы
        return "NumForm" in last.feats
    return token.form.lower() in _BETWEEN_MODIFIERS or token.upos == "ADV"


def _are_its_modifiers(modifiers: list[Token], before: list[Token], noun: Token) -> bool:
    if (
        before[-1].form in CONJUNCTIONS
        or before[-1].form in DASHES
        or (noun.form.lower() in MONTHS and before[-1].form.isdigit())
    ):
        return False  # the day of a date is its head
    is_list = len(before) > len(modifiers)
    return all(_agrees(each, noun, is_list) for each in modifiers)


def _agrees(modifier: Token, noun: Token, is_list: bool) -> bool:
    """The tagger often confuses the nominative with the accusative, so they count as one."""
    cases, numbers, genders = (
        {modifier.feats.get(name), noun.feats.get(name)} - {None}
        for name in ("Case", "Number", "Gender")
    )
    if len(cases) > 1 and cases != {"Nom", "Acc"}:
        return False
    if modifier.upos == "VERB" and len(genders) > 1:
        return False
    return len(numbers) <= 1 or is_list or cases == {"Gen"}


def _stop(tokens: list[Token], head: int) -> int:
    stop = head + 1
    while stop < len(tokens) and _continues_name(tokens, head, stop):
        stop += 1
    return stop + 1 if stop < len(tokens) and _is_postposed(tokens, head, stop) else stop


def _continues_name(tokens: list[Token], head: int, index: int) -> bool:
    name, token = tokens[head], tokens[index]
    if name.upos != "PROPN":  # мая 1945
        is_year = index == head + 1 and name.form.lower() in MONTHS and token.form.isdigit()
        return is_year and not _group(tokens, index)
    if token.form.lower() in TURKIC_SUFFIXES or token.feats.get("NumForm") == "Roman":
        return True
    if token.form.lower() in PARTICLES_OF_NAMES:
        return index + 1 < len(tokens) and tokens[index + 1].form[:1].isupper()
    if token.upos != "PROPN" or _is_person(name) != _is_person(token):
        return False
    cases = {each.feats["Case"] for each in tokens[head : index + 1] if "Case" in each.feats}
    return len(cases) <= 1 or (_is_person(name) and token.feats.get("Case") != "Gen")


def _is_postposed(tokens: list[Token], head: int, index: int) -> bool:
    """An adjective after its noun: Пётр Первый. In the nominative it is rather a predicate."""
    token = tokens[index]
    if token.upos == "VERB" or not _is_modifier(token) or "Case" not in token.feats:
        return False
    if not _agrees(token, tokens[head], False) or _group(tokens, index):
        return False
    return token.upos == "DET" or token.form.istitle() or token.feats["Case"] != "Nom"


def _genitive(tokens: list[Token], owned: Span) -> Span | None:
    """The group that follows and depends on the last."""
    group, before = _group(tokens, owned.stop), tokens[owned.head]
    if not group or (before.upos == "PROPN" and _is_person(before)):
        return None
    head, words = tokens[group.head], tokens[group.first : group.stop]
    cases = [each.feats["Case"] for each in words if "Case" in each.feats]
    if not cases:  # народов СССР, мая 1945 г.
        is_year = before.form.lower() in MONTHS and words[0].form.isdigit()
        is_acronym = head.form.isupper() and len(head.form) > 1 and not _is_person(head)
        return group if is_year or is_acronym else None
    if head.feats.get("Case", cases[0]) != "Gen":
        return None
    may_be_apposition = (
        head.upos == "PROPN" and group.first == group.head and before.feats.get("Case") == "Gen"
    )
    return None if may_be_apposition and _is_its_own_name(tokens[: owned.head + 1], head) else group


def _is_its_own_name(before: list[Token], name: Token) -> bool:
    """As after президента, президента России and города."""
    noun = before[-1]
    if not _is_person(name):
        return noun.lemma in CITIES_AND_RIVERS
    if noun.upos == "PROPN":
        return any(each.upos == "NOUN" and _is_person(each) for each in before)
    return _is_person(noun) and noun.lemma not in RELATIONS


def _is_person(token: Token) -> bool:
    features = token.feats
    return features.get("Animacy") == "Anim" or features.get("NameType") in ("Giv", "Pat", "Sur")
