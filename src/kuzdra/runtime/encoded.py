"""Everything about some words that no context changes, as columns of arrays."""

from typing import NamedTuple

import numpy as np

from kuzdra.arrays import Bools, Ints, check_indices
from kuzdra.model.schema.common_words import CommonWordsRecord

NO_LEMMA = 0
"""The number of a lemma that has not been worked out yet."""


class Traits(NamedTuple):
    """A row for each word."""

    candidate_counts: Ints
    """At least one."""
    known: Bools
    capitalized: Bools
    unlike_names: Bools
    """The word is in lower case, unlisted, and does not end as names do."""


class Candidates(NamedTuple):
    """A row for each tag that a word can take, word after word."""

    tags: Ints
    bonuses: Ints
    """What the lexicon adds to the tag's score."""
    lemmas: Ints
    """The number of the word's lemma under this tag."""


class Encoded(NamedTuple):
    """Words as the context network needs them."""

    vectors: Ints
    traits: Traits
    candidates: Candidates


class CommonWords(NamedTuple):
    """The words that were encoded when the model was built. A blank word follows the last."""

    forms: list[str]
    encoded: Encoded
    lemmas: list[str]
    """By number."""


def read_common_words(
    record: CommonWordsRecord | None, vector_width: int, tag_count: int
) -> CommonWords:
    """The stored table, checked against itself and the networks. Its vectors are not copied."""
    if record is None:
        blank, empty = np.zeros((1, vector_width), np.int8), np.zeros(0, np.uint8)
        record = CommonWordsRecord([], blank, empty, empty, empty, empty, empty, empty, empty, [])
    forms, vectors, counts = record.forms, record.vectors, record.candidate_counts
    lemmas = ["", *forms, *record.other_lemmas]
    flags = (record.known, record.capitalized, record.unlike_names)
    check_indices(counts, tag_count + 1)
    check_indices(record.tags, tag_count)
    check_indices(record.lemmas, len(lemmas))
    if not (
        vectors.dtype == np.int8
        and vectors.shape == (len(forms) + 1, vector_width)
        and counts.all()
        and {column.shape for column in (counts, *flags)} == {(len(forms),)}
        and record.tags.shape == record.bonuses.shape == record.lemmas.shape == (counts.sum(),)
    ):
        raise ValueError("the table of common words does not fit the model")
    traits = Traits(np.append(counts, 0).astype(np.intp), *(np.append(f, 0) > 0 for f in flags))
    candidates = Candidates(
        record.tags.astype(np.int16, copy=False),
        record.bonuses.astype(np.uint8, copy=False),
        record.lemmas.astype(np.int32, copy=False),
    )
    return CommonWords(forms, Encoded(vectors, traits, candidates), lemmas)
