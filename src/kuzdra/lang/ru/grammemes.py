"""OpenCorpora's grammemes in the terms of UD Russian-Taiga.

The mapping is one to many: `LexicalTag.also` lists what other tagsets call the same word, and a
feature that only context decides is left out or lists its values.
"""

import functools

from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.tags import feature_table, format_features, parse_features

_FEATURES = {
    "Abbr": "Abbr:Yes",
    "Animacy": "anim:Anim inan:Inan",
    "Aspect": "perf:Perf impf:Imp",
    "Case": "nomn:Nom gent:Gen gen1:Gen gen2:Gen datv:Dat accs:Acc acc2:Acc ablt:Ins loct:Loc"
    " loc1:Loc loc2:Loc voct:Voc",
    "Degree": "Supr:Sup",
    "Gender": "masc:Masc femn:Fem neut:Neut",
    "Mood": "indc:Ind impr:Imp",
    "NameType": "Name:Giv Surn:Sur Patr:Pat Geox:Geo Orgn:Com Trad:Pro",
    "Number": "sing:Sing plur:Plur",
    "Person": "1per:1 2per:2 3per:3 incl:1 excl:2",
    "Poss": "Poss:Yes",
    "Tense": "pres:Pres past:Past futr:Fut",
    "Voice": "actv:Act pssv:Pass",
}
_GRAMMEMES = feature_table(_FEATURES)

_PARTS_OF_SPEECH = {
    "NOUN": ("NOUN", "_", "PROPN"),
    "ADJF": ("ADJ", "Degree=Pos", ""),
    "ADJS": ("ADJ", "Degree=Pos|Variant=Short", ""),
    "COMP": ("ADJ", "Degree=Cmp", "ADV"),
    "VERB": ("VERB", "VerbForm=Fin|Voice=Act", ""),
    "INFN": ("VERB", "VerbForm=Inf|Voice=Act", ""),
    "GRND": ("VERB", "VerbForm=Conv|Voice=Act", ""),
    "PRTF": ("VERB", "VerbForm=Part", "ADJ"),
    "PRTS": ("VERB", "Variant=Short|VerbForm=Part", "ADJ"),
    "NUMR": ("NUM", "NumForm=Word|NumType=Card", ""),
    "ADVB": ("ADV", "Degree=Pos", "H"),
    "NPRO": ("PRON", "_", ""),
    "PRED": ("VERB", "_", "ADJ ADV"),
    "PREP": ("ADP", "_", ""),
    "CONJ": ("SCONJ", "_", "CCONJ CONJ"),
    "PRCL": ("PART", "_", "H"),
    "INTJ": ("INTJ", "_", ""),
    "PNCT": ("PUNCT", "_", ""),
    "NUMB": ("NUM", "NumForm=Digit|NumType=Card", ""),
    "ROMN": ("ADJ", "NumForm=Roman|NumType=Ord", ""),
    "LATN": ("X", "Foreign=Yes", ""),
    "SYMB": ("SYM", "_", ""),
}

_HINTS = {"tran", "intr", "Qual", "Fixd", "Sgtm", "Pltm", "Prdx", "Prnt", "Subx", "Impe", "Init"}
_SECOND_FORMS = {"gen2", "loc2", "acc2", "Cmp2", "Coun", "Af-p"}
_VARIANTS = {"Infr", "Slng", "Arch", "Litr", "Erro", "Dist", "Hypo"}
_VARIANTS |= {"V-oy", "V-ey", "V-be", "V-bi", "V-ej", "V-sh", "V-en"}

