"""Words as the arrays that each architecture's encoder reads, in training and tagging alike."""

import functools
import itertools
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from kuzdra.arrays import Floats, Ints, code_points, reversed_code_points, running_hashes
from kuzdra.lexicon.fit import AGREES
from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.lexicon.relatives import Relatives
from kuzdra.words.batch import Words

BLANK, UNKNOWN_CHARACTER = 0, 1
UNKNOWN_WORD = 0
SUFFIX_LENGTHS, PREFIX_LENGTHS = (2, 3, 4, 5), (3, 5)
LETTER_CASES = 4
PUNCTUATION = (",", ".", ":", ";", "!", "?", "-–—", "([", ")]", '"«»„“”', "…")

_KINDS = (
    r"\d",
    r"\d{4}",
    r"\d+",
    r"[-+]?\d[\d.,:/\-]*",
    r"#.+",
    r"@.+",
    r"(?:\w+://|www\.|[^@]+@).+",
    r"\p{L}\.",
    r"[\p{L}\p{M}.]+\.",
    r"[\p{L}\p{M}]+(?:-[\p{L}\p{M}]+)+",
    r"\d+-?\p{L}+",
    r".*[\p{L}\d].*",
    r".*[\p{So}\p{Extended_Pictographic}].*",
    r"\p{P}",
    r"\p{P}+",
)
KINDS = len(_KINDS) + 2
_match_kind = regex.compile("|".join(f"({kind})" for kind in _KINDS)).fullmatch


