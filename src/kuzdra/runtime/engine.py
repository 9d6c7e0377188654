"""From sentences of words to their tags and lemmas."""

import bisect
import collections
import itertools
import operator
import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kuzdra.arrays import Floats, Ints
from kuzdra.runtime.cache import MAX_CANDIDATES, WordCache
from kuzdra.runtime.context import ContextNetwork
from kuzdra.runtime.encoder import WordEncoder
from kuzdra.tags import Tag
from kuzdra.words.batch import Word
from kuzdra.words.lemmas import Lemmatizer
from kuzdra.words.rivals import WINDOW, Unsettled

STEP_WORDS = 70_000
"""So many words are looked up, sorted by sentence length and lemmatised together."""
LONGEST_CONTEXT = 1000

_UNLIKELY = 1e-3


class Tagged(NamedTuple):
    tags: list[Tag]
    lemmas: list[str]
    confidences: list[float]
    known: list[bool]


class Engine:
    """Looks words up in the cache, lets the context network choose, and adds the lemmas."""

    def __init__(self, encoder: WordEncoder, lemmatizer: Lemmatizer, name: str) -> None:
        tagset = encoder.tagset
        self.encoder, self.context = encoder, ContextNetwork(tagset, name)
        self.lemmatizer = lemmatizer
        self._tags = np.fromiter(tagset.tags, object)
        # Without a shortlist, every tag is a candidate for every word.
        most = STEP_WORDS if tagset.shortlist else 4 * MAX_CANDIDATES // len(tagset.tags)
        self._step_words = max(min(most, STEP_WORDS), LONGEST_CONTEXT)
        self._cache = WordCache()
        self._lock = threading.Lock()

    def tag(self, forms: list[str], sentence_starts: Sequence[int]) -> Tagged:
        """`sentence_starts` ends with the number of words."""
        result = Tagged([], [], [], [])
        starts = _bounded(sentence_starts)
        first = 0
        while first < len(starts) - 1:
            last = bisect.bisect(starts, starts[first] + self._step_words) - 1
            bounds = [start - starts[first] for start in starts[first : last + 1]]
            step = self._tag_step(forms[starts[first] : starts[last]], bounds)
            result = Tagged._make(map(operator.iadd, result, step)) if first else step
            first = last
        return result

    def distribution(self, forms: list[str], index: int) -> list[tuple[Tag, float]]:
        """The candidate tags of one word of a sentence, with their probabilities."""
        cache, _, _, candidates, shares = self._weigh_word(forms, index)
        return list(zip(self._named(cache, candidates), shares.tolist(), strict=True))

    def readings(self, forms: list[str], index: int) -> list[tuple[Tag, str, float]]:
        """The likely tags and lemmas of one word of a sentence, the tagger's own choice first."""
        cache, rows, index, candidates, shares = self._weigh_word(forms, index)
        candidates = candidates[: max(1, int((shares > _UNLIKELY).sum()))]
        likely = list(zip(self._named(cache, candidates), shares.tolist(), strict=False))
        row = rows.item(index)
        if entry := self.encoder.fixed.entry(cache.words[row].key, cache.words[row].clean):
            return [(entry.applied_to(tag), entry.lemma, share) for tag, share in likely]
        lemmas = self._lemmas(cache, np.full(len(likely), row), candidates)
        before, after = _neighbours(cache, rows, index, 0, len(rows))
        found: dict[tuple[Tag, str], float] = collections.defaultdict(float)
        for (tag, tag_share), lemma in zip(likely, lemmas, strict=True):
            settled = [(tag, lemma, 1.0)]
            if isinstance(lemma, Unsettled):
                settled = lemma.settle(tag, before, after)
            for own_tag, own_lemma, share in settled:
                found[own_tag, own_lemma] += tag_share * share
        best, *others = ((tag, lemma, share) for (tag, lemma), share in found.items())
        return [best, *sorted((r for r in others if r[2] > _UNLIKELY), key=lambda r: -r[2])]

    def _weigh_word(
        self, forms: list[str], index: int
    ) -> tuple[WordCache, Ints, int, Ints, Floats]:
        """The rows of a word's context, its place among them, and its weighed candidates."""
        start = index - index % LONGEST_CONTEXT
        forms, place = forms[start : start + LONGEST_CONTEXT], index - start
        cache, rows = self._look_up(forms, [0, len(forms)])
        return cache, rows, place, *self.context.probabilities(cache, rows, place)

    def _tag_step(self, forms: list[str], bounds: list[int]) -> Tagged:
        cache, rows = self._look_up(forms, bounds)
        chosen, confidences = self.context.choose(cache, rows, bounds)
        tags, lemmas = self._named(cache, chosen), self._lemmas(cache, rows, chosen)
        for index, lemma in [each for each in enumerate(lemmas) if type(each[1]) is not str]:
            assert isinstance(lemma, Unsettled)
            sentence = bisect.bisect(bounds, index)
            around = _neighbours(cache, rows, index, bounds[sentence - 1], bounds[sentence])
            tags[index], lemmas[index], _ = lemma.settle(tags[index], *around)[0]
        if self.encoder.fixed:
            for index, row in enumerate(rows.tolist()):
                if entry := self.encoder.fixed.entry(cache.words[row].key, cache.words[row].clean):
                    tags[index], lemmas[index] = entry.applied_to(tags[index]), entry.lemma
        known = cache.encoded.columns.known[rows]
        return Tagged(tags, lemmas, confidences.tolist(), known.tolist())

    def _look_up(self, forms: list[str], bounds: list[int]) -> tuple[WordCache, Ints]:
        forms = self.encoder.model.normalizer.unmask_openings(forms, bounds)
        with self._lock:
            if self._cache.is_full:
                self._cache = WordCache()
            try:
                return self._cache, self._cache.rows(forms, self.encoder)
            except BaseException:  # Ctrl-C may have left words without their rows
                self._cache = WordCache()
                raise

    def _named(self, cache: WordCache, candidates: Ints) -> list[Tag]:
        tags: list[Tag] = self._tags.take(cache.candidates.columns.tags.take(candidates)).tolist()
        return tags

    def _lemmas(self, cache: WordCache, rows: Ints, candidates: Ints) -> list[str]:
        with self._lock:
            tags, _, numbers = cache.candidates.columns
            if len(missing := (numbers.take(candidates) == 0).nonzero()[0]):
                owners = dict(
                    zip(candidates[missing].tolist(), rows[missing].tolist(), strict=True)
                )
                new, first = list(owners), len(cache.lemmas)
                words = map(cache.words.__getitem__, owners.values())
                cache.lemmas += map(self.lemmatizer, words, tags[new].tolist())
                numbers[new] = np.arange(first, len(cache.lemmas))
        return list(map(cache.lemmas.__getitem__, numbers.take(candidates).tolist()))


def _neighbours(
    cache: WordCache, rows: Ints, index: int, start: int, stop: int
) -> tuple[list[Word], list[Word]]:
    """The words on each side of `index`, within the sentence from `start` to `stop`."""
    before = rows[max(index - WINDOW, start) : index].tolist()
    after = rows[index + 1 : min(index + 1 + WINDOW, stop)].tolist()
    return [cache.words[row] for row in before], [cache.words[row] for row in after]


def _bounded(starts: Sequence[int]) -> list[int]:
    """Without empty sentences, and with very long ones in parts."""
    parts = (range(start, end, LONGEST_CONTEXT) for start, end in itertools.pairwise(starts))
    return [*itertools.chain.from_iterable(parts), starts[-1]]
