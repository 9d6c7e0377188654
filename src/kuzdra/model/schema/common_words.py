"""A model's commonest words, as its word encoder and its first tagset's lemma rules give them."""

from msgspec import Struct

from kuzdra.arrays import Ints

SECTION = "common_words"


class CommonWordsRecord(Struct):
    """The section `common_words`. It only saves time: a model gives the same without it.

    `runtime/encoded.py` explains the columns. Flags are stored as 0 and 1.
    """

    forms: list[str]
    """The words as they are written. Each has a row in the next five columns."""
    vectors: Ints
    """With one more row, of zeros, which pads sentences."""
    candidate_counts: Ints
    known: Ints
    capitalized: Ints
    unlike_names: Ints
    tags: Ints
    """Each candidate has a row in this column and the next two, word after word."""
    bonuses: Ints
    lemmas: Ints
    """Numbers from 1 in `forms` followed by `other_lemmas`; 0 where the lemma is not stored."""
    other_lemmas: list[str]
