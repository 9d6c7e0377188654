"""The default network: the first paper's characters and the second's lexicon, under a BiLSTM."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch
from torch import Tensor

from kuzdra.runtime import features as inputs
from kuzdra.runtime.features import Featurizer
from kuzdra.training.batches import Batch
from kuzdra.training.networks import base
from kuzdra.training.networks.graph import Graph
from kuzdra.training.networks.heads import Heads
from kuzdra.training.networks.layers import Dense, Recurrent, Table, drop
from kuzdra.training.recipe import Stage
from kuzdra.training.setup import Language

_LETTERS, _LETTER_WIDTH, _AFFIX_WIDTH, _SHAPE_WIDTH = 10, 12, 24, 16
_SMALL_CORPUS = 60_000


@dataclass
class Settings:
    vocabulary: int = 50_000
    word_width: int = 64
    encoder_width: int = 256
    vector_width: int = 126
    lstm: list[int] = field(default_factory=lambda: [94, 94])
    hidden_width: int = 96
    dropout: float = 0.3
    word_dropout: float = 0.25
    smoothing: float = 0.0


class DefaultNetwork(base.Network[Settings]):
    settings_type = Settings
    default_stage = Stage(epochs=30, learning_rate=4e-3)
    joins_papers = True

    def __init__(self, settings: Settings, featurizer: Featurizer, language: Language) -> None:
        super().__init__(settings, featurizer, language)
        self.letters = Table(len(featurizer.alphabet) + 2, _LETTER_WIDTH, spread=0.3)
        self.affixes = Table(featurizer.affix_buckets, _AFFIX_WIDTH, spread=0.03)
        self.word = Table(len(featurizer.vocabulary) + 1, settings.word_width, spread=0.03)
        self.shape = Table(2 * inputs.LETTER_CASES * inputs.KINDS, _SHAPE_WIDTH)
        affixes = len(inputs.SUFFIX_LENGTHS + inputs.PREFIX_LENGTHS)
        width = _LETTERS * _LETTER_WIDTH + affixes * _AFFIX_WIDTH + _SHAPE_WIDTH
        width += settings.word_width + len(featurizer.grammeme_names)
        self.vector_width, self.smoothing = settings.vector_width, settings.smoothing
        self.mix = Dense(width, settings.encoder_width)
        self.project = Dense(settings.encoder_width, self.vector_width)
        self.lstm = Recurrent(self.vector_width, settings.lstm, settings.dropout)
        self.join = Dense(self.lstm.width + self.vector_width, settings.hidden_width)
        self.heads = Heads(settings.hidden_width, language.tag_counts, shared=True)

    @classmethod
    def suited_settings(cls, words: int) -> dict[str, Any]:
        small = {"dropout": 0.45, "word_dropout": 0.45, "smoothing": 0.1}
        return small if words < _SMALL_CORPUS else {}

    @classmethod
    def featurizer(cls, settings: Settings, words: Counter[str], language: Language) -> Featurizer:
        keys = base.count_keys(words, language)
        return Featurizer(
            ["letters", "affixes", "word", "shape", "grammemes"],
            alphabet=base.frequent_characters(keys, 1e-5),
            word_length=_LETTERS,
            vocabulary=base.most_frequent(keys, settings.vocabulary, 2 + keys.total() // 2_000_000),
            affix_buckets=min(60_000, 1000 + 3 * len(keys)),
            grammeme_names=language.grammeme_names(),
        )

    def encode(self, features: dict[str, Tensor]) -> Tensor:
        rate, training = self.settings.word_dropout, self.training
        parts = [
            self.letters(features["letters"]),
            self.affixes(base.forget(features["affixes"], rate, training)),
            self.word(base.forget(features["word"], rate, training)),
            self.shape(features["shape"]),
            features["grammemes"],
        ]
        mixed = self.mix(torch.cat(parts, 1)).relu()
        vectors: Tensor = self.project(drop(mixed, self.settings.dropout / 2, training)).tanh()
        return vectors

    def contextualize(self, grid: Tensor, batch: Batch) -> Tensor:
        grid = drop(grid, self.settings.dropout, self.training)
        states = self.lstm(grid, batch.lengths)
        # The word's own vector skips the LSTM, which then need only carry the context.
        hidden: Tensor = self.join(base.to_rows(torch.cat([states, grid], -1), batch))
        return hidden

    def emit_encoder(self, graph: Graph) -> str:
        parts = graph.concat(
            self.letters.emit(graph, "letters", 2),
            self.affixes.emit(graph, "affixes", 2),
            self.word.emit(graph, "word", 1),
            self.shape.emit(graph, "shape", 1),
            graph.input("grammemes", np.float32, 2),
        )
        mixed = graph.op("Relu", self.mix.emit(graph, parts))
        return graph.op("Tanh", self.project.emit(graph, mixed))

    def emit_context(self, graph: Graph, grid: str) -> str:
        states = self.lstm.emit(graph, grid, self.vector_range.limit)
        return self.join.emit(graph, graph.words(graph.concat(states, grid)))
