"""All analyses of a word, with their weights: from the model's table, a dictionary or a guess."""

import functools
import struct
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from kuzdra.arrays import Floats, Ints, check_indices
from kuzdra.lexicon.guesser import Guesser
from kuzdra.lexicon.lexemes import Lexemes
from kuzdra.lexicon.paradigms import Paradigms
from kuzdra.lexicon.slots import SlotRows, WeightedSlots, pack, unpack
from kuzdra.tags import Tag

WordCounts = Counter[tuple[str, Tag, str | None]]
"""How often each (lower-case form, tag, lemma's key) occurs in the training corpora."""

PLACE = struct.Struct(">HH")
"""How a dictionary gives an analysis: its paradigm's number from 0, and its place in that."""

_SHORTEST_LAST_PART = 3
_CACHED_PATTERNS = 1 << 15


class Dictionary(Protocol):
    """A language's full list of word forms, which is installed apart from the model.

    It has every form of the words that it has, so a form that it lacks is wrong.
    """

    version: str

    def places(self, word: str) -> bytes:
        """The lower-case word's analyses, each a `PLACE`; none if it is not listed."""

    def spellings(self, word: str) -> list[tuple[str, bytes]]:
        """The same analyses, parted by how the dictionary spells them; as written first."""

    def variant(self, word: str) -> str:
        """Another spelling under which an unlisted word may be listed, or else the word."""


@dataclass
class FormTable:
    """Word forms that the model lists itself, each with its weighted slots."""

    forms: list[str]
    counts: Ints
    slots: Ints
    weights: Ints

    def __post_init__(self) -> None:
        self.rows = dict(zip(self.forms, range(len(self.counts)), strict=True))
        self.slot_rows = SlotRows(self.counts, self.slots, self.weights)

    @classmethod
    def of(cls, entries: Mapping[str, Mapping[int, float]]) -> "FormTable":
        forms = sorted(entries)
        rows = [entries[form] for form in forms]
        shares = [weight / sum(row.values()) for row in rows for weight in row.values()]
        return cls(
            forms,
            np.array([len(row) for row in rows], np.uint16),
            np.array([slot for row in rows for slot in row], np.int32),
            (1 + 254 * np.array(shares)).astype(np.uint8),
        )


@dataclass
class Lexicon:
    """A word is sought in the model's table, then in the dictionary, and otherwise guessed.

    Words are given in lower case.
    """

    paradigms: Paradigms
    table: FormTable
    guesser: Guesser
    tag_priors: Floats
    """For each lexical tag, how likely a lexeme is to stand in that form."""
    dictionary: Dictionary | None = None
    negligible: dict[str, list[int]] = field(default_factory=dict)
    """By word, the slots that a far commoner lexeme overshadows. Only `analyze` lists them."""
    added: Lexemes | None = None
    """The user's own."""

    def __post_init__(self) -> None:
        check_indices(self.table.slots, len(self.paradigms.slot_tag))
        check_indices(self.guesser.slots, len(self.paradigms.slot_tag))
        if len(self.tag_priors) != len(self.paradigms.tags):
            raise ValueError("the tags and their priors differ in number")
        # Many words share their places, so each set of them is weighed once.
        self._weighted = functools.lru_cache(_CACHED_PATTERNS)(self._weigh)

    @property
    def dictionary_version(self) -> str:
        return self.dictionary.version if self.dictionary else ""

    def look_up(self, word: str) -> WeightedSlots:
        """Nothing, if the word is unknown."""
        row = self.table.rows.get(word)
        if row is not None:
            listed = self.table.slot_rows[row]
        else:
            listed = self._weighted(self.dictionary.places(word)) if self.dictionary else b""
        return self.added.added_to(listed, word) if self.added else listed

    def guess(self, word: str) -> WeightedSlots:
        """An unknown word inflects as its last part or its variant does, or else by its tail."""
        _, hyphen, last = word.rpartition("-")
        if hyphen and len(last) >= _SHORTEST_LAST_PART:
            return self.look_up(last) or self.guesser(word)
        if self.dictionary and (variant := self.dictionary.variant(word)) != word:
            return self.look_up(variant) or self.guesser(word)
        return self.guesser(word)

    def listed(self, word: str) -> dict[int, float]:
        """`look_up`, as weights by slot."""
        return unpack(self.look_up(word))

    def spelling(self, word: str, slot: int) -> str:
        """The word as the dictionary spells it in this slot."""
        if self.dictionary:
            for written in dict.fromkeys([word, self.dictionary.variant(word)]):
                for spelling, places in self.dictionary.spellings(written):
                    if slot in unpack(self._weighted(places)):
                        return spelling
        return word

    def _weigh(self, places: bytes) -> WeightedSlots:
        start, tag = self.paradigms.starts.item, self.paradigms.slot_tag.item
        slots = [start(number + 1) + place for number, place in PLACE.iter_unpack(places)]
        return pack([(slot, self.tag_priors.item(tag(slot))) for slot in slots])
