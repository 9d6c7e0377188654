"""Sentences with numbered tags, and how they are grouped into batches."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kuzdra.arrays import Floats, Ints
from kuzdra.formats.corpora import GoldSentence
from kuzdra.tags import Tag

LONGEST_EXAMPLE = 120
WHOLE_LEXICON = -1


class Target(NamedTuple):
    """Pairs of word and tag: a word's possible tags or, with weights, a teacher's beliefs."""

    words: Ints
    tags: Ints
    weights: Floats | None = None


class Example(NamedTuple):
    forms: list[str]
    targets: dict[str, Target]
    fold: int = WHOLE_LEXICON


def gold_examples(
    sentence: GoldSentence, tagset: str, numbers: Mapping[Tag, int], fold: int = WHOLE_LEXICON
) -> Iterator[Example]:
    """Tags that the tagset lacks, which only development data has, get the number -1."""
    for start in range(0, len(sentence.forms), LONGEST_EXAMPLE):
        span = slice(start, start + LONGEST_EXAMPLE)
        labels = sentence.labels[span]
        pairs = [(word, numbers.get(tag, -1)) for word, label in enumerate(labels) for tag in label]
        if pairs:
            target = Target(*np.array(pairs, np.int16).T)
            yield Example(sentence.forms[span], {tagset: target}, fold)


def group(
    examples: Iterable[Example], words: int, buckets: Sequence[int] = ()
) -> list[list[Example]]:
    """Batches of about so many words, each of one fold and of like lengths (or of one bucket)."""

    def key(example: Example) -> tuple[int, int]:
        length = len(example.forms)
        return example.fold, sum(length > limit for limit in buckets) if buckets else length

    batches: list[list[Example]] = []
    room = 0
    for example in sorted(examples, key=key, reverse=True):
        if room <= 0 or example.fold != batches[-1][0].fold:
            batches.append([])
            room = words
        batches[-1].append(example)
        # Counting the padding makes shapes recur, and PyTorch compiles kernels for each shape.
        room -= len((example if buckets else batches[-1][0]).forms)
    return batches
