"""The character-only feed-forward tagger of Kolesau, Šešok and Rybokas."""

import itertools
from collections import Counter
from typing import Any, Literal

import torch
from msgspec import field
from torch import Tensor, nn

from kuzdra.errors import InputError
from kuzdra.runtime.features import BLANK, Featurizer
from kuzdra.training.data.batches import Batch
from kuzdra.training.networks import base
from kuzdra.training.networks.graph import GraphBuilder, to_numpy
from kuzdra.training.networks.heads import Heads
from kuzdra.training.networks.layers import Dense, Table, shift
from kuzdra.training.recipe import Count, Dropout, SettingsTable, Size, Stage, Widths
from kuzdra.training.tables.inventory import Inventory

RARE_CHARACTER = 0.003 / 100


class Settings(SettingsTable):
    """The defaults are the paper's best."""

    context: list[Count] = field(default_factory=lambda: [1, 1])
    layers: Widths = field(default_factory=lambda: [256, 256])
    embedding: Size = 32
    word_length: Size = 12
    reverse: bool = True
    activation: Literal["prelu", "tanh", "sigmoid"] = "prelu"
    shared_parts: bool = False
    """Tags share the weights of their part of speech and features. The paper has no features."""
    dropout: Dropout = 0.0
    """Of letters, for corpora far smaller than those that the paper tuned on."""

    def __post_init__(self) -> None:
        if len(self.context) != 2 or max(self.context) > 20:
            raise InputError("the context is two numbers of words up to 20, such as 1,1")


class CharFF(base.Network[Settings]):
    settings_type = Settings
    default_stage = Stage(epochs=20, learning_rate=1e-3)
    anneals = False
    length_buckets = (1000,)  # a window needs no sentences of like length

    def __init__(self, settings: Settings, featurizer: Featurizer, inventory: Inventory) -> None:
        super().__init__(settings, featurizer, inventory)
        # Blank is zero, so the grid's padding is a blank word beyond each end of the sentence.
        self.characters = Table(len(featurizer.alphabet) + 2, settings.embedding, 0.5, BLANK)
        self.vector_width = settings.word_length * settings.embedding
        self.window = range(-settings.context[0], settings.context[1] + 1)
        widths = [len(self.window) * self.vector_width, *settings.layers]
        self.layers = [Dense(*pair) for pair in itertools.pairwise(widths)]
        kinds = {"tanh": nn.Tanh, "sigmoid": nn.Sigmoid}
        self.activations = [
            nn.PReLU(width) if settings.activation == "prelu" else kinds[settings.activation]()
            for width in settings.layers
        ]
        self.stack = nn.Sequential(
            *itertools.chain(*zip(self.layers, self.activations, strict=True))
        )
        self.heads = Heads(widths[-1], inventory.tag_counts, settings.shared_parts)

    @classmethod
    def suited_settings(cls, words: int) -> dict[str, Any]:
        return {"shared_parts": True, "dropout": 0.2 if words < base.TINY_CORPUS else 0.0}

    @classmethod
    def featurizer(
        cls, settings: Settings, words: Counter[str], inventory: Inventory
    ) -> Featurizer:
        alphabet = base.frequent_characters(words, RARE_CHARACTER)
        return Featurizer(["characters"], alphabet, settings.word_length, settings.reverse)

    def encode(self, features: dict[str, Tensor]) -> Tensor:
        vectors: Tensor = self.characters(
            base.forget(features["characters"], self.settings.dropout, self.training)
        )
        return vectors

    def contextualize(self, grid: Tensor, batch: Batch) -> Tensor:
        window = [base.to_rows(shift(grid, steps), batch) for steps in self.window]
        hidden: Tensor = self.stack(torch.cat(window, 1))
        return hidden

    def emit_encoder(self, graph: GraphBuilder) -> str:
        return self.characters.emit(graph, "characters", 2)

    def emit_context(self, graph: GraphBuilder, grid: str) -> str:
        hidden = graph.concat(*(graph.words(graph.shift(grid, steps)) for steps in self.window))
        for layer, activation in zip(self.layers, self.activations, strict=True):
            hidden = layer.emit(graph, hidden)
            if isinstance(activation, nn.PReLU):
                hidden = graph.op("PRelu", hidden, graph.constant(to_numpy(activation.weight)))
            else:
                hidden = graph.op(type(activation).__name__, hidden)
        return hidden
