"""What one tagset's corpora showed of its lemmas. Words and lemmas are given by their keys."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

import numpy as np
from msgspec import Struct, field

from kuzdra.arrays import Floats, Ints

Casing = Literal["lower", "title", "copy", "by use", "ungrouped"]
"""A lemma is in lower case, has a first capital, or copies the capitals of its word; it has a first
capital if it is among the `capitalized`; or it is a number that loses its commas."""


class Departure(NamedTuple):
    """A lemma that the corpora give a word, against the lexicon's."""

    upos: str
    feats: str | None
    """The features under which it holds; None for any."""
    lemma: str


class Edit(NamedTuple):
    """A way from an unknown word to its lemma."""

    dropped_prefix: str
    dropped_ending: str
    new_ending: str


class CueTable(Struct):
    """For lemmas that share forms, how much each cue speaks for them. Columns load quickly."""

    lemmas: list[str]
    counts: Ints
    """Of each lemma's entries, which lie end to end in the two columns below."""
    cues: Ints
    weights: Floats
    names: list[str]
    """Of the cues."""
    window: int
    """So many words on each side are cues."""
    letters: int
    """A cue is so many first letters of a word, or tells of the next word; with 0, a whole word."""
    lemma_topics: Ints = field(default_factory=lambda: np.zeros((0, 0), np.int8))
    """A vector for each lemma, or none at all."""
    cue_topics: Ints = field(default_factory=lambda: np.zeros((0, 0), np.int8))
    """The same for each name. The product of two vectors adds to the cue's weight."""
    topic_scale: float = 0.0
    """The factor on that product."""

    @classmethod
    def of(cls, weights: Mapping[str, Mapping[str, float]], window: int, letters: int) -> Self:
        """From weights by lemma and cue."""
        numbers: dict[str, int] = {}
        rows = weights.values()
        cues = [numbers.setdefault(cue, len(numbers)) for row in rows for cue in row]
        return cls(
            list(weights),
            np.array([len(row) for row in rows], np.int32),
            np.array(cues, np.int32),
            np.array([weight for row in rows for weight in row.values()], np.float32),
            list(numbers),
            window,
            letters,
        )


class LemmaRules(Struct):
    """The tables that `words.lemmas.Lemmatizer` reads."""

    departures: dict[str, list[Departure]] = field(default_factory=dict)
    """By word."""
    headforms: dict[int, dict[str, str]] = field(default_factory=dict)
    """By lexical tag and part of speech: the features of the form that serves as lemma."""
    edits: dict[str, dict[str, list[Edit]]] = field(default_factory=dict)
    """By inflection or part of speech, and by the word's tail; the best first."""
    known: dict[str, list[str]] = field(default_factory=dict)
    """By part of speech, the lemmas seen. An edit that gives one of them is preferred."""
    casing: dict[str, dict[str, Casing]] = field(default_factory=dict)
    """By part of speech and the word's shape."""
    cased: dict[str, dict[str, dict[str, str]]] = field(default_factory=dict)
    """By lemma, part of speech and shape: the spelling, where `casing` is wrong."""
    capitalized: list[str] = field(default_factory=list)
    """The words that raw text gives a capital even inside a sentence."""
    cues: CueTable = field(default_factory=lambda: CueTable.of({}, 1, 0))
    units: dict[str, dict[str, str]] = field(default_factory=dict)
    """By word and part of speech, the lemma that it has after a number."""
    attested: list[str] = field(default_factory=list)
    """Lemmas outside the lexicon that raw text bears out."""
    least_rival: float = 0.0
    """A lemma competes only with at least this share of the best one's weight."""
    homonyms_compete: bool = False
    """Whether cues may overrule the network's tag, where another one has another lemma."""
    by_language: bool = False
    """Whether the language's own lemmatiser reads these tables, or the neutral one."""
