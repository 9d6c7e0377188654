"""What one tagset's corpora showed of its lemmas. Words and lemmas are given by their keys."""

from typing import Literal, NamedTuple

from msgspec import Struct, field

Casing = Literal["lower", "title", "copy"]
"""A lemma is in lower case, has a first capital, or copies the capitals of its word."""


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
    cues: dict[str, dict[str, float]] = field(default_factory=dict)
    """For lemmas that share forms, how much each nearby word speaks for them."""
    cue_window: int = 3
    """So many words on each side are cues."""
    cue_letters: int = 0
    """A cue is so many first letters of a word, or the next word's ending; with 0, a whole word."""
    units: dict[str, dict[str, str]] = field(default_factory=dict)
    """By word and part of speech, the lemma that it has after a number."""
    attested: list[str] = field(default_factory=list)
    """Lemmas outside the dictionary that raw text shows in several forms."""
    by_language: bool = False
    """Whether the language's own lemmatiser reads these tables, or the neutral one."""
