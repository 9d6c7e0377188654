"""The default network: the first paper's characters and the second's lexicon, under a BiLSTM."""

import math
from collections import Counter
from typing import Any

import numpy as np
import torch
from msgspec import field
from torch import Tensor

from kuzdra.lexicon.relatives import VOTES
from kuzdra.runtime import features as inputs
from kuzdra.runtime.features import Featurizer
from kuzdra.training.data.batches import Batch
from kuzdra.training.networks import base
from kuzdra.training.networks.base import TINY_CORPUS
from kuzdra.training.networks.graph import GraphBuilder
from kuzdra.training.networks.heads import PARTS, Heads
from kuzdra.training.networks.layers import Dense, Recurrent, Table, drop
from kuzdra.training.networks.shortlist import Shortlist
from kuzdra.training.recipe import Count, Dropout, SettingsTable, Share, Size, Stage, Widths
from kuzdra.training.tables.inventory import Inventory

_LETTERS, _LETTER_WIDTH, _AFFIX_WIDTH, _SHAPE_WIDTH = 10, 12, 24, 16
_LARGE_CORPUS = 300_000
_WORD_CLASSES = 24
ENCODER_LAYERS = ("letters", "affixes", "word", "shape", "mix", "project")


class Settings(SettingsTable):
    """The `[network]` table of a recipe."""

    vocabulary: Count = 50_000
    word_width: Size = 64
    encoder_width: Size = 256
    vector_width: Size = 126
    lstm: Widths = field(default_factory=lambda: [94])
    gate_width: Count = 96
    hidden_width: Size = 96
    relatives: bool = False
    shortlist: bool = True
    dropout: Dropout = 0.3
    input_dropout: Dropout = 0.0
    word_dropout: Dropout = 0.25
    smoothing: Share = 0.0


