"""UniMorph's tags (N;GEN;PL) in Universal Dependencies terms."""

import functools

from kuzdra.errors import InputError
from kuzdra.tags import UPOS, Tag, feature_table

_PARTS_OF_SPEECH = {"N": "NOUN", "V": "VERB", "PRO": "PRON", "CONJ": "CCONJ", "COMP": "SCONJ"}
_PARTS_OF_SPEECH |= {"ART": "DET", "V.PTCP": "VERB", "V.CVB": "VERB", "V.MSDR": "VERB"}
_PARTS_OF_SPEECH |= {upos: upos for upos in UPOS}

_VALUES = {
    "Animacy": "ANIM:Anim INAN:Inan",
    "Aspect": "IPFV:Imp PFV:Perf FREQ:Hab HAB:Hab",
    "Case": "NOM:Nom GEN:Gen DAT:Dat ACC:Acc INS:Ins INST:Ins LOC:Loc ESS:Loc VOC:Voc ABL:Abl"
    " PRT:Par ERG:Erg TERM:Ter TRANS:Tra PRP:Cau IN+ESS:Ine IN+ALL:Ill IN+ABL:Ela AT+ESS:Ade"
    " AT+ALL:All AT+ABL:Abl ON+ESS:Sup ON+ALL:Sub ON+ABL:Del",
    "Definite": "DEF:Def INDF:Ind",
    "Degree": "CMPR:Cmp SPRL:Sup",
    "Gender": "MASC:Masc FEM:Fem NEUT:Neut",
    "Mood": "IND:Ind IMP:Imp COND:Cnd SBJV:Sub",
    "Number": "SG:Sing PL:Plur DU:Dual",
    "Person": "1:1 2:2 3:3",
    "Tense": "PRS:Pres PST:Past FUT:Fut",
    "VerbForm": "NFIN:Inf FIN:Fin V.PTCP:Part V.CVB:Conv V.MSDR:Vnoun",
    "Voice": "ACT:Act PASS:Pass MID:Mid",
}
_FEATURES = feature_table(_VALUES)


def has_part_of_speech(tags: str) -> bool:
    return not _PARTS_OF_SPEECH.keys().isdisjoint(_parts(tags))


def _parts(tags: str) -> list[str]:
    return [part.strip() for part in tags.split(";") if part.strip()]


@functools.lru_cache(maxsize=1 << 14)
def convert(tags: str) -> tuple[Tag, list[str]]:
    """The tag, and the UniMorph features that it does not express."""
    parts = _parts(tags)
    upos = next((_PARTS_OF_SPEECH[part] for part in parts if part in _PARTS_OF_SPEECH), "X")
    features = dict(_FEATURES[part] for part in parts if part in _FEATURES)
    if not features and not has_part_of_speech(tags) and tags != "_":
        raise InputError(f"expected UniMorph tags such as N;GEN;PL, not {tags[:40]!r}")
    if upos == "VERB" and features.keys() & {"Mood", "Person", "Tense"}:
        features.setdefault("VerbForm", "Fin")
    rest = [part for part in parts if part not in _FEATURES and part not in _PARTS_OF_SPEECH]
    return Tag.of(upos, features), rest
