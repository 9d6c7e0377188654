"""An earlier model as the start of training. Only its weights are taken over."""

import dataclasses
from typing import Any

import torch
from torch import Tensor

import kuzdra
from kuzdra.errors import InputError
from kuzdra.runtime.features import Featurizer
from kuzdra.training.fit.base_model import BaseModel
from kuzdra.training.networks.base import copy_named_rows
from kuzdra.training.networks.default import DefaultNetwork, Settings
from kuzdra.training.recipe import build
from kuzdra.training.tables.inventory import Inventory

_UNKNOWN = ""
"""The name of the row for unknown words or letters, which new ones start as."""


class Start:
    """The model that a recipe's `start` names."""

    def __init__(self, name: str) -> None:
        self.name, self.saved = name, BaseModel(name)
        state = self.saved.training
        if state["arch"] != "default":
            raise InputError(f"{name}: only a model of the default architecture can be a start")
        self.settings: dict[str, Any] = state["settings"]
        self.members = len(state["members"])
        self.featurizer = self.saved.model.featurizer

    def network(self, inventory: Inventory, member: int = 0) -> DefaultNetwork:
        """Its network, scoring the inventory's tags. Parts of tags that it lacked add nothing."""
        network = DefaultNetwork(build(Settings, self.settings), self.featurizer, inventory)
        torch.nn.init.zeros_(network.heads.parts.weight)
        self.saved.restore(network, member)
        return network

    def extended(self, fresh: Featurizer, vocabulary: int) -> Featurizer:
        """Its own inputs, with the letters, words and grammemes that only `fresh` has."""
        own = self.featurizer
        return dataclasses.replace(
            own,
            alphabet="".join(dict.fromkeys(own.alphabet + fresh.alphabet)),
            vocabulary=list(dict.fromkeys([*own.vocabulary, *fresh.vocabulary]))[:vocabulary],
            grammeme_names=sorted({*own.grammeme_names, *fresh.grammeme_names}),
        )

    def carry_over(self, network: DefaultNetwork, inventory: Inventory, member: int) -> None:
        """Give the network its weights, by name. Whatever is new starts with no effect."""
        source = self.network(inventory, member % self.members)
        old, new = source.state_dict(), network.state_dict()
        old_rows, new_rows = source.named_rows(old), network.named_rows(new)
        for name, weights in new.items():
            if name in new_rows:
                (values, names), (rows, new_names) = old_rows[name], new_rows[name]
                self._check_shapes(name, values[0], rows[0])
                rows[:] = values[names.index(_UNKNOWN)] if _UNKNOWN in names else 0
                copy_named_rows(values, names, rows, new_names)
            elif name in old:
                self._check_shapes(name, old[name], weights)
                weights.copy_(old[name])
            elif name.startswith("gated."):  # it adds its output to the other layers'
                weights.zero_()
        if network.settings.lstm != source.settings.lstm:
            raise InputError(f"{self.name}: network.lstm must stay {source.settings.lstm}")

    def _check_shapes(self, name: str, old: Tensor, new: Tensor) -> None:
        if old.shape != new.shape:
            layer = name.partition(".")[0]
            raise InputError(f"{self.name}: [network] cannot resize the start's layer {layer}")

    def confidences(self, sentences: list[list[str]]) -> list[float]:
        """How sure it is of each word's tag, on average over its tagsets."""
        tagger = kuzdra.load(self.name)
        columns = [tagger.with_tagset(n).tag_tokens(sentences).confidences for n in tagger.tagsets]
        return [sum(row) / len(row) for row in zip(*columns, strict=True)]
