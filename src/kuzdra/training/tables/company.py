"""Learn which words stand near each of the lemmas that compete for a form (лететь, лечить)."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from kuzdra.formats.corpora import GoldSentence
from kuzdra.words.batch import describe
from kuzdra.words.lemmas import Contested, Lemmatizer, neighbours

_COMPANY_SIZE = 150


def learn_company(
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
                near[lemma].update(keys[each] for each in neighbours(forms, index, 0, len(forms)))
    background = Counter(map(keys.__getitem__, itertools.chain(*texts)))
    total = background.total()
    return {lemma: _weights(counts, background, total) for lemma, counts in sorted(near.items())}


def _survey(lemmatizer: Lemmatizer, keys: list[str]) -> tuple[set[str], dict[str, str]]:
    """The lemmas that tie for some word, and the words that have just one lemma."""
    normalizer, lexicon = lemmatizer.normalizer, lemmatizer.lexicon
    words = describe(keys, normalizer, lexicon)
    starts, owners, slots, _, known = words.analyses
    heads = lexicon.paradigms.lemma_slots[slots]
    is_sole = np.minimum.reduceat(heads, starts[:-1]) == np.maximum.reduceat(heads, starts[:-1])
    firsts = starts[:-1][known & is_sole]
    chosen = list(itertools.compress(keys, known & is_sole))
    lemmas = map(normalizer.fold, lexicon.paradigms.convert(chosen, slots[firsts], heads[firsts]))

    # Any tag that fits an analysis best may bring a tie.
    open_entries = (known & ~is_sole)[owners]
    tags = lemmatizer.closeness.argmax(axis=1)[words.tags]
    pairs = np.unique(np.stack([owners, tags])[:, open_entries], axis=1)
    ambiguous = [keys[owner] for owner in pairs[0]]
    found = lemmatizer(describe(ambiguous, normalizer, lexicon), pairs[1]) if ambiguous else []
    rivals = {rival[1] for lemma in found if isinstance(lemma, Contested) for rival in lemma.rivals}
    return rivals, dict(zip(chosen, lemmas, strict=True))


def _weights(near: Counter[str], background: Counter[str], total: int) -> dict[str, float]:
    """Log ratios of seen to expected counts, for the words where the two differ most."""
    size = near.total()
    ratios = {
        word: math.log((count + 1) / (size * background[word] / total + 1))
        for word, count in near.items()
        if count > 1 or size < 500
    }
    telling = sorted(ratios, key=lambda word: -near[word] * abs(ratios[word]))[:_COMPANY_SIZE]
    return {word: weight for word in telling if (weight := round(ratios[word], 1))}
