"""One tagset of a model: its tags, how they fit the lexicon, and what that adds to their scores."""

import numpy as np

from kuzdra.arrays import Bools, Ints
from kuzdra.lexicon.fit import AGREES
from kuzdra.model.schema import TagsetRecord
from kuzdra.tags import Tag
from kuzdra.words.batch import Words

KNOWN_BONUS, GUESSED_BONUS = 3, 1
"""What a tag's score gains by agreeing with one of the word's analyses."""

_BONUSES = np.array([[GUESSED_BONUS], [KNOWN_BONUS]], np.uint8)
"""By whether the word is known."""
_HIGHEST_TEMPERATURE = 100


class Tagset:
    """A checked `TagsetRecord`, which explains the fields, with one of its context graphs."""

    def __init__(self, record: TagsetRecord, careful: bool = False) -> None:
        network = record.careful if careful and record.careful else record
        self.context, self.temperature = network.context, network.temperature
        self.output = network.output
        self.tags = list(map(Tag._make, record.tag_rows))
        self.fit, self.permitted = record.fit, record.permitted
        self.lemmas, self.shortlist = record.lemmas, record.shortlist
        self.foreign_tag, self.binding_features = record.foreign_tag, record.binding_features
        if self.fit.shape[1:] != (len(self.tags),) or self.foreign_tag >= len(self.tags):
            raise ValueError("a tagset's tables differ in width")
        self.agreeing = pack(self.fit >= AGREES)
        if self.permitted.size and self.permitted.shape != self.agreeing.shape:
            raise ValueError("a tagset's tables differ in shape")
        if not 0 < self.temperature < _HIGHEST_TEMPERATURE:
            raise ValueError("a tagset's temperature is out of range")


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


def lexicon_bonuses(words: Words, agreeing: Ints, tag_count: int) -> Ints:
    """A (words, tags) table of what the lexicon adds to each score, in training and tagging."""
    bonuses = unpack(any_analysis(words, agreeing), tag_count)
    bonuses *= _BONUSES.take(words.analyses.known, axis=0)
    return bonuses