# What Taiga says of closed-class words that OpenCorpora does not: (its POS, UPOS, features).
_CLOSED_CLASSES = {
    ("NPRO", "PRON", "PronType=Prs"): "я ты он она оно мы вы они",
    ("NPRO", "PRON", "PronType=Prs|Reflex=Yes"): "себя",
    ("NPRO", "PRON", "Animacy=Inan|PronType=Dem"): "это то",
    ("NPRO", "PRON", "Animacy=Inan|PronType=Int,Rel,Exc"): "что",
    ("NPRO", "PRON", "Animacy=Anim|PronType=Int,Rel"): "кто",
    ("NPRO", "PRON", "Animacy=Inan|PronType=Ind"): "что-то что-нибудь что-либо кое-что нечто",
    ("NPRO", "PRON", "Animacy=Anim|PronType=Ind"): "кто-то кто-нибудь кто-либо кое-кто некто",
    ("NPRO", "PRON", "Animacy=Inan|PronType=Neg"): "ничто ничего нечего",
    ("NPRO", "PRON", "Animacy=Anim|PronType=Neg"): "никто некого",
    ("NPRO", "PRON", "PronType=Tot"): "многие многое немногие",
    ("ADJF", "DET", "Poss=Yes|PronType=Prs"): "мой твой наш ваш его её их ихний",
    ("ADJF", "DET", "Poss=Yes|PronType=Prs|Reflex=Yes"): "свой",
    ("ADJF", "DET", "Poss=Yes|PronType=Int,Rel"): "чей",
    ("ADJF", "DET", "Poss=Yes|PronType=Ind"): "чей-то чей-нибудь чей-либо",
    ("ADJF", "DET", "Poss=Yes|PronType=Neg"): "ничей",
    ("ADJF", "DET", "PronType=Dem"): "этот тот такой сей таковой этакий эдакий оный такой-то",
    ("ADJF", "DET", "PronType=Emp"): "сам самый",
    ("ADJF", "DET", "PronType=Int,Rel,Exc"): "какой который каковой кой",
    ("ADJF", "DET", "PronType=Ind"): "один некий некоторый какой-то какой-нибудь какой-либо"
    " кое-какой",
    ("ADJF", "DET", "PronType=Neg"): "никакой",
    ("ADJF", "DET", "PronType=Tot"): "весь каждый любой всякий всяческий другой иной многий"
    " немногий прочий остальной",
    ("ADVB", "ADV", "PronType=Dem"): "так там тут здесь тогда потом поэтому потому теперь сейчас"
    " туда сюда оттуда отсюда затем оттого столь настолько столько",
    ("ADVB", "ADV", "PronType=Int,Rel,Exc"): "как где куда откуда когда почему зачем отчего"
    " сколь сколько насколько",
    ("ADVB", "ADV", "PronType=Ind"): "как-то как-нибудь как-либо кое-как где-то где-нибудь"
    " где-либо кое-где куда-то куда-нибудь куда-либо откуда-то когда-то когда-нибудь когда-либо"
    " почему-то зачем-то отчего-то несколько некогда",
    ("ADVB", "ADV", "PronType=Neg"): "никогда нигде никуда ниоткуда никак ничего нисколько"
    " ничуть негде некуда незачем",
    ("ADVB", "ADV", "PronType=Tot"): "всегда везде всюду повсюду отовсюду иногда всячески всего"
    " навсегда",
    ("ADVB", "ADV", "Degree=Cmp|PronType=Tot"): "более менее больше меньше",
    ("ADVB", "ADV", "Degree=Sup|PronType=Tot"): "наиболее наименее",
    ("CONJ", "CCONJ", "_"): "и а но или либо да зато иль",
    ("CONJ", "CCONJ", "Polarity=Neg"): "ни",
    ("CONJ", "SCONJ", "Mood=Cnd"): "чтобы чтоб",
    ("PRCL", "PART", "Polarity=Neg"): "не ни нет",
    ("PRCL", "AUX", "Mood=Cnd"): "бы б",
    ("PRED", "VERB", "Polarity=Neg"): "нет нету нельзя",
    ("NUMR", "NUM", "NumType=Sets"): "оба двое трое четверо пятеро шестеро семеро",
    ("INFN", "VERB", "_"): "быть",
}
CLOSED_CLASS_WORDS = {
    (word, source): (upos, feats)
    for (source, upos, feats), words in _CLOSED_CLASSES.items()
    for word in words.split()
}
_ALSO_CLOSED = {"DET": "PRON ADJ NUM", "ADV": "H CONJ", "CCONJ": "CONJ", "AUX": "PART"}
_ALSO_CLOSED |= {"SCONJ": "CONJ"}


@functools.cache
def convert(
    grammemes: str, *, reflexive: bool = False, closed: tuple[str, str] | None = None
) -> LexicalTag:
    """Convert a tag. `closed` is the word's entry in `CLOSED_CLASS_WORDS`, if it has one."""
    source, *rest = grammemes.replace(" ", ",").split(",")
    upos, fixed, also = _PARTS_OF_SPEECH[source]
    features = {**parse_features(fixed), **dict(_GRAMMEMES[g] for g in rest if g in _GRAMMEMES)}
    marks = {each for each in rest if each in _HINTS or each in _SECOND_FORMS}
    if _VARIANTS.intersection(rest):
        marks.add("variant")

    if source == "NOUN":
        if "NameType" in features:
            upos, also = "PROPN", "NOUN"
        if "Fixd" in rest and "Abbr" not in rest:
            features["InflClass"] = "Ind"
    elif "Anum" in rest and "Apro" not in rest:
        features.pop("Degree", None)
        features |= {"NumForm": "Word", "NumType": "Ord"}
    elif source == "PRED":
        features.pop("Tense", None)
    elif source == "CONJ" and "Prnt" in rest:
        upos, also = "ADV", "H CONJ PART"
    elif "Coll" in rest:
        features["NumType"] = "Sets"
    if source != "NOUN":
        features.pop("NameType", None)
    if reflexive and "Voice" in features:
        features["Voice"] = "Mid"

    if closed:
        upos, also = closed[0], _ALSO_CLOSED.get(closed[0], also)
        if upos == "DET":
            features.pop("Degree", None)
            if "Fixd" in rest:  # его, её, их
                features = {}
        elif "VerbForm" in features:
            also = "AUX"
        features |= parse_features(closed[1])
        if "Reflex" in features and upos == "PRON":
            features.pop("Number", None)
    return LexicalTag(upos, format_features(features), " ".join(sorted(marks)), also)


def variant_marks(grammemes: str) -> frozenset[str]:
    """Those that set a form apart from the standard one: informal, archaic, misspelt."""
    return frozenset(_VARIANTS.intersection(grammemes.replace(" ", ",").split(",")))


def is_reflexive(form: str) -> bool:
    return form.endswith(("ся", "сь"))
