"""Learn which words stand near each of the lemmas that compete for a form (лететь, лечить).

Besides annotated words, any form that nearly always has one lemma (лечит) is evidence, so raw text
teaches most of them.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from kuzdra.arrays import Bools, Floats, Ints
from kuzdra.formats.corpora import GoldSentence
from kuzdra.lexicon.slots import unpack
from kuzdra.model.schema.lemmas import CueTable
from kuzdra.training.tables.raw_words import RawWords
from kuzdra.training.tables.topics import Topics, learn_topics
from kuzdra.words.batch import describe_word
from kuzdra.words.cues import ending_cue, next_word_cue, stem_cue
from kuzdra.words.lemmas import Lemmatizer
from kuzdra.words.rivals import WINDOW, Contested

_CUE_LETTERS = 5
_MOST_CUES = 100
_GOLD_WEIGHT = 3
"""A labelled token of a contested form is the very case to be decided, so it counts for more."""
_DOUBT = 2.0
"""Added to a cue's seen and expected counts, so that a few sightings say little."""
_NEGLIGIBLE = 0.1
_NEARLY_ALWAYS = 0.9
_TRUST_IN_TOPICS = 2.2
_NO_LEMMA = -1


class _Kind(NamedTuple):
    """One way of reading a token's neighbours."""

    cue: Callable[[str], str]
    steps: list[int]
    trust: float
    """Cues are not independent, so the sum of their evidence overstates it."""
    other_forms: float
    """The weight of the lemma's uncontested forms, whose neighbours differ in grammar."""


_STEMS = _Kind(
    lambda key: stem_cue(key, _CUE_LETTERS), [*range(-WINDOW, 0), *range(1, WINDOW + 1)], 0.35, 1
)
_ENDINGS = _Kind(ending_cue, [1], 0.5, 0.2)
_NEXT_WORDS = _Kind(next_word_cue, [1], 1, 0)


class _Text(NamedTuple):
    """The raw text and then the gold sentences, as numbers."""

    keys: list[str]
    lemmas: list[str]
    """The rivals come first."""
    token_keys: Ints
    token_lemmas: Ints
    is_contested_gold: Bools

    def cues(self, kind: _Kind) -> tuple[list[str], Ints]:
        """The cues' names, and each token's number among them."""
        names, of_key = np.unique([kind.cue(key) for key in self.keys], return_inverse=True)
        return names.tolist(), of_key[self.token_keys]


def learn_cues(
    lemmatizer: Lemmatizer, sentences: Sequence[GoldSentence], raw: RawWords
) -> CueTable:
    rivals, text = _read(lemmatizer, sentences, raw)
    weights: dict[str, dict[str, float]] = {rival: {} for rival in rivals}
    for kind in (_STEMS, _ENDINGS, _NEXT_WORDS):
        _add_weights(weights, text, kind)
    table = CueTable.of(weights, WINDOW, _CUE_LETTERS)
    names, cues = text.cues(_STEMS)
    if rivals and (topics := learn_topics(text.token_lemmas, cues, _STEMS.steps, len(text.lemmas))):
        _add_topics(table, topics, names)
    return table


def _read(
    lemmatizer: Lemmatizer, sentences: Sequence[GoldSentence], raw: RawWords
) -> tuple[list[str], _Text]:
    """The lemmas that tie for some word, and the text."""
    key = lemmatizer.normalizer.key
    forms = [form for sentence in sentences for form in (*sentence.forms, "\n")]
    gold = [key(lemma or "") for sentence in sentences for lemma in (*sentence.lemmas, None)]
    key_of = {form: key(form) for form in {*raw.spellings, *forms}}
    keys = sorted({*key_of.values(), *lemmatizer.lexicon.table.forms})
    rivals, usual, contested = _survey(lemmatizer, keys)
    lemmas = list(dict.fromkeys([*rivals, *usual.values()]))

    key_numbers, lemma_numbers = (dict(zip(each, itertools.count())) for each in (keys, lemmas))
    raw_keys = np.array([key_numbers[key_of[form]] for form in raw.spellings])[raw.tokens]
    by_key = np.array([lemma_numbers.get(usual.get(each, ""), _NO_LEMMA) for each in keys])
    gold_keys = np.array([key_numbers[key_of[form]] for form in forms], np.intp)
    gold_lemmas = np.array([lemma_numbers.get(lemma, _NO_LEMMA) for lemma in gold], np.intp)
    is_contested = np.array([key_of[form] in contested for form in forms], bool)
    return rivals, _Text(
        keys,
        lemmas,
        np.concatenate([raw_keys, gold_keys]),
        np.concatenate([by_key[raw_keys], gold_lemmas]),
        np.concatenate([np.zeros(len(raw_keys), bool), is_contested]),
    )


