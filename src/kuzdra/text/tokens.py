"""The second cut: which pieces hold several tokens or words, as the treebank would have it."""

import functools
import re
from typing import NamedTuple

from kuzdra.model.schema.text import Conventions
from kuzdra.text.known import PartsOfSpeech
from kuzdra.text.normalize import MAX_WORD, Normalizer

_HYPHEN = re.compile("([-‐‑])")
_NUMBER_AND_LETTERS = re.compile(r"(\d[\d.,:]*)([^\W\d_]+)")
_INFLECTED_NUMBER = re.compile(r"[\d.,]+%?-[^\W\d_]+")
_ACRONYM = re.compile(r"(?:[^\W\d_]\.){2,}")
_LONGEST_CLITIC = 6
_PARTICLES = {"PART", "SCONJ"}


class Part(NamedTuple):
    form: str
    start: int
    end: int
    continues: bool = False
    """It belongs to the same multiword token as the word before."""


class Cutter:
    def __init__(
        self, conventions: Conventions, normalizer: Normalizer, parts_of_speech: PartsOfSpeech
    ) -> None:
        self.conventions, self.key = conventions, normalizer.key
        self.parts_of_speech = parts_of_speech
        self._abbreviations = {*conventions.abbreviations, *conventions.titles}
        self._prefixes, self._clitics = set(conventions.prefixes), set(conventions.clitics)
        self._homographs, self._titles = set(conventions.homographs), set(conventions.titles)
        dotted = self._abbreviations | self._homographs
        self._longest_abbreviation = 1 + max(map(len, dotted), default=0)  # and a stress mark
        self._units = {*conventions.units, *conventions.abbreviations}
        self.unmarked_multiwords = {
            spelling
            for key in conventions.multiwords
            for spelling in (key, key.capitalize(), key.upper())
        }
        self._cut_cached = functools.lru_cache(1 << 14)(self._cut)

    def cut(self, piece: str) -> tuple[Part, ...]:
        """The piece's words; none, if it is just one."""
        return self._cut_cached(piece) if len(piece) <= MAX_WORD else ()

    def keeps_dot(self, word: str, following: str) -> bool:
        """Whether the dot between two words makes one token with the first."""
        conventions = self.conventions
        if word.isdigit():
            return conventions.keeps_ordinal_dots and bool(following)
        if not conventions.keeps_dots or len(word) > self._longest_abbreviation:
            return False
        goes_on = following[:1].isdigit() or following[:1].islower() or following == ","
        return self.is_abbreviation(word) or (goes_on and self.key(word) in self._homographs)

    def is_abbreviation(self, word: str) -> bool:
        """Whether a dot after the word is its own."""
        if len(word) == 1 and word.isupper():
            return "PRON" not in self.parts_of_speech(word)
        return self.key(word) in self._abbreviations

    def is_title(self, abbreviation: str) -> bool:
        """Whether the abbreviation always leads on to a name."""
        return self.key(abbreviation) in self._titles

    def _cut(self, piece: str) -> tuple[Part, ...]:
        if not piece[0].isalnum() or "@" in piece or "//" in piece or _ACRONYM.fullmatch(piece):
            return ()
        tokens = self._compound(piece)
        if not (self.conventions.multiwords or self._clitics):
            return _parts(*tokens) if len(tokens) > 1 else ()
        words: list[Part] = []
        start = 0
        for token in tokens:
            for form, first, last, continues in self._words(token):
                words.append(Part(form, start + first, start + last, continues))
            start += len(token)
        return tuple(words) if len(words) > 1 else ()

    def _compound(self, word: str) -> list[str]:
        """The tokens of a piece."""
        key = self.key(word)
        head, apostrophe, rest = key.partition("'")
        if rest and head + apostrophe in self.conventions.elisions and len(key) == len(word):
            return [word[: len(head) + 1], *self._compound(word[len(head) + 1 :])]
        if (match := _NUMBER_AND_LETTERS.fullmatch(word)) and self.key(match[2]) in self._units:
            return [match[1], match[2]]
        if "-" not in key or self._stays_whole(word, key):
            return [word]
        return [part for part in _HYPHEN.split(word) if part]

    def _stays_whole(self, word: str, key: str) -> bool:
        conventions, parts = self.conventions, key.split("-")
        if key in conventions.hyphenated:
            return conventions.hyphenated[key]
        if conventions.hyphens == "join" or "." in key.strip("0123456789.-"):
            return True
        if all(part.isdigit() for part in parts):  # a telephone number or a date, not a range
            return len(parts) > 2 or list(map(len, parts)) == [3, 4]
        if parts[0] in self._prefixes and len(parts) == 2:
            return True
        return conventions.hyphens == "lexicon" and self._is_one_word(word, parts)

    def _is_one_word(self, word: str, parts: list[str]) -> bool:
        """Words that merely stand together are split: далеко-далеко, мать-героиня."""
        if _INFLECTED_NUMBER.fullmatch("-".join(parts)) or max(map(len, parts)) == 1:
            return True
        if parts[0] == parts[-1] or any(part[:1].isdigit() for part in parts):
            return False
        if self.parts_of_speech(word) or word.istitle():
            return True
        first, *_, last = classes = [self.parts_of_speech(part) for part in parts]
        if _PARTICLES.intersection(last):
            return False
        if len(parts[-1]) < 3 or ("ADJ" in last and "NOUN" not in first):
            return True
        return not all(classes) or "ADP" in first

    def _words(self, token: str) -> tuple[Part, ...]:
        conventions = self.conventions
        key = self.key(token)
        if words := conventions.multiwords.get(key):
            if "".join(words) != key or len(key) != len(token):
                if token[0].isupper():
                    words = [words[0].capitalize(), *words[1:]]
                return tuple(Part(word, 0, len(token), n > 0) for n, word in enumerate(words))
            rest, written = token, []
            for word in words:
                written.append(rest[: len(word)])
                rest = rest[len(word) :]
            return _parts(*written, one_token=True)
        for length in range(min(_LONGEST_CLITIC, len(key) - 1), 0, -1):
            if key[-length:] in self._clitics and not key[-length - 1].isdigit():
                host = token[:-length]
                return (*self._words(host), Part(token[-length:], len(host), len(token), True))
        return _parts(token)


def _parts(*written: str, one_token: bool = False) -> tuple[Part, ...]:
    parts, start = [], 0
    for form in written:
        parts.append(Part(form, start, start + len(form), one_token and start > 0))
        start += len(form)
    return tuple(parts)
