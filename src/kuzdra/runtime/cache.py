"""Every word that a tagger has met, encoded once and then known by its row."""

import itertools
import os
import threading
from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from kuzdra.arrays import Bools, Ints, ranges
from kuzdra.runtime.encoded import NO_LEMMA, Candidates, CommonWords, Encoded, Traits
from kuzdra.runtime.encoder import WordEncoder
from kuzdra.words.batch import Word

MAX_WORDS = 60_000
MAX_CHARACTERS = 4_000_000
MAX_CANDIDATES = 4_000_000
MAX_LEMMAS = 120_000
"""The limits are on what the cache adds to the model's common words."""

ENCODER_WORDS = 600
"""So many new words are encoded together."""

Columns = TypeVar("Columns", bound=tuple[NDArray[Any], ...])


class _Table(Generic[Columns]):
    """Columns with room at their end. Pages that are never written cost no memory."""

    def __init__(self, rows: Columns, room: int) -> None:
        self.columns = rows
        self._widen(len(rows[0]) + room)

    def put(self, start: int, rows: Iterable[Any], count: int) -> None:
        if start + count > len(self.columns[0]):
            self._widen(2 * (start + count))
        for column, new in zip(self.columns, rows, strict=True):
            column[start : start + count] = new

    def _widen(self, size: int) -> None:
        wider = [np.zeros((size, *old.shape[1:]), old.dtype) for old in self.columns]
        for column, old in zip(wider, self.columns, strict=True):
            column[: len(old)] = old
        self.columns = type(self.columns)(*wider)


class _Vectors(NamedTuple):
    """Those of the blank word and the new words."""

    values: Ints


class _Bookkeeping(NamedTuple):
    """A row for each word."""

    first_candidates: Ints
    is_reused: Bools
    """A later call has asked for the word again."""


