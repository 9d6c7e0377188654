"""What every architecture provides, so that one trainer, file format and runtime serve them all."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

import torch
from torch import Tensor, nn

from kuzdra.runtime.features import Featurizer
from kuzdra.training.data.batches import Batch, BatchTarget
from kuzdra.training.networks.graph import GraphBuilder, to_numpy
from kuzdra.training.networks.heads import Heads
from kuzdra.training.networks.layers import Range
from kuzdra.training.networks.shortlist import Shortlist
from kuzdra.training.recipe import Stage
from kuzdra.training.tables.inventory import Inventory

SettingsT = TypeVar("SettingsT")
TINY_CORPUS = 10_000
"""A corpus of fewer words gets the most that can be done against overfitting."""


class Network(nn.Module, Generic[SettingsT]):
    """A word encoder, a context network and output layers, each able to write itself as ONNX."""

    settings_type: type[SettingsT]
    default_stage: ClassVar[Stage]
    augments: ClassVar[bool] = False
    """Training changes its sentences at random, and hides some words from the lexicon."""
    decays_weights: ClassVar[bool] = False
    steered_by_lexicon: ClassVar[bool] = False
    """A tag's score gains a bonus where it fits one of the word's analyses."""
    improves_late: ClassVar[bool] = False
    """Its last epochs are its best, so only some of the earlier ones are scored."""
    anneals: ClassVar[bool] = True
    """The learning rate warms up, and then falls linearly to zero."""
    length_buckets: ClassVar[tuple[int, ...]] = ()

    heads: Heads
    vector_width: int
    smoothing = 0.0
    """The share of each word's label that training spreads over all tags."""

    def __init__(self, settings: SettingsT, featurizer: Featurizer, inventory: Inventory) -> None:
        super().__init__()
        self.settings, self.inputs = settings, featurizer
        self.vector_range = Range()
        self.shortlist: Shortlist | None = None

    @classmethod
    def suited_settings(cls, words: int) -> dict[str, Any]:
        """Where so many training words call for other settings than the usual ones."""
        return {}

    @classmethod
    def featurizer(
        cls, settings: SettingsT, words: Counter[str], inventory: Inventory
    ) -> Featurizer:
        """Choose alphabet and vocabulary from the counts of clean words."""
        raise NotImplementedError

    def encode(self, features: dict[str, Tensor]) -> Tensor:
        """A vector for each distinct word."""
        raise NotImplementedError

    def contextualize(self, grid: Tensor, batch: Batch) -> Tensor:
        """From a (time, batch, width) grid of vectors, padded with zeros, a row for each word."""
        raise NotImplementedError

    def emit_encoder(self, graph: GraphBuilder) -> str:
        raise NotImplementedError

    def emit_context(self, graph: GraphBuilder, grid: str) -> str:
        raise NotImplementedError

    def character_vectors(self, featurizer: Featurizer) -> dict[str, Any]:
        """For the report's plot, without the blank and the unknown character."""
        table = getattr(self, "characters", None) or getattr(self, "letters", None)
        if table is None:
            return {"alphabet": ""}
        return {"alphabet": featurizer.alphabet, "vectors": to_numpy(table.weight[2:])}

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The distinct words' vectors, and each word's state in its context."""
        vectors = self.vector_range(self.encode(batch.features))
        grid = to_grid(vectors.index_select(0, batch.word_rows), batch)
        return vectors, self.contextualize(grid, batch)

    def scores(self, hidden: Tensor, target: BatchTarget) -> Tensor:
        scores: Tensor = self.heads(hidden.index_select(0, target.rows), target.tagset).float()
        return scores + target.bonus if self.steered_by_lexicon else scores


def to_grid(rows: Tensor, batch: Batch) -> Tensor:
    shape = int(batch.lengths.max()), len(batch.lengths), rows.shape[1]
    grid = rows.new_zeros(shape[0] * shape[1], shape[2])
    return grid.index_copy_(0, batch.places, rows).view(shape)


def to_rows(grid: Tensor, batch: Batch) -> Tensor:
    return grid.flatten(0, 1).index_select(0, batch.places)


def copy_named_rows(
    source: Tensor, source_names: Sequence[str], target: Tensor, target_names: Sequence[str]
) -> None:
    """Fill each row of `target` whose name `source` has too."""
    places = {name: place for place, name in enumerate(source_names)}
    shared = [place for place, name in enumerate(target_names) if name in places]
    target[shared] = source[[places[target_names[place]] for place in shared]]


def frequent_characters(words: Counter[str], share: float) -> str:
    characters: Counter[str] = Counter()
    for word, count in words.items():
        for character in word[:64].replace("\0", ""):
            characters[character] += count
    least = share * characters.total()
    return "".join(sorted(c for c, count in characters.items() if count >= least))


def most_frequent(counts: Counter[str], size: int, least: int = 1) -> list[str]:
    return [word for word, count in counts.most_common(size) if count >= least and len(word) < 64]


def count_keys(words: Counter[str], inventory: Inventory) -> Counter[str]:
    keys: Counter[str] = Counter()
    for word, count in words.items():
        keys[inventory.normalizer.fold(word.lower())] += count
    return keys


def forget(numbers: Tensor, rate: float, training: bool) -> Tensor:
    """Word dropout: replace some numbers with that of the unknown word."""
    return numbers * (torch.rand(numbers.shape, device=numbers.device) >= rate * training)
