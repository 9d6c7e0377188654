"""The declension of a name that no dictionary lists, told by its ending, role and gender.

A declension is twelve forms: the six cases in the singular, and then in the plural.
"""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from kuzdra.lang.ru.phrases.nominal import CASES, Role

Declension = tuple[str, ...]
CELLS = [(case, number) for number in ("Sing", "Plur") for case in CASES]

_VOWEL = "[аеёиоуыэюя]"
_CONSONANT = "[бвгджзклмнпрстфхцчшщ]"
_HUSHING = "[жчшщ]"
_LONGEST_ENDING = 4
_is_feminine_in_soft_sign = re.compile("([аыя]нь|[мвб]ь|[сф]ть|язь|еть|[еи]рь)$").search


class _Rule(NamedTuple):
    """The first of the endings is that of the nominative, which the pattern must end in."""

    matches: re.Pattern[str]
    endings: Declension


def _rule(pattern: str, endings: str) -> _Rule:
    """{V} is a vowel, {C} a consonant and {H} a hushing one; a dash is no ending."""
    pattern = pattern.format(V=_VOWEL, C=_CONSONANT, H=_HUSHING)
    return _Rule(re.compile(f"(?:{pattern})$"), tuple(each.strip("-") for each in endings.split()))


_FIXED = " ".join("-" * len(CELLS))
_HARD_ADJECTIVES = "ые ых ым ых ыми ых"
_SOFT_ADJECTIVES = "ие их им их ими их"

_MASCULINE_ADJECTIVES = [
    _rule("{V}.*[гкх]ий|^.{{1,3}}[сц]кий", f"ий ого ому ого им ом {_SOFT_ADJECTIVES}"),
    _rule("{V}.*({H}|{C}н)ий", f"ий его ему его им ем {_SOFT_ADJECTIVES}"),
    _rule("{V}.*{C}ый", f"ый ого ому ого ым ом {_HARD_ADJECTIVES}"),
    _rule("{V}.*([сц]к|[иу]х|ш)ой", f"ой ого ому ого им ом {_SOFT_ADJECTIVES}"),
    _rule("{V}.*([ое]в|[нт])ой", f"ой ого ому ого ым ом {_HARD_ADJECTIVES}"),
]
_FEMININE_ADJECTIVES = [
    _rule("{V}.*[гкх]ая|^.{{1,3}}[сц]кая", f"ая ой ой ую ой ой {_SOFT_ADJECTIVES}"),
    _rule("{V}.*{H}ая", f"ая ей ей ую ей ей {_SOFT_ADJECTIVES}"),
    _rule("{V}.*{C}ая", f"ая ой ой ую ой ой {_HARD_ADJECTIVES}"),
    _rule("{V}.*няя", f"яя ей ей юю ей ей {_SOFT_ADJECTIVES}"),
]
_NEUTER_ADJECTIVES = [
    _rule("{V}.*[гкх]ое", f"ое ого ому ое им ом {_SOFT_ADJECTIVES}"),
    _rule("{V}.*{C}ое", f"ое ого ому ое ым ом {_HARD_ADJECTIVES}"),
]
_POSSESSIVE = "{V}.*([ое]в|[^аеиоуэюя][иы]н)|ёв|^{C}.?{C}ов"
_MASCULINE_POSSESSIVE = _rule(_POSSESSIVE, "- а у а ым е ы ых ым ых ыми ых")
_FEMININE_POSSESSIVE = _rule(f"({_POSSESSIVE})а", "а ой ой у ой ой ы ых ым ых ыми ых")
_FAMILY_GENITIVE = _rule("{V}.*(ых|([гкхжчшщ]|[^аеиоуыэюя]н)их)", _FIXED)

