"""Russian: its dictionary, grammemes, spelling and grammar.

What tagging does not need is imported on first use, which keeps a tagger's start short.
"""

import functools
from collections.abc import Iterable, Mapping

from kuzdra.formats.corpora import Label
from kuzdra.lang.base import Language, Splicer, StandIn
from kuzdra.lang.ru.cutting import RussianCutter
from kuzdra.lang.ru.dictionary import open_dictionary
from kuzdra.lang.ru.lemmas import RussianLemmatizer
from kuzdra.lang.ru.normalize import RussianNormalizer
from kuzdra.lexicon.frequencies import Usage
from kuzdra.lexicon.lexicon import Dictionary, Lexicon, WordCounts
from kuzdra.words.inflection import Inflector
from kuzdra.words.spelling import Speller


class Russian(Language):
    """Russian with the OpenCorpora dictionary."""

    code = "ru"
    normalizer = RussianNormalizer
    cutter = RussianCutter
    lemmatizer = RussianLemmatizer
    dictionary_name = "opencorpora"

    @functools.cached_property
    def inflector(self) -> type[Inflector]:  # type: ignore[override]
        from kuzdra.lang.ru.inflection import RussianInflector

        return RussianInflector

    @functools.cached_property
    def speller(self) -> type[Speller]:  # type: ignore[override]
        from kuzdra.lang.ru.yo import RussianSpeller

        return RussianSpeller

    def open_dictionary(self, version: str) -> Dictionary:
        return open_dictionary(version)

    def compile_lexicon(self, counts: WordCounts, usage: Mapping[str, Usage]) -> Lexicon:
        from kuzdra.lang.ru.opencorpora import compile_opencorpora

        return compile_opencorpora(counts, usage)

    def stand_ins(self, lexicon: Lexicon, counts: Mapping[str, int]) -> Iterable[StandIn]:
        from kuzdra.lang.ru.stand_ins import stand_ins

        return stand_ins(lexicon, counts)

    def splicer(self, lexicon: Lexicon, counts: Mapping[str, int]) -> Splicer:
        from kuzdra.lang.ru.spliced_names import NameSplicer

        return NameSplicer(lexicon, counts)

    def read_corpus_row(self, row: list[str]) -> tuple[str, Label, None]:
        from kuzdra.lang.ru import opencorpora

        return opencorpora.read_corpus_row(row)


LANGUAGE = Russian()
