"""What a language may do in its own way. Every default is neutral, and serves any treebank."""

import random
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from kuzdra.formats.corpora import Label
from kuzdra.lexicon.frequencies import Usage
from kuzdra.lexicon.lexicon import Dictionary, Lexicon, WordCounts
from kuzdra.tags import Tag
from kuzdra.text.normalize import Normalizer
from kuzdra.text.tokens import Cutter
from kuzdra.words.inflection import Inflector
from kuzdra.words.lemmas import Lemmatizer
from kuzdra.words.spelling import Speller


class StandIn(NamedTuple):
    """A word with a tag that it may have. Each kind gets an equal share of the tag's places."""

    kind: str
    tag: Tag
    word: str
    weight: float = 1.0
    """Among those of its kind."""
    needs_capital: bool = False
    """Only its capital tells it from a common word, so it cannot open a sentence."""


class Splice(NamedTuple):
    """New words for a training sentence, in the place of its words from `start` up to `stop`."""

    start: int
    stop: int
    words: list[tuple[str, Tag | None]]
    """One without a tag teaches nothing."""


Splicer = Callable[[list[str], list[Tag | None], random.Random], Splice | None]
"""Given a sentence's words and those of their tags that are sure."""


class Language:
    """A language replaces any of these classes with a subclass, and may bring a dictionary."""

    code = ""
    normalizer = Normalizer
    """Spells words as the tables know them."""
    cutter = Cutter
    """Decides which pieces of text are one token."""
    lemmatizer = Lemmatizer
    """Finds a word's lemma under a tag."""
    inflector = Inflector
    """Makes the forms of words and phrases."""
    speller = Speller
    """Restores what everyday writing leaves out."""
    dictionary_name = ""
    """What `--lexicon` calls the dictionary. A language that names one has the methods below."""

    def open_dictionary(self, version: str) -> Dictionary:
        """The dictionary, if this is the release that a model was made with."""
        raise ValueError("the model's language has no dictionary")

    def compile_lexicon(self, counts: WordCounts, usage: Mapping[str, Usage]) -> Lexicon:
        """The dictionary's paradigms, weighted by the words of the corpora and the raw text."""
        raise NotImplementedError

    def read_corpus_row(self, row: list[str]) -> tuple[str, Label, None]:
        """A word and its possible tags, from a line of a corpus in the dictionary's own terms."""
        raise NotImplementedError

    def stand_ins(self, lexicon: Lexicon, counts: Mapping[str, int]) -> Iterable[StandIn]:
        """Words that corpora hardly show, to take others' places in training."""
        return ()

    def splicer(self, lexicon: Lexicon, counts: Mapping[str, int]) -> Splicer | None:
        """What puts whole phrases that corpora hardly show into training sentences."""
        return None


LANGUAGE = Language()
