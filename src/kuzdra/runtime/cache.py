"""Everything about a word that no context changes, computed once."""

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kuzdra.arrays import Bools, Ints, offsets, ranges
from kuzdra.lexicon.lexicon import Analyses, Lexicon
from kuzdra.runtime.words import Words

MAX_WORDS = 60_000
MAX_CHARACTERS = 4_000_000
PADDING = 0


class Encoded(NamedTuple):
    """A row for each word."""

    vectors: Ints
    agreeing: Ints
    """As bits, the tags that earn the word's bonus."""
    allowed: Ints
    """As bits, the tags that it can take."""
    bonuses: Ints
    known: Bools
    capitalized: Bools
    unlike_names: Bools


class _Column:
    """An array that grows at its end. Rows never change, so readers need no lock."""

    def __init__(self, sample: NDArray[Any], capacity: int) -> None:
        self.values = np.zeros((capacity, *sample.shape[1:]), sample.dtype)
        self.size = 1

    def append(self, rows: NDArray[Any]) -> None:
        end = self.size + len(rows)
        if end > len(self.values):
            self.values = np.concatenate(
                [self.values, np.zeros_like(self.values, shape=(end, *self.values.shape[1:]))]
            )
        self.values[self.size : end] = rows
        self.size = end


class WordCache:
    """Row 0 is the padding. A full cache is replaced whole, which costs one encoding a word."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.rows: dict[str, int] = {}
        self.lemmas: dict[int, str] = {}
        """By row and tag."""
        self.keys = [""]
        self.clean = [""]
        self._characters = 0
        self._lexicon = lexicon
        self._columns: list[_Column] = []

    @property
    def is_full(self) -> bool:
        return (
            len(self.rows) > MAX_WORDS
            or self._characters > MAX_CHARACTERS
            or len(self.lemmas) > 2 * MAX_WORDS
        )

    def add(self, forms: Sequence[str], words: Words, encoded: Encoded) -> None:
        starts, _, slots, probabilities, known = words.analyses
        first = self._columns[-1].size if self._columns else 1
        arrays: tuple[NDArray[Any], ...] = (
            *encoded,
            known,
            starts[:-1] + first,
            starts[1:] - starts[:-1],
        )
        arrays += (slots.astype(np.int32), probabilities.astype(np.float32))
        # Pages that are never written cost no memory, so the room is taken at once.
        self._columns = self._columns or [_Column(array, 2 * MAX_WORDS) for array in arrays]
        for column, array in zip(self._columns, arrays, strict=True):
            column.append(array)
        numbers = itertools.count(len(self.keys))
        self.clean += words.clean
        self.keys += words.keys
        self._characters += sum(map(len, forms))
        self.rows.update(zip(forms, numbers, strict=False))

    @property
    def encoded(self) -> Encoded:
        return Encoded(*(column.values for column in self._columns[: len(Encoded._fields)]))

    def words(self, rows: Ints) -> Words:
        known, firsts, counts, slots, probabilities = (c.values for c in self._columns[-5:])
        counts, numbers = counts[rows], rows.tolist()
        entries = ranges(firsts[rows], counts)
        owners, slots = np.arange(len(rows)).repeat(counts), slots[entries]
        return Words(
            [self.clean[row] for row in numbers],
            [self.keys[row] for row in numbers],
            Analyses(offsets(counts), owners, slots, probabilities[entries], known[rows]),
            self._lexicon.paradigms.slot_tag[slots],
        )
