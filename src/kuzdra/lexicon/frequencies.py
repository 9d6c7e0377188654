"""How common each lexeme is, from text that does not say which lexeme a word belongs to.

A form that only one lexeme has (помнит) tells that lexeme's frequency, and the frequencies then
share out the forms that several have (помните). Expectation-maximisation repeats the two steps.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

Lexeme = TypeVar("Lexeme", bound=Hashable)

Observation = tuple[float, Mapping[Lexeme, float]]
"""How often a word was seen, and how likely each lexeme that may explain it is to appear so."""

UNSEEN = 0.5
"""The count that every lexeme has before any evidence."""

_ROUNDS = 12


@dataclass(slots=True)
class Usage:
    """A word's counts in raw text, by what its letter case tells."""

    lower_case: float = 0
    capitalized: float = 0
    """Inside a sentence, so probably as a name."""
    either: float = 0

    @property
    def total(self) -> float:
        return self.lower_case + self.capitalized + self.either


def lexeme_counts(
    labelled: Iterable[Observation[Lexeme]], unlabelled: Iterable[Observation[Lexeme]]
) -> dict[Lexeme, float]:
    """The labelled words also give the start, which decides between lexemes of the same forms."""
    numbers: dict[Lexeme, int] = {}
    sizes: list[float] = []
    owners: list[int] = []
    lexemes: list[int] = []
    likelihoods: list[float] = []
    is_labelled = []
    for has_label, observations in ((True, labelled), (False, unlabelled)):
        for count, explanations in observations:
            owners += [len(sizes)] * len(explanations)
            lexemes += [numbers.setdefault(lexeme, len(numbers)) for lexeme in explanations]
            likelihoods += explanations.values()
            sizes.append(count)
            is_labelled.append(has_label)
    if not numbers:
        return {}
    owner, lexeme, likelihood = np.array(owners), np.array(lexemes), np.array(likelihoods)
    counts = np.full(len(numbers), UNSEEN)
    for seen in (np.array(sizes) * is_labelled, *[np.array(sizes)] * _ROUNDS):
        claims = counts[lexeme] * likelihood
        shares = claims / np.bincount(owner, claims)[owner]
        counts = UNSEEN + np.bincount(lexeme, shares * seen[owner])
    return dict(zip(numbers, counts.tolist(), strict=True))
