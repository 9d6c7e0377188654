"""Pick a text's noun phrases out by their tags: a head, its modifiers, and its genitives.

Each phrase is as large as it can be, so phrases never overlap. There is no parser: a preposition,
a verb or a break in agreement ends a phrase.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kuzdra.doc import Sentence, Token
from kuzdra.lang.ru.phrases.groups import CONJUNCTIONS, MONTHS
from kuzdra.lang.ru.phrases.name_parts import TURKIC_SUFFIXES
from kuzdra.lang.ru.phrases.names import PARTICLES
from kuzdra.lang.ru.phrases.word_lists import GENERIC_TERMS, RELATIONS
from kuzdra.words.cells import NOUNS

_LONGEST = 24
"""In tokens. It bounds the work on a list that has no end."""
_BETWEEN_MODIFIERS = CONJUNCTIONS | {"же", "«", "»", '"'}


class Span(NamedTuple):
    """Indices into a sentence."""

    first: int
    head: int
    stop: int


def find_spans(sentence: Sentence) -> Iterator[Span]:
    tokens, index = list(sentence), 0
    while index < len(tokens):
        window = tokens[index : index + _LONGEST]
        if span := _phrase(window):
            yield Span(index, index + span.head, index + span.stop)
        index += span.stop if span else 1


def _phrase(tokens: list[Token]) -> Span | None:
    phrase = last = _group(tokens, 0)
    while phrase and last and (last := _genitive(tokens, last)):
        phrase = phrase._replace(stop=last.stop)
    return phrase


def _group(tokens: list[Token], first: int) -> Span | None:
    """Modifiers, their noun, and the rest of a name or the adjectives after it."""
    modifiers: list[Token] = []
    for index in range(first, len(tokens)):
        token = tokens[index]
        if token.upos in NOUNS:
            is_list = any(each.form in CONJUNCTIONS for each in tokens[first:index])
            if not all(_agrees(each, token, is_list) for each in modifiers):
                return None
            if modifiers and tokens[index - 1].form in CONJUNCTIONS:
                return None
            return Span(first, index, _stop(tokens, index))
        if _is_modifier(token):
            modifiers.append(token)
        elif not modifiers or not (token.form.lower() in _BETWEEN_MODIFIERS or token.upos == "ADV"):
            return None
    return None


def _stop(tokens: list[Token], head: int) -> int:
    stop = head + 1
    while stop < len(tokens) and _continues_name(tokens, head, stop):
        stop += 1
    if stop < len(tokens) and _is_postposed(tokens, head, stop):
        stop += 1
    return stop


def _continues_name(tokens: list[Token], head: int, index: int) -> bool:
    name, token = tokens[head], tokens[index]
    if name.upos != "PROPN":
        return (
            name.form.lower() in MONTHS
            and token.form.isdigit()
            and index == head + 1
            and not _group(tokens, index)
        )
    if token.form.lower() in TURKIC_SUFFIXES or token.feats.get("NumForm") == "Roman":
        return True
    if token.form.lower() in PARTICLES:
        return index + 1 < len(tokens) and tokens[index + 1].form[:1].isupper()
    if token.upos != "PROPN":
        return False
    cases = {each.feats["Case"] for each in tokens[head : index + 1] if "Case" in each.feats}
    return _is_person(name) == _is_person(token) and (
        len(cases) <= 1 or (_is_person(name) and token.feats.get("Case") != "Gen")
    )


def _is_postposed(tokens: list[Token], head: int, index: int) -> bool:
    """An adjective after its noun, at the end of a clause or with a capital: Пётр Первый."""
    token = tokens[index]
    if token.upos not in ("ADJ", "DET") or "Case" not in token.feats or token.lemma == "который":
        return False
    if not _agrees(token, tokens[head], False) or _group(tokens, index):
        return False
    return token.upos == "DET" or token.form.istitle() or token.feats["Case"] != "Nom"


def _genitive(tokens: list[Token], owner: Span) -> Span | None:
    group = _group(tokens, owner.stop)
    if not group:
        return None
    before, head = tokens[owner.head], tokens[group.head]
    cases = [
        each.feats["Case"] for each in tokens[group.first : group.stop] if "Case" in each.feats
    ]
    if not cases:  # an abbreviation
        return (
            group
            if "Abbr" in head.feats
            and head.form.isupper()
            and not _is_person(head)
            and before.upos == "NOUN"
            else None
        )
    if head.feats.get("Case", cases[0]) != "Gen":
        return None
    if head.upos == "PROPN" and group.first == group.head and before.feats.get("Case") == "Gen":
        if _is_person(head) and before.lemma not in RELATIONS and _follows_title(tokens, owner):
            return None
        if (
            not _is_person(head)
            and before.lemma in GENERIC_TERMS
            and before.lemma in ("город", "река", "село")
        ):
            return None
    return None if before.upos == "PROPN" and _is_person(before) else group


def _follows_title(tokens: list[Token], owner: Span) -> bool:
    """A name after президента or президента России is the president's own."""
    noun = tokens[owner.head]
    if noun.upos == "PROPN":
        return any(_is_person(each) and each.upos == "NOUN" for each in tokens[: owner.head])
    return _is_person(noun)


def _is_person(token: Token) -> bool:
    features = token.feats
    return features.get("Animacy") == "Anim" or features.get("NameType") in ("Giv", "Pat", "Sur")


def _is_modifier(token: Token) -> bool:
    features = token.feats
    if token.upos == "ADJ":
        return "Variant" not in features and features.get("Degree") != "Cmp"
    if token.upos == "DET":
        return token.lemma != "который"
    return features.get("VerbForm") == "Part" and "Case" in features


def _agrees(modifier: Token, noun: Token, is_list: bool) -> bool:
    """The tagger often confuses the nominative with the accusative, so they count as one."""
    own, other = modifier.feats, noun.feats
    cases = {own.get("Case"), other.get("Case")} - {None}
    if len(cases) > 1 and cases != {"Nom", "Acc"}:
        return False
    numbers = {own.get("Number"), other.get("Number")} - {None}
    return len(numbers) <= 1 or is_list or cases == {"Gen"}
