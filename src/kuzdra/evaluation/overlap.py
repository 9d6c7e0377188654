"""Tell whether sentences were in a model's training data, from their checksums alone."""

import zlib
from collections.abc import Iterable, Sequence

import numpy as np

from kuzdra.arrays import Ints

_LEAST_WORDS = 6
"""Shorter sentences recur by chance."""


def checksums(sentences: Iterable[Sequence[str]]) -> Ints:
    texts = ("".join(forms) for forms in sentences if len(forms) >= _LEAST_WORDS)
    return np.unique(np.array([zlib.crc32(text.encode()) for text in texts], np.uint32))


def share_seen(sentences: Iterable[Sequence[str]], trained_on: Ints) -> float:
    ours = checksums(sentences)
    return float(np.isin(ours, trained_on).mean()) if len(ours) else 0.0
