"""Train the teacher that tags raw text for the student."""

from typing import Any

import torch

from kuzdra.training.fit.trainer import Trainer, describe_accuracies
from kuzdra.training.materials import Materials
from kuzdra.training.networks.base import Network
from kuzdra.training.networks.default import DefaultNetwork, Settings
from kuzdra.training.recipe import build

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


def train_teacher(materials: Materials) -> tuple[Trainer, list[Network[Any]]]:
    """The networks whose mean scores teach, and the trainer that runs them."""
    recipe, inventory, gold = materials.recipe, materials.inventory, materials.gold
    teacher, seed = recipe.teacher, recipe.seed
    words = materials.clean_words()
    wide = build(Settings, DefaultNetwork.suited_settings(words.total()) | _WIDE)
    settings = _UNDER_TRANSFORMER if teacher.transformer else wide
    featurizer = DefaultNetwork.featurizer(settings, words, inventory)
    trainer = materials.trainer(featurizer, materials.teacher_folder, {})
    device = trainer.batcher.device
    networks: list[Network[Any]] = []
    for member in range(0 if teacher.transformer else max(teacher.members, 1)):
        torch.manual_seed(seed + member)
        networks.append(DefaultNetwork(settings, featurizer, inventory).to(device))
        trainer.fit(f"teacher {member + 1}", networks[-1], gold, recipe.training, seed + member)
    if teacher.transformer:
        from kuzdra.training.networks.transformer import TransformerTeacher

        torch.manual_seed(seed)
        network = TransformerTeacher(settings, featurizer, inventory, teacher).to(device)
        # The transformer's steps are dear, so the layers above it learn their part beforehand.
        network.reads_transformer = False
        trainer.fit("teacher warm-up", network, gold, teacher.warm_up, seed)
        network.reads_transformer = True
        slow = {"transformer": teacher.learning_rate}
        trainer.fit("teacher", network, gold, teacher.training, seed, slow)
        networks.append(network)
    materials.reporter.say(f"teacher: {describe_accuracies(trainer.accuracies(networks))}")
    return trainer, networks
