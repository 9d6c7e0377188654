"""Array types, and the few operations on ragged rows and strings that every layer shares."""

import itertools
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]

# Saved models hold these hashes, so the constants can never change.
_FACTORS = [pow(0x9E3779B97F4A7C15, n, 2**64) for n in range(1, 33)]
_ALL_BITS = 2**64 - 1


def offsets(counts: Ints | Sequence[int]) -> Ints:
    """Where each row starts, and then where the last one ends."""
    starts = np.zeros(len(counts) + 1, np.intp)
    np.add.accumulate(counts, out=starts[1:], dtype=np.intp)
    return starts


def ranges(starts: Ints, counts: Ints) -> Ints:
    """The concatenation of `range(start, start + count)` for each pair."""
    shifts = (starts - counts.cumsum() + counts).repeat(counts)
    indices: Ints = shifts + np.arange(len(shifts))
    return indices


def first_maxima(values: Floats | Ints, starts: Ints, owners: Ints) -> Ints:
    """For ragged rows, none of them empty, the entry of each one's greatest value."""
    leaders = (values == np.maximum.reduceat(values, starts)[owners]).nonzero()[0]
    firsts: Ints = leaders[leaders.searchsorted(starts)]
    return firsts


def code_points(words: Sequence[str], width: int) -> Ints:
    """A (words, width) matrix of the words' first characters, padded with zeros."""
    return np.array(words, f"U{width}").view(np.uint32).reshape(len(words), width)


def reversed_code_points(words: Sequence[str], width: int) -> Ints:
    return code_points([word[: -width - 1 : -1] for word in words], width)


def hash_matrix(lengths: Sequence[int]) -> Ints:
    """Code points times this are the hashes of each row's prefixes of these lengths."""
    places = range(max(lengths))
    rows = [[_FACTORS[place] if place < length else 0 for length in lengths] for place in places]
    return np.array(rows, np.uint64)


def prefix_hashes(text: str) -> list[int]:
    """What `hash_matrix` gives, for every prefix of one text."""
    sums = itertools.accumulate(map(operator.mul, map(ord, text), _FACTORS))
    return [each & _ALL_BITS for each in sums]


def check_indices(indices: Ints, size: int) -> None:
    """Refuse a stored table that points outside the table that it indexes."""
    if indices.dtype.kind not in "iu":
        raise ValueError("an index table does not hold integers")
    if indices.size and not 0 <= indices.min() <= indices.max() < size:
        raise ValueError("an index is out of range")


def time_major_places(lengths: Ints) -> Ints:
    """Where each word of these sentences lies in a flattened (longest, sentences) grid."""
    sentences = np.arange(len(lengths)).repeat(lengths)
    places: Ints = ranges(np.zeros_like(lengths), lengths) * len(lengths) + sentences
    return places
