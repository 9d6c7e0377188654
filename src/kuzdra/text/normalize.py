"""Spell a word as a reader sees it: no stress marks, invisible characters or look-alikes."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import regex

from kuzdra.model.schema.text import Alphabet
from kuzdra.text.lookalikes import LookAlikes

MAX_WORD = 512
"""Longer tokens are no words: they are left as they are, since composing marks is quadratic."""

_USUAL_SIGNS = "0123456789-.,:;!?()\"'«»—"
_PLAIN_PUNCTUATION = {"’": "'", "ʼ": "'", "‐": "-", "‑": "-"}
_ROMAN_NUMERAL = re.compile("M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")


class Normalizer:
    """Gives a word its clean spelling, and the key under which tables know it."""

    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.scripts, self.letters = alphabet.scripts, alphabet.letters
        self.stress_marks = alphabet.stress_marks
        self._usual_characters = frozenset(self.letters + _USUAL_SIGNS)
        self._is_usual = re.compile(f"[{re.escape(self.letters + _USUAL_SIGNS)}]*+").fullmatch
        self._inside_words = _PLAIN_PUNCTUATION | dict.fromkeys(alphabet.apostrophes, "'")
        self._look_alikes = LookAlikes(alphabet)
        self._foreign_word = _foreign_word_pattern(self.scripts)

    def clean(self, words: Iterable[str]) -> list[str]:
        return list(map(self.clean_word, words))

    def clean_word(self, word: str) -> str:
        """The word repaired, with its letter case, and not folded."""
        return word if self._is_usual(word) else self._repair(word)

    def unmask_openings(self, forms: list[str], sentence_starts: Sequence[int]) -> list[str]:
        """Repair the lone letters, which takes their context. It may return `forms` itself."""
        return self._look_alikes.unmask_letters(forms, sentence_starts)

    def fold(self, word: str) -> str:
        """Without the distinctions that the language's writers are free to leave out."""
        return word

    def key(self, word: str) -> str:
        """The spelling under which tables know the word."""
        return self.fold(self.clean_word(word).lower())

    def foreign(self, words: Sequence[str]) -> list[int]:
        """Which of these clean words are wholly in a script that the language does not use."""
        usual = self._usual_characters
        return [
            index
            for index, word in enumerate(words)
            if word[:1] not in usual
            and self._foreign_word.fullmatch(word)
            and not _ROMAN_NUMERAL.fullmatch(word)
        ]

    def _repair(self, word: str) -> str:
        if len(word) > MAX_WORD:
            return word
        if not any(map(str.isalnum, word)):  # emoji need their joiners and selectors
            return _PLAIN_PUNCTUATION.get(word, word)
        word = "".join(map(self._plain_character, unicodedata.normalize("NFC", word)))
        return self._look_alikes.in_one_script(unicodedata.normalize("NFC", word))

    def _plain_character(self, character: str) -> str:
        if character in self._usual_characters:
            return character
        if unicodedata.category(character) in ("Cf", "Cc", "Cs"):
            return ""
        if "\ufb00" <= character <= "\ufb06":  # the ligatures that text copied from PDF has
            return unicodedata.normalize("NFKC", character)
        parts = unicodedata.normalize("NFD", character)
        if parts[0] in self._usual_characters or parts[0] in self.stress_marks:
            character = "".join(part for part in parts if part not in self.stress_marks)
        return self._inside_words.get(character, character)


def _foreign_word_pattern(scripts: Sequence[str]) -> regex.Pattern[str]:
    own = "".join(rf"\p{{{script}}}" for script in [*scripts, "Common"])
    return regex.compile(rf"(?V1)[\p{{L}}--[{own}]][[\p{{L}}\p{{M}}'\-]--[{own}--['\-]]]*+")
