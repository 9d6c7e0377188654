"""Train the teacher that labels raw text for the student. There are three kinds."""

import random
from typing import Any, NamedTuple

import torch

from kuzdra.training.fit.start import Start
from kuzdra.training.fit.trainer import Pool, Trainer, describe_accuracies
from kuzdra.training.materials import Materials
from kuzdra.training.networks.base import Network
from kuzdra.training.networks.default import DefaultNetwork, Settings
from kuzdra.training.recipe import Stage, build

_WIDE = {
    "vector_width": 192,
    "lstm": [192, 192],
    "encoder_width": 384,
    "hidden_width": 192,
    "shortlist": False,
}
_UNDER_TRANSFORMER = Settings(
    vector_width=160, lstm=[96], gate_width=0, hidden_width=128, dropout=0.2, shortlist=False
)


class Teacher(NamedTuple):
    """The networks whose mean scores teach, and the trainer that runs them."""

    trainer: Trainer
    networks: list[Network[Any]]
    temperatures: dict[str, float]


def train_teacher(materials: Materials, start: Start | None) -> Teacher:
    settings = materials.recipe.teacher
    if settings.frozen and start:
        return _frozen_transformer(materials, start)
    if settings.transformer:
        return _tuned_transformer(materials)
    return _ensemble(materials)


def judged_teacher(trainer: Trainer, networks: list[Network[Any]]) -> Teacher:
    trainer.reporter.say(f"teacher: {describe_accuracies(trainer.accuracies(networks))}")
    return Teacher(trainer, networks, trainer.temperatures(networks))


def _ensemble(materials: Materials) -> Teacher:
    """Wide BiLSTMs that differ in their seeds. They need no download."""
    recipe, inventory, words = materials.recipe, materials.inventory, materials.clean_words()
    settings = build(Settings, DefaultNetwork.suited_settings(words.total()) | _WIDE)
    featurizer = DefaultNetwork.featurizer(settings, words, inventory)
    trainer = materials.trainer(featurizer, materials.folders.teacher, {})
    networks: list[Network[Any]] = []
    for member in range(max(recipe.teacher.members, 1)):
        seed = recipe.seed + member
        torch.manual_seed(seed)
        network = DefaultNetwork(settings, featurizer, inventory).to(trainer.batcher.device)
        trainer.fit(f"teacher {member + 1}", network, materials.gold, recipe.training, seed)
        networks.append(network)
    return judged_teacher(trainer, networks)


def _tuned_transformer(materials: Materials) -> Teacher:
    """One BiLSTM over a transformer that learns with it."""
    from kuzdra.training.networks.transformer import TransformerTeacher

    inventory, gold = materials.inventory, materials.gold
    settings, seed = materials.recipe.teacher, materials.recipe.seed
    featurizer = DefaultNetwork.featurizer(_UNDER_TRANSFORMER, materials.clean_words(), inventory)
    trainer = materials.trainer(featurizer, materials.folders.teacher, {})
    torch.manual_seed(seed)
    network = TransformerTeacher(_UNDER_TRANSFORMER, featurizer, inventory, settings)
    network.to(trainer.batcher.device)
    # The transformer's steps are dear, so the layers above it learn their part beforehand.
    network.reads_transformer = False
    trainer.fit("teacher warm-up", network, gold, settings.warm_up, seed)
    network.reads_transformer = True
    slow = {"transformer": settings.learning_rate}
    trainer.fit("teacher", network, gold, settings.training, seed, slow)
    return judged_teacher(trainer, [network])


def _frozen_transformer(materials: Materials, start: Start) -> Teacher:
    """BiLSTMs over a frozen transformer, which vote with the starting model."""
    from kuzdra.training.networks.frozen import FrozenMember, StateReader
    from kuzdra.training.networks.transformer import Transformer

    inventory, settings, seed = materials.inventory, materials.recipe.teacher, materials.recipe.seed
    trainer = materials.trainer(start.featurizer, materials.folders.teacher, {})
    device = trainer.batcher.device
    reader = StateReader(Transformer(settings, inventory.normalizer), device)
    first = start.network(inventory).to(device)
    trainer.reporter.say(f"start: {describe_accuracies(trainer.accuracies([first]))}")
    gold = [_sampled_once(pool, settings.training) for pool in materials.gold]
    networks: list[Network[Any]] = [first]
    for member in range(max(settings.members, 1)):
        torch.manual_seed(seed + member)
        network = FrozenMember(first, member, inventory, reader).to(device)
        trainer.fit(f"teacher {member + 1}", network, gold, settings.training, seed + member)
        networks.append(network)
    teacher = judged_teacher(trainer, networks)
    reader.remembers_all = False
    return teacher


def _sampled_once(pool: Pool, stage: Stage) -> Pool:
    """Where an epoch shows a part of a corpus, the same part each time: it is read only once."""
    share = pool.repeat * stage.factor(pool.name)
    if not 0 < share < 1:
        return pool
    examples = random.Random(0).sample(pool.examples, round(share * len(pool.examples)))
    return Pool(pool.name, examples, pool.repeat / share)
