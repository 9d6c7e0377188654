"""Names that the corpora hardly show, for training to put in the place of ordinary ones."""

from collections.abc import Iterator, Mapping

from kuzdra.lang.base import StandIn
from kuzdra.lexicon.lexicon import Lexicon
from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.tags import Tag

_SURNAME_ENDINGS = {
    "Masc": {"Nom": "", "Gen": "а", "Dat": "у", "Acc": "а", "Ins": "ым", "Loc": "е"},
    "Fem": {"Nom": "а", "Gen": "ой", "Dat": "ой", "Acc": "у", "Ins": "ой", "Loc": "ой"},
}
_CASES = tuple(_SURNAME_ENDINGS["Masc"])
_SHORTEST, _LONGEST = 4, 10
_MOST_COUNTED, _RARE_CAPITAL, _ADJECTIVES = 300, 0.5, 0.3
_RARE_VERB, _LONGEST_LOOK_ALIKE = 10, 6
_VOWELS = tuple("аеиоуыэюя")
_KINDS_OF_NAME = [
    ("Anim", "Masc", "Sur"),
    ("Anim", "Fem", "Sur"),
    ("Anim", "Masc", "Giv"),
    ("Anim", "Fem", "Giv"),
    ("Inan", "Masc", "Geo"),
]


def stand_ins(lexicon: Lexicon, counts: Mapping[str, int]) -> Iterator[StandIn]:
    """Words of several kinds, with a tag that they have as names, made from the counted words."""
    for word, count in counts.items():
        tags = [lexicon.paradigms.tag(slot) for slot in lexicon.listed(word.lower())]
        if len(word) < _SHORTEST or not word.isalpha() or not tags:
            continue
        classes = {tag.upos for tag in tags}
        if word.islower() and classes <= {"NOUN", "ADJ", "PROPN"} and _may_name(word, counts):
            for tag in tags:
                yield from _as_surname(word.title(), tag, min(count, _MOST_COUNTED) ** 0.5)
        elif word.islower() and classes == {"VERB"} and count <= _RARE_VERB:
            yield from _as_look_alike(word)
        elif word.istitle() and classes == {"PROPN"}:
            if all("Fixd" in tag.marks for tag in tags):
                yield from _as_foreign_name(word)
        elif word.istitle() and not classes.isdisjoint(["NOUN", "ADJ"]):
            for tag in tags:
                if tag.features.get("NameType") == "Sur" and "Fixd" not in tag.marks:
                    yield StandIn("listed surname", tag.tag, word)


def _may_name(word: str, counts: Mapping[str, int]) -> bool:
    """Long words are no surnames, nor those that often have a capital as they are: Совет."""
    return len(word) <= _LONGEST and counts.get(word.title(), 0) <= _RARE_CAPITAL * counts[word] + 1


def _as_surname(word: str, tag: LexicalTag, weight: float) -> Iterator[StandIn]:
    """A noun or adjective serves as it is (Блок, Белый), or a genitive plural does (Монахов)."""
    case, number, gender = (tag.features.get(name, "") for name in ("Case", "Number", "Gender"))
    if (tag.upos, case, number) == ("NOUN", "Gen", "Plur") and word.endswith(("ов", "ев")):
        for own_gender, endings in _SURNAME_ENDINGS.items():
            for own_case, ending in endings.items():
                yield StandIn(
                    "plural", name_tag("Anim", own_gender, "Sur", own_case), word + ending
                )
    elif number == "Sing" and case in _CASES and "PronType" not in tag.features:
        if tag.upos == "ADJ":
            weight *= _ADJECTIVES
        for own_gender, own_case in _as_person(tag.upos, gender, case):
            name = name_tag("Anim", own_gender, "Sur", own_case)
            if (gender, own_gender) == ("Masc", "Fem"):
                name = undeclined(name)
            yield StandIn("common word", name, word, weight, needs_capital=True)


def _as_person(upos: str, gender: str, case: str) -> list[tuple[str, str]]:
    """The genders and cases of the surname that a singular form can be."""
    if gender == "Fem":  # Олег Сорока too, but no man is Белая
        return [("Fem", case), *[("Masc", case)] * (upos == "NOUN")]
    if gender != "Masc" or case == "Acc":
        return []
    forms = [("Masc", case), *[("Masc", "Acc")] * (case == "Gen")]
    if (upos, case) == ("NOUN", "Nom"):  # a woman's does not decline: Ольгу Заяц
        forms += [("Fem", each) for each in _CASES]
    return forms


def _as_foreign_name(word: str) -> Iterator[StandIn]:
    """A name that does not decline (Верди) may stand in any case."""
    if word.endswith(_VOWELS):
        for kind in _KINDS_OF_NAME:
            for case in _CASES:
                yield StandIn("foreign", undeclined(name_tag(*kind, case)), word)


def _as_look_alike(verb: str) -> Iterator[StandIn]:
    """A foreign name may be spelt as a verb by chance: Стивен Кончи, город Брей."""
    if len(verb) > _LONGEST_LOOK_ALIKE or verb.endswith(("а", "я", "ь", "ы")):
        return
    for kind in _KINDS_OF_NAME:
        if verb.endswith(_VOWELS):
            tags = [undeclined(name_tag(*kind, case)) for case in _CASES]
        else:
            tags = [name_tag(*kind, "Nom")] if "Masc" in kind else []
        yield from (StandIn("verb", tag, verb.title(), needs_capital=True) for tag in tags)


def undeclined(tag: Tag) -> Tag:
    return Tag.of(tag.upos, {**tag.features, "InflClass": "Ind"})


def name_tag(animacy: str, gender: str, kind: str, case: str) -> Tag:
    features = {"Animacy": animacy, "Case": case, "Gender": gender, "NameType": kind}
    return Tag.of("PROPN", features | {"Number": "Sing"})
