"""Words as the arrays that each architecture's encoder reads, in training and tagging alike.

A model names its inputs, and each name has a *reader* here. A network has learnt what its readers
gave, so a reader is frozen once a model uses it: a changed reading is a new reader with a new name.
`tests/test_runtime.py` pins every reader's output.
"""

import functools
import itertools
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from kuzdra.arrays import Floats, Ints, code_points, hash_matrix, reversed_code_points
from kuzdra.lexicon.fit import AGREES
from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.lexicon.relatives import Relatives
from kuzdra.words.batch import Words

BLANK, UNKNOWN_CHARACTER = 0, 1
UNKNOWN_WORD = 0
SUFFIX_LENGTHS, PREFIX_LENGTHS = (2, 3, 4, 5), (3, 5)
LETTER_CASES = 4
PUNCTUATION = (",", ".", ":", ";", "!", "?", "-–—", "([", ")]", '"«»„“”', "…")

_LOWER, _CAPITALIZED, _UPPER, _MIXED = range(LETTER_CASES)
_MOST_CHARACTERS = 256
_LONGEST_AFFIX = max(SUFFIX_LENGTHS + PREFIX_LENGTHS)
_SUFFIX_HASHES, _PREFIX_HASHES = hash_matrix(SUFFIX_LENGTHS), hash_matrix(PREFIX_LENGTHS)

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
"""Plain words come before these, and all other tokens after."""
_match_kind = regex.compile("|".join(f"({kind})" for kind in _KINDS)).fullmatch


@dataclass
class Featurizer:
    """The inputs of one model's encoder, and the settings of their readers."""

    inputs: list[str]
    """Names in `READERS`."""
    alphabet: str = ""
    word_length: int = 12
    """So many of a word's characters are read."""
    reverse: bool = True
    """They are read from its end."""
    vocabulary: list[str] = field(default_factory=list)
    affix_buckets: int = 0
    grammeme_names: list[str] = field(default_factory=list)
    suffix_vocabulary: list[str] = field(default_factory=list)
    classes: int = 0
    """How many of the main tagset's tags are ambiguity classes; fine-tuning may add more tags."""
    word_classes: list[str] = field(default_factory=list)
    """The parts of speech that a word's relatives vote for."""

    def __post_init__(self) -> None:
        if not READERS.keys() >= set(self.inputs):
            raise ValueError("the encoder reads an unknown input")
        if not 0 < self.word_length <= _MOST_CHARACTERS:
            raise ValueError("the word length is out of range")

    def __call__(self, words: Words, tables: "LexiconTables") -> dict[str, NDArray[Any]]:
        """Each input has a row for each word."""
        return {name: READERS[name](words, self, tables) for name in self.inputs}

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

    def character_ids(self, words: Sequence[str]) -> Ints:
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
    def word_ids(self) -> dict[str, int]:
        return dict(zip(self.vocabulary, itertools.count(1), strict=False))

    @functools.cached_property
    def suffix_ids(self) -> dict[str, int]:
        return dict(zip(self.suffix_vocabulary, itertools.count(1), strict=False))


class LexiconTables(NamedTuple):
    """A lexicon as the readers need it."""

    grammemes: Ints
    """For each lexical tag, its grammemes' numbers from 1, padded with 0."""
    fit: Ints
    """To the tags of the main tagset."""
    relatives: Relatives


def _letters(words: Words, featurizer: Featurizer, tables: LexiconTables) -> Ints:
    return featurizer.character_ids(words.keys)


def _characters(words: Words, featurizer: Featurizer, tables: LexiconTables) -> Ints:
    """As the letters, but in their own case."""
    return featurizer.character_ids(words.clean)


def _affixes(words: Words, featurizer: Featurizer, tables: LexiconTables) -> Ints:
    """The word's suffixes and prefixes, hashed into buckets."""
    ends = reversed_code_points(words.keys, _LONGEST_AFFIX) @ _SUFFIX_HASHES
    starts = code_points(words.keys, _LONGEST_AFFIX) @ _PREFIX_HASHES
    hashes = np.concatenate([ends, ~starts], axis=1)
    buckets: Ints = (hashes >> 32) * featurizer.affix_buckets >> 32
    return buckets.astype(np.int32)


