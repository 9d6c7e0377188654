"""The nominals that decline by a paradigm of the dictionary, be the word listed or guessed."""

import functools
import math

from kuzdra.lang.ru.forms import COUNTED, plain_case
from kuzdra.lang.ru.phrases.nominal import (
    CASES,
    NAME_TYPES,
    PERSON_ROLES,
    SLIGHTLY,
    UNLIKELY,
    UNUSUAL,
    Agreement,
    Nominal,
    Role,
    unchanging,
)
from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.tags import Features
from kuzdra.text.casing import match_case
from kuzdra.words.analysis import Analysis
from kuzdra.words.forms import Forms

_CAPITALIZED_ADJECTIVE = -2.0
"""Its least score. A capital is no sign of a surname where a noun may follow: Невский проспект."""

_COUNTED_PLURALS = {
    ("год", "Gen"): "лет",
    ("человек", "Gen"): "человек",
    ("человек", "Dat"): "человекам",
    ("человек", "Acc"): "человек",
    ("человек", "Ins"): "человеками",
    ("человек", "Loc"): "человеках",
}
"""The plurals that stand after numbers, where they are not the usual ones."""
_NEVER_OBLIQUE = {"много", "немного", "мало", "немало"}


def listed_nominals(readings: list[Analysis], forms: Forms) -> list[Nominal]:
    """A word that never changes has one nominal for all its cases."""
    nominals: list[Nominal] = []
    fixed: dict[tuple[Role, Agreement], float] = {}
    for reading in readings:
        role, stands_in = _describe(forms.paradigms.tag(reading.slot))
        if role is None:
            continue
        score = math.log(max(reading.probability, math.exp(UNLIKELY)))
        if role is Role.ADJECTIVE and reading.word.istitle():
            score = max(score, _CAPITALIZED_ADJECTIVE)
        if role is Role.GIVEN_NAME and stands_in.number == "Plur":
            score += UNUSUAL
        if stands_in.case:
            lemma = forms.headword(reading)
            decline = functools.partial(_decline, forms, reading, role, lemma)
            nominals.append(Nominal(role, stands_in, score, lemma, decline))
        else:
            fixed.setdefault((role, stands_in), score)
    declined_roles = {each.role for each in nominals}
    for (role, stands_in), score in fixed.items():
        word = readings[0].word
        # Шмидт is rather a man's surname, and Анне a case of Анна.
        is_rather_a_case = (
            role is Role.GIVEN_NAME and role in declined_roles and not word.endswith("и")
        )
        score += UNLIKELY if is_rather_a_case else -SLIGHTLY
        nominals.append(unchanging(word, role, stands_in, score))
    return nominals


@functools.cache
def _describe(tag: LexicalTag) -> tuple[Role | None, Agreement]:
    stands_in, role = Agreement.of(tag.features), _role(tag)
    if stands_in.case not in CASES:
        return None, stands_in
    if "Fixd" not in tag.marks and "Abbr" not in tag.features:
        return role, stands_in
    number = "Sing" if role in PERSON_ROLES else "Plur" if "Pltm" in tag.marks else ""
    return role, stands_in._replace(case="", number=number)


def _role(tag: LexicalTag) -> Role:
    if tag.upos == "PROPN":
        return NAME_TYPES.get(tag.features.get("NameType", ""), Role.THING_NAME)
    if tag.upos in ("NOUN", "PRON"):
        return Role.NOUN
    return Role.NUMERAL if tag.upos == "NUM" else Role.ADJECTIVE


def _decline(
    forms: Forms, reading: Analysis, role: Role, lemma: str, wanted: Agreement
) -> str | None:
    if role is Role.NUMERAL and lemma in _NEVER_OBLIQUE:
        return reading.word if wanted.case in ("Nom", "Acc") else None
    if wanted.is_counted and wanted.number == "Plur" and (lemma, wanted.case) in _COUNTED_PLURALS:
        is_as_wanted = Agreement.of(reading.feats).cell == wanted.cell
        return (
            reading.word
            if is_as_wanted
            else match_case(_COUNTED_PLURALS[lemma, wanted.case], reading.word)
        )
    return forms.of_reading(reading, _features(role, wanted, reading.upos == "PRON"))


@functools.cache
def _features(role: Role, wanted: Agreement, is_pronoun: bool) -> Features:
    """A noun keeps its gender and animacy, and a numeral has no number."""
    case, number, gender, animacy, is_counted = wanted
    if role not in (Role.ADJECTIVE, Role.NUMERAL):
        features = {"Case": case} if is_pronoun else {"Case": case, "Number": number}
        return Features({**features, COUNTED: "Yes"} if is_counted else features)
    features = {"Case": plain_case(case)}
    if role is Role.ADJECTIVE:
        features["Number"] = number
    if gender and (number != "Plur" or role is Role.NUMERAL):
        features["Gender"] = gender
    if case == "Acc":
        features["Animacy"] = animacy or "Inan"
    return Features(features)
