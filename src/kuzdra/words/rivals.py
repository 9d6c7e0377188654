"""Lemmas that only the words around can settle, and the commonest kind: rivals under one tag."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple, Self

from kuzdra.arrays import offsets
from kuzdra.model.schema.lemmas import CueTable
from kuzdra.tags import Tag
from kuzdra.words.batch import Word

WINDOW = 5
"""So many words on each side may settle a lemma."""

_NUMBER = "0"

Settled = list[tuple[Tag, str, float]]
"""A word's tags and lemmas with their shares, best first."""


class Unsettled(str):
    """The likeliest lemma out of context. The engine asks again once it has the context."""

    def settle(self, tag: Tag, before: Sequence[Word], after: Sequence[Word]) -> Settled:
        """Given the network's tag, and up to `WINDOW` words of the sentence on each side."""
        raise NotImplementedError


class Retagged(Unsettled):
    """A lemma that overrules the network's tag, whatever the context."""

    tag: Tag

    @classmethod
    def of(cls, lemma: str, tag: Tag) -> Self:
        retagged = cls(lemma)
        retagged.tag = tag
        return retagged

    def settle(self, tag: Tag, before: Sequence[Word], after: Sequence[Word]) -> Settled:
        return [(self.tag, str(self), 1.0)]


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


class Cues:
    """What the words around a token say for each lemma."""

    def __init__(self, table: CueTable) -> None:
        self._table, self._window, self._letters = table, table.window, table.letters
        starts = offsets(table.counts).tolist()
        self._entries = dict(zip(table.lemmas, map(slice, starts, starts[1:]), strict=False))
        self._weights = functools.cache(self._read_weights)

    def present(self, before: Sequence[Word], after: Sequence[Word]) -> list[str]:
        near = (*before[-self._window :], *after[: self._window])
        if not self._letters:
            return [word.key for word in near]
        cues = [stem_cue(word.key, self._letters) for word in near]
        return [*cues, ending_cue(after[0].key)] if after else cues

    def evidence(self, key: str, present: list[str]) -> float:
        """The factor on the weight of the lemma with this key."""
        own = self._weights(key)
        return math.exp(sum([own.get(cue, 0) for cue in present]))

    def _read_weights(self, key: str) -> dict[str, float]:
        table, entries = self._table, self._entries.get(key, slice(0))
        names = map(table.names.__getitem__, table.cues[entries].tolist())
        return dict(zip(names, table.weights[entries].tolist(), strict=False))


def stem_cue(key: str, letters: int) -> str:
    """A word's forms mostly share their first letters, and all numbers are alike."""
    return _NUMBER if key[:1].isdigit() else key[:letters]


def ending_cue(key: str) -> str:
    """That of the next word, which tells стоит подумать from стоит дом. No word has a space."""
    return " " + (_NUMBER if key[:1].isdigit() else key[-2:])


class Rival(NamedTuple):
    """One of a word's possible lemmas."""

    lemma: str
    key: str
    weight: float
    """Out of context."""
    tag: Tag
    """The network's, unless the lexeme has another gender or aspect."""


class Contested(Unsettled):
    """One of several lemmas that a word can have in the form that the network chose."""

    rivals: list[Rival]
    cues: Cues

    @classmethod
    def among(cls, lemma: str, rivals: list[Rival], cues: Cues) -> Self:
        contested = cls(lemma)
        contested.rivals, contested.cues = rivals, cues
        return contested

    def settle(self, tag: Tag, before: Sequence[Word], after: Sequence[Word]) -> Settled:
        present = self.cues.present(before, after)
        weighed = [
            (rival.weight * self.cues.evidence(rival.key, present), rival.lemma, rival.tag)
            for rival in self.rivals
        ]
        total = sum(weight for weight, _, _ in weighed)
        return [
            (own, lemma, weight / total) for weight, lemma, own in sorted(weighed, reverse=True)
        ]
