"""The words of a recipe's raw files, for the tables that need counts and no tags."""

import collections
import itertools
import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from kuzdra.formats.files import read_lines
from kuzdra.lexicon.frequencies import Usage
from kuzdra.text.normalize import Normalizer

LINE_END = 0

_LARGEST_FILE = 2_000_000
"""A file of more words counts as if it had so many, lest one genre decide what is common."""
_LEAST_CAPITALS, _CAPITALS_TO_ONE = 3, 4
_TOKEN = re.compile(r"\w{1,64}(?:[-'’]\w{1,64}){0,3}|[^\w\s]")


class RawWords:
    """The files' tokens end to end, roughly cut, each as the number of its spelling."""

    def __init__(self, paths: Iterable[str] = (), encoding: str = "utf-8") -> None:
        numbers: dict[str, int] = collections.defaultdict(itertools.count().__next__)
        numbers["\n"]  # LINE_END
        files = [np.zeros(1, np.int32)]
        for path in paths:
            lines = ([*_TOKEN.findall(line), "\n"] for line in read_lines(path, encoding))
            tokens = itertools.chain.from_iterable(lines)
            files.append(np.fromiter(map(numbers.__getitem__, tokens), np.int32))
        self.spellings = list(numbers)
        self.tokens = np.concatenate(files)
        sizes = np.array([len(file) for file in files])
        self._weights = np.minimum(_LARGEST_FILE / np.maximum(sizes, 1), 1).repeat(sizes)

    @property
    def counts(self) -> Counter[str]:
        """Of the words as written."""
        totals = np.bincount(self.tokens, self._weights).round().astype(int).tolist()
        return Counter(dict(zip(self.spellings[1:], totals[1:], strict=True)))

    def capitalized(self, normalizer: Normalizer) -> list[str]:
        """The keys of the words that nearly always have a capital inside a sentence."""
        return sorted(
            normalizer.fold(word)
            for word, usage in self.usage(normalizer).items()
            if usage.capitalized >= max(_LEAST_CAPITALS, _CAPITALS_TO_ONE * usage.lower_case)
            and usage.capitalized >= usage.either / _CAPITALS_TO_ONE  # not an acronym
        )

    def usage(self, normalizer: Normalizer) -> dict[str, Usage]:
        """By clean lower-case word, how often it is written in each way."""
        is_word = np.array(
            [spelling[0].isalnum() or spelling == "," for spelling in self.spellings]
        )
        inside = np.roll(is_word[self.tokens], 1)
        totals = np.bincount(self.tokens, self._weights).tolist()
        insides = np.bincount(self.tokens, self._weights * inside).tolist()
        usage: dict[str, Usage] = collections.defaultdict(Usage)
        for spelling, total, within in zip(self.spellings, totals, insides, strict=True):
            own = usage[normalizer.clean_word(spelling).lower()]
            if spelling.islower():
                own.lower_case += total
            elif spelling.istitle():
                own.capitalized += within
                own.either += total - within
            else:
                own.either += total
        return dict(usage)
