"""Raw text as sentences of tokens."""

import itertools
import random
import sys
from collections.abc import Iterable

from kuzdra.formats.files import read_lines
from kuzdra.text.segmenter import Segmenter
from kuzdra.training.data.examples import LONGEST_EXAMPLE, Example
from kuzdra.training.recipe import RawFile, Recipe

Sentences = list[list[str]]

_LINES_AT_ONCE = 1000


def read_raw_files(recipe: Recipe, segmenter: Segmenter, dev: Iterable[Example]) -> list[Sentences]:
    """Each raw file's sentences, shuffled and without repeats."""
    # Some raw files hold the text of the corpora, development sentences included.
    seen = {"".join(example.forms) for example in dev}
    return [_sentences(file, segmenter, seen, recipe) for file in recipe.raw]


def _sentences(file: RawFile, segmenter: Segmenter, seen: set[str], recipe: Recipe) -> Sentences:
    lines = [line for line in read_lines(file.path, recipe.encoding) if line.strip()]
    random.Random(recipe.seed).shuffle(lines)
    sentences, words = [], 0
    for start in range(0, len(lines), _LINES_AT_ONCE):
        segments = segmenter(lines[start : start + _LINES_AT_ONCE])
        for first, last in itertools.pairwise(segments.sentence_starts):
            forms = segments.forms[first : min(last, first + LONGEST_EXAMPLE)]
            if (text := "".join(forms)) not in seen:
                seen.add(text)
                sentences.append(list(map(sys.intern, forms)))
                if (words := words + len(forms)) >= file.words:
                    return sentences
    return sentences
