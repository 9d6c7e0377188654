"""The ё of a word that the dictionary lacks, from its parts and its suffix."""

import re
from collections.abc import Callable

from kuzdra.words.analysis import Analyzer

_SHORTEST_PART = 5
"""Of a compound. Shorter words turn up inside others by chance."""
_LONGEST_WORD = 40
_ADJECTIVE, _NOUN = ("ый", "ий", "ой"), ("", "а")
"""Endings that a stem may have in the dictionary."""

_COUNTING_PREFIX = re.compile("^(тр|четыр)ех(?=[а-яё]{4})")
_PREFIXES = re.compile(
    "(не|бе[зс]|полу|сверх|супер|гипер|ультра|экстра|мега|псевдо|квази|анти|контр|меж|внутри|авиа"
    "|медиа|теле|обще|свеже|ниже|выше|недо|пере|пред?|при|про|под|над|ра[зс]|до|за|на|от|об|по"
    "|(тр|четыр)ёх|двух|пяти|шести|семи|восьми|девяти|десяти)+"
)
_STRESSED_SUFFIX = re.compile("е(нок|ночек|ныш|[хш][ое]н(ек|ький))$")
"""In a lemma: бокрёнок, бесёныш, пьянёхонек."""


class YoGuesser:
    """Takes a clean word, and gives it in lower case. An unknown name gets no ё by its suffix."""

    def __init__(self, analyzer: Analyzer, listed: Callable[[str], tuple[str, ...]]) -> None:
        """`listed` gives a word's spellings in the dictionary, the word's own first."""
        self._analyzer, self._listed = analyzer, listed

    def __call__(self, word: str) -> str:
        *firsts, last = word.split("-")
        if not word.replace("-", "").isalnum():  # an address, a hashtag or a file name
            return word.lower()
        parts = [self._first_part(part.lower()) or self._whole(part) for part in firsts]
        return "-".join([*parts, self._whole(last)])

    def _whole(self, part: str) -> str:
        word = part.lower()
        if "е" not in word or len(word) > _LONGEST_WORD:
            return word
        if len(word) < _SHORTEST_PART and not part.islower():  # as in Дера-Бугти
            return word
        if listed := self._listed(word):
            return listed[0]
        word = _COUNTING_PREFIX.sub(r"\1ёх", word)
        return self._compound(word) or (self._by_suffix(word) if part.islower() else word)

    def _first_part(self, part: str, endings: tuple[str, ...] = _ADJECTIVE + _NOUN) -> str:
        """Spelt as the word that it is made from: тёмно- as тёмный, вертолёто- as вертолёт."""
        if part.endswith("о") and len(part) >= _SHORTEST_PART:
            stem = part[:-1]
            for ending in endings:
                if listed := self._listed(stem + ending):
                    return listed[0][: len(stem)] + "о"
        return ""

    def _compound(self, word: str) -> str:
        """A listed word after prefixes or a first part: полувесёлый, ресурсоёмкий."""
        for cut in range(2, len(word) - _SHORTEST_PART + 1):
            first, last = word[:cut], self._listed(word[cut:])
            if last and _PREFIXES.fullmatch(first):
                return first + last[0]
            if last and self._first_part(first):
                # Without a hyphen an adjective loses its stress, and so its ё: легкосплавный.
                return (self._first_part(first, _NOUN) or first) + last[0]
        return ""

    def _by_suffix(self, word: str) -> str:
        if word.endswith("нно"):  # an adverb from a participle: раскрепощённо
            return self._first_part(word) or word
        for best in self._analyzer(word)[:1]:
            suffix = _STRESSED_SUFFIX.search(best.lemma)
            if suffix and word.startswith(best.lemma[: suffix.start() + 2]):
                return word[: suffix.start()] + "ё" + word[suffix.start() + 1 :]
        return word
