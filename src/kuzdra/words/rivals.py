"""Lemmas that only the words around can settle, and the commonest kind: rivals under one tag."""

import collections
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from kuzdra.tags import Tag
from kuzdra.words.batch import Word
from kuzdra.words.cues import Cues

WINDOW = 5
"""So many words on each side may settle a lemma."""
LEAST_TO_COMPETE = 0.03
"""No cue brings back a tag that the network finds less likely."""

Settled = list[tuple[Tag, str, float]]
"""A word's tags and lemmas with their shares, the chosen one first."""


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
        return _contest(self.rivals, self.cues, before, after, 1.0)


class Homonym(Contested):
    """A lemma that also competes with those under the word's other tags: мою is мой or мыть.

    The network knows the grammar around a word, and the cues know the topic.
    """


def settle_word(candidates: Settled, before: Sequence[Word], after: Sequence[Word]) -> Settled:
    """A word's readings, from its candidates' tags, lemmas and probabilities, the best first."""
    homonyms = [(lemma, share) for _, lemma, share in candidates if _competes(lemma, share)]
    together = _contest_homonyms(homonyms, before, after) if homonyms else []
    readings = []
    for tag, lemma, share in candidates:
        if _competes(lemma, share):
            readings += together  # in the place of the first homonym
            together = []
        elif isinstance(lemma, Unsettled):
            readings += [(t, own, share * p) for t, own, p in lemma.settle(tag, before, after)]
        else:
            readings.append((tag, lemma, share))
    return readings


def is_unopposed(candidates: Settled) -> bool:
    """Whether all of a word's homonyms are one lemma, so that the context has nothing to add."""
    homonyms = [lemma for _, lemma, _ in candidates if isinstance(lemma, Homonym)]
    return len({rival.key for homonym in homonyms for rival in homonym.rivals}) == 1


def _competes(lemma: str, share: float) -> bool:
    return share >= LEAST_TO_COMPETE and type(lemma) is Homonym


def _contest_homonyms(
    homonyms: Sequence[tuple[Any, float]], before: Sequence[Word], after: Sequence[Word]
) -> Settled:
    """Together they keep the probability that the network gave them."""
    rivals = []
    for homonym, share in homonyms:
        scale = share / sum([rival.weight for rival in homonym.rivals])
        rivals += [Rival(lemma, key, scale * w, tag) for lemma, key, w, tag in homonym.rivals]
    total = sum([share for _, share in homonyms])
    return _contest(rivals, homonyms[0][0].cues, before, after, total)


def _contest(
    rivals: list[Rival], cues: Cues, before: Sequence[Word], after: Sequence[Word], total: float
) -> Settled:
    """The shares add up to `total`. The best reading of the likeliest lemma is first."""
    keys = list(dict.fromkeys([rival.key for rival in rivals]))
    factors = dict(zip(keys, cues.evidence(keys, before, after), strict=True))
    by_key = dict.fromkeys(keys, 0.0)
    by_reading: dict[tuple[str, str, Tag], float] = collections.defaultdict(float)
    for lemma, key, weight, tag in rivals:
        by_key[key] += weight * factors[key]
        by_reading[key, lemma, tag] += weight * factors[key]
    scale = total / sum(by_key.values())
    ranked = [(by_key[key], weight, lemma, tag) for (key, lemma, tag), weight in by_reading.items()]
    return [(tag, lemma, scale * weight) for _, weight, lemma, tag in sorted(ranked, reverse=True)]
