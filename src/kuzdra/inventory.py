"""Which features exist: those of Universal Dependencies, and any others that a model uses."""

import difflib
from collections.abc import Collection, Iterable

from kuzdra.errors import InputError
from kuzdra.tags import UPOS, Tag

_UNIVERSAL = {
    "Abbr": "Yes",
    "Animacy": "Anim Hum Inan Nhum",
    "Aspect": "Hab Imp Iter Perf Prog Prosp",
    "Case": "Abe Abl Abs Acc Add Ade All Ben Cau Cmp Cns Com Dat Del Dis Ela Equ Erg Ess Gen Ill"
    " Ine Ins Lat Loc Nom Par Per Sbe Sbl Spl Sub Sup Tem Ter Tra Voc",
    "Clusivity": "Ex In",
    "Definite": "Com Cons Def Ind Spec",
    "Degree": "Abs Aug Cmp Dim Equ Pos Sup",
    "Evident": "Fh Nfh",
    "Foreign": "Yes",
    "Gender": "Com Fem Masc Neut",
    "Mood": "Adm Cnd Des Imp Ind Int Irr Jus Nec Opt Pot Prp Qot Sub",
    "NameType": "Com Geo Giv Nat Oth Pat Pro Prs Sur",
    "Number": "Coll Count Dual Grpa Grpl Inv Pauc Plur Ptan Sing Tri",
    "NumForm": "Combi Digit Roman Word",
    "NumType": "Card Dist Frac Mult Ord Range Sets",
    "Person": "0 1 2 3 4",
    "Polarity": "Neg Pos",
    "Polite": "Elev Form Humb Infm",
    "Poss": "Yes",
    "PronType": "Art Dem Emp Exc Ind Int Neg Prs Rcp Rel Tot",
    "Reflex": "Yes",
    "Style": "Arch Coll Expr Form Rare Slng Vrnc Vulg",
    "Tense": "Fut Imp Past Pqp Pres",
    "Typo": "Yes",
    "VerbForm": "Conv Fin Gdv Ger Inf Part Sup Vnoun",
    "Voice": "Act Antip Bfoc Cau Dir Inv Lfoc Mid Pass Rcp",
}


class Inventory:
    """Tells a mistyped name or value from one that a word merely lacks."""

    def __init__(self, tags: Iterable[Tag]) -> None:
        self._upos = set(UPOS)
        self._values: dict[str, set[str]] = {}
        for tag in tags:
            self._upos.add(tag.upos)
            for name, value in tag.features.items():
                self._values.setdefault(name, set()).update(value.split(","))

    def check_upos(self, upos: str) -> None:
        if upos not in self._upos:
            raise _unknown(upos, "part of speech", self._upos)

    def check(self, name: str, value: str) -> None:
        """The advice names what the model uses, where it has such a feature."""
        own, universal = self._values.get(name, set()), _UNIVERSAL.get(name, "").split()
        if not (own or universal):
            raise _unknown(name, "feature", self._values or _UNIVERSAL)
        for each in str(value).split(","):
            if each not in own and each not in universal:
                raise _unknown(each, f"value of {name}", own or universal)


def _unknown(given: str, kind: str, known: Collection[str]) -> InputError:
    by_lower = {each.lower(): each for each in known}
    if close := difflib.get_close_matches(str(given).lower(), by_lower, 1):
        advice = f"did you mean {by_lower[close[0]]}?"
    else:
        advice = f"choose from {' '.join(sorted(known))}"
    return InputError(f"{str(given)[:40]!r} is no {kind}: {advice}")