_NOUNS_IN_A = [
    _rule("{V}а|^{C}*[ая]", _FIXED),
    _rule("ия", "я и и ю ей и и й ям й ями ях"),
    _rule("{V}я", "я и е ю ей е и й ям й ями ях"),
    _rule("[^жчшщгкхц]я", "я и е ю ей е и ь ям ь ями ях"),
    _rule("[гкх]а", "а и е у ой е и - ам - ами ах"),
    _rule("{H}а", "а и е у ей е и - ам - ами ах"),
    _rule("ца", "а ы е у ей е ы - ам - ами ах"),
    _rule("{C}а", "а ы е у ой е ы - ам - ами ах"),
]
_FLEETING_VOWELS = [
    _rule("{V}.*[лнрст]ёк", "ёк ька ьку ька ьком ьке ьки ьков ькам ьков ьками ьках"),
    _rule("{V}.*([её]н|{H})ок", "ок ка ку ка ком ке ки ков кам ков ками ках"),
    _rule("{V}.*{V}ец", "ец йца йцу йца йцем йце йцы йцев йцам йцев йцами йцах"),
    _rule("{V}лец", "ец ьца ьцу ьца ьцом ьце ьцы ьцов ьцам ьцов ьцами ьцах"),
    _rule("{V}ь?{C}ец", "ец ца цу ца цом це цы цов цам цов цами цах"),
]
_MASCULINE_NOUNS = [
    *_FLEETING_VOWELS,
    _rule("{V}.*ий", "й я ю я ем и и ев ям ев ями ях"),
    _rule("{V}й", "й я ю я ем е и ев ям ев ями ях"),
    _rule("{V}.*{C}ь", "ь я ю я ем е и ей ям ей ями ях"),
    _rule("{V}.*(?<=[гкх])", "- а у а ом е и ов ам ов ами ах"),
    _rule("{V}.*(?<={H})", "- а у а ем е и ей ам ей ами ах"),
    _rule("{V}.*(?<=ц)", "- а у а ем е ы ев ам ев ами ах"),
    _rule("{V}.*(?<={C})", "- а у а ом е ы ов ам ов ами ах"),
]
_STRESSED_PATRONYMIC = _rule("[кмь]ич", "- а у а ом е и ей ам ей ами ах")
_FEMININE_IN_SOFT_SIGN = _rule("{V}.*[бвдзлмнпрстф]ь", "ь и и ь ью и и ей ям ей ями ях")

_RULES = {
    (Role.SURNAME, "Masc"): [
        _MASCULINE_POSSESSIVE,
        _FAMILY_GENITIVE,
        *_MASCULINE_ADJECTIVES,
        *_NOUNS_IN_A,
        *_MASCULINE_NOUNS,
    ],
    (Role.SURNAME, "Fem"): [_FEMININE_POSSESSIVE, *_FEMININE_ADJECTIVES, *_NOUNS_IN_A],
    (Role.GIVEN_NAME, "Masc"): [*_NOUNS_IN_A, *_MASCULINE_NOUNS],
    (Role.GIVEN_NAME, "Fem"): _NOUNS_IN_A,
    (Role.PATRONYMIC, "Masc"): [_STRESSED_PATRONYMIC, *_MASCULINE_NOUNS],
    (Role.PATRONYMIC, "Fem"): _NOUNS_IN_A,
    (Role.THING_NAME, "Masc"): [*_MASCULINE_ADJECTIVES, *_MASCULINE_NOUNS],
    (Role.THING_NAME, "Fem"): [*_FEMININE_ADJECTIVES, *_NOUNS_IN_A, _FEMININE_IN_SOFT_SIGN],
    (Role.THING_NAME, "Neut"): _NEUTER_ADJECTIVES,
}


def declension(nominative: str, role: Role, gender: str) -> Declension:
    """The forms of a lower-case name. One that no rule fits does not change."""
    for matches, endings in _RULES[role, gender]:
        if matches.search(nominative):
            stem = nominative.removesuffix(endings[0])
            forms = tuple([stem + ending for ending in endings])
            return _inanimate(forms, gender) if role is Role.THING_NAME else forms
    return (nominative,) * len(CELLS)


def declines(forms: Declension) -> bool:
    return forms[0] != forms[1]


def gender_of_thing(name: str) -> str:
    if name.endswith(("а", "я")) or _is_feminine_in_soft_sign(name):
        return "Fem"
    return "Neut" if name[-1] in "еёиоуыэю" else "Masc"


def _inanimate(forms: Declension, gender: str) -> Declension:
    """With nominatives for the accusatives that the rules give as genitives."""
    accusative = forms[0] if gender == "Masc" else forms[3]
    return (*forms[:3], accusative, *forms[4:9], forms[6], *forms[10:])


def animate(forms: Declension) -> Declension:
    """With genitives for the accusatives that are like nominatives."""
    accusative = forms[1] if forms[3] == forms[0] else forms[3]
    return (*forms[:3], accusative, *forms[4:9], forms[7], *forms[10:])


def is_possessive(surname: str) -> bool:
    """As are Иванов and Пушкина."""
    return bool(_MASCULINE_POSSESSIVE.matches.search(surname.removesuffix("а")))


def nominatives(word: str) -> Iterator[str]:
    """Whatever some rule would decline into this word in the singular, and perhaps more."""
    for length in range(1, min(len(word) - 1, _LONGEST_ENDING) + 1):
        for ending, matches in _nominative_endings().get(word[-length:], ()):
            if matches.search(nominative := word[:-length] + ending):
                yield nominative


@functools.cache
def _nominative_endings() -> dict[str, set[tuple[str, re.Pattern[str]]]]:
    """By an oblique ending, the nominative endings and the patterns of the rules that have it."""
    found: dict[str, set[tuple[str, re.Pattern[str]]]] = {}
    for rules in _RULES.values():
        for matches, endings in rules:
            for ending in endings[1:6]:
                found.setdefault(ending, set()).add((endings[0], matches))
    return found
