"""The most-frequent-tag baseline, as a network whose weights are counted and not trained."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import torch
from torch import Tensor

from kuzdra.runtime.features import Featurizer
from kuzdra.training.data.batches import Batch
from kuzdra.training.data.examples import Example
from kuzdra.training.networks import base
from kuzdra.training.networks.graph import GraphBuilder
from kuzdra.training.networks.heads import Heads
from kuzdra.training.networks.layers import Table
from kuzdra.training.recipe import SettingsTable, Stage
from kuzdra.training.tables.inventory import MAX_TAGS, Inventory

_BITS = MAX_TAGS.bit_length()


class Settings(SettingsTable):
    """There is nothing to set."""


class Baseline(base.Network[Settings]):
    """A word's vector spells its tag's number in bits, and so do that tag's output weights."""

    settings_type = Settings
    default_stage = Stage()

    def __init__(self, settings: Settings, featurizer: Featurizer, inventory: Inventory) -> None:
        super().__init__(settings, featurizer, inventory)
        self.vocabulary, self.normalizer = featurizer.vocabulary, inventory.normalizer
        self.vector_width = _BITS
        self.word = Table(len(self.vocabulary) + 1, _BITS)
        self.heads = Heads(_BITS, inventory.tag_counts, shared=False)

    @classmethod
    def featurizer(
        cls, settings: Settings, words: Counter[str], inventory: Inventory
    ) -> Featurizer:
        keys = base.count_keys(words, inventory)
        return Featurizer(["word"], vocabulary=base.most_frequent(keys, len(keys)))

    def memorize(self, examples: Iterable[Example]) -> None:
        """Unknown words get the tag that most words have: in practice, the noun."""
        counts: dict[str, Counter[int]] = defaultdict(Counter)
        for example in examples:
            if target := example.targets.get(self.heads.tagsets[0]):
                for word, tag in zip(target.words.tolist(), target.tags.tolist(), strict=True):
                    counts[self.normalizer.key(example.forms[word])][tag] += 1
        best = [max(counts[w], key=counts[w].__getitem__, default=0) for w in self.vocabulary]
        self.word.weight.data.copy_(
            _bits(torch.tensor([max(sorted(set(best)), key=best.count, default=0), *best]))
        )
        parts = self.heads.parts.weight.data.zero_()
        parts[:, :-1] = 2 * _bits(torch.arange(len(parts)))

    def encode(self, features: dict[str, Tensor]) -> Tensor:
        vectors: Tensor = self.word(features["word"])
        return vectors

    def contextualize(self, grid: Tensor, batch: Batch) -> Tensor:
        return base.to_rows(grid, batch)

    def emit_encoder(self, graph: GraphBuilder) -> str:
        return self.word.emit(graph, "word", 1)

    def emit_context(self, graph: GraphBuilder, grid: str) -> str:
        return graph.words(grid)


def _bits(numbers: Tensor) -> Tensor:
    return (numbers[:, None] >> torch.arange(_BITS) & 1) * 2.0 - 1