class WordCache:
    """The rows are the model's common words, then a blank word that pads sentences, then new words.

    Readers never wait, because a word is given out only after its row is written, and rows do not
    move. Writers take turns, and one that is stopped halfway leaves nothing that counts.
    """

    _writing = threading.Lock()

    def __init__(
        self, encoder: WordEncoder, common: CommonWords, is_changed: Callable[[str], bool] | None
    ) -> None:
        """A user's dictionary may say that a common word `is_changed`. Then it counts as new."""
        self._encoder, self._is_changed = encoder, is_changed
        self._common_vectors, traits, candidates = common.encoded
        self.blank = len(common.forms)
        self.lemmas = common.lemmas
        self._forms = [*common.forms, ""]
        self._described: dict[int, Word] = {}
        """The new words that still wait for their first lemma, by row."""
        self._neighbours: dict[int, Word] = {}
        rows = dict(zip(common.forms, itertools.count(), strict=False))
        self._rows, self._unchecked = ({}, rows) if is_changed else (rows, {})

        counts = traits.candidate_counts
        bookkeeping = _Bookkeeping(counts.cumsum() - counts, np.zeros(len(counts), bool))
        self._vectors = _Table(_Vectors(self._common_vectors[-1:]), 2 * MAX_WORDS)
        self._traits = _Table(traits, 2 * MAX_WORDS)
        self._bookkeeping = _Table(bookkeeping, 2 * MAX_WORDS)
        self._candidates = _Table(candidates, MAX_CANDIDATES)
        self._word_count, self._candidate_count = len(counts), len(candidates.tags)
        self._common_candidates, self._common_lemmas = len(candidates.tags), len(self.lemmas)
        self._characters = 0

    @property
    def traits(self) -> Traits:
        return self._traits.columns

    @property
    def candidates(self) -> Candidates:
        return self._candidates.columns

    @property
    def first_candidates(self) -> Ints:
        """For each word, where its rows among the candidates start."""
        return self._bookkeeping.columns.first_candidates

    @property
    def is_full(self) -> bool:
        return (
            self._word_count - self.blank > MAX_WORDS
            or self._characters > MAX_CHARACTERS
            or self._candidate_count - self._common_candidates > MAX_CANDIDATES
            or len(self.lemmas) - self._common_lemmas > MAX_LEMMAS
        )

    def rows(self, forms: list[str]) -> Ints:
        """Each word's row. New words are encoded."""
        found = map(self._rows.get, forms, itertools.repeat(self.blank))
        rows = np.fromiter(found, np.intp, len(forms))
        self._bookkeeping.columns.is_reused[rows] = True
        if len(missing := (rows == self.blank).nonzero()[0]):
            unseen = [forms[index] for index in missing.tolist()]
            new = list(dict.fromkeys(unseen))
            if self._is_changed:
                new = [form for form in new if not self._admit(form, self._is_changed)]
            for start in range(0, len(new), ENCODER_WORDS):
                batch = new[start : start + ENCODER_WORDS]
                self._add(batch, *self._encoder(batch))
            rows[missing] = [self._rows[form] for form in unseen]
        return rows

    def vectors(self, rows: Ints) -> Ints:
        """The common words' stay in the model's file, which processes share."""
        # The two tables meet at the blank word, so each gives zeros for the other's rows.
        vectors = self._common_vectors.take(rows, axis=0, mode="clip")
        vectors |= self._vectors.columns.values.take(rows - self.blank, axis=0, mode="clip")
        return vectors

    def word(self, row: int) -> Word:
        """For a lemma. Few words need a second one, so their analyses are not kept."""
        return self._described.pop(row, None) or self._encoder.describe(self._forms[row])

    def neighbours(self, rows: list[int]) -> list[Word]:
        """As the context of another word's lemma, which reads no analyses."""
        found = self._neighbours.get
        return [found(row) or self._spell(row) for row in rows]

    def keep_lemmas(self, candidates: Iterable[int], lemmas: list[str]) -> None:
        with self._writing:
            first, numbers = len(self.lemmas), self.candidates.lemmas
            self.lemmas += lemmas
            for number, candidate in enumerate(candidates, first):
                numbers[candidate] = number

    def renewed(self) -> "WordCache":
        """A cache with room again, which keeps the words that were asked for more than once."""
        cache = WordCache(self._encoder, self._common_words(), self._is_changed)
        if len(rows := self._worth_keeping()):
            traits = Traits._make(column[rows] for column in self.traits)
            own = ranges(self.first_candidates[rows], traits.candidate_counts)
            candidates = Candidates._make(column[own] for column in self.candidates)
            candidates.lemmas[:] = NO_LEMMA
            forms = [self._forms[row] for row in rows]
            cache._add(forms, [], Encoded(self.vectors(rows), traits, candidates))
        return cache

    def _spell(self, row: int) -> Word:
        normalizer = self._encoder.model.normalizer
        clean = normalizer.clean_word(self._forms[row])
        word = Word(clean, normalizer.fold(clean.lower()), b"", self.traits.known.item(row))
        return self._neighbours.setdefault(row, word)

    def _admit(self, form: str, is_changed: Callable[[str], bool]) -> bool:
        """Give a common word its row, once it is clear that the user's dictionary spares it."""
        if form in self._unchecked and not is_changed(form):
            self._rows[form] = self._unchecked[form]
            return True
        return False

    def _common_words(self) -> CommonWords:
        """As the model gave them."""
        traits = Traits._make(column[: self.blank + 1] for column in self.traits)
        tags, bonuses, numbers = (column[: self._common_candidates] for column in self.candidates)
        numbers = np.where(numbers < self._common_lemmas, numbers, NO_LEMMA)
        encoded = Encoded(self._common_vectors, traits, Candidates(tags, bonuses, numbers))
        return CommonWords(self._forms[: self.blank], encoded, self.lemmas[: self._common_lemmas])

    def _worth_keeping(self) -> Ints:
        """The rows of reused words, earliest first, while they fill under half of each limit."""
        rows = self._bookkeeping.columns.is_reused[: self._word_count].nonzero()[0]
        rows = rows[rows > self.blank][: MAX_WORDS // 2]
        characters = np.cumsum([len(self._forms[row]) for row in rows])
        candidates = self.traits.candidate_counts[rows].cumsum()
        return rows[(characters < MAX_CHARACTERS // 2) & (candidates < MAX_CANDIDATES // 2)]

    def _add(self, forms: list[str], words: list[Word], encoded: Encoded) -> None:
        vectors, traits, candidates = encoded
        count, counts = len(forms), traits.candidate_counts
        firsts = np.add.accumulate(counts) - counts
        with self._writing:
            row, candidate = self._word_count, self._candidate_count
            self._vectors.put(row - self.blank, [vectors], count)
            self._traits.put(row, traits, count)
            self._bookkeeping.put(row, [firsts + candidate, False], count)
            self._candidates.put(candidate, candidates, len(candidates.tags))
            self._forms[row:] = forms
            self._characters += sum(map(len, forms))
            self._word_count, self._candidate_count = row + count, candidate + len(candidates.tags)
            self._described.update(enumerate(words, row))
            self._rows.update(zip(forms, itertools.count(row), strict=False))


def _replace_lock() -> None:
    """A forked process has none of its parent's other threads, so they would never let go of it."""
    WordCache._writing = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_replace_lock)
