"""Train a smaller context network, which takes the place of the one that shaped the word vectors.

Word vectors cost nothing once they are cached, and a deep network teaches them best. The context
network runs for every token, so a shallow one then learns to give that network's answers. It can
see far more text than the first did, because these teachers are quick.
"""

import functools
from typing import Any

import msgspec
import torch

from kuzdra.training.fit.distillation import label_queue
from kuzdra.training.fit.finished import Finished, finish, read_finished
from kuzdra.training.fit.stages import Course
from kuzdra.training.fit.start import Start
from kuzdra.training.fit.teacher import judged_teacher
from kuzdra.training.materials import Materials
from kuzdra.training.networks.base import Network
from kuzdra.training.networks.default import DefaultNetwork
from kuzdra.training.recipe import CompactSettings


def train_compact(
    materials: Materials,
    compact: CompactSettings,
    teachers: list[Network[Any]],
    start: Start | None,
) -> Finished:
    """The first of the `teachers` lends its word encoder."""
    recipe, inventory, folders = materials.recipe, materials.inventory, materials.folders
    student = teachers[0]
    assert isinstance(student, DefaultNetwork)
    if finished := read_finished(folders.compact, DefaultNetwork, inventory):
        return finished
    labeller = materials.trainer(student.inputs, folders.careful, {})
    teacher = functools.cache(lambda: judged_teacher(labeller, teachers))
    raw = label_queue(materials, start, teacher, folders.careful, compact.words)

    torch.manual_seed(recipe.seed)
    sizes = msgspec.structs.asdict(compact.network)
    settings = msgspec.structs.replace(student.settings, word_dropout=0.0, **sizes)
    network = DefaultNetwork(settings, student.inputs, inventory)
    _copy_what_fits(student, network)
    network.borrow_encoder(student)
    trainer = materials.trainer(student.inputs, folders.compact, materials.clean_words(raw))
    course = Course(trainer, materials.gold, raw)
    course.fit(network, compact.training, compact.fine_tuning, recipe.seed, "compact {}")
    course.measure_ranges(network)
    for name in ("vector_range", "mix.range", "project.range"):
        network.get_submodule(name).load_state_dict(student.get_submodule(name).state_dict())
    # A user's fine-tuning has little data, so it needs the dropout that this training did not.
    network.settings = msgspec.structs.replace(
        student.settings, lstm=settings.lstm, gate_width=settings.gate_width
    )
    return finish(folders.compact, [network])


def _copy_what_fits(source: DefaultNetwork, target: DefaultNetwork) -> None:
    own, offered = target.state_dict(), source.state_dict()
    fitting = {name: w for name, w in offered.items() if name in own and own[name].shape == w.shape}
    target.load_state_dict(fitting, strict=False)
