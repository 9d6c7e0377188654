"""A word's weighted slots, packed into bytes.

One word's slots are then cheap to look up and serve as the key of a cache, and those of many
words become arrays in one step.
"""

import struct
from collections.abc import Iterable

import numpy as np

from kuzdra.arrays import Ints, offsets

WeightedSlots = bytes
RECORD = np.dtype([("slot", "<i4"), ("weight", "<f4")])

_RECORD = struct.Struct("<if")


def pack(pairs: Iterable[tuple[int, float]]) -> WeightedSlots:
    return b"".join([_RECORD.pack(slot, weight) for slot, weight in pairs])


def unpack(packed: WeightedSlots) -> dict[int, float]:
    return dict(_RECORD.iter_unpack(packed))


class SlotRows:
    """A ragged table of weighted slots, none of whose rows is empty."""

    def __init__(self, counts: Ints, slots: Ints, weights: Ints) -> None:
        starts = offsets(counts)
        if not (counts.all() and weights.all()):
            raise ValueError("a row of the lexicon has no analysis")
        if not starts[-1] == len(slots) == len(weights):
            raise ValueError("the lexicon's tables differ in length")
        records = np.empty(len(slots), RECORD)
        records["slot"], records["weight"] = slots, weights
        self._packed = records.tobytes()
        self._starts = (starts * RECORD.itemsize).data

    def __getitem__(self, row: int) -> WeightedSlots:
        return self._packed[self._starts[row] : self._starts[row + 1]]
