"""The dictionary-backed BiLSTM of Anastasyev, Andrianov and Indenbom (ABBYY)."""

from collections import Counter

import numpy as np
import torch
from msgspec import field
from torch import Tensor, nn

from kuzdra.runtime import features as inputs
from kuzdra.runtime.features import Featurizer
from kuzdra.training.data.batches import Batch
from kuzdra.training.networks import base
from kuzdra.training.networks.graph import GraphBuilder
from kuzdra.training.networks.heads import Heads
from kuzdra.training.networks.layers import Dense, Recurrent, Table, drop, shift
from kuzdra.training.recipe import Count, Dropout, SettingsTable, Size, Stage, Widths
from kuzdra.training.tables.inventory import Inventory

_SUFFIX_WIDTH = 20
_LEAST_SUFFIX_COUNT = 10
_NEIGHBOURS = (-1, 1)
_MARKS = len(inputs.PUNCTUATION)
_FLOAT_INPUTS = ("punctuation", "letter_case", "grammeme_probabilities", "class_probabilities")


class Settings(SettingsTable):
    """The defaults are the paper's final network. `lstm` counts both directions together."""

    vocabulary: Count = 25_000
    word_width: Size = 250
    lstm: Widths = field(default_factory=lambda: [768, 512])
    bidirectional: bool = True
    dense: Count = 768
    suffixes: bool = True
    dropout: Dropout = 0.5


class LexLSTM(base.Network[Settings]):
    settings_type = Settings
    default_stage = Stage(epochs=10, learning_rate=3e-3)
    length_buckets = (6, 14, 25, 40)

    def __init__(self, settings: Settings, featurizer: Featurizer, inventory: Inventory) -> None:
        super().__init__(settings, featurizer, inventory)
        self.word = Table(len(featurizer.vocabulary) + 1, settings.word_width)
        nn.init.uniform_(self.word.weight, -0.05, 0.05)
        self.vector_width = _MARKS + inputs.LETTER_CASES + len(featurizer.grammeme_names)
        self.vector_width += featurizer.classes + settings.word_width
        if settings.suffixes:
            self.suffixes = Table(len(featurizer.suffix_vocabulary) + 1, _SUFFIX_WIDTH)
            self.vector_width += 3 * _SUFFIX_WIDTH
        self.lstm = Recurrent(
            self.vector_width + len(_NEIGHBOURS) * _MARKS,
            [width // (1 + settings.bidirectional) for width in settings.lstm],
            settings.dropout,
            settings.bidirectional,
        )
        self.lstm.recurrent_dropout = settings.dropout
        if settings.dense:
            self.dense = Dense(self.lstm.width, settings.dense)
            self.norm = nn.BatchNorm1d(settings.dense)
        self.heads = Heads(settings.dense or self.lstm.width, inventory.tag_counts, shared=False)

    @classmethod
    def featurizer(
        cls, settings: Settings, words: Counter[str], inventory: Inventory
    ) -> Featurizer:
        masker = Featurizer([], inventory.normalizer.letters)
        masked: Counter[str] = Counter()
        suffixes: Counter[str] = Counter()
        for key, count in base.count_keys(words, inventory).items():
            masked[masker.mask(key)] += count
            suffixes.update(dict.fromkeys(inputs.short_suffixes(masker.mask(key)), count))
        return Featurizer(
            [*_FLOAT_INPUTS, "masked_word", *["suffixes"] * settings.suffixes],
            masker.alphabet,
            # Words seen once stay out, or the unknown word's vector would never be trained.
            vocabulary=base.most_frequent(masked, settings.vocabulary, least=2),
            grammeme_names=inventory.grammeme_names(),
            suffix_vocabulary=base.most_frequent(suffixes, len(suffixes), _LEAST_SUFFIX_COUNT),
            classes=len(next(iter(inventory.tag_counts.values()))),
        )

    def encode(self, features: dict[str, Tensor]) -> Tensor:
        embedded = [self.word(features["masked_word"])]
        if self.settings.suffixes:
            embedded.append(self.suffixes(features["suffixes"]))
        dropped = drop(torch.cat(embedded, 1), self.settings.dropout, self.training)
        return torch.cat([*(features[name] for name in _FLOAT_INPUTS), dropped], 1)

    def contextualize(self, grid: Tensor, batch: Batch) -> Tensor:
        marks = [shift(grid[..., :_MARKS], steps) for steps in _NEIGHBOURS]
        hidden = base.to_rows(self.lstm(torch.cat([grid, *marks], -1), batch.lengths), batch)
        if not self.settings.dense:
            return hidden
        self.norm.train(self.training and len(hidden) > 1)  # one word has no variance
        return drop(self.norm(self.dense(hidden)).relu(), self.settings.dropout, self.training)

    def emit_encoder(self, graph: GraphBuilder) -> str:
        parts = [graph.input(name, np.float32, 2) for name in _FLOAT_INPUTS]
        parts.append(self.word.emit(graph, "masked_word", 1))
        if self.settings.suffixes:
            parts.append(self.suffixes.emit(graph, "suffixes", 2))
        return graph.concat(*parts)

    def emit_context(self, graph: GraphBuilder, grid: str) -> str:
        marks = [graph.shift(graph.columns(grid, 0, _MARKS), steps) for steps in _NEIGHBOURS]
        states = self.lstm.emit(graph, graph.concat(grid, *marks), self.vector_range.limit)
        hidden = graph.words(states)
        if not self.settings.dense:
            return hidden
        return graph.op("Relu", self.dense.emit(graph, hidden, self.norm))