def _survey(lemmatizer: Lemmatizer, keys: list[str]) -> tuple[list[str], dict[str, str], set[str]]:
    """The lemmas that tie for some word, the words' usual lemmas, and the words with a tie."""
    normalizer, lexicon = lemmatizer.normalizer, lemmatizer.lexicon
    nearest_tags = lemmatizer.fit.argmax(axis=1)[lexicon.paradigms.slot_tag].tolist()
    rivals: set[str] = set()
    usual, contested = {}, set()
    for key in filter(lexicon.look_up, keys):
        word = describe_word(key, normalizer, lexicon)
        weights: dict[str, float] = defaultdict(float)
        for slot, weight in unpack(word.slots).items():
            tag = lexicon.paradigms.tag(slot).tag
            lemma = lemmatizer.uncased(word, tag, lemmatizer.way(slot, tag.upos))
            weights[normalizer.fold(lemma)] += weight
        best = max(weights, key=weights.__getitem__)
        if weights[best] >= _NEARLY_ALWAYS * sum(weights.values()):
            usual[key] = best
        for number in {nearest_tags[slot] for slot in unpack(word.slots) if len(weights) > 1}:
            if isinstance(lemma := lemmatizer(word, number), Contested):
                rivals.update(rival.key for rival in lemma.rivals)
                contested.add(key)
    return sorted(rivals), usual, contested


def _add_weights(weights: dict[str, dict[str, float]], text: _Text, kind: _Kind) -> None:
    """By rival, the log ratio of how often a cue is near it to how often it is anywhere."""
    names, cues = text.cues(kind)
    background, lemmas = np.bincount(cues) / len(cues), text.token_lemmas
    places = ((lemmas != _NO_LEMMA) & (lemmas < len(weights))).nonzero()[0]
    places = places[lemmas[places].argsort(kind="stable")]
    for own in np.split(places, np.diff(lemmas[places]).nonzero()[0] + 1) if len(places) else ():
        near = cues.take(own[:, None] + kind.steps, mode="clip")
        counts = np.where(text.is_contested_gold[own], _GOLD_WEIGHT, kind.other_forms)
        for cue, ratio in _telling(near, counts, background).items():
            if abs(weight := round(kind.trust * ratio, 1)) > _NEGLIGIBLE:
                weights[text.lemmas[lemmas[own[0]]]][names[cue]] = weight


def _add_topics(table: CueTable, topics: Topics, names: list[str]) -> None:
    """`names` are those of the topics' cues. The table gains the ones that it lacks."""
    rows = {names[row]: row for row in np.flatnonzero(topics.cues.any(axis=1)).tolist()}
    table.names = list(dict.fromkeys([*table.names, *rows]))
    padded = np.pad(topics.cues, [(0, 1), (0, 0)])
    cues = padded[[rows.get(name, -1) for name in table.names]]
    lemmas = topics.lemmas[: len(table.lemmas)]
    lemma_step, cue_step = (np.abs(each).max(initial=1e-6) / 127 for each in (lemmas, cues))
    table.lemma_topics = np.rint(lemmas / lemma_step).astype(np.int8)
    table.cue_topics = np.rint(cues / cue_step).astype(np.int8)
    table.topic_scale = float(_TRUST_IN_TOPICS * lemma_step * cue_step)


def _telling(near: Ints, weights: Floats, background: Floats) -> dict[int, float]:
    """Of a (tokens, neighbours) table, the words whose counts differ most from the expected."""
    words, inverse = np.unique(near, return_inverse=True)
    seen = np.bincount(inverse.ravel(), weights.repeat(near.shape[1]))
    ratios = np.log((seen + _DOUBT) / (seen.sum() * background[words] + _DOUBT))
    best = (-seen * np.abs(ratios)).argsort(kind="stable")[:_MOST_CUES]
    return dict(zip(words[best].tolist(), ratios[best].tolist(), strict=True))
