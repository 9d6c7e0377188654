"""What is known of distinct words before any network sees them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from kuzdra.arrays import Bools, Floats, Ints, offsets
from kuzdra.lexicon.lexicon import Lexicon
from kuzdra.lexicon.slots import RECORD, WeightedSlots
from kuzdra.text.normalize import Normalizer


class Word(Struct, frozen=True, gc=False):
    """A word in its spellings, with its analyses.

    What is made for every word is a `Struct`, which is quicker to make than a tuple with names, and
    which the garbage collector can be told to pass over.
    """

    clean: str
    key: str
    slots: WeightedSlots
    is_known: bool


class Analyses(NamedTuple):
    """Ragged rows: word n has `slots[starts[n] : starts[n + 1]]`, and always at least one."""

    starts: Ints
    owners: Ints
    """The word of each entry."""
    slots: Ints
    probabilities: Floats
    known: Bools


class Words(NamedTuple):
    """A batch of words, one by one and as columns."""

    each: list[Word]
    clean: Sequence[str]
    keys: Sequence[str]
    analyses: Analyses
    tags: Ints
    """The lexical tag of each analysis."""


def describe_word(
    form: str, normalizer: Normalizer, lexicon: Lexicon, hidden: Collection[str] = ()
) -> Word:
    """Training hides some lower-case words from the lexicon, so that the guesser gets them."""
    clean = normalizer.clean_word(form)
    lower = clean.lower()
    listed = b"" if lower in hidden else lexicon.look_up(lower)
    return Word(clean, normalizer.fold(lower), listed or lexicon.guess(lower), bool(listed))


def describe(
    forms: Sequence[str], normalizer: Normalizer, lexicon: Lexicon, hidden: Collection[str] = ()
) -> Words:
    """There must be at least one word."""
    words = [describe_word(form, normalizer, lexicon, hidden) for form in forms]
    clean, keys, slots, known = zip(*map(astuple, words), strict=True)
    records = np.frombuffer(b"".join(slots), RECORD)
    counts = np.fromiter(map(len, slots), np.intp, len(words)) // RECORD.itemsize
    owners, weights = np.arange(len(words)).repeat(counts), records["weight"]
    probabilities = weights / np.bincount(owners, weights)[owners]
    analyses = Analyses(offsets(counts), owners, records["slot"], probabilities, np.array(known))
    return Words(words, clean, keys, analyses, lexicon.paradigms.slot_tag[analyses.slots])
