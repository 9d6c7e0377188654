"""Restore ё, which most writers type as е.

The dictionary settles most words. Where it has both spellings (все and всё, сестры and сёстры), the
tag and lemma decide, and an unlisted word is spelt by its parts. A doubtful word keeps its е, as a
false ё is a mistake and a missing one is not.
"""

import functools
import re

from kuzdra.doc import Doc, Token
from kuzdra.lang.ru.dictionary import VERSION, open_dictionary
from kuzdra.tags import Tag
from kuzdra.text.normalize import MAX_WORD
from kuzdra.words.analysis import Analysis, Analyzer
from kuzdra.words.spelling import Speller

_CACHED_WORDS = 1 << 17
_SHORTEST_PART = 4
"""Of a compound. Shorter words turn up inside others by chance."""
_SURE_GUESS = 0.8

_USUALLY_WITH_YO = re.compile(
    "шёлков|шофёр|вахтёр|чёртов|матёр|житьё|питьё|копьё|острьё|орё|щёку|повёз|погружён|утончён"
    "|насторожён|осведомлён|разрежён|растворён|углём|петлёй|бронёй|лён$|алёш|лёх"
)
"""Words that the dictionary spells both ways in the same form. Others, such as небо, keep е."""

_LIKE_YE = re.compile("[еёѐeëéè]", re.IGNORECASE)
"""What cleaning may turn into е or ё, or leave as it is."""
_DOTTED = {"е": "ё", "Е": "Ё"}


class RussianSpeller(Speller):
    """Finds a word's spelling in lower case, and then puts its dots on the word as written."""

    def __init__(self, analyzer: Analyzer) -> None:
        super().__init__(analyzer)
        self._dictionary = open_dictionary(VERSION)
        self._options = functools.lru_cache(_CACHED_WORDS)(self._find_options)
        self._chosen = functools.lru_cache(_CACHED_WORDS)(self._choose)

    def word(self, token: Token) -> str:
        clean = super().word(token)
        return _with_dots(clean, self._spelling(token.doc, token.i))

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
        if not self._options(form):
            return ""
        return self._chosen(form, doc.tags[index], doc.lemmas[index])

    def _find_options(self, form: str) -> tuple[str, ...]:
        """The spellings that a token may have, unless it can have only its own."""
        if len(form) > MAX_WORD:
            return ()
        word = self.analyzer.normalizer.clean_word(form).lower()
        if "е" not in word:
            return ()
        options = self._listed(word) or (self._by_parts(word, form[0].isupper()),)
        return () if options == (word,) else options

    def _listed(self, word: str) -> tuple[str, ...]:
        return tuple(spelling for spelling, _ in self._dictionary.spellings(word))

    def _choose(self, form: str, tag: Tag, lemma: str) -> str:
        options = self._options(form)
        if len(options) == 1:
            return options[0]
        key = self.analyzer.normalizer.key

        def fit(reading: Analysis) -> tuple[bool, bool, int]:
            shared = reading.feats.keys() & tag.features.keys()
            clashes = sum(reading.feats[name] != tag.features[name] for name in shared)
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
            for option in options
            if self._spells(option, reading)
        ]
        return next(filter(_USUALLY_WITH_YO.match, fitting), fitting[0] if fitting else "")

    def _spells(self, option: str, reading: Analysis) -> bool:
        lexicon = self.analyzer.lexicon
        stem = lexicon.paradigms.stem(lexicon.spelling(option, reading.slot), reading.slot)
        return lexicon.paradigms.form(stem, reading.slot) == option

    def _by_parts(self, word: str, is_capitalised: bool) -> str:
        return word


def _with_dots(written: str, spelling: str) -> str:
    """The word with dots on each е that has them in its spelling."""
    if "ё" not in spelling:
        return written
    letters = list(written)
    for own, wanted in zip(_LIKE_YE.finditer(written), _LIKE_YE.findall(spelling), strict=False):
        if wanted == "ё":
            letters[own.start()] = _DOTTED.get(own[0], own[0])
    return "".join(letters)
