"""Train the networks that ship: on gold alone, or on a teacher's tags and then on gold."""

import random
from typing import Any

import msgspec
import torch

from kuzdra.training.data.examples import Example
from kuzdra.training.fit.base_model import BaseModel
from kuzdra.training.fit.trainer import Pool, Trainer
from kuzdra.training.materials import Materials
from kuzdra.training.networks import ARCHITECTURES
from kuzdra.training.networks.base import Network
from kuzdra.training.networks.layers import Range
from kuzdra.training.networks.papers.baseline import Baseline
from kuzdra.training.recipe import Stage, build

_RANGE_SENTENCES = 1000


def train_students(
    materials: Materials, raw: list[Example], base: BaseModel | None
) -> tuple[Trainer, list[Network[Any]]]:
    recipe, inventory = materials.recipe, materials.inventory
    kind = ARCHITECTURES[recipe.arch]
    words = materials.clean_words(raw)
    settings = build(kind.settings_type, kind.suited_settings(words.total()) | recipe.network)
    featurizer = base.model.featurizer if base else kind.featurizer(settings, words, inventory)
    trainer = materials.trainer(featurizer, materials.student_folder, words)
    gold = [example for source in materials.gold for example in source.examples]
    sample = random.Random(0).sample(gold, min(len(gold), _RANGE_SENTENCES))
    networks = []
    for member in range(recipe.ensemble):
        torch.manual_seed(recipe.seed + member)
        network = kind(settings, featurizer, inventory)
        if base:
            base.restore(network, member)
        if isinstance(network, Baseline):
            network.memorize(gold)
        else:
            _fit(trainer, network.to(trainer.batcher.device), materials, raw, member)
        for module in network.modules() if not base else ():  # a base's ranges cover more text
            if isinstance(module, Range):
                module.bounds.zero_()
        trainer.measure_ranges(network.to(trainer.batcher.device), sample)
        networks.append(network)
    return trainer, networks


def _fit(
    trainer: Trainer, network: Network[Any], materials: Materials, raw: list[Example], member: int
) -> None:
    recipe = materials.recipe
    seed, suffix = recipe.seed + member, f" {member + 1}" if recipe.ensemble > 1 else ""
    if not raw:
        trainer.fit(f"training{suffix}", network, materials.gold, recipe.training, seed)
        return
    sources = [*materials.gold, Pool("raw", raw)]
    trainer.fit(f"pretraining{suffix}", network, sources, recipe.pretraining, seed)
    if recipe.fine_tuning:
        stage = Stage() if recipe.fine_tuning is True else recipe.fine_tuning
        stage = msgspec.structs.replace(
            stage,
            epochs=stage.epochs or 3,
            learning_rate=stage.learning_rate or 5e-4,
            mix={"raw": 0} | stage.mix,
        )
        trainer.fit(f"fine-tuning{suffix}", network, sources, stage, seed, may_stay=True)
