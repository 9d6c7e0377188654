"""The order of training, from a recipe to a model file."""

import io
import os
import shutil
from pathlib import Path
from typing import Any

import msgspec

from kuzdra.errors import InputError
from kuzdra.formats.files import PathLike, refuse_overwriting, replacing
from kuzdra.model.archive import write_archive
from kuzdra.tagger import Source, Tagger
from kuzdra.training.data.corpora import Corpus, load_corpora, training_sentences
from kuzdra.training.export import card
from kuzdra.training.export.assembly import assemble
from kuzdra.training.fingerprints import folder_names
from kuzdra.training.fit.base_model import BaseModel
from kuzdra.training.fit.distillation import label_raw_text
from kuzdra.training.fit.start import Start
from kuzdra.training.fit.student import train_students
from kuzdra.training.fit.trainer import Trainer
from kuzdra.training.materials import Materials
from kuzdra.training.networks import ARCHITECTURES
from kuzdra.training.networks.base import Network
from kuzdra.training.networks.default import TINY_CORPUS
from kuzdra.training.progress import Reporter
from kuzdra.training.recipe import Recipe, build
from kuzdra.training.tables.conventions import learn_conventions
from kuzdra.training.tables.inventory import extend_inventory, learn_inventory


def run(recipe: Recipe, output: PathLike, checkpoints: PathLike | None, quiet: bool) -> Tagger:
    _check_files(recipe, output)
    base = BaseModel(recipe.init) if recipe.init else None
    root = Path(checkpoints or f"{os.fspath(output)}.checkpoints")
    materials = prepare(base.adapt(recipe) if base else recipe, base, root, quiet)
    start = Start(recipe.start) if recipe.start else None
    raw = label_raw_text(materials, start) if recipe.raw else []
    trainer, networks = train_students(materials, raw, base)
    tagger = write_model(materials, trainer, networks, [e.forms for e in raw], output, base)
    if not checkpoints:
        shutil.rmtree(materials.teacher_folder)
        shutil.rmtree(materials.student_folder)
        shutil.rmtree(materials.careful_folder)
        if not any(root.iterdir()):
            root.rmdir()
    return tagger


def prepare(recipe: Recipe, base: BaseModel | None, root: Path, quiet: bool) -> Materials:
    """Read the corpora, and make the checkpoints' folders under `root`."""
    build(ARCHITECTURES[recipe.arch].settings_type, recipe.network, "network")
    corpora = load_corpora(recipe)
    recipe = msgspec.structs.replace(recipe, ensemble=recipe.ensemble or _members(recipe, corpora))
    tagsets = base.model.tagsets if base else recipe.tagsets or [corpora[0].tagset]
    if base:
        tagsets = list(dict.fromkeys([*tagsets, *(corpus.tagset for corpus in corpora)]))
        inventory = extend_inventory(base.inventory, corpora)
        conventions = base.model.conventions
    else:
        inventory = learn_inventory(corpora, tagsets, recipe)
        sentences = list(training_sentences(corpora, tagsets[0]))
        conventions = learn_conventions(sentences, inventory, recipe)

    folders = [root / name for name in folder_names(recipe)]
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
    return Materials(recipe, corpora, inventory, conventions, tagsets, *folders, Reporter(quiet))


def write_model(
    materials: Materials,
    trainer: Trainer,
    networks: list[Network[Any]],
    raw: list[list[str]],
    output: PathLike,
    base: BaseModel | None = None,
) -> Tagger:
    sections = assemble(materials, trainer, networks, raw, base)
    sections["card"] = card.describe_training(materials, Path(output).stem, base)

    source = Source(os.path.abspath(output))
    sections["card"]["scores"] = card.score(materials, Tagger(source, _packed(sections)))
    data = _packed(sections)
    with replacing(output) as stream:
        stream.write(data)
    for name, scores in sections["card"]["scores"].items():
        materials.reporter.say(f"{name}: {', '.join(f'{n} {v:.2f}' for n, v in scores.items())}")
    materials.reporter.say(f"wrote {os.fspath(output)} ({len(data) / 1e6:.1f} MB)")
    return Tagger(source, data)


def _members(recipe: Recipe, corpora: list[Corpus]) -> int:
    """Networks that saw little data err in different ways, and are quick to train."""
    words = sum(len(sentence.forms) for sentence in training_sentences(corpora))
    return 3 if recipe.arch == "default" and not recipe.raw and words < TINY_CORPUS else 1


def _packed(sections: dict[str, Any]) -> bytes:
    stream = io.BytesIO()
    write_archive(stream, sections)
    return stream.getvalue()


def _input_files(recipe: Recipe) -> list[str]:
    lexicons = [name for name in recipe.lexicons if name != "opencorpora"]
    return [*(file.path for file in recipe.corpus), *(file.path for file in recipe.raw), *lexicons]


def _check_files(recipe: Recipe, output: PathLike) -> None:
    """Fail now, and not after hours of training."""
    target = Path(output)
    if target.is_dir() or not os.access(target.resolve().parent, os.W_OK):
        raise InputError(f"{os.fspath(output)}: cannot write a model there")
    inputs = [*_input_files(recipe), *(path for test in recipe.test for path in test.paths)]
    for name in inputs:
        if not os.path.isfile(name):
            raise InputError(f"{name}: no such file")
    refuse_overwriting(inputs, [os.fspath(output)])
