"""Rank the readings of some weighted slots, once for all the words that share them."""

import functools
import operator
from collections.abc import Hashable, Iterable

import numpy as np
from msgspec import Struct

from kuzdra.lexicon.paradigms import NO_ANALYSIS, Change
from kuzdra.lexicon.slots import WeightedSlots, unpack
from kuzdra.tags import Tag
from kuzdra.words.lemmas import Lemmatizer

RARE_READING = 0.005
"""The share of a reading that no paradigm gives, but that the tagger may choose."""

_NAME_WITH_CAPITAL, _NAME_WITHOUT = 25.0, 0.05
"""Factors on the weight of a reading as a name."""
_CACHED_PATTERNS = 1 << 15


class Pattern(Struct, gc=False):
    """A reading without its word."""

    probability: float
    tag: Tag
    slot: int = NO_ANALYSIS
    lemma: str = ""
    """Where it is given, and not made from the word."""


class Ranker:
    """`patterns(slots, is_lower, merged)` gives a word's readings, which must not be changed.

    There is one for each slot or, if they are `merged`, one for each tag and lemma.
    """

    def __init__(self, lemmatizer: Lemmatizer) -> None:
        self._lemmatizer, self._paradigms = lemmatizer, lemmatizer.lexicon.paradigms
        self.patterns = functools.lru_cache(_CACHED_PATTERNS)(self._rank)
        self._tag = functools.cache(self._find_tag)
        self._nearest_tag = functools.cache(self._find_nearest_tag)
        self._other_classes = functools.cache(self._find_other_classes)
        self._classes = np.array([tag.upos for tag in lemmatizer.tags])

    def _rank(self, slots: WeightedSlots, is_lower: bool, merged: bool) -> list[Pattern]:
        weights, lexical_tag = unpack(slots), self._paradigms.slot_tag.item
        weights.pop(NO_ANALYSIS, None)
        order = sorted(weights, key=weights.__getitem__, reverse=True)
        tags = [self._tag(lexical_tag(slot)) for slot in order]
        may_merge = merged and len(set(tags)) < len(tags)
        name_factor = _NAME_WITHOUT if is_lower else _NAME_WITH_CAPITAL
        groups: dict[Hashable, Pattern] = {}
        for slot, tag in zip(order, tags, strict=True):
            weight = weights[slot]
            share = weight * name_factor if tag.upos == "PROPN" else weight
            group: Hashable = slot
            if may_merge:
                group = tag, self._change(slot, self._lemmatizer.head(slot, tag.upos))
            if group in groups:
                groups[group].probability += share
            else:
                groups[group] = Pattern(share, tag, slot)
            if merged and self._lemmatizer.other_classes(slot):
                for change, upos in self._other_classes(slot):
                    if change not in groups:
                        other = self._nearest_tag(lexical_tag(slot), upos)
                        groups[change] = Pattern(RARE_READING * weight, other, slot)
        return ranked(groups.values())

    def _find_tag(self, lexical_tag: int) -> Tag:
        """CoNLL-U wants a feature's several values sorted."""
        tag = self._paradigms.tags[lexical_tag].tag
        if "," not in tag.feats:
            return tag
        values = {name: ",".join(sorted(value.split(","))) for name, value in tag.features.items()}
        return Tag.of(tag.upos, values)

    def _find_other_classes(self, slot: int) -> tuple[tuple[Change, str], ...]:
        """The other parts of speech under which the slot has another lemma."""
        head, affixes = self._lemmatizer.head, self._paradigms.affixes_of
        own = affixes(head(slot, self._paradigms.tag(slot).upos))
        heads: dict[int, str] = {}
        for upos in self._lemmatizer.other_classes(slot):
            heads.setdefault(head(slot, upos), upos)
        return tuple(
            (self._change(slot, each), upos) for each, upos in heads.items() if affixes(each) != own
        )

    def _change(self, slot: int, head: int) -> Change:
        return self._paradigms.change(slot, self._paradigms.affixes_of(head)[1])

    def _find_nearest_tag(self, lexical_tag: int, upos: str) -> Tag:
        """The tagset's best-fitting tag of this class, less what the lexical tag does not say."""
        numbers = (self._classes == upos).nonzero()[0]
        if not len(numbers):
            return Tag(upos)
        fits = self._lemmatizer.fit[lexical_tag, numbers]
        nearest = self._lemmatizer.tags[int(numbers[fits.argmax()])]
        own = self._paradigms.tags[lexical_tag].features
        return Tag.of(upos, dict(nearest.features.items() & own.items()))


_probability = operator.attrgetter("probability")


def ranked(patterns: Iterable[Pattern]) -> list[Pattern]:
    """The best first, with weights that add up to 1."""
    order = sorted(patterns, key=_probability, reverse=True)
    total = sum(map(_probability, order))
    return [Pattern(each.probability / total, each.tag, each.slot, each.lemma) for each in order]
