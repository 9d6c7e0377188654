"""Examples as the tensors of one step."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from kuzdra.arrays import Floats, Ints, offsets, ranges, time_major_places
from kuzdra.runtime.features import Featurizer
from kuzdra.runtime.tagset import lexicon_bonuses
from kuzdra.training.data.examples import WHOLE_LEXICON, Example
from kuzdra.training.data.noise import Noise
from kuzdra.training.tables.inventory import Inventory, View
from kuzdra.words.batch import describe

_HIDDEN = 0.03
"""The share of a dictionary's words that training leaves to the guesser."""


@dataclass
class BatchTarget:
    tagset: str
    rows: Tensor
    """The batch's words that this tagset scores; `words` counts within them."""
    bonus: Tensor
    words: Tensor
    tags: Tensor
    weights: Tensor | None


@dataclass
class Batch:
    sentences: list[list[str]]
    features: dict[str, Tensor]
    """Of the distinct words."""
    word_rows: Tensor
    lengths: Tensor
    places: Tensor
    targets: list[BatchTarget]


class Batcher:
    def __init__(
        self, inventory: Inventory, featurizer: Featurizer, noise: Noise, device: torch.device
    ) -> None:
        self.noise = noise
        self.inventory, self.featurizer, self.device = inventory, featurizer, device
        lexicons = [*inventory.fold_lexicons, inventory.lexicon]
        self.views = [View(lexicon, inventory, featurizer) for lexicon in lexicons]

    def __call__(self, examples: Sequence[Example], chance: random.Random | None = None) -> Batch:
        if chance:
            examples = [self.noise(example, chance) for example in examples]
        rows: dict[str, int] = {}
        sentences = [example.forms for example in examples]
        word_rows = np.array([rows.setdefault(form, len(rows)) for s in sentences for form in s])
        view = self.views[examples[0].fold if self.inventory.fold_lexicons else WHOLE_LEXICON]
        hidden = set()
        if chance and not self.inventory.fold_lexicons:
            hidden = {form.lower() for form in rows if len(form) > 4 and chance.random() < _HIDDEN}
        words = describe(list(rows), self.inventory.normalizer, view.lexicon, hidden)
        features = self.featurizer(words, view.tables)

        lengths = np.array(list(map(len, sentences)))
        starts, targets = offsets(lengths), []
        members: dict[tuple[str, bool], list[int]] = defaultdict(list)
        for index, example in enumerate(examples):
            for tagset, target in example.targets.items():
                members[tagset, target.weights is None].append(index)
        for (tagset, is_gold), chosen in members.items():
            parts = [examples[index].targets[tagset] for index in chosen]
            scored = ranges(starts[chosen], lengths[chosen])
            tag_count = len(self.inventory.tag_counts[tagset])
            bonus = lexicon_bonuses(words, view.agreeing[tagset], tag_count)
            shifts = offsets(lengths[chosen])[:-1].repeat([len(part.tags) for part in parts])
            weights = [part.weights for part in parts if part.weights is not None]
            targets.append(
                BatchTarget(
                    tagset,
                    self._tensor(scored),
                    self._tensor(bonus[word_rows[scored]]),
                    self._tensor(np.concatenate([part.words for part in parts]) + shifts),
                    self._tensor(np.concatenate([part.tags for part in parts])).long(),
                    None if is_gold else self._tensor(np.concatenate(weights)).float(),
                )
            )
        return Batch(
            sentences,
            {name: self._tensor(values) for name, values in features.items()},
            self._tensor(word_rows),
            self._tensor(lengths),
            self._tensor(time_major_places(lengths)),
            targets,
        )

    def _tensor(self, values: Ints | Floats) -> Tensor:
        return torch.from_numpy(np.ascontiguousarray(values)).to(self.device)
