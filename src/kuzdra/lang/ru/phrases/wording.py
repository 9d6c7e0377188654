"""A phrase as it is written. Grammar sees clean words; spacing and spelling are put back after."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from kuzdra.doc import Token
from kuzdra.lang.ru.phrases.nominal import UNTAGGED, Word
from kuzdra.lang.ru.spelling import without_yo
from kuzdra.tags import Tag
from kuzdra.text.normalize import Normalizer
from kuzdra.words.inflection import gap_between

_TYPOGRAPHIC = {"’": "'", "ʼ": "'", "‐": "-", "‑": "-"}
_LONGEST_ABBREVIATION = 5
_HYPHENS = ("-", "‐", "‑")


class Wording(NamedTuple):
    """The lists have an item for each word."""

    words: list[Word]
    written: list[str]
    gaps: list[str]
    """What stands before the word."""

    @classmethod
    def of_word(
        cls, text: str, normalizer: Normalizer, tag: Tag = UNTAGGED, lemma: str = ""
    ) -> Self:
        return cls([_word(text, normalizer, tag, lemma)], [text], [""])

    @classmethod
    def of_tokens(cls, tokens: Sequence[Token], normalizer: Normalizer) -> Self:
        """Tokens that hyphens join become one word, which has no tag."""
        wording = words, written, gaps = cls([], [], [])
        for place, token in enumerate(tokens):
            text, doc = token.text, token.doc
            gap = gap_between(tokens[place - 1], token) if place else ""
            tag, lemma = doc.tags[token.i], doc.lemmas[token.i]
            if place and not gap and _is_joined(written[-1], tokens[place : place + 2]):
                text, gap, tag, lemma = written.pop() + text, gaps.pop(), UNTAGGED, ""
                words.pop()
            words.append(_word(text, normalizer, tag, lemma))
            written.append(text)
            gaps.append(gap)
        return wording

    def changed(self, forms: Mapping[int, str | None] | None) -> str | None:
        """The phrase with these words in their new forms; None if it or one of them has none."""
        if forms is None:
            return None
        texts = self.written.copy()
        for index, form in forms.items():
            if form is None:
                return None
            clean = self.words[index].text
            if len(texts) > 1 or not clean.islower():
                form = _with_own_yo(form, clean)
            if form != clean:
                texts[index] = (
                    form if texts[index] == clean else _with_own_marks(form, texts[index])
                )
        return "".join(gap + text for gap, text in zip(self.gaps, texts, strict=True))


def _word(text: str, normalizer: Normalizer, tag: Tag, lemma: str) -> Word:
    clean = normalizer.clean_word(text) or "�"  # for a token of invisible characters
    return Word(clean, without_yo(clean.lower()), tag, without_yo(lemma.lower()))


def _is_joined(left: str, following: Sequence[Token]) -> bool:
    """Whether the first of the following tokens goes on a word: Ромашка-2, C++-программист, ген."""
    right, is_last = following[0].text, len(following) == 1
    if right in _HYPHENS:
        return not is_last and not gap_between(*following) and not left.endswith(("»", '"', ")"))
    if right == ".":
        return left.isalpha() and (
            len(left) == 1 or (not is_last and len(left) <= _LONGEST_ABBREVIATION)
        )
    return (left.endswith(_HYPHENS) and len(left) > 1) or (
        right.startswith(("+", "#")) and left.isalpha()
    )


def _with_own_yo(form: str, written: str) -> str:
    """A writer who has put е for ё keeps it."""
    place = form.lower().find("ё")
    return without_yo(form) if 0 <= place < len(written) - 1 and written[place] in "еЕ" else form


def _with_own_marks(form: str, written: str) -> str:
    for own, plain in _TYPOGRAPHIC.items():
        if own in written:
            form = form.replace(plain, own)
    return form
