"""A saved model as the start of fine-tuning."""

import copy
from collections import Counter
from typing import Any

from kuzdra.errors import InputError
from kuzdra.model.files import open_archive
from kuzdra.runtime.model import Model
from kuzdra.training.export.graphs import restore_weights
from kuzdra.training.networks.base import Network
from kuzdra.training.recipe import Recipe
from kuzdra.training.tables.inventory import Inventory


class BaseModel:
    """A model file, with the weights and settings that it keeps for further training."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.archive = archive = open_archive(name)
        self.model = model = Model.read(archive)
        self.tagsets = {tagset: model.read_tagset(archive, tagset) for tagset in model.tagsets}
        self.card, self.checksums = archive.section("card"), archive.section("checksums")
        self.training = archive.section("training")
        with archive.checking():
            counts = {
                name: Counter(dict(zip(tagset.tags, self.training["counts"][name], strict=True)))
                for name, tagset in self.tagsets.items()
            }
        self.inventory = Inventory(model.language, model.normalizer, model.lexicon, [], counts)

    def adapt(self, recipe: Recipe) -> Recipe:
        """The recipe with the base's network, and a gentler rate unless it names one."""
        if recipe.lexicons or recipe.arch not in ("default", self.training["arch"]):
            raise InputError("a fine-tuned model keeps the lexicon and architecture of its base")
        if recipe.language not in ("", self.model.language.code):
            raise InputError("a fine-tuned model keeps the language of its base")
        if recipe.compact:
            raise InputError("a fine-tuned model keeps its base's network: use start for [compact]")
        recipe = copy.deepcopy(recipe)
        recipe.arch, recipe.ensemble = self.training["arch"], len(self.training["members"])
        recipe.training.learning_rate = recipe.training.learning_rate or 5e-4
        return recipe

    def restore(self, network: Network[Any], member: int) -> None:
        with self.archive.checking():
            restore_weights(network, self.training["members"][member], self.model.encoder, member)
