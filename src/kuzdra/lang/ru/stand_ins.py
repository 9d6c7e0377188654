"""Names that the corpora hardly show, for training to put in the place of ordinary ones."""

from collections.abc import Iterator, Mapping

from kuzdra.lexicon.lexicon import Lexicon
from kuzdra.tags import Tag

_SURNAME_ENDINGS = {
    "Masc": {"Nom": "", "Gen": "а", "Dat": "у", "Acc": "а", "Ins": "ым", "Loc": "е"},
    "Fem": {"Nom": "а", "Gen": "ой", "Dat": "ой", "Acc": "у", "Ins": "ой", "Loc": "ой"},
}
_CASES = tuple(_SURNAME_ENDINGS["Masc"])
_SHORTEST = 4
_VOWELS = tuple("аеиоуыэюя")
_KINDS_OF_NAME = [
    ("Anim", "Masc", "Sur"),
    ("Anim", "Fem", "Sur"),
    ("Anim", "Masc", "Giv"),
    ("Anim", "Fem", "Giv"),
    ("Inan", "Masc", "Geo"),
]


def stand_ins(lexicon: Lexicon, counts: Mapping[str, int]) -> Iterator[tuple[str, Tag, str]]:
    """Words of several kinds, with a tag that they have as names, made from the counted words."""
    for word in counts:
        tags = [lexicon.paradigms.tag(slot) for slot in lexicon.listed(word.lower())]
        if len(word) < _SHORTEST or not word.isalpha() or not tags:
            continue
        classes = {tag.upos for tag in tags}
        if word.islower() and classes == {"NOUN"}:
            for tag in tags:
                yield from _as_surname(word.title(), tag.features)
        elif word.istitle() and classes == {"PROPN"}:
            if all("Fixd" in tag.marks for tag in tags):
                yield from _as_foreign_name(word)
        elif word.istitle() and not classes.isdisjoint(["NOUN", "ADJ"]):
            for tag in tags:
                if tag.features.get("NameType") == "Sur" and "Fixd" not in tag.marks:
                    yield "listed surname", tag.tag, word


def _as_surname(word: str, features: Mapping[str, str]) -> Iterator[tuple[str, Tag, str]]:
    """A noun serves as it is (Блок), or its genitive plural does (Монахов)."""
    case, number, gender = (features.get(name, "") for name in ("Case", "Number", "Gender"))
    if (case, number) == ("Gen", "Plur") and word.endswith(("ов", "ев")):
        for own_gender, endings in _SURNAME_ENDINGS.items():
            for own_case, ending in endings.items():
                yield "plural", _name("Anim", own_gender, "Sur", own_case), word + ending
    elif (number, gender) == ("Sing", "Masc") and case in _CASES and case != "Acc":
        yield "noun", _name("Anim", "Masc", "Sur", case), word
        if case == "Gen":
            yield "noun", _name("Anim", "Masc", "Sur", "Acc"), word


def _as_foreign_name(word: str) -> Iterator[tuple[str, Tag, str]]:
    """A name that does not decline (Верди) may stand in any case."""
    if word.endswith(_VOWELS):
        for kind in _KINDS_OF_NAME:
            for case in _CASES:
                tag = _name(*kind, case)
                yield "foreign", Tag.of(tag.upos, {**tag.features, "InflClass": "Ind"}), word


def _name(animacy: str, gender: str, kind: str, case: str) -> Tag:
    features = {"Animacy": animacy, "Case": case, "Gender": gender, "NameType": kind}
    return Tag.of("PROPN", features | {"Number": "Sing"})
