"""Learn which words stand near each of the lemmas that compete for a form (лететь, лечить).

Besides annotated words, any form that can have only one lemma (лечит) is evidence, so raw text
teaches most of them.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from kuzdra.arrays import Floats, Ints
from kuzdra.formats.corpora import GoldSentence
from kuzdra.lexicon.slots import unpack
from kuzdra.model.schema.lemmas import CueTable
from kuzdra.training.tables.raw_words import RawWords
from kuzdra.words.batch import describe_word
from kuzdra.words.lemmas import Lemmatizer
from kuzdra.words.rivals import WINDOW, Contested, ending_cue, stem_cue

_CUE_LETTERS = 5
_MOST_CUES = 300
_GOLD_WEIGHT = 3
"""A labelled token of a contested form is the very case to be decided, so it counts for more."""
_DOUBT = 2.0
"""Added to a cue's seen and expected counts, so that a few sightings say little."""
_NEGLIGIBLE = 0.1
_NO_LEMMA = -1


class _Kind(NamedTuple):
    """One way of reading a token's neighbours."""

    cue: Callable[[str], str]
    steps: list[int]
    trust: float
    """Cues are not independent, so the sum of their evidence overstates it."""
    other_forms: float
    """The weight of the lemma's uncontested forms, whose neighbours differ in grammar."""


_KINDS = [
    _Kind(
        lambda key: stem_cue(key, _CUE_LETTERS), [*range(-WINDOW, 0), *range(1, WINDOW + 1)], 0.7, 1
    ),
    _Kind(ending_cue, [1], 0.5, 0.2),
]


def learn_cues(
    lemmatizer: Lemmatizer, sentences: Sequence[GoldSentence], raw: RawWords
) -> CueTable:
    """By lemma, the log ratio of how often a word is near it to how often it is anywhere."""
    key = lemmatizer.normalizer.key
    forms = [form for sentence in sentences for form in (*sentence.forms, "\n")]
    key_of = {form: key(form) for form in {*raw.spellings, *forms}}
    keys = sorted({*key_of.values(), *lemmatizer.lexicon.table.forms})
    numbers = {each: number for number, each in enumerate(keys)}
    rivals, sole, contested = _survey(lemmatizer, keys)
    lemma_numbers = {lemma: number for number, lemma in enumerate(rivals)}

    raw_text = np.array([numbers[key_of[form]] for form in raw.spellings])[raw.tokens]
    by_key = np.array([lemma_numbers.get(sole.get(each, ""), _NO_LEMMA) for each in keys])
    gold = [
        lemma_numbers.get(key(lemma), _NO_LEMMA) if lemma else _NO_LEMMA
        for sentence in sentences
        for lemma in (*sentence.lemmas, None)
    ]
    text = np.concatenate([raw_text, [numbers[key_of[form]] for form in forms]]).astype(np.intp)
    lemmas = np.concatenate([by_key[raw_text], gold]).astype(np.intp)
    is_contested = np.array([each in contested for each in keys])

    places = (lemmas != _NO_LEMMA).nonzero()[0]
    places = places[lemmas[places].argsort(kind="stable")]
    groups = np.split(places, np.diff(lemmas[places]).nonzero()[0] + 1) if len(places) else []
    cues: dict[str, dict[str, float]] = defaultdict(dict)
    for kind in _KINDS:
        names, of_key = np.unique([kind.cue(each) for each in keys], return_inverse=True)
        background = np.bincount(of_key, np.bincount(text, minlength=len(keys))) / len(text)
        for own in groups:
            near = of_key[text.take(own[:, None] + kind.steps, mode="clip")]
            weights = np.where(is_contested[text[own]], _GOLD_WEIGHT, kind.other_forms)
            for cue, ratio in _telling(near, weights, background).items():
                if abs(weight := round(kind.trust * ratio, 1)) > _NEGLIGIBLE:
                    cues[rivals[lemmas[own[0]]]][str(names[cue])] = weight
    return CueTable.of(cues, WINDOW, _CUE_LETTERS)


def _survey(lemmatizer: Lemmatizer, keys: list[str]) -> tuple[list[str], dict[str, str], set[str]]:
    """The lemmas that tie for some word, the words' lemmas where they have one, the other words."""
    normalizer, lexicon = lemmatizer.normalizer, lemmatizer.lexicon
    nearest_tags = lemmatizer.fit.argmax(axis=1)[lexicon.paradigms.slot_tag].tolist()
    rivals, sole, contested = set(), {}, set()
    for key in filter(lexicon.look_up, keys):
        word = describe_word(key, normalizer, lexicon)
        lemmas = [lemmatizer(word, tag) for tag in {nearest_tags[s] for s in unpack(word.slots)}]
        tied = {r.key for each in lemmas if isinstance(each, Contested) for r in each.rivals}
        if tied:
            rivals |= tied
            contested.add(key)
        elif len(found := set(map(normalizer.key, lemmas))) == 1:
            sole[key] = found.pop()
    return sorted(rivals), sole, contested


def _telling(near: Ints, weights: Floats, background: Floats) -> dict[int, float]:
    """Of a (tokens, neighbours) table, the words whose counts differ most from the expected."""
    words, inverse = np.unique(near, return_inverse=True)
    seen = np.bincount(inverse.ravel(), weights.repeat(near.shape[1]))
    ratios = np.log((seen + _DOUBT) / (seen.sum() * background[words] + _DOUBT))
    best = (-seen * np.abs(ratios)).argsort(kind="stable")[:_MOST_CUES]
    return dict(zip(words[best].tolist(), ratios[best].tolist(), strict=True))
