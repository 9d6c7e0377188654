"""Which pieces hold several tokens or words, and which dots are a word's own."""

import functools
import re

from kuzdra.model.schema.text import Conventions
from kuzdra.text.known import PartsOfSpeech
from kuzdra.text.normalize import MAX_WORD, Normalizer
from kuzdra.text.words import Part

HYPHEN = re.compile("([-‐‑])")
_NUMBER_AND_LETTERS = re.compile(r"(\d[\d.,:]*)([^\W\d_]+)")
_INFLECTED_NUMBER = re.compile(r"[\d.,]+%?-[^\W\d_]+")
_RANGE = re.compile(r"(\d[\d.,:]*+)([-‐‑])(\d.*)")
_ACRONYM = re.compile(r"(?:[^\W\d_]\.){2,}")
_TELEPHONE_GROUPS = [3, 4]
_CACHED_KEYS = 1 << 12
_LONGEST_CLITIC = 6
_SHORTEST_WORD_OF_COMPOUND = 3
_PARTICLES = {"PART", "SCONJ"}


class Cutter:
    """Follows the conventions that the model has learnt from its treebank.

    A language adds its grammar by overriding the public methods.
    """

    def __init__(
        self, conventions: Conventions, normalizer: Normalizer, parts_of_speech: PartsOfSpeech
    ) -> None:
        self.conventions, self.alphabet = conventions, normalizer.alphabet
        self.key = functools.lru_cache(_CACHED_KEYS)(normalizer.key)
        self.parts_of_speech = parts_of_speech
        self._abbreviations = {*conventions.abbreviations, *conventions.titles}
        self._prefixes, self._clitics = set(conventions.prefixes), set(conventions.clitics)
        self._homographs, self._titles = set(conventions.homographs), set(conventions.titles)
        dotted = self._abbreviations | self._homographs
        self._longest_abbreviation = 1 + max(map(len, dotted), default=0)  # and a stress mark
        self._units = {*conventions.units, *conventions.abbreviations} - {
            *conventions.number_endings
        }

    def cut(self, piece: str, start: int) -> list[Part]:
        """The words of a piece that begins at this offset."""
        is_address = "@" in piece or "//" in piece
        if len(piece) > MAX_WORD or not piece[0].isalnum() or is_address or _ACRONYM.match(piece):
            return [Part(piece, start, start + len(piece))]
        words = []
        for token in [piece] if piece.isalpha() or piece.isdigit() else self.tokens(piece):
            words += self._words(token, start)
            start += len(token)
        return words

    def keeps_dot(self, before: str, word: str, following: str) -> bool:
        """Whether the dot after `word` makes one token with it."""
        if word.isdigit():
            return self.conventions.keeps_ordinal_dots and bool(following)
        return self.conventions.keeps_dots and self.is_abbreviation(before, word, following)

    def is_abbreviation(self, before: str, word: str, following: str) -> bool:
        """Whether the dot after `word` is its own."""
        if before == "(" and word.islower() and following[:1].isalnum():  # (род. 1890)
            return True
        if len(word) > self._longest_abbreviation:
            return False
        if len(word) == 1 and word.isupper():
            return "PRON" not in self.parts_of_speech(word)
        key = self.key(word)
        if key in self._abbreviations or (key in self._homographs and goes_on(following)):
            return True
        is_digraph = len(word) == 2 and word.isalpha() and word[1].islower()  # Ch. Ronaldo
        return is_digraph and following[:1].isalnum() and not self.parts_of_speech(word)

    def may_be_clipped(self, word: str, following: str) -> bool:
        """Whether a word before a dot and lower case could be the start of a longer one.

        Only a language with a full dictionary can tell.
        """
        return False

    def is_title(self, before: str, abbreviation: str) -> bool:
        """Whether the abbreviation leads on to a name, and so cannot end a sentence."""
        return self.key(abbreviation) in self._titles

    def is_unit(self, letters: str) -> bool:
        """Whether these letters part from a number that they are written against."""
        return self.key(letters) in self._units

    def is_hyphenated(self, head: str, tail: str) -> bool:
        """Whether an unlisted word with these halves is more likely written with a hyphen."""
        if f"{self.key(head)}-{self.key(tail)}" in self.conventions.hyphenated:
            return True
        if self.conventions.hyphens == "join":
            return False
        are_long = min(len(head), len(tail)) >= _SHORTEST_WORD_OF_COMPOUND
        return are_long and bool(self.parts_of_speech(head) and self.parts_of_speech(tail))

    def tokens(self, piece: str) -> list[str]:
        """The tokens of a piece that has more than letters in it."""
        key = self.key(piece)
        head, apostrophe, rest = key.partition("'")
        if rest and head + apostrophe in self.conventions.elisions and len(key) == len(piece):
            return [piece[: len(head) + 1], *self.tokens(piece[len(head) + 1 :])]
        if (match := _NUMBER_AND_LETTERS.fullmatch(piece)) and self.is_unit(match[2]):
            return [match[1], match[2]]
        if "-" not in key or self._stays_whole(piece, key):
            return [piece]
        if match := _RANGE.fullmatch(piece):
            return [match[1], match[2], *self.tokens(match[3])]
        return [part for part in HYPHEN.split(piece) if part]

    def is_one_word(self, word: str, parts: list[str]) -> bool:
        """For a treebank that splits words which merely stand together. `parts` are keys."""
        if self.parts_of_speech(word) or word.istitle():
            return True
        first, *_, last = classes = [self.parts_of_speech(part) for part in parts]
        if _PARTICLES.intersection(last):
            return False
        if len(parts[-1]) < _SHORTEST_WORD_OF_COMPOUND or ("ADJ" in last and "NOUN" not in first):
            return True
        return not all(classes) or "ADP" in first

    def _stays_whole(self, word: str, key: str) -> bool:
        conventions, parts = self.conventions, key.split("-")
        if key in conventions.hyphenated:
            return conventions.hyphenated[key]
        if conventions.hyphens == "join" or "." in key.strip("0123456789.-"):
            return True
        if all(part.isdigit() for part in parts):  # a telephone number or a date, not a range
            return len(parts) > 2 or list(map(len, parts)) == _TELEPHONE_GROUPS
        if parts[0] in self._prefixes and len(parts) == 2:
            return True
        if conventions.hyphens == "split" or _RANGE.fullmatch(key):
            return False
        if _INFLECTED_NUMBER.fullmatch(key) or max(map(len, parts)) == 1:  # 90-х, а-а-а
            return True
        if parts[0] == parts[-1]:  # еле-еле, but not далеко-далеко
            return bool(self.parts_of_speech(word))
        return self.is_one_word(word, parts)

    def _words(self, token: str, start: int) -> list[Part]:
        """The words of a token: several, if it is a multiword token."""
        end = start + len(token)
        if not (self.conventions.multiwords or self._clitics):
            return [Part(token, start, end)]
        key = self.key(token)
        if words := self.conventions.multiwords.get(key):
            if "".join(words) != key or len(key) != len(token):  # de and le are hidden in du
                if token[0].isupper():
                    words = [words[0].capitalize(), *words[1:]]
                return [Part(word, start, end, n > 0) for n, word in enumerate(words)]
            parts, done = [], 0
            for word in words:
                stop = done + len(word)
                parts.append(Part(token[done:stop], start + done, start + stop, done > 0))
                done = stop
            return parts
        for length in range(min(_LONGEST_CLITIC, len(key) - 1), 0, -1):
            if key[-length:] in self._clitics and not key[-length - 1].isdigit():
                clitic = Part(token[-length:], end - length, end, True)
                return [*self._words(token[:-length], start), clitic]
        return [Part(token, start, end)]


def goes_on(following: str) -> bool:
    """Whether this token, after a dot, suggests that the sentence is not over."""
    first = following[:1]
    return first.islower() or first.isdigit() or first in (",", ":", ";")
