"""Augmentation: training sentences as careless writers, and rarer words, would have them."""

import itertools
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kuzdra.lang.base import Splice, StandIn
from kuzdra.tags import Tag
from kuzdra.training.data.examples import Example, Target
from kuzdra.training.tables.inventory import Inventory

# The shares of sentences that are changed in each way.
_UPPER_CASE, _LOWER_CASE, _FOLDED, _WITHOUT_FINAL_STOP = 0.03, 0.04, 0.5, 0.05

# The shares of words that give their place to a stand-in, where one has their tag.
_REPLACED, _REPLACED_IMPERATIVES, _REPLACED_NAMES = 0.025, 0.35, 0.22
_REPLACED_SURNAMES = 0.3
"""After a given name or an initial, by a common word: Андрей Медведь."""

# The shares of words that get another's first letters, so that no table knows them.
_DISGUISED, _DISGUISED_NAMES = 0.015, 0.12
_DISGUISED_FOREIGN_NAMES = 0.4
_NONSENSE, _DISGUISED_IN_NONSENSE = 0.015, 0.8
"""In a few sentences nearly all words are disguised, and only their endings are left."""
_OPEN_CLASSES = ("NOUN", "ADJ", "VERB")
_KEPT_LETTERS, _NEW_LETTERS = 4, 3

_SPLICED = 0.7
"""The share of sentences that the language may put a phrase into. Half have no place for one."""

_SURE = 0.8
"""A teacher's belief from which a word's tag is taken as given."""
_MINOR_READING = 0.3
_MOST_COUNTED, _COMMON_VERB = 1000, 30


class _Substitute(NamedTuple):
    """A word that takes another's place, and the number of the tag that it has there."""

    word: str
    tag: int
    is_foreign: bool = False
    needs_capital: bool = False


class _Pool(NamedTuple):
    """The words that may stand in for those of one tag."""

    words: list[_Substitute]
    summed_weights: list[float]


