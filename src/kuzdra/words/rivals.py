"""Lemmas that fit one word and tag equally well, and how the words around them decide."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self, TypeVar

T = TypeVar("T")

WINDOW = 3
"""So many words on each side are cues."""


class Rival(NamedTuple):
    """One of a word's possible lemmas."""

    lemma: str
    key: str
    weight: float
    """Out of context."""


class Contested(str):
    """The likeliest of several rival lemmas, which it carries along."""

    rivals: list[Rival]

    @classmethod
    def among(cls, lemma: str, rivals: list[Rival]) -> Self:
        contested = cls(lemma)
        contested.rivals = rivals
        return contested


def weigh(
    lemma: str, neighbours: Sequence[str], cues: Mapping[str, Mapping[str, float]]
) -> list[tuple[str, float]]:
    """The lemma and its rivals with their probabilities among these keys, best first."""
    if not isinstance(lemma, Contested):
        return [(lemma, 1.0)]
    weights = []
    for rival in lemma.rivals:
        own = cues.get(rival.key, {})
        evidence = sum([own.get(key, 0) for key in neighbours])
        weights.append((rival.weight * math.exp(evidence), rival.lemma))
    total = sum(weight for weight, _ in weights)
    return [(written, weight / total) for weight, written in sorted(weights, reverse=True)]


def neighbours(words: Sequence[T], index: int, start: int, stop: int) -> list[T]:
    """The words around `index`, within the sentence from `start` to `stop`."""
    before = words[max(index - WINDOW, start) : index]
    return [*before, *words[index + 1 : min(index + 1 + WINDOW, stop)]]
