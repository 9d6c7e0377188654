"""When a predicted word is right, by the rules of CoNLL 2018 and of MorphoRuEval-2017."""

from collections.abc import Callable

from kuzdra.evaluation.alignment import PlacedWord
from kuzdra.lang.ru.morphorueval import PASSES_FOR, SCORED_FEATURES, UNCOUNTED_ADVERBS
from kuzdra.lang.ru.spelling import without_yo

Judge = Callable[[PlacedWord, PlacedWord], bool]

UNIVERSAL_FEATURES = """PronType NumType Poss Reflex Foreign Abbr Gender Animacy Number Case
Definite Degree VerbForm Mood Tense Aspect Voice Evident Polarity Person Polite""".split()

_NEUTRAL_UPOS = {"PROPN": "NOUN", "AUX": "VERB"}
_NOMINAL = ("Gender", "Number", "Case")


def same_upos(gold: PlacedWord, predicted: PlacedWord) -> bool:
    return gold.tag.upos == predicted.tag.upos


def same_features(gold: PlacedWord, predicted: PlacedWord) -> bool:
    ours, theirs = gold.tag.features, predicted.tag.features
    return ours == theirs or all(ours.get(name) == theirs.get(name) for name in UNIVERSAL_FEATURES)


def same_tag(gold: PlacedWord, predicted: PlacedWord) -> bool:
    return same_upos(gold, predicted) and same_features(gold, predicted)


def same_lemma(gold: PlacedWord, predicted: PlacedWord) -> bool:
    return gold.lemma in (None, "_", predicted.lemma)


def same_in_any_tagset(gold: PlacedWord, predicted: PlacedWord) -> bool:
    """The neutral score, which conventions hardly touch."""
    ours, theirs = (_NEUTRAL_UPOS.get(word.tag.upos, word.tag.upos) for word in (gold, predicted))
    features = gold.tag.features
    return ours == theirs and all(
        features[name] == predicted.tag.features.get(name) for name in _NOMINAL if name in features
    )


def counts_in_morphorueval(gold: PlacedWord) -> bool:
    is_uncounted = gold.tag.upos == "ADV" and gold.form.lower() in UNCOUNTED_ADVERBS
    return gold.tag.upos in SCORED_FEATURES and not is_uncounted


def same_in_morphorueval(gold: PlacedWord, predicted: PlacedWord) -> bool:
    upos, features = gold.tag.upos, gold.tag.features
    if upos != predicted.tag.upos and (upos, predicted.tag.upos) != ("NOUN", "PROPN"):
        return False
    return all(
        features[name] in (value := predicted.tag.features.get(name, ""), PASSES_FOR.get(value))
        for name in SCORED_FEATURES[upos]
        if name in features
    )


def same_folded_lemma(gold: PlacedWord, predicted: PlacedWord) -> bool:
    ours, theirs = (without_yo((word.lemma or "").lower()) for word in (gold, predicted))
    return ours in ("", theirs)


CONLL: dict[str, Judge] = {
    "UPOS": same_upos,
    "UFeats": same_features,
    "Lemmas": same_lemma,
    "AllTags": same_tag,
    "Neutral": same_in_any_tagset,
}
MORPHORUEVAL: dict[str, Judge] = {"Tokens": same_in_morphorueval, "Lemmas": same_folded_lemma}
