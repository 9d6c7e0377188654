"""An annotation tagset: its tags, how they fit the lexicon, and what that adds to their scores."""

import functools
from dataclasses import dataclass

import numpy as np

from kuzdra.arrays import Bools, Ints
from kuzdra.lexicon.fit import AGREES
from kuzdra.tags import Tag
from kuzdra.words.batch import Words
from kuzdra.words.lemmas import LemmaRules

KNOWN_BONUS, GUESSED_BONUS = 3, 1
"""What a tag's score gains by agreeing with one of the word's analyses."""


@dataclass
class Tagset:
    tag_rows: list[list[str]]
    closeness: Ints
    """(lexical tags, tags), as `lexicon.agreement.closeness` gives it."""
    licensed: Ints
    """(lexical tags, tags) as packed bits; empty where the lexicon never forbids."""
    lemmas: LemmaRules
    context: bytes
    """The ONNX graph from sentences of word vectors to this tagset's scores."""
    shortlist: bytes
    """The ONNX graph from a word's vector to its candidate tags; empty if they all are."""
    temperature: float
    """What scores are divided by, for confidence to match accuracy."""
    foreign_tag: int = -1
    """The tag of words in a foreign script, if the treebank has one."""

    def __post_init__(self) -> None:
        self.tags = list(map(Tag._make, self.tag_rows))
        if self.closeness.shape[1] != len(self.tags) or self.foreign_tag >= len(self.tags):
            raise ValueError("a tagset's tables differ in width")
        if not 0 < self.temperature < 100:
            raise ValueError("a tagset's temperature is out of range")
        if self.licensed.size and self.licensed.shape != self.agreeing.shape:
            raise ValueError("a tagset's tables differ in shape")

    @functools.cached_property
    def agreeing(self) -> Ints:
        return pack(self.closeness >= AGREES)


def pack(flags: Bools) -> Ints:
    """Rows of flags as 64-bit words, which are quick to combine."""
    packed = np.zeros((len(flags), -(-flags.shape[1] // 64) * 8), np.uint8)
    packed[:, : -(-flags.shape[1] // 8)] = np.packbits(flags, axis=1)
    return packed.view(np.uint64)


def unpack(bits: Ints, count: int) -> Ints:
    return np.unpackbits(bits.view(np.uint8), axis=1, count=count)


def any_analysis(words: Words, bits: Ints) -> Ints:
    """For each word, the union of its analyses' rows."""
    return np.bitwise_or.reduceat(bits.take(words.tags, axis=0), words.analyses.starts[:-1])


def bonuses(words: Words) -> Ints:
    return np.where(words.analyses.known, np.uint8(KNOWN_BONUS), np.uint8(GUESSED_BONUS))
