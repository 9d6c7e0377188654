"""The parts of speech of known words that begin as a word does.

An ending does not tell a name from a noun, but another form of the same stem does.
"""

import functools
from collections.abc import Sequence

import numpy as np

from kuzdra.arrays import Floats, Ints, code_points, first_maxima, offsets
from kuzdra.lexicon.lexicon import Lexicon

VOTES = 2
"""A relative votes by the length of the common start, and by its share of the shorter word."""

_LETTERS = 16
_NEIGHBOURS = np.arange(-3, 4)
_SHARED = np.arange(_LETTERS)
_WEIGHTS = np.exp(1.5 * _SHARED) * (_SHARED >= 3)
_SURENESS = np.clip(_SHARED - 2, 0, 6) / 6


class Relatives:
    """Finds a word's relatives: its neighbours in the alphabetical list of known words."""

    def __init__(self, lexicon: Lexicon, classes: list[str]) -> None:
        self._lexicon, self._classes = lexicon, classes

    def votes(self, words: Sequence[str]) -> Floats:
        """For each word, the votes of its neighbours in the alphabet, by part of speech."""
        spellings, lengths, classes = self._sorted
        own = code_points(words, _LETTERS)
        places = spellings.searchsorted(own.view(spellings.dtype)) + _NEIGHBOURS
        theirs = spellings.take(places, mode="clip").view(np.uint32).reshape(*places.shape, -1)
        shared = (theirs == own[:, None]).argmin(axis=2)  # 0 for the word itself
        shorter = np.minimum(lengths.take(places, mode="clip"), (own > 0).sum(1, keepdims=True))
        weights = _WEIGHTS[shared]
        weights *= 2 / (weights.sum(axis=1, keepdims=True) + 1e-9)
        width = len(self._classes) + 1
        cells = classes.take(places, mode="clip") + width * np.arange(len(words))[:, None]
        votes = [
            np.bincount(cells.ravel(), (weights * vote).ravel(), len(words) * width)
            for vote in (_SURENESS[shared], (shared / np.maximum(shorter, 1)) ** 2)
        ]
        return np.hstack([each.reshape(-1, width)[:, 1:] for each in votes], dtype=np.float32)

    @functools.cached_property
    def _sorted(self) -> tuple[np.ndarray, Ints, Ints]:
        """The known words, their lengths, and their likeliest classes, numbered from 1."""
        table, paradigms = self._lexicon.table, self._lexicon.paradigms
        numbers = {name: number for number, name in enumerate(self._classes, 1)}
        by_tag = np.array([numbers.get(tag.upos, 0) for tag in paradigms.tags], np.int16)
        owners = np.arange(len(table.forms), dtype=np.int32).repeat(table.counts)
        slots = table.slots[first_maxima(table.weights, offsets(table.counts)[:-1], owners)]
        # The empty word keeps the tables from being empty.
        spellings = np.array(["", *table.forms], f"U{_LETTERS}")
        classes = np.append(0, by_tag[paradigms.slot_tag[slots]])
        order = spellings.argsort(kind="stable")
        return spellings[order], np.strings.str_len(spellings)[order], classes[order]
