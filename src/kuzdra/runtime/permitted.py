"""What a full dictionary rules out: the forms that a word cannot be, and unlikely new names."""

import functools
import operator
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from kuzdra.arrays import Bools, Ints
from kuzdra.lexicon.paradigms import NO_ANALYSIS, Paradigms
from kuzdra.lexicon.slots import WeightedSlots, unpack
from kuzdra.runtime import tagset as tagsets
from kuzdra.words.batch import Word

_CACHED_PATTERNS = 1 << 13
_LIKE_A_NAME = 0.5
"""The least share of a word's guessed analyses that are names."""


class _Analysis(NamedTuple):
    """What a lexical tag means here."""

    tags: int
    """Those that it permits."""
    binds: bool
    """A word that can have it keeps to the permitted tags."""
    is_name: bool


class Permitted:
    """Words with the same analyses share their verdicts. A set of tags is the bits of an int."""

    def __init__(self, tagset: tagsets.Tagset, paradigms: Paradigms) -> None:
        self._slot_tag, self._rows = paradigms.slot_tag, tagset.permitted
        self._binding_features = set(tagset.binding_features)
        self._lexical_tags = paradigms.tags
        classes = np.array([tag.upos for tag in tagset.tags])
        sets = tagsets.pack(np.array([classes != "", classes == "PROPN", classes == "NOUN"]))
        self._every, self._names, nouns = map(_as_int, sets)
        self._no_nouns = ~nouns if self._names else self._every  # some tagsets call names nouns
        self._analysis = functools.cache(self._read_tag)
        self._tags_of = functools.lru_cache(_CACHED_PATTERNS)(self._find_tags)
        self._is_unlike_name = functools.lru_cache(_CACHED_PATTERNS)(self._weigh_names)

    def restrict(self, is_open: Bools, words: Sequence[Word], capitalized: Iterable[bool]) -> None:
        """Close the other tags in a (words, tags) table. If none is left, open the permitted."""
        rows = [
            self._tags_of(word.slots if word.is_known else b"", has_capital)
            for word, has_capital in zip(words, capitalized, strict=True)
        ]
        bits = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
        permitted = tagsets.unpack(bits, is_open.shape[1]).view(bool)
        is_open &= permitted
        if np.count_nonzero(has_any := is_open.any(axis=1)) < len(rows):
            is_open[~has_any] = permitted[~has_any]

    def is_unlike_name(self, word: Word) -> bool:
        """The word is in lower case, unlisted, and does not end as names do."""
        return not word.is_known and word.clean.islower() and self._is_unlike_name(word.slots)

    def _find_tags(self, slots: WeightedSlots, has_capital: bool) -> bytes:
        """A listed word keeps to the forms that it can be, unless it may be a new name."""
        analyses = [self._analysis(self._slot_tag.item(slot)) for slot in unpack(slots)]
        tags = 0
        if any(each.binds for each in analyses):
            tags = functools.reduce(operator.or_, [each.tags for each in analyses])
            if has_capital:
                tags |= self._names
                if all(each.is_name for each in analyses):
                    tags &= self._no_nouns
        return (tags or self._every).to_bytes(self._rows.strides[0])

    def _weigh_names(self, slots: WeightedSlots) -> bool:
        weights = unpack(slots)
        if next(iter(weights)) == NO_ANALYSIS:
            return False
        total = sum(weights.values())
        names = [slot for slot in weights if self._analysis(self._slot_tag.item(slot)).is_name]
        return sum(weights[slot] / total for slot in names) < _LIKE_A_NAME

    def _read_tag(self, number: int) -> _Analysis:
        tag = self._lexical_tags[number]
        binds = not self._binding_features.isdisjoint(tag.features)
        is_name = tag.upos == "PROPN" and "Abbr" not in tag.feats
        return _Analysis(_as_int(self._rows[number]), binds, is_name)


def _as_int(bits: Ints) -> int:
    return int.from_bytes(bits.tobytes())
