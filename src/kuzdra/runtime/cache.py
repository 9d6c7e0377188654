"""Everything about a word that no context changes, computed once."""

import collections
import itertools
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from kuzdra.arrays import Bools, Ints
from kuzdra.words.batch import Word, Words

MAX_WORDS = 60_000
MAX_CHARACTERS = 4_000_000
MAX_CANDIDATES = 4_000_000
ENCODER_WORDS = 1200

Columns = TypeVar("Columns", bound=tuple[NDArray[Any], ...])


class Encoded(NamedTuple):
    """A row for each word."""

    vectors: Ints
    first_candidates: Ints
    candidate_counts: Ints
    """At least one."""
    known: Bools
    capitalized: Bools
    unlike_names: Bools


class Candidates(NamedTuple):
    """A row for each tag that a word can take."""

    tags: Ints
    bonuses: Ints
    """What the lexicon adds to its score."""
    lemmas: Ints
    """The number of the word's lemma under this tag, or 0 until that is asked for."""


class _Table(Generic[Columns]):
    """Columns that grow at their end. Row 0 is blank: it pads sentences."""

    columns: Columns

    def __init__(self, room: int) -> None:
        self.size, self._room = 1, room

    def append(self, rows: Columns) -> None:
        end = self.size + len(rows[0])
        if self.size == 1 or end > self._room:
            # Pages that are never written cost no memory, so ample room is taken at once.
            self._room = max(self._room, 2 * end)
            wider = [np.zeros((self._room, *new.shape[1:]), new.dtype) for new in rows]
            for column, old in zip(wider, self.columns if self.size > 1 else (), strict=False):
                column[: self.size] = old[: self.size]
            self.columns = type(rows)(*wider)
        for column, new in zip(self.columns, rows, strict=True):
            column[self.size : end] = new
        self.size = end


class WordCache:
    """A full cache is replaced whole, which costs one encoding a word.

    Writers take turns. A word's row never changes, so readers need not wait for them.
    """

    def __init__(self) -> None:
        self.words, self.lemmas = [Word("", "", b"", False)], [""]
        self.encoded = _Table[Encoded](2 * MAX_WORDS)
        self.candidates = _Table[Candidates](MAX_CANDIDATES)
        self._rows: dict[str, int] = collections.defaultdict(itertools.count(1).__next__)
        self._characters = 0

    @property
    def is_full(self) -> bool:
        return (
            len(self._rows) > MAX_WORDS
            or self._characters > MAX_CHARACTERS
            or self.candidates.size > MAX_CANDIDATES
            or len(self.lemmas) > 2 * MAX_WORDS
        )

    def rows(
        self, forms: list[str], encode: Callable[[Sequence[str]], tuple[Words, Encoded, Candidates]]
    ) -> Ints:
        """Each word's row. If this is interrupted, the cache is of no further use."""
        size = len(self._rows)
        rows = np.fromiter(map(self._rows.__getitem__, forms), np.intp, len(forms))
        new = [*itertools.islice(reversed(self._rows), len(self._rows) - size)][::-1]
        self._characters += sum(map(len, new))
        for start in range(0, len(new), ENCODER_WORDS):
            self._add(*encode(new[start : start + ENCODER_WORDS]))
        return rows

    def _add(self, words: Words, encoded: Encoded, candidates: Candidates) -> None:
        encoded.first_candidates[:] += self.candidates.size
        self.encoded.append(encoded)
        self.candidates.append(candidates)
        self.words += words.each
