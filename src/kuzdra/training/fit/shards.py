"""A shard: some raw sentences with the teacher's beliefs about each word, as one file.

It names its tags, so it stays good when a later run numbers them otherwise.
"""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from kuzdra.arrays import offsets
from kuzdra.formats.files import replacing
from kuzdra.tags import Tag
from kuzdra.training.data.examples import Example, Target, group
from kuzdra.training.data.raw import Sentences
from kuzdra.training.fit.checkpoint import checking
from kuzdra.training.fit.teacher import Teacher

_BATCH_WORDS = 800
_LEAST_BELIEF = 0.01
_NOTHING = Target(np.zeros(0, np.int16), np.zeros(0, np.int16))


def write_shard(path: Path, sentences: Sentences, teacher: Teacher, label: str) -> None:
    trainer = teacher.trainer
    targets = dict.fromkeys(trainer.tagsets, _NOTHING)
    batches = group((Example(forms, targets) for forms in sentences), _BATCH_WORDS)
    beliefs: dict[str, list[Any]] = {tagset: [] for tagset in trainer.tagsets}
    first_word = 0
    for examples in trainer.reporter.track(batches, label):
        batch = trainer.batcher(examples)
        for tagset, scores in zip(beliefs, trainer.predict(teacher.networks, batch), strict=True):
            probabilities = (scores / teacher.temperatures.get(tagset, 1)).softmax(1).cpu().numpy()
            least = np.minimum(_LEAST_BELIEF, probabilities.max(axis=1, keepdims=True))
            words, tags = (probabilities >= least).nonzero()
            beliefs[tagset].append((first_word + words, tags, probabilities[words, tags]))
        first_word += len(batch.word_rows)
    header = {
        "sentences": [example.forms for examples in batches for example in examples],
        "tags": {name: list(trainer.batcher.inventory.tag_counts[name]) for name in beliefs},
    }
    arrays: dict[str, Any] = {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)}
    for number, parts in enumerate(beliefs.values()):
        words, tags, weights = map(np.concatenate, zip(*parts, strict=True))
        arrays[f"words{number}"] = words.astype(np.int32)
        arrays[f"tags{number}"] = tags.astype(np.int16)
        arrays[f"weights{number}"] = weights.astype(np.float16)
    with replacing(path) as stream:
        np.savez(stream, **arrays)


def read_shard(path: Path, tags: Mapping[str, list[Tag]]) -> list[Example]:
    """`tags` has each tagset's tags, in the order of their numbers. Others are left out."""
    with checking(path), np.load(path) as arrays:
        header = json.loads(arrays["header"].tobytes())
        examples = [Example([*map(sys.intern, forms)], {}) for forms in header["sentences"]]
        starts = offsets([len(example.forms) for example in examples])
        for number, (tagset, saved_tags) in enumerate(header["tags"].items()):
            numbers = {tag: n for n, tag in enumerate(tags[tagset])}
            renumbered = np.array([numbers.get(Tag(*tag), -1) for tag in saved_tags], np.int16)
            chosen = renumbered[arrays[f"tags{number}"]]
            kept = chosen >= 0
            words, weights = arrays[f"words{number}"][kept], arrays[f"weights{number}"][kept]
            bounds, chosen = words.searchsorted(starts), chosen[kept]
            words = (words - starts[:-1].repeat(np.diff(bounds))).astype(np.int16)
            for example, first, last in zip(examples, bounds, bounds[1:], strict=False):
                part = slice(first, last)
                example.targets[tagset] = Target(words[part], chosen[part], weights[part])
    return examples
