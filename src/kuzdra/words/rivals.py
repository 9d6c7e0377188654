"""Lemmas that only the words around can settle, and the commonest kind: rivals under one tag."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from kuzdra.tags import Tag
from kuzdra.words.batch import Word

WINDOW = 3
"""So many words on each side may settle a lemma."""

Cues = Mapping[str, Mapping[str, float]]
Settled = list[tuple[Tag, str, float]]
"""A word's tags and lemmas with their shares, best first."""


class Unsettled(str):
    """The likeliest lemma out of context. The engine asks again once it has the context."""

    def settle(self, tag: Tag, before: Sequence[Word], after: Sequence[Word]) -> Settled:
        """Given the network's tag, and up to `WINDOW` words of the sentence on each side."""
        raise NotImplementedError


class Unit(Unsettled):
    """The lemma of a word that stands for another only after a number: the PM, at 5 PM."""

    expansion: str

    @classmethod
    def of(cls, lemma: str, expansion: str) -> Self:
        unit = cls(lemma)
        unit.expansion = expansion
        return unit

    def settle(self, tag: Tag, before: Sequence[Word], after: Sequence[Word]) -> Settled:
        follows_number = before and before[-1].key[-1:].isdigit()
        return [(tag, self.expansion if follows_number else str(self), 1.0)]


class Rival(NamedTuple):
    """One of a word's possible lemmas."""

    lemma: str
    key: str
    weight: float
    """Out of context."""


class Contested(Unsettled):
    """One of several lemmas that fit a word and its tag equally well."""

    rivals: list[Rival]
    cues: Cues

    @classmethod
    def among(cls, lemma: str, rivals: list[Rival], cues: Cues) -> Self:
        contested = cls(lemma)
        contested.rivals, contested.cues = rivals, cues
        return contested

    def settle(self, tag: Tag, before: Sequence[Word], after: Sequence[Word]) -> Settled:
        """Each cue that is present multiplies its rival's weight."""
        present = [word.key for word in (*before, *after)]
        weights = []
        for rival in self.rivals:
            own = self.cues.get(rival.key, {})
            evidence = sum([own.get(cue, 0) for cue in present])
            weights.append((rival.weight * math.exp(evidence), rival.lemma))
        total = sum(weight for weight, _ in weights)
        return [(tag, lemma, weight / total) for weight, lemma in sorted(weights, reverse=True)]
