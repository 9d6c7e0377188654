"""Learn which words stand near each of the lemmas that compete for a form (лететь, лечить)."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from kuzdra.formats.corpora import GoldSentence
from kuzdra.lexicon.slots import unpack
from kuzdra.words.batch import describe_word
from kuzdra.words.lemmas import Lemmatizer
from kuzdra.words.rivals import WINDOW, Contested

_MOST_CUES = 150


def learn_cues(
    lemmatizer: Lemmatizer, sentences: Sequence[GoldSentence], raw: Sequence[list[str]]
) -> dict[str, dict[str, float]]:
    """Besides annotated words, any form that can have only one lemma (лечит) is evidence."""
    texts = [*(sentence.forms for sentence in sentences), *raw]
    keys = {form: lemmatizer.normalizer.key(form) for form in set(itertools.chain(*texts))}
    rivals, sole = _survey(lemmatizer, sorted({*keys.values(), *lemmatizer.lexicon.table.forms}))
    near: dict[str, Counter[str]] = defaultdict(Counter)
    annotations = itertools.chain((s.lemmas for s in sentences), itertools.repeat(None))
    for forms, lemmas in zip(texts, annotations, strict=False):
        for index, form in enumerate(forms):
            given = lemmas and lemmas[index]
            lemma = lemmatizer.normalizer.fold(given.lower()) if given else sole.get(keys[form])
            if lemma in rivals:
                near[lemma].update(
                    keys[each]
                    for each in (
                        *forms[max(index - WINDOW, 0) : index],
                        *forms[index + 1 :][:WINDOW],
                    )
                )
    background = Counter(map(keys.__getitem__, itertools.chain(*texts)))
    total = background.total()
    return {lemma: _weights(counts, background, total) for lemma, counts in sorted(near.items())}


def _survey(lemmatizer: Lemmatizer, keys: list[str]) -> tuple[set[str], dict[str, str]]:
    """The lemmas that tie for some word, and the words that have just one lemma."""
    normalizer, lexicon = lemmatizer.normalizer, lemmatizer.lexicon
    nearest_tags = lemmatizer.fit.argmax(axis=1)[lexicon.paradigms.slot_tag]
    rivals, sole = set(), {}
    for word in (describe_word(key, normalizer, lexicon) for key in keys):
        slots = list(unpack(word.slots)) if word.is_known else []
        lemmas = [lemmatizer(word, tag) for tag in set(nearest_tags[slots].tolist())]
        contested = {r.key for each in lemmas if isinstance(each, Contested) for r in each.rivals}
        rivals |= contested
        if not contested and len(found := set(map(normalizer.key, lemmas))) == 1:
            sole[word.key] = found.pop()
    return rivals, sole


def _weights(near: Counter[str], background: Counter[str], total: int) -> dict[str, float]:
    """Log ratios of seen to expected counts, for the words where the two differ most."""
    size = near.total()
    ratios = {
        word: math.log((count + 1) / (size * background[word] / total + 1))
        for word, count in near.items()
        if count > 1 or size < 500
    }
    telling = sorted(ratios, key=lambda word: -near[word] * abs(ratios[word]))[:_MOST_CUES]
    return {word: weight for word in telling if (weight := round(ratios[word], 1))}