def _word(words: Words, featurizer: Featurizer, tables: LexiconTables) -> Ints:
    return _look_up(featurizer.word_ids, words.keys)


def _shape(words: Words, featurizer: Featurizer, tables: LexiconTables) -> Ints:
    """Letter case, kind of token, and whether the lexicon knows it, in one number."""
    shapes = []
    for word in words.each:
        letter_case = _LOWER if word.clean == word.key else _letter_case(word.clean)
        kind = 0 if word.clean.isalpha() else _kind(word.clean)
        shapes.append(2 * (LETTER_CASES * kind + letter_case) + word.is_known)
    return np.array(shapes, np.int32)


def _grammeme_probabilities(words: Words, featurizer: Featurizer, tables: LexiconTables) -> Floats:
    """Each grammeme's share of the word's analyses."""
    width, grammemes = len(featurizer.grammeme_names) + 1, tables.grammemes.take(words.tags, axis=0)
    cells = grammemes + (words.analyses.owners * width)[:, None]
    weights = words.analyses.probabilities.repeat(grammemes.shape[1])
    sums = np.bincount(cells.ravel(), weights, len(words.keys) * width)
    return sums.reshape(-1, width)[:, 1:].astype(np.float32)


def _grammemes(words: Words, featurizer: Featurizer, tables: LexiconTables) -> Floats:
    """As the probabilities, but a possible grammeme stays well above an impossible one."""
    probabilities = _grammeme_probabilities(words, featurizer, tables)
    return np.sqrt(np.sqrt(probabilities))


def _relatives(words: Words, featurizer: Featurizer, tables: LexiconTables) -> Floats:
    return tables.relatives.votes(words.keys)


def _class_probabilities(words: Words, featurizer: Featurizer, tables: LexiconTables) -> Floats:
    """Each tag's probability is in proportion to that of the likeliest analysis that fits."""
    fits = tables.fit[words.tags, : featurizer.classes] >= AGREES
    weights = fits * words.analyses.probabilities.astype(np.float32)[:, None]
    best = np.maximum.reduceat(weights, words.analyses.starts[:-1])
    result: Floats = best / np.maximum(best.sum(axis=1, keepdims=True), 1e-9)
    return result


def _letter_case_flags(words: Words, featurizer: Featurizer, tables: LexiconTables) -> Floats:
    return np.eye(LETTER_CASES, dtype=np.float32)[list(map(_letter_case, words.clean))]


def _punctuation(words: Words, featurizer: Featurizer, tables: LexiconTables) -> Floats:
    return np.array([[key[:1] in marks for marks in PUNCTUATION] for key in words.keys], np.float32)


def _masked_word(words: Words, featurizer: Featurizer, tables: LexiconTables) -> Ints:
    return _look_up(featurizer.word_ids, map(featurizer.mask, words.keys))


def _suffixes(words: Words, featurizer: Featurizer, tables: LexiconTables) -> Ints:
    suffixes = (each for key in words.keys for each in short_suffixes(featurizer.mask(key)))
    return _look_up(featurizer.suffix_ids, suffixes).reshape(len(words.keys), -1)


READERS: dict[str, Callable[[Words, Featurizer, LexiconTables], NDArray[Any]]] = {
    "letters": _letters,
    "characters": _characters,
    "affixes": _affixes,
    "word": _word,
    "shape": _shape,
    "grammeme_probabilities": _grammeme_probabilities,
    "grammemes": _grammemes,
    "relatives": _relatives,
    "class_probabilities": _class_probabilities,
    "letter_case": _letter_case_flags,
    "punctuation": _punctuation,
    "masked_word": _masked_word,
    "suffixes": _suffixes,
}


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
        return _LOWER
    if word.isupper() and len(word) > 1:
        return _UPPER
    return _CAPITALIZED if word[0].isupper() else _MIXED


def _kind(word: str) -> int:
    match = _match_kind(word[:40])
    return (match.lastindex or 0) if match else KINDS - 1
