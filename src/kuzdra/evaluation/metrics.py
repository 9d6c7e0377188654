"""When a predicted word is right, by the rules of CoNLL 2018 and of MorphoRuEval-2017."""

from collections.abc import Callable

from kuzdra.evaluation.alignment import Word

Judge = Callable[[Word, Word], bool]

UNIVERSAL_FEATURES = """PronType NumType Poss Reflex Foreign Abbr Gender Animacy Number Case
Definite Degree VerbForm Mood Tense Aspect Voice Evident Polarity Person Polite""".split()

_NEUTRAL_UPOS = {"PROPN": "NOUN", "AUX": "VERB"}
_NOMINAL = ("Gender", "Number", "Case")
_MORPHORUEVAL_FEATURES = {
    "NOUN": _NOMINAL,
    "PRON": _NOMINAL,
    "DET": _NOMINAL,
    "ADJ": (*_NOMINAL, "Variant", "Degree"),
    "VERB": ("Gender", "Number", "VerbForm", "Mood", "Tense"),
    "ADV": ("Degree",),
    "NUM": ("Gender", "Case"),
}
_UNCOUNTED_ADVERBS = {"как", "когда", "пока", "так", "где"}
_PASSES_FOR = {"Brev": "Short", "Pres": "Notpast", "Fut": "Notpast"}


def same_upos(gold: Word, predicted: Word) -> bool:
    return gold.tag.upos == predicted.tag.upos


def same_features(gold: Word, predicted: Word) -> bool:
    ours, theirs = gold.tag.features, predicted.tag.features
    return ours == theirs or all(ours.get(name) == theirs.get(name) for name in UNIVERSAL_FEATURES)


def same_tag(gold: Word, predicted: Word) -> bool:
    return same_upos(gold, predicted) and same_features(gold, predicted)


def same_lemma(gold: Word, predicted: Word) -> bool:
    return gold.lemma in (None, "_", predicted.lemma)


def same_in_any_tagset(gold: Word, predicted: Word) -> bool:
    """The neutral score, which conventions hardly touch."""
    ours, theirs = (_NEUTRAL_UPOS.get(word.tag.upos, word.tag.upos) for word in (gold, predicted))
    features = gold.tag.features
    return ours == theirs and all(
        features[name] == predicted.tag.features.get(name) for name in _NOMINAL if name in features
    )


def counts_in_morphorueval(gold: Word) -> bool:
    is_uncounted = gold.tag.upos == "ADV" and gold.form.lower() in _UNCOUNTED_ADVERBS
    return gold.tag.upos in _MORPHORUEVAL_FEATURES and not is_uncounted


def same_in_morphorueval(gold: Word, predicted: Word) -> bool:
    upos, features = gold.tag.upos, gold.tag.features
    if upos != predicted.tag.upos and (upos, predicted.tag.upos) != ("NOUN", "PROPN"):
        return False
    return all(
        features[name] in (value := predicted.tag.features.get(name, ""), _PASSES_FOR.get(value))
        for name in _MORPHORUEVAL_FEATURES[upos]
        if name in features
    )


def same_folded_lemma(gold: Word, predicted: Word) -> bool:
    ours, theirs = ((word.lemma or "").lower().replace("ё", "е") for word in (gold, predicted))
    return ours in ("", theirs)


CONLL: dict[str, Judge] = {
    "UPOS": same_upos,
    "UFeats": same_features,
    "Lemmas": same_lemma,
    "AllTags": same_tag,
    "Neutral": same_in_any_tagset,
}
MORPHORUEVAL: dict[str, Judge] = {"Tokens": same_in_morphorueval, "Lemmas": same_folded_lemma}
