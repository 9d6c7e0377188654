"""The letter case of a lemma, which follows its part of speech and the shape of its word."""

import functools
import re

from kuzdra.lexicon.paradigms import Paradigms
from kuzdra.model.schema.lemmas import Casing, LemmaRules
from kuzdra.text.casing import capitalize, copy_capitals
from kuzdra.text.normalize import MAX_WORD
from kuzdra.words.batch import Word

_LONGEST_ACRONYM = 5
_is_grouped_number = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?").fullmatch


class LemmaCase:
    """Gives a lower-case lemma the capitals that the tagset's corpora would."""

    def __init__(self, rules: LemmaRules, paradigms: Paradigms) -> None:
        self._rules, self._paradigms = rules, paradigms
        self._capitalized = frozenset(rules.capitalized)
        self._casing = functools.cache(self._find_casing)

    def __call__(self, lemma: str, word: Word, upos: str, slot: int) -> str:
        shape = self.shape(word, slot)
        if shape == "address":
            return word.clean
        if lemma in self._rules.cased and (
            own := self._rules.cased[lemma].get(upos, {}).get(shape)
        ):
            return own
        return self.recase(lemma, word.clean, upos, self._casing(upos, shape))

    def recase(self, lemma: str, word: str, upos: str, casing: Casing) -> str:
        if casing == "by use":
            otherwise: Casing = "copy" if upos == "PROPN" else "lower"
            casing = "title" if lemma in self._capitalized else otherwise
        if casing == "lower":
            return lemma
        if casing == "title":
            return capitalize(lemma)
        if casing == "ungrouped":
            return lemma.replace(",", "")
        if "-" in word and lemma.count("-") == word.count("-"):  # parts may have changed in length
            return "-".join(map(copy_capitals, lemma.split("-"), word.split("-")))
        return copy_capitals(lemma, word)

    def shape(self, word: Word, slot: int) -> str:
        """How a word is written, as far as the case of its lemma depends on it."""
        text = word.clean
        if not text.isalpha():
            if len(text) > MAX_WORD or "://" in text or "@" in text[1:] or text[:4] == "www.":
                return "address"
            if not text[:1].isalpha() or any(map(str.isdigit, text)):
                return "grouped number" if _is_grouped_number(text) else "code"
        if text.islower():
            return "lower"
        if not text.isupper() or len(text) == 1:
            return "capital"
        if word.is_known:
            return "acronym" if "Abbr" in self._paradigms.tag(slot).features else "upper"
        return "acronym" if len(text) <= _LONGEST_ACRONYM else "upper"

    def _find_casing(self, upos: str, shape: str) -> Casing:
        return self._rules.casing.get(upos, {}).get(shape) or usual_casing(upos, shape)


def looks_like_acronym(word: str) -> bool:
    return len(word) <= _LONGEST_ACRONYM and word.isupper() and word.isalpha()


def usual_casing(upos: str, shape: str) -> Casing:
    if upos == "PROPN" and shape in ("lower", "upper"):
        return "title"
    return "copy" if upos in ("PROPN", "X", "SYM") or shape == "acronym" else "lower"
