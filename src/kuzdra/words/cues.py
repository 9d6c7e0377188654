"""What the words around a token say for each of its possible lemmas.

A *cue* is something that can be seen near a word. Lemmas have weights for the cues that they were
often seen with. Both also have vectors of *topics*, which speak for the pairs that were not seen.
"""

import functools
import itertools
import math
from collections.abc import Sequence

import numpy as np

from kuzdra.arrays import check_indices, offsets
from kuzdra.model.schema.lemmas import CueTable
from kuzdra.words.batch import Word

_NUMBER = "0"
_STRONGEST = 50
"""No sum of weights counts for more, so that its exponent stays finite."""


class Cues:
    """Lemmas are given by their keys."""

    def __init__(self, table: CueTable) -> None:
        _check(table)
        self._table, self._window, self._letters = table, table.window, table.letters
        self._starts = offsets(table.counts).tolist()
        self._lemma_numbers = dict(zip(table.lemmas, itertools.count(), strict=False))
        self._weights = functools.cache(self._read_weights)

    def evidence(
        self, lemmas: Sequence[str], before: Sequence[Word], after: Sequence[Word]
    ) -> list[float]:
        """The factor on each lemma's weight."""
        table, numbers = self._table, self._cue_numbers
        present = [numbers[cue] for cue in self._present(before, after) if cue in numbers]
        topics = table.cue_topics.take(present, 0).sum(0) if table.topic_scale else None
        factors = []
        for number in map(self._lemma_numbers.get, lemmas):
            total = 0.0
            if number is not None:
                total = sum(map(self._weights(number).get, present, itertools.repeat(0.0)))
                if topics is not None:
                    total += table.topic_scale * int(topics.dot(table.lemma_topics[number]))
            factors.append(math.exp(max(min(total, _STRONGEST), -_STRONGEST)))
        return factors

    def _present(self, before: Sequence[Word], after: Sequence[Word]) -> list[str]:
        near = (*before[-self._window :], *after[: self._window])
        if not self._letters:
            return [word.key for word in near]
        cues = [stem_cue(word.key, self._letters) for word in near]
        return [*cues, ending_cue(after[0].key), next_word_cue(after[0].key)] if after else cues

    @functools.cached_property
    def _cue_numbers(self) -> dict[str, int]:
        return dict(zip(self._table.names, itertools.count(), strict=False))

    def _read_weights(self, lemma: int) -> dict[int, float]:
        table, entries = self._table, slice(self._starts[lemma], self._starts[lemma + 1])
        return dict(
            zip(table.cues[entries].tolist(), table.weights[entries].tolist(), strict=False)
        )


def stem_cue(key: str, letters: int) -> str:
    """A word's forms mostly share their first letters, and all numbers are alike."""
    return _NUMBER if key[:1].isdigit() else key[:letters]


def ending_cue(key: str) -> str:
    """That of the next word, which tells стоит подумать from стоит дом. No word has a space."""
    return " " + (_NUMBER if key[:1].isdigit() else key[-2:])


def next_word_cue(key: str) -> str:
    """The whole of it, which tells he's been from he's here."""
    return "\t" + key


def _check(table: CueTable) -> None:
    check_indices(table.cues, len(table.names))
    if len(table.counts) != len(table.lemmas):
        raise ValueError("the cues' tables differ in length")
    if not (np.isfinite(table.weights).all() and math.isfinite(table.topic_scale)):
        raise ValueError("a cue's weight is no number")
    if table.topic_scale:
        width = table.cue_topics.shape[-1]
        shapes = table.lemma_topics.shape, table.cue_topics.shape
        if shapes != ((len(table.lemmas), width), (len(table.names), width)):
            raise ValueError("the topics do not fit the cues")
