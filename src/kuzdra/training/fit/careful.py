"""Train the further context networks that vote with a model's own under `careful=True`.

They read the model's word vectors as they are, so tagging encodes each word only once.
"""

from typing import Any

import msgspec
import torch

from kuzdra.training.fit.distillation import label_raw_text
from kuzdra.training.fit.finished import Finished, finish, read_finished
from kuzdra.training.fit.stages import Course
from kuzdra.training.fit.start import Start
from kuzdra.training.fit.trainer import describe_accuracies
from kuzdra.training.materials import Materials
from kuzdra.training.networks.base import Network
from kuzdra.training.networks.default import DefaultNetwork


def train_careful(
    materials: Materials, students: list[Network[Any]], start: Start | None
) -> Finished:
    recipe, inventory, folder = materials.recipe, materials.inventory, materials.folders.careful
    student = students[0]
    if not (recipe.careful and recipe.careful.networks and isinstance(student, DefaultNetwork)):
        return Finished([], "")
    if finished := read_finished(folder, DefaultNetwork, inventory):
        return finished
    raw = label_raw_text(materials, start, recipe.careful.words)
    trainer = materials.trainer(student.inputs, folder, materials.clean_words(raw))
    course = Course(trainer, materials.gold, raw)
    networks: list[Network[Any]] = []
    for number, sizes in enumerate(recipe.careful.networks, 1):
        seed = recipe.seed + recipe.ensemble + number
        torch.manual_seed(seed)
        settings = msgspec.structs.replace(
            student.settings, shortlist=False, **msgspec.structs.asdict(sizes)
        )
        network = DefaultNetwork(settings, student.inputs, inventory)
        network.borrow_encoder(student)
        name = f"careful {number} {{}}"
        course.fit(network, recipe.careful.training, recipe.careful.fine_tuning, seed, name)
        course.measure_ranges(network)
        network.vector_range.load_state_dict(student.vector_range.state_dict())
        networks.append(network)
        accuracies = trainer.accuracies([*students, *networks])
        materials.reporter.say(f"careful vote: {describe_accuracies(accuracies)}")
    return finish(folder, networks)
