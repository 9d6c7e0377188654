"""The part of tagging that needs the context: weigh each word's candidate tags in its sentence."""

import bisect
import functools
import operator
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kuzdra.arrays import Bools, Floats, Ints
from kuzdra.runtime.cache import WordCache
from kuzdra.runtime.network import Graph
from kuzdra.runtime.output import Output, OutputLayer, pick_scores
from kuzdra.runtime.tagset import Tagset

RUN_WORDS = 400
"""So many go through the context network at once; their activations fit the processor's cache."""

_FEWEST_SENTENCES = 4
"""The LSTM is slower by the word for fewer, however long they are."""
_LEAST_FILL = 0.6
"""A sentence joins a run only if it is at least this share of the longest one's length."""
_RULED_OUT = 200
"""What the score of an impossible tag loses."""

Shares = list[tuple[int, float]]
"""A word's candidates with their probabilities, best first."""


class _Weighed(NamedTuple):
    """The candidates of some words, word after word."""

    candidates: Ints
    odds: Floats
    """Of each candidate against the best one of its word."""
    best: Ints
    """For each word, its best candidate."""
    totals: Floats
    """For each word, the sum of its odds: one over the best candidate's probability."""
    starts: Ints
    counts: Ints

    def of_word(self, number: int, least: float = 0) -> Shares:
        """Its best candidate, and the others that have at least this probability."""
        start = self.starts.item(number)
        shares = (
            self.odds[start : start + self.counts.item(number)] / self.totals[number]
        ).tolist()
        least = min(least, max(shares))
        pairs = [
            each for each in enumerate(shares, self.candidates.item(start)) if each[1] >= least
        ]
        return sorted(pairs, key=operator.itemgetter(1), reverse=True)


class Verdicts:
    """What the network made of each word of some sentences."""

    def __init__(self, first_candidates: Ints) -> None:
        """A word with only one candidate is never weighed."""
        self.best = first_candidates
        self.confidences = np.ones(len(first_candidates), np.float32)
        self._runs: list[tuple[Ints, _Weighed]] = []

    def add(self, words: Ints, weighed: _Weighed) -> None:
        self.best[words], self.confidences[words] = weighed.best, np.reciprocal(weighed.totals)
        self._runs.append((words, weighed))

    def of_word(self, index: int, least: float) -> Shares:
        """The likely candidates of a word that was weighed."""
        run, number = self._whereabouts[index].tolist()
        weighed: _Weighed = self._runs[run][1]
        return weighed.of_word(number, least)

    @functools.cached_property
    def _whereabouts(self) -> Ints:
        table = np.zeros((len(self.best), 2), np.intp)
        for run, (words, _) in enumerate(self._runs):
            table[words, 0], table[words, 1] = run, np.arange(len(words))
        return table


class ContextNetwork:
    """Scores tags in their sentences. Words and candidates are given by their rows in the cache.

    Sentences of like length make a *run*, which is one call of the network. Its words lie in a
    (time, sentences) *grid*, padded with the blank word. A *place* is a cell of the flattened grid.
    """

    def __init__(self, tagset: Tagset, name: str) -> None:
        self.graph = Graph(tagset.context, name)
        self._output: Output = pick_scores
        if tagset.output:
            self._output = OutputLayer(tagset.output, len(tagset.tags))
        self._is_name = np.array([tag.upos == "PROPN" for tag in tagset.tags])
        self._sharpness = np.float32(1 / tagset.temperature)

    def choose(self, cache: WordCache, rows: Ints, bounds: list[int]) -> Verdicts:
        verdicts = Verdicts(cache.first_candidates[rows])
        for run in _runs(bounds):
            (shortest, _), (longest, _) = run[0], run[-1]
            table = np.array(run)
            lengths, starts = table[:, 0], table[:, 1]
            times = np.arange(longest)[:, None]
            indices = starts + times
            grid = rows.take(indices, mode="clip")
            if shortest < longest:
                grid[times >= lengths] = cache.blank
            places = (cache.traits.candidate_counts[grid.ravel()] > 1).nonzero()[0]
            if len(places):
                verdicts.add(indices.ravel()[places], self._weigh(cache, grid, lengths, places))
        return verdicts

    def probabilities(self, cache: WordCache, rows: Ints, index: int) -> Shares:
        """All the candidates of one word of one sentence."""
        weighed = self._weigh(cache, rows[:, None], np.array([len(rows)]), np.array([index]))
        return weighed.of_word(0)

    def _weigh(self, cache: WordCache, grid: Ints, lengths: Ints, places: Ints) -> _Weighed:
        """For the words at these places of one run."""
        vectors = cache.vectors(grid)
        states = self.graph(
            {"vectors": vectors, "lengths": lengths.astype(np.int32), "places": places}
        )

        # Only the candidates' scores count: (candidates,), word after word. Word n has `counts[n]`
        # of them from `starts[n]`, and `owners` gives each one's n.
        rows = grid.ravel()[places]
        counts = cache.traits.candidate_counts[rows]
        starts, owners = np.add.accumulate(counts) - counts, np.arange(len(rows)).repeat(counts)
        candidates = (cache.first_candidates[rows] - starts)[owners] + np.arange(len(owners))
        tags = cache.candidates.tags[candidates].astype(np.intp)
        scores = self._output(states, owners, tags)
        scores += cache.candidates.bonuses[candidates]
        if np.count_nonzero(unlike_names := cache.traits.unlike_names[rows]):
            no_names = unlike_names & _opens_with_capital(cache, grid, places)
            scores[no_names[owners] & self._is_name[tags]] -= _RULED_OUT

        # A softmax within each word. Of equal scores, the first is the best.
        scores -= np.maximum.reduceat(scores, starts)[owners]
        leaders = (scores == 0).nonzero()[0]
        best = candidates[leaders[leaders.searchsorted(starts)]]
        odds = np.exp(scores * self._sharpness)
        return _Weighed(candidates, odds, best, np.add.reduceat(odds, starts), starts, counts)


def _opens_with_capital(cache: WordCache, grid: Ints, places: Ints) -> Bools:
    """Of each place's sentence. Such a writer would have given a capital to a new name too."""
    capitalized: Bools = cache.traits.capitalized[grid[0]]
    return capitalized[places % len(capitalized)]


def _runs(bounds: list[int]) -> Iterator[list[tuple[int, int]]]:
    """The length and the start of each run's sentences, shortest first."""
    sentences = sorted(zip(map(operator.sub, bounds[1:], bounds), bounds, strict=False))
    end = len(sentences)
    while end:
        longest, _ = sentences[end - 1]
        room = max(RUN_WORDS // longest, _FEWEST_SENTENCES)
        start = max(end - room, bisect.bisect(sentences, (_LEAST_FILL * longest,)))
        yield sentences[start:end]
        end = start