class Noise:
    """Changes an example at random, and keeps its labels true."""

    def __init__(
        self, inventory: Inventory, word_counts: Mapping[str, int], may_splice: bool = True
    ) -> None:
        """Stand-ins are drawn from `word_counts`; without them no word is replaced."""
        self._fold = inventory.normalizer.fold
        self._tagset, counts = next(iter(inventory.tag_counts.items()))
        tags = list(counts) if inventory.lexicon.dictionary and word_counts else []
        substitutes = _substitutes(inventory, tags, word_counts) if tags else {}
        self._pools = _pools(substitutes, tags, lambda each: True)
        surnames = _pools(substitutes, tags, lambda each: each.needs_capital)
        self._surnames = {n: surnames[n] for n in surnames if "NameType=Sur" in tags[n].feats}
        self._tags, self._numbers = tags, {tag: number for number, tag in enumerate(tags)}
        self._splicer = None
        if tags and may_splice:
            self._splicer = inventory.language.splicer(inventory.lexicon, word_counts)
        self._rates = [(_replaced(tag), _disguised(tag)) for tag in tags]
        self._beginnings = [
            word[:_NEW_LETTERS] for word in word_counts if word.isalpha() and word.islower()
        ]

    def __call__(self, example: Example, chance: random.Random) -> Example:
        if self._splicer and self._tagset in example.targets and chance.random() < _SPLICED:
            splice = self._splicer(example.forms, self._sure_tags(example), chance)
            example = self._spliced(example, splice) if splice else example
        forms, targets = example.forms, example.targets
        if self._rates and self._beginnings and self._tagset in targets:
            forms, own = self._with_other_words(forms, targets[self._tagset], chance)
            targets = targets | {self._tagset: own}
        if (draw := chance.random()) < _UPPER_CASE + _LOWER_CASE:
            forms = list(map(str.upper if draw < _UPPER_CASE else str.lower, forms))
        if chance.random() < _FOLDED:
            forms = list(map(self._fold, forms))
        if len(forms) > 1 and forms[-1] == "." and chance.random() < _WITHOUT_FINAL_STOP:
            forms = forms[:-1]
            targets = {tagset: _cut(target, len(forms)) for tagset, target in targets.items()}
        return Example(forms, targets, example.fold)

    def _sure_tags(self, example: Example) -> list[Tag | None]:
        target = example.targets[self._tagset]
        tags: list[Tag | None] = [None] * len(example.forms)
        for entry in _sure_entries(target):
            tags[target.words.item(entry)] = self._tags[target.tags.item(entry)]
        return tags

    def _spliced(self, example: Example, splice: Splice) -> Example:
        """Only the main tagset has labels for the new words."""
        start, stop, words = splice
        forms = [*example.forms[:start], *(word for word, _ in words), *example.forms[stop:]]
        numbers = [tag and _number(tag, self._numbers) for _, tag in words]
        labels = {start + at: number for at, number in enumerate(numbers) if number is not None}
        targets = {
            tagset: _with_labels(target, splice, labels if tagset == self._tagset else {})
            for tagset, target in example.targets.items()
        }
        return Example(forms, targets, example.fold)

    def _with_other_words(
        self, forms: list[str], target: Target, chance: random.Random
    ) -> tuple[list[str], Target]:
        """So the context learns to overrule habit, and to do without the dictionary."""
        forms, tags = forms.copy(), target.tags.copy()
        is_nonsense = chance.random() < _NONSENSE
        for entry in _sure_entries(target):
            place, tag = target.words.item(entry), tags.item(entry)
            replaced, disguised = self._rates[tag]
            word = forms[place]
            if disguised and is_nonsense:
                disguised = _DISGUISED_IN_NONSENSE
            pool = self._pools.get(tag) if chance.random() < replaced else None
            if tag in self._surnames and place and forms[place - 1].istitle():
                pool = self._surnames[tag] if chance.random() < _REPLACED_SURNAMES else pool
            if pool:
                (stand_in,) = chance.choices(pool.words, cum_weights=pool.summed_weights)
                if not stand_in.needs_capital or _shows_capital(forms, place):
                    word, tags[entry] = stand_in.word, stand_in.tag
                    disguised = _DISGUISED_FOREIGN_NAMES if stand_in.is_foreign else 0
            if chance.random() < disguised and word.isalpha() and len(word) > _KEPT_LETTERS:
                kept = word[min(_NEW_LETTERS, len(word) - _KEPT_LETTERS) :]
                word = chance.choice(self._beginnings) + kept
            if word is not forms[place]:
                forms[place] = word.lower() if forms[place].islower() else word.title()
        return forms, target._replace(tags=tags)


def _sure_entries(target: Target) -> Iterable[int]:
    if target.weights is None:
        return range(len(target.tags))
    return (target.weights > _SURE).nonzero()[0]


def _with_labels(target: Target, splice: Splice, labels: dict[int, int]) -> Target:
    """`labels` are the new words' tags, by their places."""
    first, last = target.words.searchsorted([splice.start, splice.stop])
    shift = len(splice.words) - (splice.stop - splice.start)

    def joined(old: NDArray[Any], new: Iterable[int], added: int = 0) -> NDArray[Any]:
        return np.concatenate([old[:first], np.fromiter(new, old.dtype), old[last:] + added])

    weights = None if target.weights is None else joined(target.weights, [1] * len(labels))
    return Target(
        joined(target.words, labels, shift), joined(target.tags, labels.values()), weights
    )


def _number(tag: Tag, numbers: Mapping[Tag, int]) -> int | None:
    """A tagset may not mark words that do not decline."""
    return numbers.get(tag, numbers.get(_without(tag, "InflClass")))


def _shows_capital(forms: list[str], place: int) -> bool:
    """The word has a capital that its place does not explain. An initial may come before it."""
    return forms[place].istitle() and place > 0 and forms[place - 1][0].isalnum()


