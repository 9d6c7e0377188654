"""Latin and Cyrillic letters that look the same, and that writers and scanners mix in one word."""

import itertools
import re
from collections.abc import Sequence

from kuzdra.model.schema.text import Alphabet

TWINS = dict(zip("асеорхукАВСЕНКМОРТХУёЁ", "aceopxykABCEHKMOPTXYëË", strict=True))
"""The Cyrillic letters that every model knows to have a Latin twin."""
RARER_TWINS = dict(zip("іїјѕһІЇЈЅ", "iïjshIÏJS", strict=True))
"""Those of Ukrainian, Serbian, Macedonian, Kazakh and others."""

_STRESSED_TO_CYRILLIC = str.maketrans("áéóýÁÉÓÝàèòÀÈÒ", "аеоуАЕОУаеоАЕО")
_OPENING_LETTERS = frozenset("ABCKOY")
_INNER_LETTERS = frozenset("acoi")  # a lone x, y, k, p or e is more often a variable
_LETTERS = re.compile(r"[^\W\d_]+")

_has_latin = re.compile("[a-zA-ZëË]").search
_has_cyrillic = re.compile("[\u0400-\u04ff]").search


class LookAlikes:
    """Puts words back into the script that they were meant in."""

    def __init__(self, alphabet: Alphabet) -> None:
        twins = TWINS | {c: RARER_TWINS[c] for c in alphabet.rarer_twins if c in RARER_TWINS}
        self._to_latin = str.maketrans(twins)
        self._to_cyrillic = str.maketrans({latin: c for c, latin in twins.items()})
        self._prefers_cyrillic = "Cyrillic" in alphabet.scripts
        self._disguised = set(alphabet.disguised)
        self._lone_letters = set(_OPENING_LETTERS if alphabet.disguised else ())
        if alphabet.reads_letters_in_context:
            words = {word for word in self._disguised if len(word) == 1}
            self._disguised -= words
            self._lone_letters |= _INNER_LETTERS & {twins.get(word, "") for word in words}

    def in_one_script(self, word: str) -> str:
        """Each run of letters in the one script that can spell it. Addresses are left alone."""
        if self._disguised and (cyrillic := word.translate(self._to_cyrillic)) in self._disguised:
            return cyrillic
        if not _has_cyrillic(word) or "/" in word or "@" in word:
            return word
        return _LETTERS.sub(self._unmix, word)

    def unmask_letters(self, forms: list[str], sentence_starts: Sequence[int]) -> list[str]:
        """The forms, with Cyrillic for the lone Latin letters that stand where a word would."""
        if self._lone_letters.isdisjoint(forms):
            return forms
        unmasked, starts = forms.copy(), set(sentence_starts)
        for at in itertools.compress(
            itertools.count(), map(self._lone_letters.__contains__, forms)
        ):
            if at + 1 not in starts and _is_word(forms, at, opens_sentence=at in starts):
                unmasked[at] = forms[at].translate(self._to_cyrillic)
        return unmasked

    def _unmix(self, run: re.Match[str]) -> str:
        letters = run[0]
        if not _has_cyrillic(letters):
            return letters
        cyrillic = letters.translate(_STRESSED_TO_CYRILLIC).translate(self._to_cyrillic)
        if self._prefers_cyrillic and not _has_latin(cyrillic):
            return cyrillic
        latin = letters.translate(self._to_latin)
        return latin if _has_latin(letters) and not _has_cyrillic(latin) else letters


def _is_word(forms: list[str], at: int, opens_sentence: bool) -> bool:
    """It is in "B лесу", "чай c мятой" and "не я, a ты", but not in "точка a лежит" or "c и d"."""
    letter, following = forms[at], forms[at + 1]
    if not _has_cyrillic(following) and not following[:1].isdigit():
        return False
    if letter.isupper() or opens_sentence:
        return opens_sentence
    if letter == "a" and forms[at - 1].isalnum():  # the conjunction comes after a comma
        return False
    # The preposition comes before a longer word, or a number. A variable often does not.
    return letter == "a" or len(following) > 1 or following.isdigit()
