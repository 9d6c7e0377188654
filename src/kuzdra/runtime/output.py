"""From what the context graph gives for some words to the scores of their candidates."""

from collections.abc import Callable

import numpy as np

from kuzdra.arrays import Floats, Ints
from kuzdra.model.schema import OutputRecord

_AT_ONCE = 4096
"""So many candidates' weights fit the processor's cache."""
_LARGEST = 1e6

Output = Callable[[Floats, Ints, Ints], Floats]
"""From the graph's rows, a score for each pair of a word, as its row's number, and a tag."""


def pick_scores(rows: Floats, words: Ints, tags: Ints) -> Floats:
    """For a graph that has scored every tag."""
    return rows[words, tags]


class OutputLayer:
    """Scores a word's few candidates, which is far less work than scoring a thousand tags.

    States and weights are small whole numbers, so their sums are exact in any order and batch.
    """

    def __init__(self, record: OutputRecord, tag_count: int) -> None:
        self._weights = record.weights.astype(np.float32)
        self._scales, self._biases = record.scales, record.biases
        if {self._weights.shape[:-1], self._scales.shape, self._biases.shape} != {(tag_count,)}:
            raise ValueError("the output layer does not fit the tags")
        if not (np.abs([self._scales, self._biases]) < _LARGEST).all():
            raise ValueError("the output layer's numbers are out of range")

    def __call__(self, rows: Floats, words: Ints, tags: Ints) -> Floats:
        scores = np.empty(len(tags), np.float32)
        for start in range(0, len(tags), _AT_ONCE):
            part = slice(start, start + _AT_ONCE)
            np.vecdot(rows.take(words[part], 0), self._weights.take(tags[part], 0), scores[part])
        scores *= self._scales[tags]
        scores += self._biases[tags]
        return scores
