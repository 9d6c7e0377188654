"""Russian: its dictionary, grammemes, spelling and grammar."""

from collections.abc import Iterable, Mapping

from kuzdra.formats.corpora import Label
from kuzdra.lang.base import Language
from kuzdra.lang.ru.cutting import RussianCutter
from kuzdra.lang.ru.dictionary import open_dictionary
from kuzdra.lang.ru.inflection import RussianInflector
from kuzdra.lang.ru.lemmas import RussianLemmatizer
from kuzdra.lang.ru.normalize import RussianNormalizer
from kuzdra.lang.ru.opencorpora import compile_opencorpora, read_corpus_row
from kuzdra.lang.ru.stand_ins import stand_ins
from kuzdra.lang.ru.yo import RussianSpeller
from kuzdra.lexicon.frequencies import Usage
from kuzdra.lexicon.lexicon import Dictionary, Lexicon, WordCounts
from kuzdra.tags import Tag


class Russian(Language):
    """Russian with the OpenCorpora dictionary."""

    code = "ru"
    normalizer = RussianNormalizer
    cutter = RussianCutter
    lemmatizer = RussianLemmatizer
    inflector = RussianInflector
    speller = RussianSpeller
    dictionary_name = "opencorpora"

    def open_dictionary(self, version: str) -> Dictionary:
        return open_dictionary(version)

    def compile_lexicon(self, counts: WordCounts, usage: Mapping[str, Usage]) -> Lexicon:
        return compile_opencorpora(counts, usage)

    def stand_ins(self, lexicon: Lexicon, counts: Mapping[str, int]) -> Iterable[tuple[Tag, str]]:
        return stand_ins(lexicon, counts)

    def read_corpus_row(self, row: list[str]) -> tuple[str, Label, None]:
        return read_corpus_row(row)


LANGUAGE = Russian()
