"""What a language may do in its own way. Every default is neutral, and serves any treebank."""

from collections.abc import Iterable, Mapping

from kuzdra.formats.corpora import Label
from kuzdra.lexicon.frequencies import Usage
from kuzdra.lexicon.lexicon import Dictionary, Lexicon, WordCounts
from kuzdra.tags import Tag
from kuzdra.text.normalize import Normalizer
from kuzdra.text.tokens import Cutter
from kuzdra.words.inflection import Inflector
from kuzdra.words.lemmas import Lemmatizer
from kuzdra.words.spelling import Speller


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

    def stand_ins(
        self, lexicon: Lexicon, counts: Mapping[str, int]
    ) -> Iterable[tuple[str, Tag, str]]:
        """Words that corpora hardly show, by kind and tag, to take others' places in training."""
        return ()


LANGUAGE = Language()
