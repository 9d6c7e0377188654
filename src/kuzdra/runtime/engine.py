"""From sentences of words to their tags and lemmas."""

import bisect
import collections
import itertools
import operator
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kuzdra.arrays import Ints
from kuzdra.runtime.cache import MAX_CANDIDATES, WordCache
from kuzdra.runtime.context import ContextNetwork, Shares
from kuzdra.runtime.encoded import NO_LEMMA
from kuzdra.runtime.encoder import WordEncoder
from kuzdra.tags import Tag
from kuzdra.words.batch import Word
from kuzdra.words.lemmas import Lemmatizer
from kuzdra.words.rivals import (
    LEAST_TO_COMPETE,
    WINDOW,
    Homonym,
    Retagged,
    Settled,
    is_unopposed,
    settle_word,
)

STEP_WORDS = 70_000
"""So many words are looked up, sorted by sentence length and lemmatised together."""
LONGEST_CONTEXT = 1000
"""A longer sentence is tagged in parts."""

_UNLIKELY = 1e-3


class Tagged(NamedTuple):
    """An item for each word."""

    tags: list[Tag]
    lemmas: list[str]
    confidences: list[float]
    known: list[bool]


class Engine:
    """Finds the words' rows in the cache, lets the context network choose, and adds the lemmas.

    Sentences are given by their `bounds`: each one's first word, and then the number of words.
    """

    def __init__(
        self, encoder: WordEncoder, cache: WordCache, lemmatizer: Lemmatizer, name: str
    ) -> None:
        tagset = encoder.tagset
        self.encoder, self.context = encoder, ContextNetwork(tagset, name)
        self.lemmatizer, self._cache = lemmatizer, cache
        self._fixed = encoder.fixed or None
        self._tags = np.fromiter(tagset.tags, object)
        # Without a shortlist, every tag is a candidate for every word.
        most = STEP_WORDS if tagset.shortlist else 4 * MAX_CANDIDATES // len(tagset.tags)
        self._step_words = max(min(most, STEP_WORDS), LONGEST_CONTEXT)

    def tag(self, forms: list[str], bounds: Sequence[int]) -> Tagged:
        starts = _tidied(bounds)
        if 0 < len(forms) <= self._step_words:
            return self._tag_step(forms, starts)
        result = Tagged([], [], [], [])
        first = 0
        while first < len(starts) - 1:
            last = bisect.bisect(starts, starts[first] + self._step_words) - 1
            own = [start - starts[first] for start in starts[first : last + 1]]
            step = self._tag_step(forms[starts[first] : starts[last]], own)
            result = Tagged._make(map(operator.iadd, result, step))
            first = last
        return result

    def distribution(self, forms: list[str], index: int) -> list[tuple[Tag, float]]:
        """The tags that one word of a sentence may have, with their probabilities."""
        shares: dict[Tag, float] = collections.defaultdict(float)
        for tag, _, share in self._all_readings(forms, index):
            shares[tag] += share
        return list(shares.items())

    def readings(self, forms: list[str], index: int) -> Settled:
        """The likely tags and lemmas of one word of a sentence, the tagger's own choice first."""
        best, *others = self._all_readings(forms, index)
        return [best, *sorted((r for r in others if r[2] > _UNLIKELY), key=lambda r: -r[2])]

    def _all_readings(self, forms: list[str], index: int) -> Settled:
        cache, rows, index, shares = self._weigh_word(forms, index)
        unsettled = self._with_lemmas(cache, rows.item(index), shares)
        around = _neighbours(cache, rows, index, 0, len(rows))
        found: dict[tuple[Tag, str], float] = collections.defaultdict(float)
        for tag, lemma, share in settle_word(unsettled, *around):
            found[tag, lemma] += share
        return [(tag, lemma, share) for (tag, lemma), share in found.items()]

    def lemma(self, word: Word, tag_number: int) -> str:
        """Out of context, so it may be `Unsettled`."""
        entry = self._fixed and self._fixed.entry(word.key, word.clean)
        if not entry:
            return self.lemmatizer(word, tag_number)
        predicted = self._tags[tag_number]
        if entry.applied_to(predicted) == predicted:
            return entry.lemma
        return Retagged.of(entry.lemma, entry.applied_to(predicted))

    def _tag_step(self, forms: list[str], bounds: list[int]) -> Tagged:
        cache, rows = self._look_up(forms, bounds)
        verdicts = self.context.choose(cache, rows, bounds)
        tags = self._tags.take(cache.candidates.tags.take(verdicts.best)).tolist()
        lemmas = self._lemmas(cache, rows, verdicts.best)
        confidences = verdicts.confidences.tolist()
        for index in [index for index, lemma in enumerate(lemmas) if type(lemma) is not str]:
            lemma, confidence = lemmas[index], confidences[index]
            unsettled = [(tags[index], lemma, confidence)]
            if type(lemma) is Homonym and confidence <= 1 - LEAST_TO_COMPETE:
                likely = verdicts.of_word(index, LEAST_TO_COMPETE)
                unsettled = self._with_lemmas(cache, rows.item(index), likely)
            if type(lemma) is Homonym and is_unopposed(unsettled):
                lemmas[index] = str(lemma)
                continue
            sentence = bisect.bisect(bounds, index)
            around = _neighbours(cache, rows, index, bounds[sentence - 1], bounds[sentence])
            tags[index], lemmas[index], confidences[index] = _choice(
                settle_word(unsettled, *around), confidence
            )
        return Tagged(tags, lemmas, confidences, cache.traits.known[rows].tolist())

    def _weigh_word(self, forms: list[str], index: int) -> tuple[WordCache, Ints, int, Shares]:
        """The rows of a word's context, its place among them, and its weighed candidates."""
        start = index - index % LONGEST_CONTEXT
        forms, place = forms[start : start + LONGEST_CONTEXT], index - start
        cache, rows = self._look_up(forms, [0, len(forms)])
        return cache, rows, place, self.context.probabilities(cache, rows, place)

    def _look_up(self, forms: list[str], bounds: list[int]) -> tuple[WordCache, Ints]:
        """The words' rows, with their cache, since another thread may replace the engine's."""
        cache = self._cache
        if cache.is_full:
            cache = self._cache = cache.renewed()
        return cache, cache.rows(self.encoder.model.normalizer.unmask_openings(forms, bounds))

    def _with_lemmas(self, cache: WordCache, row: int, shares: Shares) -> Settled:
        """For some of one word's candidates. The lemmas may be `Unsettled`."""
        tags, _, lemmas = cache.candidates
        if missing := [each for each, _ in shares if lemmas.item(each) == NO_LEMMA]:
            self._work_out_lemmas(cache, dict.fromkeys(missing, row))
            lemmas = cache.candidates.lemmas
        return [
            (self._tags[tags.item(each)], cache.lemmas[lemmas.item(each)], share)
            for each, share in shares
        ]

    def _lemmas(self, cache: WordCache, rows: Ints, candidates: Ints) -> list[str]:
        """Each is worked out when its candidate is first chosen."""
        numbers = cache.candidates.lemmas[candidates]
        if np.count_nonzero(numbers) < len(numbers):
            missing = (numbers == NO_LEMMA).nonzero()[0]
            owners = zip(candidates[missing].tolist(), rows[missing].tolist(), strict=True)
            self._work_out_lemmas(cache, dict(owners))
            numbers = cache.candidates.lemmas[candidates]
        lemmas = cache.lemmas
        return [lemmas[number] for number in numbers.tolist()]

    def _work_out_lemmas(self, cache: WordCache, rows: dict[int, int]) -> None:
        """`rows` has the word of each candidate."""
        tags = map(cache.candidates.tags.item, rows)
        cache.keep_lemmas(rows, list(map(self.lemma, map(cache.word, rows.values()), tags)))


def _choice(readings: Settled, confidence: float) -> tuple[Tag, str, float]:
    """The first reading, with the network's `confidence` unless the readings differ in tag."""
    tag, lemma, _ = readings[0]
    shares = [share for own, _, share in readings if own == tag]
    return tag, lemma, confidence if len(shares) == len(readings) else sum(shares)


def _neighbours(
    cache: WordCache, rows: Ints, index: int, start: int, stop: int
) -> tuple[list[Word], list[Word]]:
    """The words on each side of `index`, within the sentence from `start` to `stop`."""
    first = max(index - WINDOW, start)
    words = cache.neighbours(rows[first : min(index + 1 + WINDOW, stop)].tolist())
    return words[: index - first], words[index - first + 1 :]


def _tidied(bounds: Sequence[int]) -> list[int]:
    """Without empty sentences, and with very long ones in parts."""
    starts: list[int] = []
    for start, end in itertools.pairwise(bounds):
        starts += range(start, end, LONGEST_CONTEXT)
    return [*starts, bounds[-1]]
