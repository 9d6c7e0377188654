"""Paradigms as flat tables. A *slot* is one form of one paradigm: a prefix, an ending and a tag.

A word's analysis is just a slot: the stem is what the slot's prefix and ending leave of the word.
"""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from kuzdra.arrays import Ints, check_indices, offsets
from kuzdra.tags import Features, Tag, parse_features


class LexicalTag(NamedTuple):
    """A tag as the lexicon knows it, which tagsets may refine or call otherwise."""

    upos: str
    feats: str = "_"
    marks: str = ""
    """What the source says beyond UD, such as transitivity or style, joined by spaces."""
    also: str = ""
    """Other parts of speech that a tagset may give such a word, joined by spaces."""

    @property
    def features(self) -> Features:
        return parse_features(self.feats)

    @property
    def tag(self) -> Tag:
        return Tag(self.upos, self.feats)


class Slot(NamedTuple):
    """One form of a paradigm."""

    prefix: str
    ending: str
    tag: LexicalTag
    lemma: int = 0
    """The place in the paradigm of this form's lemma."""


Change = tuple[str, str, str]
"""From one form to another: a prefix to drop, an ending to drop and an ending to add."""

NO_ANALYSIS = 0
"""The slot, and the tag, of a word about which nothing is known."""


@dataclass
class Paradigms:
    """The slots of all paradigms, end to end. Paradigm n has those from `starts[n]`."""

    tag_rows: list[tuple[str, str, str, str]]
    affixes: list[str]
    starts: Ints
    slot_prefix: Ints
    slot_ending: Ints
    slot_tag: Ints
    slot_lemma: Ints

    def __post_init__(self) -> None:
        self.tags = list(map(LexicalTag._make, self.tag_rows))
        sizes = np.diff(self.starts)
        columns = (self.slot_prefix, self.slot_ending, self.slot_tag, self.slot_lemma)
        if self.starts[0] or {len(column) for column in columns} != {self.starts[-1]}:
            raise ValueError("the paradigm tables differ in length")
        check_indices(self.slot_prefix, len(self.affixes))
        check_indices(self.slot_ending, len(self.affixes))
        check_indices(self.slot_tag, len(self.tags))
        self.lemma_slots: Ints = self.starts[:-1].repeat(sizes) + self.slot_lemma
        check_indices(self.lemma_slots, len(self.slot_tag))

    @classmethod
    def of(cls, paradigms: Iterable[Sequence[Slot]]) -> Self:
        """The tables of these paradigms, numbered from 1: paradigm 0 holds `NO_ANALYSIS`."""
        rows = [[Slot("", "", LexicalTag("_"))], *paradigms]
        tags: dict[LexicalTag, int] = {}
        affixes: dict[str, int] = {}
        columns = np.array(
            [
                (
                    affixes.setdefault(slot.prefix, len(affixes)),
                    affixes.setdefault(slot.ending, len(affixes)),
                    tags.setdefault(slot.tag, len(tags)),
                    slot.lemma,
                )
                for row in rows
                for slot in row
            ]
        ).T
        narrow = (column.astype(np.min_scalar_type(column.max())) for column in columns)
        return cls(list(tags), list(affixes), offsets([*map(len, rows)]), *narrow)

    def slots_beside(self, slot: int) -> range:
        """Every slot of the paradigm that `slot` belongs to."""
        start = self.lemma_slots.item(slot) - self.slot_lemma.item(slot)
        return range(start, self._ends[start])

    def tag(self, slot: int) -> LexicalTag:
        return self.tags[self.slot_tag.item(slot)]

    def affixes_of(self, slot: int) -> tuple[str, str]:
        return self.affixes[self.slot_prefix.item(slot)], self.affixes[self.slot_ending.item(slot)]

    def change(self, slot: int, new_ending: str) -> Change:
        """It is the same in every paradigm that has it, however long the stems are."""
        prefix, ending = self.affixes_of(slot)
        while ending and ending[0] == new_ending[:1]:
            ending, new_ending = ending[1:], new_ending[1:]
        return prefix, ending, new_ending

    def stem(self, word: str, slot: int) -> str:
        prefix, ending = self.affixes_of(slot)
        return word[len(prefix) : len(word) - len(ending)]

    def form(self, stem: str, slot: int) -> str:
        return stem.join(self.affixes_of(slot))

    def convert(self, words: Sequence[str], slots: Ints, targets: Ints) -> list[str]:
        """Each word, read as its slot, in the form of its target slot."""
        affixes = self.affixes
        columns = (self.slot_prefix, self.slot_ending)
        rows = zip(words, *(c[s].tolist() for s in (slots, targets) for c in columns), strict=True)
        return [
            f"{affixes[new_prefix]}"
            f"{word[len(affixes[prefix]) : -len(affixes[ending]) or None]}"
            f"{affixes[new_ending]}"
            for word, prefix, ending, new_prefix, new_ending in rows
        ]

    @functools.cached_property
    def _ends(self) -> dict[int, int]:
        return dict(zip(self.starts[:-1].tolist(), self.starts[1:].tolist(), strict=True))