class DefaultNetwork(base.Network[Settings]):
    """Encodes a word from its letters, affixes, shape and analyses, and reads its sentence."""

    settings_type = Settings
    default_stage = Stage(epochs=30, learning_rate=6e-3)
    augments = decays_weights = steered_by_lexicon = improves_late = True

    def __init__(
        self, settings: Settings, featurizer: Featurizer, inventory: Inventory, extra_width: int = 0
    ) -> None:
        """`extra_width` is what a subclass puts beside each word's vector."""
        super().__init__(settings, featurizer, inventory)
        self.letters = Table(len(featurizer.alphabet) + 2, _LETTER_WIDTH, spread=0.3)
        self.affixes = Table(featurizer.affix_buckets, _AFFIX_WIDTH, spread=0.03)
        self.word = Table(len(featurizer.vocabulary) + 1, settings.word_width, spread=0.03)
        self.shape = Table(2 * inputs.LETTER_CASES * inputs.KINDS, _SHAPE_WIDTH)
        affixes = len(inputs.SUFFIX_LENGTHS + inputs.PREFIX_LENGTHS)
        width = _LETTERS * _LETTER_WIDTH + affixes * _AFFIX_WIDTH + _SHAPE_WIDTH
        width += settings.word_width + len(featurizer.grammeme_names)
        width += VOTES * len(featurizer.word_classes)
        self.vector_width, self.smoothing = settings.vector_width, settings.smoothing
        self.reads_relatives = "relatives" in featurizer.inputs
        self.mix = Dense(width, settings.encoder_width)
        self.project = Dense(settings.encoder_width, self.vector_width)
        self.lstm = Recurrent(self.vector_width + extra_width, settings.lstm, settings.dropout)
        self.join = Dense(self.lstm.width + self.vector_width + extra_width, settings.hidden_width)
        self.heads = Heads(settings.hidden_width, inventory.tag_counts, shared=True)
        if settings.gate_width:
            self.gates = Dense(self.join.in_features, 2 * settings.gate_width)
            self.gated = Dense(settings.gate_width, settings.hidden_width)
        if settings.shortlist:
            self.shortlist = Shortlist(self.vector_width, settings.hidden_width)

    @classmethod
    def suited_settings(cls, words: int) -> dict[str, Any]:
        if words >= _LARGE_CORPUS:
            return {}
        scarcity = math.log(_LARGE_CORPUS / max(words, TINY_CORPUS), _LARGE_CORPUS / TINY_CORPUS)
        return {
            "relatives": True,
            "gate_width": Settings().gate_width if scarcity < 0.5 else 0,
            "dropout": round(0.3 + 0.1 * scarcity, 2),
            "input_dropout": round(0.45 * scarcity, 2),
            "word_dropout": round(0.25 + 0.35 * scarcity, 2),
            "smoothing": round(0.2 * scarcity, 2),
        }

    @classmethod
    def featurizer(
        cls, settings: Settings, words: Counter[str], inventory: Inventory
    ) -> Featurizer:
        keys = base.count_keys(words, inventory)
        classes = Counter(tag.upos for tag in inventory.lexicon.paradigms.tags if tag.upos != "_")
        # A complete lexicon's table lists only the corpus's words, and has no folds to hide them.
        relatives = settings.relatives and not inventory.lexicon.dictionary and bool(classes)
        return Featurizer(
            ["letters", "affixes", "word", "shape", "grammemes", *["relatives"] * relatives],
            alphabet=base.frequent_characters(keys, 1e-5),
            word_length=_LETTERS,
            vocabulary=base.most_frequent(keys, settings.vocabulary, 2 + keys.total() // 2_000_000),
            affix_buckets=min(60_000, 1000 + 3 * len(keys)),
            grammeme_names=inventory.grammeme_names(),
            word_classes=base.most_frequent(classes, _WORD_CLASSES * relatives),
        )

    def named_rows(self, weights: dict[str, Tensor]) -> dict[str, tuple[Tensor, list[str]]]:
        """Views of the weights whose rows stand for something, each with its rows' names."""
        inputs, mix = self.inputs, weights["mix.weight"].T
        votes = [f"{vote} {name}" for vote in range(VOTES) for name in inputs.word_classes]
        embedded = map(str, range(len(mix) - len(inputs.grammeme_names) - len(votes)))
        return {
            "letters.weight": (weights["letters.weight"], ["blank", "", *inputs.alphabet]),
            "word.weight": (weights["word.weight"], ["", *inputs.vocabulary]),
            "mix.weight": (mix, [*(f"#{n}" for n in embedded), *inputs.grammeme_names, *votes]),
            PARTS: (weights[PARTS], list(self.heads.part_numbers)),
        }

    def borrow_encoder(self, other: "DefaultNetwork") -> None:
        """Take another network's word encoder, frozen, and start from its output layers."""
        for name in ENCODER_LAYERS:
            layer = self.get_submodule(name).requires_grad_(False)
            layer.load_state_dict(other.get_submodule(name).state_dict())
        if self.settings.hidden_width == other.settings.hidden_width:
            self.heads.load_state_dict(other.heads.state_dict())

    def encode(self, features: dict[str, Tensor]) -> Tensor:
        rate, training = self.settings.word_dropout, self.training
        parts = [
            self.letters(features["letters"]),
            self.affixes(base.forget(features["affixes"], rate, training)),
            self.word(base.forget(features["word"], rate, training)),
            self.shape(features["shape"]),
            features["grammemes"],
        ]
        row = drop(torch.cat(parts, 1), self.settings.input_dropout, training)
        if self.reads_relatives:
            row = torch.cat([row, features["relatives"]], 1)
        mixed = self.mix(row).relu()
        vectors: Tensor = self.project(drop(mixed, self.settings.dropout / 2, training)).tanh()
        return vectors

    def contextualize(self, grid: Tensor, batch: Batch) -> Tensor:
        grid = drop(grid, self.settings.dropout, self.training)
        states = self.lstm(grid, batch.lengths)
        # The word's own vector skips the LSTM, which then need only carry the context.
        both = base.to_rows(torch.cat([states, grid], -1), batch)
        hidden: Tensor = self.join(both)
        if self.settings.gate_width:  # products let the word and its two sides condition each other
            values, gates = self.gates(both).chunk(2, 1)
            hidden = hidden + self.gated(values * gates.relu())
        return hidden

    def emit_encoder(self, graph: GraphBuilder) -> str:
        parts = graph.concat(
            self.letters.emit(graph, "letters", 2),
            self.affixes.emit(graph, "affixes", 2),
            self.word.emit(graph, "word", 1),
            self.shape.emit(graph, "shape", 1),
            graph.input("grammemes", np.float32, 2),
            *([graph.input("relatives", np.float32, 2)] if self.reads_relatives else []),
        )
        mixed = graph.op("Relu", self.mix.emit(graph, parts))
        return graph.op("Tanh", self.project.emit(graph, mixed))

    def emit_context(self, graph: GraphBuilder, grid: str) -> str:
        states = self.lstm.emit(graph, grid, self.vector_range.limit)
        both = graph.concat(graph.words(states), graph.words(grid))
        hidden, width = self.join.emit(graph, both), self.settings.gate_width
        if not width:
            return hidden
        halves = self.gates.emit(graph, both)
        values, gates = (graph.columns(halves, start, start + width) for start in (0, width))
        gated = self.gated.emit(graph, graph.op("Mul", values, graph.op("Relu", gates)))
        return graph.op("Add", hidden, gated)
