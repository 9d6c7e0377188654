"""The order of training, from a recipe to a model file."""

import io
import os
import shutil
from pathlib import Path
from typing import Any

import msgspec

import kuzdra
from kuzdra.errors import InputError
from kuzdra.formats.files import PathLike, refuse_overwriting, replacing
from kuzdra.model.archive import Archive, write_archive
from kuzdra.tagger import Source, Tagger
from kuzdra.training.data.corpora import Corpus, load_corpora, training_sentences
from kuzdra.training.export.assembly import assemble
from kuzdra.training.export.card import describe_training, score
from kuzdra.training.export.common_words import common_forms, encode_common_words
from kuzdra.training.fingerprints import folder_names, source_commit
from kuzdra.training.fit.base_model import BaseModel
from kuzdra.training.fit.careful import train_careful
from kuzdra.training.fit.compact import train_compact
from kuzdra.training.fit.distillation import label_raw_text
from kuzdra.training.fit.start import Start
from kuzdra.training.fit.student import train_students
from kuzdra.training.materials import Folders, Materials
from kuzdra.training.networks import ARCHITECTURES
from kuzdra.training.networks.base import TINY_CORPUS, Network
from kuzdra.training.progress import Reporter
from kuzdra.training.recipe import Recipe, build
from kuzdra.training.tables.conventions import learn_conventions
from kuzdra.training.tables.inventory import extend_inventory, learn_inventory

_TINY_ENSEMBLE = 3


def run(recipe: Recipe, output: PathLike, checkpoints: PathLike | None, quiet: bool) -> Tagger:
    """Learn the tables, train the networks, and write the model with its card."""
    base = BaseModel(recipe.init) if recipe.init else None
    start = Start(recipe.start) if recipe.start else None
    _check_files(recipe, output)
    root = Path(checkpoints or f"{os.fspath(output)}.checkpoints")
    materials = prepare(base.adapt(recipe) if base else recipe, base, root, quiet)

    students = train_students(materials, lambda: label_raw_text(materials, start), base, start)
    careful = train_careful(materials, students.networks, start)

    commits = {"training": students.commit, "careful": careful.commit}
    default, voters = students.networks, careful.networks
    if recipe.compact:
        voters = [*default, *voters]
        default, commits["compact"] = train_compact(materials, recipe.compact, voters, start)

    earlier = start.saved if start else base
    tagger = write_model(materials, default, voters, output, earlier, commits)
    if not checkpoints:
        for folder in materials.folders:
            shutil.rmtree(folder)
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

    folders = Folders(*(root / name for name in folder_names(recipe)))
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
    return Materials(recipe, corpora, inventory, conventions, tagsets, folders, Reporter(quiet))


def write_model(
    materials: Materials,
    default: list[Network[Any]],
    voters: list[Network[Any]],
    output: PathLike,
    earlier: BaseModel | None,
    commits: dict[str, str],
) -> Tagger:
    """Export the networks, score them as they were exported, and write the file.

    The `voters` join the `default` networks under `careful`. `commits` are by phase of training.
    """
    recipe, source = materials.recipe, Source(os.path.abspath(output))
    base = earlier if recipe.init else None
    sections = assemble(materials, default, voters, base)
    commits = commits | {"export": source_commit()}
    sections["card"] = describe_training(materials, Path(output).stem, earlier, commits)
    archive = Archive(_packed(sections), source.model)
    sections |= encode_common_words(archive, common_forms(materials, base))
    data = _packed(sections)
    scores = score(materials, Tagger(source, data))
    if voters:
        scores |= score(materials, Tagger(source._replace(careful=True), data), ", careful")
    if recipe.init:
        scores |= score(materials, kuzdra.load(recipe.init), ", before fine-tuning")
    sections["card"].scores = scores
    data = _packed(sections)
    with replacing(output) as stream:
        stream.write(data)
    for name, values in scores.items():
        materials.reporter.say(f"{name}: {', '.join(f'{n} {v:.2f}' for n, v in values.items())}")
    materials.reporter.say(f"wrote {os.fspath(output)} ({len(data) / 1e6:.1f} MB)")
    return Tagger(source, data)


def _members(recipe: Recipe, corpora: list[Corpus]) -> int:
    """Networks that saw little data err in different ways, and are quick to train."""
    words = sum(len(sentence.forms) for sentence in training_sentences(corpora))
    is_from_scratch = recipe.arch == "default" and not recipe.raw and not recipe.start
    return _TINY_ENSEMBLE if is_from_scratch and words < TINY_CORPUS else 1


def _packed(sections: dict[str, Any]) -> bytes:
    stream = io.BytesIO()
    write_archive(stream, sections)
    return stream.getvalue()


def _check_files(recipe: Recipe, output: PathLike) -> None:
    """Fail now, and not after hours of training."""
    target = Path(output)
    if target.is_dir() or not os.access(target.resolve().parent, os.W_OK):
        raise InputError(f"{os.fspath(output)}: cannot write a model there")
    for name in recipe.files:
        if not os.path.isfile(name):
            raise InputError(f"{name}: no such file")
    refuse_overwriting(recipe.files, [os.fspath(output)])
