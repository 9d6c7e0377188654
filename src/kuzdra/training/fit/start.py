"""An earlier model as the start of training. Only its weights are taken over."""

from typing import Any

import torch

import kuzdra
from kuzdra.errors import InputError
from kuzdra.training.fit.base_model import BaseModel
from kuzdra.training.networks.default import DefaultNetwork, Settings
from kuzdra.training.recipe import build
from kuzdra.training.tables.inventory import Inventory


class Start:
    """The model that a recipe's `start` names."""

    def __init__(self, name: str) -> None:
        self.name, self._saved = name, BaseModel(name)
        state = self._saved._state
        if state["arch"] != "default":
            raise InputError(f"{name}: only a model of the default architecture can be a start")
        self.settings: dict[str, Any] = state["settings"]
        self.members = len(state["members"])
        self.featurizer = self._saved.model.featurizer
        self.card = self._saved.card

    def network(self, inventory: Inventory, member: int = 0) -> DefaultNetwork:
        """Its network, scoring the inventory's tags. Parts of tags that it lacked add nothing."""
        network = DefaultNetwork(build(Settings, self.settings), self.featurizer, inventory)
        torch.nn.init.zeros_(network.heads.parts.weight)
        self._saved.restore(network, member)
        return network

    def confidences(self, sentences: list[list[str]]) -> list[float]:
        """How sure it is of each word's tag, on average over its tagsets."""
        tagger = kuzdra.load(self.name)
        columns = [tagger.with_tagset(n).tag_tokens(sentences).confidences for n in tagger.tagsets]
        return [sum(row) / len(row) for row in zip(*columns, strict=True)]