@dataclass
class Featurizer:
    inputs: list[str]
    """The names of the methods below that the encoder reads."""
    alphabet: str = ""
    word_length: int = 12
    reverse: bool = True
    vocabulary: list[str] = field(default_factory=list)
    affix_buckets: int = 0
    grammeme_names: list[str] = field(default_factory=list)
    suffix_vocabulary: list[str] = field(default_factory=list)
    classes: int = 0
    """How many of the main tagset's tags are ambiguity classes; fine-tuning may add more tags."""
    word_classes: list[str] = field(default_factory=list)
    """The parts of speech that a word's relatives vote for."""

    def __call__(self, words: Words, tables: "LexiconTables") -> dict[str, NDArray[Any]]:
        return {name: getattr(self, f"read_{name}")(words, tables) for name in self.inputs}

    def __post_init__(self) -> None:
        if not all(hasattr(self, f"read_{name}") for name in self.inputs):
            raise ValueError("the encoder reads an unknown input")
        if not 0 < self.word_length <= 256:
            raise ValueError("the word length is out of range")

    def read_letters(self, words: Words, _: "LexiconTables") -> Ints:
        return self._character_ids(words.keys)

    def read_characters(self, words: Words, _: "LexiconTables") -> Ints:
        return self._character_ids(words.clean)

    def read_affixes(self, words: Words, _: "LexiconTables") -> Ints:
        ends = running_hashes(reversed_code_points(words.keys, SUFFIX_LENGTHS[-1]))[:, 1:]
        starts = running_hashes(code_points(words.keys, PREFIX_LENGTHS[-1]))[:, 2::2]
        hashes = np.concatenate([ends, ~starts], axis=1)
        return ((hashes >> 32) * self.affix_buckets >> 32).astype(np.int32)

    def read_word(self, words: Words, _: "LexiconTables") -> Ints:
        return _look_up(self._word_ids, words.keys)

    def read_shape(self, words: Words, _: "LexiconTables") -> Ints:
        """Letter case, kind of token, and whether the lexicon knows it, in one number."""
        shapes = [
            (0 if word == key else _letter_case(word)) + (0 if word.isalpha() else _kind(word))
            for word, key in zip(words.clean, words.keys, strict=True)
        ]
        result: Ints = 2 * np.array(shapes, np.int32) + words.analyses.known
        return result

    def read_grammemes(self, words: Words, tables: "LexiconTables") -> Floats:
        """As the probabilities, but a possible grammeme stays well above an impossible one."""
        probabilities = self.read_grammeme_probabilities(words, tables)
        return np.sqrt(np.sqrt(probabilities, out=probabilities), out=probabilities)

    def read_grammeme_probabilities(self, words: Words, tables: "LexiconTables") -> Floats:
        width, grammemes = len(self.grammeme_names) + 1, tables.grammemes.take(words.tags, axis=0)
        cells = grammemes + (words.analyses.owners * width)[:, None]
        weights = words.analyses.probabilities.repeat(grammemes.shape[1])
        sums = np.bincount(cells.ravel(), weights, len(words.keys) * width)
        return sums.reshape(-1, width)[:, 1:].astype(np.float32)

    def read_relatives(self, words: Words, tables: "LexiconTables") -> Floats:
        return tables.relatives.votes(words.keys)

    def read_class_probabilities(self, words: Words, tables: "LexiconTables") -> Floats:
        """Each tag's probability is in proportion to that of the likeliest analysis that fits."""
        fits = tables.fit[words.tags, : self.classes] >= AGREES
        weights = fits * words.analyses.probabilities.astype(np.float32)[:, None]
        best = np.maximum.reduceat(weights, words.analyses.starts[:-1])
        result: Floats = best / np.maximum(best.sum(axis=1, keepdims=True), 1e-9)
        return result

    def read_letter_case(self, words: Words, _: "LexiconTables") -> Floats:
        return np.eye(LETTER_CASES, dtype=np.float32)[list(map(_letter_case, words.clean))]

    def read_punctuation(self, words: Words, _: "LexiconTables") -> Floats:
        flags = [[key[:1] in marks for marks in PUNCTUATION] for key in words.keys]
        return np.array(flags, np.float32)

    def read_masked_word(self, words: Words, _: "LexiconTables") -> Ints:
        return _look_up(self._word_ids, map(self.mask, words.keys))

    def read_suffixes(self, words: Words, _: "LexiconTables") -> Ints:
        suffixes = (each for key in words.keys for each in short_suffixes(self.mask(key)))
        return _look_up(self._suffix_ids, suffixes).reshape(-1, 3)

    def mask(self, key: str) -> str:
        """The ABBYY paper's normalisation: 0 for a digit, * for a letter of another alphabet."""
        return "".join(
            "0"
            if character.isdigit()
            else character
            if character in self.alphabet or unicodedata.category(character)[0] in "NPS"
            else "*"
            for character in key[-64:]
        )

    def _character_ids(self, words: Sequence[str]) -> Ints:
        codes = (reversed_code_points if self.reverse else code_points)(words, self.word_length)
        return self._alphabet_ids.take(codes, mode="clip")

    @functools.cached_property
    def _alphabet_ids(self) -> Ints:
        codes = list(map(ord, self.alphabet))
        ids = np.full(max(codes, default=0) + 2, UNKNOWN_CHARACTER, np.int32)
        ids[codes] = np.arange(len(codes)) + 2
        ids[0] = BLANK
        return ids

    @functools.cached_property
    def _word_ids(self) -> dict[str, int]:
        return dict(zip(self.vocabulary, itertools.count(1), strict=False))

    @functools.cached_property
    def _suffix_ids(self) -> dict[str, int]:
        return dict(zip(self.suffix_vocabulary, itertools.count(1), strict=False))


@dataclass
class LexiconTables:
    """A lexicon as a featurizer reads them."""

    grammemes: Ints
    """For each lexical tag, its grammemes' numbers from 1, padded with 0."""
    fit: Ints
    """To the tags of the main tagset."""
    relatives: Relatives


def grammemes_of(tag: LexicalTag) -> list[str]:
    features = tag.features
    names = [tag.upos, *(f"{name}={value}" for name, value in features.items()), *tag.marks.split()]
    if "Case" in features and "Number" in features:  # Gen Sing or Nom Plur is never Gen Plur
        names.append(f"{features['Case']}+{features['Number']}")
    return names


def short_suffixes(word: str) -> list[str]:
    return [word[-length:].rjust(length) for length in (1, 2, 3)]


def _look_up(ids: dict[str, int], keys: Iterable[str]) -> Ints:
    return np.fromiter(map(ids.get, keys, itertools.repeat(UNKNOWN_WORD)), np.int32)


def _letter_case(word: str) -> int:
    if word.islower() or word.lower() == word:
        return 0
    return 2 if word.isupper() and len(word) > 1 else 1 if word[0].isupper() else 3


def _kind(word: str) -> int:
    match = _match_kind(word[:40])
    return LETTER_CASES * ((match.lastindex or 0) if match else KINDS - 1)
