"""The part of tagging that needs the context: weigh each word's candidate tags in its sentence."""

import bisect
import operator
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kuzdra.arrays import Floats, Ints, first_maxima, ranges, time_major_places
from kuzdra.runtime.cache import WordCache
from kuzdra.runtime.network import Graph
from kuzdra.runtime.tagset import Tagset

RUN_WORDS = 400
"""So many go through the context network at once; their activations fit the processor's cache."""

_RULED_OUT = 200


class _Weighed(NamedTuple):
    """Ragged rows: some words' candidates, with their odds against each word's best one."""

    candidates: Ints
    odds: Floats
    best: Ints
    totals: Floats


class ContextNetwork:
    """Words and candidates are given by their rows in the cache."""

    def __init__(self, tagset: Tagset, name: str) -> None:
        self.graph = Graph(tagset.context, name)
        self._is_name = np.array([tag.upos == "PROPN" for tag in tagset.tags])
        self._sharpness = np.float32(1 / tagset.temperature)

    def choose(self, cache: WordCache, rows: Ints, bounds: list[int]) -> tuple[Ints, Floats]:
        """Each word's best candidate, and its probability."""
        encoded = cache.encoded.columns
        chosen, totals = encoded.first_candidates[rows], np.ones(len(rows), np.float32)
        has_choice = encoded.candidate_counts[rows] > 1
        for starts, lengths in _runs(bounds):
            words = ranges(starts, lengths)
            if len(asked := has_choice[words].nonzero()[0]):
                weighed = self._weigh(cache, rows[words], lengths, asked)
                words = words[asked]
                chosen[words], totals[words] = weighed.candidates[weighed.best], weighed.totals
        return chosen, 1 / totals

    def probabilities(self, cache: WordCache, rows: Ints, index: int) -> tuple[Ints, Floats]:
        """The candidates of one word of one sentence, best first, and their probabilities."""
        weighed = self._weigh(cache, rows, np.array([len(rows)]), np.array([index]))
        order = (-weighed.odds).argsort(kind="stable")
        return weighed.candidates[order], weighed.odds[order] / weighed.totals

    def _weigh(self, cache: WordCache, rows: Ints, lengths: Ints, asked: Ints) -> _Weighed:
        """For the `asked` among the words of some sentences, the longest of which is last."""
        encoded, candidates = cache.encoded.columns, cache.candidates.columns
        places = time_major_places(lengths)
        grid = np.zeros((lengths[-1], len(lengths)), np.intp)
        grid.put(places, rows)
        vectors = encoded.vectors.take(grid, axis=0)
        every_score = self.graph(
            {"vectors": vectors, "lengths": lengths.astype(np.int32), "places": places[asked]}
        )
        own_rows = rows[asked]
        counts = encoded.candidate_counts[own_rows]
        entries = ranges(encoded.first_candidates[own_rows], counts)
        owners, tags = np.arange(len(asked)).repeat(counts), candidates.tags.take(entries)
        scores = every_score.take(owners * len(self._is_name) + tags)
        scores += candidates.bonuses.take(entries)
        # A writer who opens the sentence with a capital would have given one to a new name.
        if np.count_nonzero(doubtful := encoded.unlike_names[own_rows]):
            doubtful &= encoded.capitalized[grid[0]].repeat(lengths)[asked]
            scores[doubtful.repeat(counts) & self._is_name.take(tags)] -= _RULED_OUT
        starts = counts.cumsum() - counts
        best = first_maxima(scores, starts, owners)
        odds = np.exp((scores - scores[best].take(owners)) * self._sharpness)
        return _Weighed(entries, odds, best, np.add.reduceat(odds, starts))


def _runs(bounds: list[int]) -> Iterator[Ints]:
    """Starts and lengths of sentences alike in length, which fill a run with their padding."""
    sentences = sorted(zip(map(operator.sub, bounds[1:], bounds), bounds, strict=False))
    table = np.array(sentences).T[::-1]
    end = len(sentences)
    while end:
        longest, _ = sentences[end - 1]
        start = max(end - max(RUN_WORDS // longest, 4), bisect.bisect(sentences, (0.6 * longest,)))
        yield table[:, start:end]
        end = start