def _replaced(tag: Tag) -> float:
    if tag.upos == "PROPN":
        return _REPLACED_NAMES
    return _REPLACED_IMPERATIVES if tag.features.get("Mood") == "Imp" else _REPLACED


def _disguised(tag: Tag) -> float:
    if "Abbr" in tag.features:
        return 0
    if tag.upos == "PROPN":
        return _DISGUISED_NAMES
    return _DISGUISED if tag.upos in _OPEN_CLASSES else 0


def _substitutes(
    inventory: Inventory, tags: list[Tag], counts: Mapping[str, int]
) -> dict[Tag, dict[_Substitute, float]]:
    """By the place that they can take, with their weights."""
    numbers = {tag: number for number, tag in enumerate(tags)}
    weights: dict[Tag, dict[_Substitute, float]] = defaultdict(dict)
    for tag, word, weight in _minor_readings(inventory, counts):
        if weight > 0 and tag in numbers:
            weights[_place(tag)][_Substitute(word, numbers[tag])] = weight
    kinds: dict[tuple[str, Tag], list[StandIn]] = defaultdict(list)
    for each in inventory.language.stand_ins(inventory.lexicon, counts):
        kinds[each.kind, each.tag].append(each)
    for (_, tag), offered in kinds.items():
        if (number := _number(tag, numbers)) is not None:
            total = sum(each.weight for each in offered)
            for each in offered:
                is_foreign = "InflClass" in tag.features and not each.needs_capital
                stand_in = _Substitute(each.word, number, is_foreign, each.needs_capital)
                weights[_place(tag)][stand_in] = each.weight / total
    return weights


def _pools(
    substitutes: dict[Tag, dict[_Substitute, float]],
    tags: list[Tag],
    is_wanted: Callable[[_Substitute], bool],
) -> dict[int, _Pool]:
    """By the number of the tag that they stand in for."""
    pools = {}
    for place, weights in substitutes.items():
        if words := list(filter(is_wanted, weights)):
            pools[place] = _Pool(words, list(itertools.accumulate(map(weights.__getitem__, words))))
    return {n: pools[_place(tag)] for n, tag in enumerate(tags) if _place(tag) in pools}


def _place(tag: Tag) -> Tag:
    """What a sentence demands of a word: one name or imperative may stand for another."""
    if tag.upos == "PROPN" and tag.features.get("NameType") != "Pat":
        return _without(tag, "InflClass", "NameType")
    return _without(tag, "Aspect") if tag.features.get("Mood") == "Imp" else tag


def _without(tag: Tag, *names: str) -> Tag:
    return Tag.of(tag.upos, {name: v for name, v in tag.features.items() if name not in names})


def _minor_readings(
    inventory: Inventory, counts: Mapping[str, int]
) -> Iterator[tuple[Tag, str, float]]:
    """Words in a reading that they seldom have (стали as a noun), weighted by its frequency."""
    lexicon, paradigms = inventory.lexicon, inventory.lexicon.paradigms
    for form in filter(counts.__contains__, lexicon.table.forms):
        weights, count = lexicon.listed(form), min(counts[form], _MOST_COUNTED)
        for slot, weight in weights.items():
            tag, share = paradigms.tag(slot), weight / sum(weights.values())
            is_plain = {"variant", "Fixd"}.isdisjoint(tag.marks.split())
            if tag.upos not in ("NOUN", "VERB") or not is_plain or share >= _MINOR_READING:
                continue
            if tag.features.get("Mood") == "Imp":
                # Corpora understate them all. A common verb's is needed most under a common word.
                lemma = paradigms.form(paradigms.stem(form, slot), paradigms.lemma_slots.item(slot))
                yield tag.tag, form, count**0.7 * min(counts.get(lemma, 0) / _COMMON_VERB, 1)
            else:
                yield tag.tag, form, (count * share) ** 0.7


def _cut(target: Target, length: int) -> Target:
    kept = slice(target.words.searchsorted(length))
    weights = None if target.weights is None else target.weights[kept]
    return Target(target.words[kept], target.tags[kept], weights)
