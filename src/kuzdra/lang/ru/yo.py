"""Restore ё, which most writers type as е.

The dictionary settles most words. Where it has both spellings (все and всё, сестры and сёстры), the
tag and lemma decide, and an unlisted word is spelt by its parts. A doubtful word keeps its е, as a
false ё is a mistake and a missing one is not.
"""

import functools
import re

from kuzdra.doc import Doc, Token
from kuzdra.lang.ru.dictionary import VERSION, open_dictionary
from kuzdra.lang.ru.yo_guesser import YoGuesser
from kuzdra.lang.ru.yo_usage import by_neighbours, is_rare_with_yo, is_usual_with_yo
from kuzdra.tags import Tag
from kuzdra.text.normalize import MAX_WORD
from kuzdra.words.analysis import Analysis, Analyzer
from kuzdra.words.spelling import Speller

_CACHED_WORDS = 1 << 17
_STRESS = "\u0301"

_LIKE_YE = re.compile("[еёѐeëéè]\u0308?", re.IGNORECASE)
"""е, ё whole or decomposed, and the accented and Latin letters that cleaning may turn into them."""
_DOTTED = {"е": "ё", "Е": "Ё"}


class RussianSpeller(Speller):
    """Finds a word's spelling in lower case, and then puts its dots on the word as written."""

    def __init__(self, analyzer: Analyzer) -> None:
        super().__init__(analyzer)
        self._dictionary = open_dictionary(VERSION)
        self._guess = YoGuesser(analyzer, self._listed)
        self._options = functools.lru_cache(_CACHED_WORDS)(self._find_options)
        self._by_reading = functools.lru_cache(_CACHED_WORDS)(self._find_by_reading)

    def word(self, token: Token) -> str:
        return _with_dots(super().word(token), self._spelling(token.doc, token.i))

    def text(self, doc: Doc) -> str:
        pieces, position = [], 0
        for index, form in enumerate(doc.forms):
            if ("е" in form or "Е" in form) and self._options(form):
                pieces.append(doc.text[position : doc.starts[index]])
                position = doc.ends[index]
                pieces.append(_with_dots(doc[index].text, self._spelling(doc, index)))
        return "".join(pieces) + doc.text[position:]

    def _spelling(self, doc: Doc, index: int) -> str:
        """The token in lower case with its ё, or nothing if it is to stay as it is."""
        form = doc.forms[index]
        options = self._options(form)
        if len(options) < 2:
            return "".join(options)
        return by_neighbours(options[0], doc, index) or self._by_reading(
            form, doc.tags[index], doc.lemmas[index]
        )

    def _find_options(self, form: str) -> tuple[str, ...]:
        """The spellings that a token may have, its own first; none if it can have only that."""
        if len(form) > MAX_WORD:
            return ()
        clean = self.analyzer.normalizer.clean_word(form)
        word = clean.lower()
        if "е" not in word:
            return ()
        options = self._listed(word) or (self._guess(clean),)
        if options[0] != word:
            return options
        # Writers mark the stress to rule out the reading with ё: узна́ет.
        return () if len(options) == 1 or _STRESS in form else options

    def _listed(self, word: str) -> tuple[str, ...]:
        spellings = tuple(spelling for spelling, _ in self._dictionary.spellings(word))
        if word in spellings and is_rare_with_yo(spellings[-1]):
            return (word,)
        return spellings

    def _find_by_reading(self, form: str, tag: Tag, lemma: str) -> str:
        key, features = self.analyzer.normalizer.key, tag.features

        def fit(reading: Analysis) -> tuple[bool, bool, int]:
            clashes = sum(features.get(name, own) != own for name, own in reading.feats.items())
            return (
                self.analyzer.can_be(reading, tag.upos),
                key(reading.lemma) == key(lemma),
                -clashes,
            )

        readings = self.analyzer.readings(form)
        best = max(map(fit, readings), default=None)
        fitting = [
            option
            for reading in readings
            if fit(reading) == best
            for option in self._options(form)
            if self._spells(option, reading)
        ]
        # Twins share their forms, so the readings' order tells nothing of which is commoner.
        plainest = min(fitting, key=lambda option: option.count("ё"), default="")
        return next(filter(is_usual_with_yo, fitting), plainest)

    def _spells(self, option: str, reading: Analysis) -> bool:
        lexicon, slot = self.analyzer.lexicon, reading.slot
        stem = lexicon.paradigms.stem(lexicon.spelling(option, slot), slot)
        return lexicon.paradigms.form(stem, slot) == option


def _with_dots(written: str, spelling: str) -> str:
    """The word with dots on each е that has them in its spelling."""
    if "ё" not in spelling:
        return written
    letters = list(written)
    for own, wanted in zip(_LIKE_YE.finditer(written), _LIKE_YE.findall(spelling), strict=False):
        if wanted == "ё" and own[0] in _DOTTED:
            letters[own.start()] = _DOTTED[own[0]]
    return "".join(letters)
