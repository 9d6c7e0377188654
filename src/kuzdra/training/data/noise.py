"""Augmentation: training sentences as careless writers, and rare readings, would have them."""

import itertools
import random
from collections import defaultdict
from collections.abc import Mapping

from kuzdra.training.data.examples import Example, Target
from kuzdra.training.tables.inventory import Inventory

_UPPER_CASE, _LOWER_CASE, _FOLDED, _WITHOUT_FINAL_STOP = 0.03, 0.04, 0.5, 0.05
_HOMONYM, _SURE = 0.02, 0.9


class Noise:
    def __init__(self, inventory: Inventory, word_counts: Mapping[str, int]) -> None:
        self._fold = inventory.normalizer.fold
        self._tagset = next(iter(inventory.tag_counts))
        self._homonyms = _rare_readings(inventory, word_counts)

    def __call__(self, example: Example, chance: random.Random) -> Example:
        forms, targets = self._with_homonym(example, chance), example.targets
        if (draw := chance.random()) < _UPPER_CASE + _LOWER_CASE:
            forms = list(map(str.upper if draw < _UPPER_CASE else str.lower, forms))
        if chance.random() < _FOLDED:
            forms = list(map(self._fold, forms))
        if len(forms) > 1 and forms[-1] == "." and chance.random() < _WITHOUT_FINAL_STOP:
            forms = forms[:-1]
            targets = {tagset: _cut(target, len(forms)) for tagset, target in targets.items()}
        return Example(forms, targets, example.fold)

    def _with_homonym(self, example: Example, chance: random.Random) -> list[str]:
        """Swap a word for one that seldom has its tag, so that context learns to overrule habit."""
        forms, target = example.forms, example.targets.get(self._tagset)
        if not self._homonyms or target is None or chance.random() > _HOMONYM * len(forms):
            return forms
        entry = chance.randrange(len(target.words))
        place, pool = target.words.item(entry), self._homonyms.get(target.tags.item(entry))
        if not pool or (target.weights is not None and target.weights[entry] < _SURE):
            return forms
        (word,) = chance.choices(pool[0], cum_weights=pool[1])
        return [
            *forms[:place],
            word if forms[place].islower() else word.title(),
            *forms[place + 1 :],
        ]


def _rare_readings(
    inventory: Inventory, word_counts: Mapping[str, int]
) -> dict[int, tuple[list[str], list[float]]]:
    """By tag, the words that have it as a minor reading (стали as a noun), with summed weights."""
    lexicon = inventory.lexicon
    numbers = {tag: n for n, tag in enumerate(next(iter(inventory.tag_counts.values())))}
    pools: dict[int, dict[str, float]] = defaultdict(dict)
    for form in lexicon.table.forms if lexicon.dictionary else ():
        weights = lexicon.listed(form)
        for slot, weight in weights.items():
            tag, share = lexicon.paradigms.tag(slot), weight / sum(weights.values())
            is_plain = tag.upos in ("NOUN", "VERB") and not {"variant", "Fixd"} & {
                *tag.marks.split()
            }
            if is_plain and share < 0.3 and tag.tag in numbers and form in word_counts:
                pools[numbers[tag.tag]][form] = (min(word_counts[form], 1000) * share) ** 0.7
    return {
        tag: (list(pool), [*itertools.accumulate(pool.values())]) for tag, pool in pools.items()
    }


def _cut(target: Target, length: int) -> Target:
    kept = slice(target.words.searchsorted(length))
    weights = None if target.weights is None else target.weights[kept]
    return Target(target.words[kept], target.tags[kept], weights)
