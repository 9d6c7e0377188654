"""Raw text, labelled by the teacher in shards that an interrupted run keeps.

The sentences are first put in order, the most instructive first, and that queue is kept too. So a
run that asks for more words goes on where the last one stopped.
"""

import functools
import itertools
import json
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from kuzdra.arrays import Floats, offsets
from kuzdra.formats.files import replacing
from kuzdra.training.data.examples import Example
from kuzdra.training.data.raw import Sentences
from kuzdra.training.fit.checkpoint import checking
from kuzdra.training.fit.shards import read_shard, write_shard
from kuzdra.training.fit.start import Start
from kuzdra.training.fit.teacher import Teacher, train_teacher
from kuzdra.training.materials import Materials

SHARD_SENTENCES = 2000
_GREATEST_DOUBT = 0.4
"""A word counts for no more, or sentences of nonsense would come first."""
_SENTENCE_COST = 4
"""As if each sentence had so many more words, or fragments would come first."""


def label_raw_text(materials: Materials, start: Start | None, wanted: int = 0) -> list[Example]:
    """Raw sentences, with the teacher's probabilities in each of the model's tagsets.

    They have about `wanted` words or, without that, as many as the recipe's teacher labels.
    """
    if not materials.recipe.is_taught:
        return []
    teacher = functools.cache(lambda: train_teacher(materials, start))
    wanted = wanted or materials.recipe.teacher.words
    return label_queue(materials, start, teacher, materials.folders.teacher, wanted)


def label_queue(
    materials: Materials,
    start: Start | None,
    teacher: Callable[[], Teacher],
    folder: Path,
    wanted: int,
) -> list[Example]:
    """The first `wanted` words, or all. `teacher` is called only for shards that `folder` lacks."""
    tags = {name: list(materials.inventory.tag_counts[name]) for name in materials.tagsets}
    examples: list[Example] = []
    words = 0
    for number, sentences in enumerate(_queue(materials, start), 1):
        path = folder / f"labels-{number}.npz"
        words += sum(map(len, sentences))
        if not path.exists():
            write_shard(path, sentences, teacher(), f"labelling shard {number}")
            materials.reporter.say(f"the teacher has labelled {words:,} words")
        examples += read_shard(path, tags)
        if wanted and words >= wanted:
            break
    return examples


def _queue(materials: Materials, start: Start | None) -> Iterator[Sentences]:
    """The sentences of each shard. The file has a shard on each line."""
    path = materials.folders.teacher / "queue.jsonl"
    if not path.exists():
        sentences = [forms for file in materials.raw_files for forms in file]
        if start:
            weights = [file.weight for file in materials.recipe.raw]
            doubts = _doubts(start, sentences) * np.repeat(
                weights, [*map(len, materials.raw_files)]
            )
            sentences = [sentences[index] for index in (-doubts).argsort(kind="stable")]
        with replacing(path) as stream:
            for shard in _shards(sentences):
                stream.write(json.dumps(shard).encode() + b"\n")
    with checking(path), open(path, "rb") as lines:
        yield from map(json.loads, lines)


def _shards(sentences: Sentences) -> Iterator[Sentences]:
    for first in range(0, len(sentences), SHARD_SENTENCES):
        yield sentences[first : first + SHARD_SENTENCES]


def _doubts(start: Start, sentences: Sentences) -> Floats:
    """Of each sentence: how unsure the starting model is of its words, for its length."""
    confidences = np.array(start.confidences(sentences))
    is_word = np.array([form[0].isalpha() for form in itertools.chain(*sentences)])
    doubts = np.where(is_word, np.minimum(1 - confidences, _GREATEST_DOUBT), 0)
    lengths = np.array([*map(len, sentences)], int)
    result: Floats = np.add.reduceat(doubts, offsets(lengths)[:-1]) / (lengths + _SENTENCE_COST)
    return result
