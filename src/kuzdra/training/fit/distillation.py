"""Raw text, tagged by the teacher in shards that an interrupted run keeps."""

import functools
import itertools
import random
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from kuzdra.arrays import offsets
from kuzdra.formats.files import read_lines, replacing
from kuzdra.runtime.model import parts_of_speech
from kuzdra.text.segmenter import Segmenter
from kuzdra.training.data.examples import LONGEST_EXAMPLE, Example, Target, group
from kuzdra.training.fit.teacher import train_teacher
from kuzdra.training.fit.trainer import Trainer
from kuzdra.training.materials import Materials
from kuzdra.training.networks.base import Network
from kuzdra.training.recipe import RawFile

SHARD_SENTENCES = 5000
_LEAST_BELIEF = 0.01
_NOTHING = Target(np.zeros(0, np.int16), np.zeros(0, np.int16))


def tag_raw_text(materials: Materials) -> list[Example]:
    """The raw sentences, with the teacher's probabilities in each of the model's tagsets."""
    files = raw_sentences(materials)
    teacher = functools.cache(lambda: train_teacher(materials))
    examples: list[Example] = []
    for number, (file, sentences) in enumerate(zip(materials.recipe.raw, files, strict=True)):
        for start in range(0, len(sentences), SHARD_SENTENCES):
            shard = sentences[start : start + SHARD_SENTENCES]
            path = materials.teacher_folder / f"raw-{number}-{start}.npz"
            if not path.exists():
                label = f"tagging {Path(file.path).name} from sentence {start + 1}"
                write_shard(path, shard, *teacher(), label)
            examples += read_shard(path, materials.tagsets)
        words = sum(map(len, sentences))
        materials.reporter.say(f"{file.path}: {words:,} words tagged by the teacher")
    return examples


def raw_sentences(materials: Materials) -> list[list[list[str]]]:
    """Each raw file's sentences, shuffled and without repeats."""
    inventory = materials.inventory
    known = parts_of_speech(inventory.lexicon, inventory.normalizer)
    cutter = inventory.language.cutter(materials.conventions, inventory.normalizer, known)
    segmenter = Segmenter(cutter)
    # Some raw files hold the text of the corpora, development sentences included.
    seen = {"".join(example.forms) for example in materials.dev}
    return [_sentences(file, segmenter, seen, materials) for file in materials.recipe.raw]


def _sentences(
    file: RawFile, segmenter: Segmenter, seen: set[str], materials: Materials
) -> list[list[str]]:
    lines = [line for line in read_lines(file.path, materials.recipe.encoding) if line.strip()]
    random.Random(materials.recipe.seed).shuffle(lines)
    sentences, words = [], 0
    for start in range(0, len(lines), 1000):
        segments = segmenter(lines[start : start + 1000])
        bounds = segments.sentence_starts
        for first, last in itertools.pairwise(bounds):
            forms = segments.forms[first : min(last, first + LONGEST_EXAMPLE)]
            if (text := "".join(forms)) not in seen:
                seen.add(text)
                sentences.append(list(map(sys.intern, forms)))
                if (words := words + len(forms)) >= file.words:
                    return sentences
    return sentences


def write_shard(
    path: Path,
    sentences: list[list[str]],
    trainer: Trainer,
    networks: Sequence[Network[Any]],
    label: str,
) -> None:
    targets = dict.fromkeys(trainer.tagsets, _NOTHING)
    examples = [Example(forms, targets) for forms in sentences]
    starts = offsets([len(forms) for forms in sentences])
    places = {
        id(forms): range(a, b) for forms, a, b in zip(sentences, starts, starts[1:], strict=False)
    }
    found: list[list[Any]] = [[] for _ in trainer.tagsets]
    for chosen in trainer.reporter.track(group(examples, 1000), label):
        words = np.concatenate([places[id(example.forms)] for example in chosen])
        for beliefs, scores in zip(
            found, trainer.predict(networks, trainer.batcher(chosen)), strict=True
        ):
            probabilities = scores.softmax(1).cpu().numpy()
            least = np.minimum(_LEAST_BELIEF, probabilities.max(axis=1, keepdims=True))
            rows, tags = (probabilities >= least).nonzero()
            beliefs.append((words[rows], tags, probabilities[rows, tags]))
    text = "\n".join(map(" ".join, sentences))  # no token holds a space
    arrays: dict[str, Any] = {"text": np.frombuffer(text.encode(), np.uint8)}
    for number, beliefs in enumerate(found):
        words, tags, weights = map(np.concatenate, zip(*beliefs, strict=True))
        order = words.argsort(kind="stable")
        arrays[f"words{number}"] = words[order].astype(np.int32)
        arrays[f"tags{number}"] = tags[order].astype(np.int16)
        arrays[f"weights{number}"] = weights[order].astype(np.float16)
    with replacing(path) as stream:
        np.savez(stream, **arrays)


def read_shard(path: Path, tagsets: list[str]) -> list[Example]:
    with np.load(path) as arrays:
        lines = arrays["text"].tobytes().decode().split("\n")
        examples = [Example(list(map(sys.intern, line.split(" "))), {}) for line in lines]
        starts = offsets([len(example.forms) for example in examples])
        for number, tagset in enumerate(tagsets):
            words, tags, weights = (arrays[f"{n}{number}"] for n in ("words", "tags", "weights"))
            bounds = words.searchsorted(starts)
            words = (words - starts[:-1].repeat(np.diff(bounds))).astype(np.int16)
            for example, first, last in zip(examples, bounds, bounds[1:], strict=False):
                part = slice(first, last)
                example.targets[tagset] = Target(words[part], tags[part], weights[part])
    return examples
