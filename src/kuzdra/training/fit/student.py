"""Train the networks that ship: on gold alone, or on a teacher's tags and then on gold."""

import copy
from collections.abc import Callable
from typing import Any

import torch

from kuzdra.training.data.examples import Example
from kuzdra.training.fit.base_model import BaseModel
from kuzdra.training.fit.blending import keep_base
from kuzdra.training.fit.finished import Finished, finish, read_finished
from kuzdra.training.fit.stages import Course
from kuzdra.training.fit.start import Start
from kuzdra.training.materials import Materials
from kuzdra.training.networks import ARCHITECTURES
from kuzdra.training.networks.base import Network
from kuzdra.training.networks.default import DefaultNetwork
from kuzdra.training.networks.papers.baseline import Baseline
from kuzdra.training.recipe import build


def train_students(
    materials: Materials,
    labelled: Callable[[], list[Example]],
    base: BaseModel | None = None,
    start: Start | None = None,
) -> Finished:
    """`labelled` gives the teacher's sentences. It is not called if training is already over."""
    recipe, inventory, folder = materials.recipe, materials.inventory, materials.folders.student
    kind = ARCHITECTURES[recipe.arch]
    if finished := read_finished(folder, kind, inventory):
        return finished
    raw = labelled()
    words = materials.clean_words(raw)
    earlier = start.saved if start else base
    usual = earlier.training["settings"] if earlier else kind.suited_settings(words.total())
    settings = build(kind.settings_type, usual | recipe.network, "network")
    featurizer = base.model.featurizer if base else kind.featurizer(settings, words, inventory)
    if start:
        featurizer = start.extended(featurizer, settings.vocabulary)
    course = Course(materials.trainer(featurizer, folder, words), materials.gold, raw)
    first = recipe.pretraining if raw else recipe.training
    networks: list[Network[Any]] = []
    for member in range(recipe.ensemble):
        torch.manual_seed(recipe.seed + member)
        network = kind(settings, featurizer, inventory)
        if base:
            base.restore(network, member)
        elif start and isinstance(network, DefaultNetwork):
            start.carry_over(network, inventory, member)
        untuned = copy.deepcopy(network.state_dict())
        if isinstance(network, Baseline):
            network.memorize(example for pool in materials.gold for example in pool.examples)
        else:
            suffix = f" {member + 1}" if recipe.ensemble > 1 else ""
            course.fit(network, first, recipe.fine_tuning, recipe.seed + member, "{}" + suffix)
            if base:
                parts = set(base.training["members"][member]["parts"])
                keep_base(network, untuned, parts, course.trainer, recipe.keep_base)
        course.measure_ranges(network, afresh=not base)  # a base's ranges cover more text
        networks.append(network)
    return finish(folder, networks)
