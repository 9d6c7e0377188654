"""Analyses for unknown words, after Anastasyev et al. (2017), section 2.2.

Every stem and paradigm that fits the word's ending is a hypothesis, ranked by P(paradigm, suffix of
the stem). A stem's suffix followed by an ending is a *tail* of the word, so the ranking is done
once, per tail, and a word takes that of its longest known tail.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from kuzdra.arrays import Floats, Ints, offsets, prefix_hashes
from kuzdra.lexicon.paradigms import NO_ANALYSIS, Paradigms
from kuzdra.lexicon.slots import SlotRows, WeightedSlots

LONGEST_TAIL = 10
LONGEST_STEM_SUFFIX = 5
HYPOTHESES = 16
BACKOFF, BACKOFF_IN_DICTIONARY = 2.0, 8.0
"""How many lexemes' worth of belief a tail takes over from the next shorter one."""

_LOW_BITS = 48


@dataclass
class Guesser:
    """A table from the hashes of tails to weighted slots."""

    tails: Ints
    """Sorted hashes. Row 0 is the empty tail, whose only hypothesis is `NO_ANALYSIS`."""
    counts: Ints
    slots: Ints
    weights: Ints

    def __post_init__(self) -> None:
        if len(self.tails) != len(self.counts):
            raise ValueError("the guesser's tables differ in length")
        self._slot_rows = SlotRows(self.counts, self.slots, self.weights)
        # A dict of the tails would take 8 MB, so a tail is sought among those with its top bits.
        tails = self.tails.astype(np.uint64)
        sizes = np.bincount((tails >> _LOW_BITS).astype(np.intp), minlength=2 ** (64 - _LOW_BITS))
        self._tails, self._bucket_starts = tails.data, offsets(sizes).data

    def __call__(self, word: str) -> WeightedSlots:
        """The hypotheses of the word's longest known tail that leaves it a first letter."""
        tails, starts = self._tails, self._bucket_starts
        for tail in reversed(prefix_hashes(word[:0:-1][:LONGEST_TAIL])):
            bucket = tail >> _LOW_BITS
            for row in range(starts[bucket], starts[bucket + 1]):
                if tails[row] == tail:
                    return self._slot_rows[row]
        return self._slot_rows[0]

    @classmethod
    def of(
        cls, paradigms: Paradigms, lexemes: Iterable[tuple[str, int]], tag_priors: Floats
    ) -> Self:
        """Learn from (stem, paradigm) pairs of the open word classes."""
        lexemes = list(lexemes)
        large = len(lexemes) > 50_000  # only a full dictionary can spare its rare patterns
        tails = _count_tails(paradigms, lexemes, tag_priors, least=2 if large else 1)
        backoff = BACKOFF_IN_DICTIONARY if large else BACKOFF
        ranked: dict[str, _Ranking] = {"": {}}
        for tail in sorted(tails, key=len):
            if tails[tail].lexemes >= (4 if large else 1):
                shorter = next(
                    ranked[tail[n:]] for n in range(1, len(tail) + 1) if tail[n:] in ranked
                )
                ranking = _interpolate(tails[tail], shorter, backoff)
                if _overlap(ranking, shorter) < (0.72 if large else 0.9):
                    ranked[tail] = ranking
        ranked[""] = {0: (1.0, NO_ANALYSIS)}
        hashes = np.array([prefix_hashes(tail[::-1] or "\0")[-1] for tail in ranked], np.uint64)
        order, rankings = hashes.argsort(), list(ranked.values())
        rows = [rankings[index] for index in order]
        return cls(
            hashes[order],
            np.array([len(row) for row in rows], np.uint8),
            np.array([slot for row in rows for _, slot in row.values()], np.int32),
            np.array([1 + 254 * share for row in rows for share, _ in row.values()], np.uint8),
        )


_Ranking = dict[int, tuple[float, int]]
"""By rule: its probability, and its likeliest slot. Slots with the same tag and the same way to
their lemma follow one *rule*, and pool their votes."""


@dataclass(slots=True)
class _Tail:
    votes: dict[tuple[int, int], float] = field(default_factory=dict)
    """By rule and slot."""
    lexemes: int = 0


def _count_tails(
    paradigms: Paradigms, lexemes: list[tuple[str, int]], tag_priors: Floats, least: int
) -> dict[str, _Tail]:
    suffixes: dict[int, Counter[str]] = defaultdict(Counter)
    for stem, paradigm in lexemes:
        lengths = range(min(LONGEST_STEM_SUFFIX + 1, len(stem)))
        suffixes[paradigm].update(stem[len(stem) - n :] for n in lengths)
    tails: dict[str, _Tail] = defaultdict(_Tail)
    rules: dict[tuple[int, str, str], int] = {}
    for paradigm, counts in suffixes.items():
        frequent = [item for item in counts.items() if item[1] >= least]
        endings = set()
        for slot in paradigms.slots_beside(paradigms.starts.item(paradigm)):
            (prefix, ending), tag = paradigms.affixes_of(slot), paradigms.slot_tag.item(slot)
            if prefix:
                continue
            lemma_ending = paradigms.form("", paradigms.lemma_slots.item(slot))
            shared = len(os.path.commonprefix([ending, lemma_ending]))
            key = rules.setdefault((tag, ending[shared:], lemma_ending[shared:]), len(rules)), slot
            prior, is_new = tag_priors.item(tag), ending not in endings
            endings.add(ending)
            for suffix, count in frequent:
                if 0 < len(suffix + ending) <= LONGEST_TAIL:
                    tail = tails[suffix + ending]
                    tail.votes[key] = count * prior
                    tail.lexemes += count * is_new
    return tails


def _interpolate(tail: _Tail, shorter: _Ranking, backoff: float) -> _Ranking:
    scale = tail.lexemes / backoff / sum(tail.votes.values())
    mixed = dict(shorter)
    for (rule, slot), vote in sorted(tail.votes.items(), key=lambda item: item[1]):
        mixed[rule] = mixed.get(rule, (0, slot))[0] + vote * scale, slot
    best = sorted(mixed.items(), key=lambda item: -item[1][0])[:HYPOTHESES]
    best = [item for item in best if item[1][0] >= 0.02 * best[0][1][0]]
    total = sum(weight for _, (weight, _) in best)
    return {rule: (weight / total, slot) for rule, (weight, slot) in best}


def _overlap(ranking: _Ranking, shorter: _Ranking) -> float:
    """The probability that both give the same slots. A tail that adds little is not stored."""
    shares = {slot: share for share, slot in shorter.values()}
    return sum(min(share, shares.get(slot, 0)) for share, slot in ranking.values())
