"""What the MorphoRuEval-2017 competition scored."""

_NOMINAL = ("Gender", "Number", "Case")

SCORED_FEATURES = {
    "NOUN": _NOMINAL,
    "PRON": _NOMINAL,
    "DET": _NOMINAL,
    "ADJ": (*_NOMINAL, "Variant", "Degree"),
    "VERB": ("Gender", "Number", "VerbForm", "Mood", "Tense"),
    "ADV": ("Degree",),
    "NUM": ("Gender", "Case"),
}
"""By part of speech. The others do not count at all."""
UNCOUNTED_ADVERBS = {"как", "когда", "пока", "так", "где"}
PASSES_FOR = {"Brev": "Short", "Pres": "Notpast", "Fut": "Notpast"}
