"""Analyses for unknown words, after Anastasyev et al. (2017), section 2.2.

Every stem and paradigm that fits the word's ending is a hypothesis, ranked by P(paradigm, suffix of
the stem). A stem's suffix followed by an ending is a *tail* of the word, so the ranking is done
once, per tail, and a word takes that of its longest known tail.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from kuzdra.arrays import Floats, Ints, offsets, reversed_code_points, running_hashes
from kuzdra.lexicon.paradigms import NO_ANALYSIS, Paradigms

LONGEST_TAIL = 10
LONGEST_STEM_SUFFIX = 5
HYPOTHESES = 16
BACKOFF, BACKOFF_IN_DICTIONARY = 2.0, 8.0
"""How many lexemes' worth of belief a tail takes over from the next shorter one."""


@dataclass
class Guesser:
    tails: Ints
    """Sorted hashes. Row 0 is the empty tail, whose only hypothesis is `NO_ANALYSIS`."""
    counts: Ints
    slots: Ints
    weights: Ints

    def __post_init__(self) -> None:
        self.starts = offsets(self.counts)
        if len(self.tails) != len(self.counts) or not self.counts.all() or not self.weights.all():
            raise ValueError("the guesser has an empty row")
        if not self.starts[-1] == len(self.slots) == len(self.weights):
            raise ValueError("the guesser's tables differ in length")

    def rows(self, words: Sequence[str]) -> Ints:
        """The row of each word's longest known tail that leaves it a first letter."""
        hashes = running_hashes(reversed_code_points([word[1:] for word in words], LONGEST_TAIL))
        rows = self.tails[:-1].searchsorted(hashes)
        rows[self.tails[rows] != hashes] = 0
        longest = (rows[:, ::-1] > 0).argmax(axis=1)
        found: Ints = rows[np.arange(len(words)), LONGEST_TAIL - 1 - longest]
        return found

    @classmethod
    def of(
        cls, paradigms: Paradigms, lexemes: Iterable[tuple[str, int]], tag_priors: Floats
    ) -> Self:
        """Learn from (stem, paradigm) pairs of the open word classes."""
        lexemes = list(lexemes)
        large = len(lexemes) > 50_000  # only a full dictionary can spare its rare patterns
        counts, support = _count_tails(paradigms, lexemes, tag_priors, least=2 if large else 1)
        ranked: dict[str, dict[int, float]] = {"": {}}
        for tail in sorted(counts, key=len):
            if large and support[tail] < 4:
                continue
            shorter = next(ranked[tail[n:]] for n in range(1, len(tail) + 1) if tail[n:] in ranked)
            backoff = BACKOFF_IN_DICTIONARY if large else BACKOFF
            ranking = _interpolate(counts[tail], support[tail] / backoff, shorter)
            overlap = sum(min(share, shorter.get(slot, 0)) for slot, share in ranking.items())
            if overlap < (0.72 if large else 0.9):
                ranked[tail] = ranking
        ranked[""] = {NO_ANALYSIS: 1.0}
        hashes = running_hashes(reversed_code_points(list(ranked), LONGEST_TAIL))[:, -1]
        order, rankings = hashes.argsort(), list(ranked.values())
        rows = [rankings[index] for index in order]
        return cls(
            hashes[order],
            np.array([len(row) for row in rows], np.uint8),
            np.array([slot for row in rows for slot in row], np.int32),
            np.array([1 + 254 * share for row in rows for share in row.values()], np.uint8),
        )


def _count_tails(
    paradigms: Paradigms, lexemes: list[tuple[str, int]], tag_priors: Floats, least: int
) -> tuple[dict[str, dict[int, float]], Counter[str]]:
    """Each tail's weight per slot, and the number of lexemes behind it."""
    suffixes: dict[int, Counter[str]] = defaultdict(Counter)
    for stem, paradigm in lexemes:
        lengths = range(min(LONGEST_STEM_SUFFIX + 1, len(stem)))
        suffixes[paradigm].update(stem[len(stem) - n :] for n in lengths)
    counts: dict[str, dict[int, float]] = defaultdict(dict)
    support: Counter[str] = Counter()
    representatives: dict[tuple[int, str, str], list[tuple[str, int]]] = defaultdict(list)
    for paradigm in sorted(suffixes, key=lambda paradigm: -suffixes[paradigm][""]):
        frequent = [item for item in suffixes[paradigm].items() if item[1] >= least]
        endings = set()
        for slot in paradigms.slots_beside(int(paradigms.starts[paradigm])):
            if paradigms.affixes[paradigms.slot_prefix[slot]]:
                continue
            ending, tag = paradigms.form("", slot), int(paradigms.slot_tag[slot])
            lemma_ending = paradigms.form("", int(paradigms.lemma_slots[slot]))
            shared = len(os.path.commonprefix([ending, lemma_ending]))
            # Paradigms that agree on a form's tag and lemma pool their votes in the commonest.
            alike = representatives[tag, ending[shared:], lemma_ending[shared:]]
            chosen = next((each for its, each in alike if ending.endswith(its)), slot)
            if chosen == slot:
                alike.append((ending, slot))
            prior, is_new = float(tag_priors[tag]), ending not in endings
            endings.add(ending)
            for suffix, count in frequent:
                if 0 < len(tail := suffix + ending) <= LONGEST_TAIL:
                    votes = counts[tail]
                    votes[chosen] = votes.get(chosen, 0) + count * prior
                    support[tail] += count * is_new
    return counts, support


def _interpolate(
    votes: dict[int, float], support: float, shorter: dict[int, float]
) -> dict[int, float]:
    scale = support / sum(votes.values())
    mixed = dict(shorter)
    for slot, vote in votes.items():
        mixed[slot] = mixed.get(slot, 0) + vote * scale
    best = sorted(mixed.items(), key=lambda item: -item[1])[:HYPOTHESES]
    best = [item for item in best if item[1] >= 0.02 * best[0][1]]
    total = sum(weight for _, weight in best)
    return {slot: weight / total for slot, weight in best}
