"""A word's lemma, given its tag.

In order: the tagset's own lemma for this form; the lemma of the analysis that fits the tag best;
an edit learnt from words with the same tag and tail. Then the tagset's letter case.
"""

import functools
import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from kuzdra.arrays import Bools, Ints, first_maxima
from kuzdra.lexicon.fit import AGREES, SAME_CLASS
from kuzdra.lexicon.lexicon import Lexicon
from kuzdra.tags import Tag
from kuzdra.text.casing import capitalize, copy_capitals
from kuzdra.text.normalize import MAX_WORD, Normalizer
from kuzdra.words.batch import Words

T = TypeVar("T")

LONGEST_TAIL = 6
WINDOW = 3
_EDITS_TRIED = 5
_LONGEST_ACRONYM = 5
_SHAPING_FEATURES = ("Case", "Number", "Gender", "VerbForm", "Tense", "Mood", "Person", "Degree")


@dataclass
class LemmaRules:
    """What one tagset's corpora showed. Keys are fields joined by tabs."""

    forms: dict[str, str] = field(default_factory=dict)
    """By word and tag, or by word and part of speech."""
    headforms: dict[str, str] = field(default_factory=dict)
    """By lexical tag and part of speech: the features of the form that serves as lemma."""
    edits: dict[str, list[str]] = field(default_factory=dict)
    """By inflection or part of speech, and tail: the prefix and end to drop, the end to add."""
    known: list[str] = field(default_factory=list)
    """Lemmas with their parts of speech. An edit that gives one of them is preferred."""
    casing: dict[str, str] = field(default_factory=dict)
    """By part of speech and the word's shape: lower, title or copy."""
    cased: dict[str, str] = field(default_factory=dict)
    """By lemma, part of speech and shape, where `casing` is wrong."""
    company: dict[str, dict[str, float]] = field(default_factory=dict)
    """For lemmas that share forms, how much each neighbouring word speaks for them."""

    def __post_init__(self) -> None:
        if any(edit.count("\t") != 2 for edits in self.edits.values() for edit in edits):
            raise ValueError("an edit rule is malformed")


class Contested(str):
    """The likeliest of several lemmas that fit one word and tag equally well."""

    rivals: list[tuple[str, str, float]]
    """Each one as written and in lower case, with its probability out of context."""


class Lemmatizer:
    def __init__(
        self,
        rules: LemmaRules,
        tags: Sequence[Tag],
        closeness: Ints,
        lexicon: Lexicon,
        normalizer: Normalizer,
    ) -> None:
        self.rules, self.tags, self.closeness = rules, tags, closeness
        self.lexicon, self.normalizer = lexicon, normalizer
        self._special_words = {key.partition("\t")[0] for key in rules.forms}
        self._special_lemmas = {key.partition("\t")[0] for key in rules.cased}
        self._special_tags = {int(key.partition("\t")[0]) for key in rules.headforms}
        self._policy = functools.cache(self._find_policy)
        self._cased_classes = {
            tag.upos for tag in tags if self._policy(tag.upos, "lower") == "title"
        }
        self._headform = functools.lru_cache(1 << 14)(self._find_headform)

    def __call__(self, words: Words, tags: Ints) -> list[str]:
        """The lemma of each word under its tag."""
        paradigms, fold = self.lexicon.paradigms, self.normalizer.fold
        slots, usable, ties = self.best_slots(words, tags)
        heads = paradigms.lemma_slots[slots]
        tag_list = [self.tags[tag] for tag in tags.tolist()]
        if self._special_tags:
            for index, lexical in enumerate(paradigms.slot_tag[slots].tolist()):
                if lexical in self._special_tags:
                    heads[index] = self._headform(slots.item(index), tag_list[index].upos)
        listed = paradigms.convert(words.keys, slots, heads)
        columns = (words.clean, words.keys, tag_list, listed, usable.tolist(), slots.tolist())
        rows = zip(*columns, words.analyses.known.tolist(), strict=True)
        lemmas: list[str] = []
        for clean, key, tag, lemma, is_usable, slot, known in rows:
            if key in self._special_words and (own := self._own_lemma(key, tag)):
                lemma = own
                ties.pop(len(lemmas), None)
            elif not known and len(key) <= _LONGEST_ACRONYM and clean.isupper() and key.isalpha():
                lemma = key
            elif is_usable and (known or may_inflect(key)):
                lemma = fold(lemma) if "ё" in lemma else lemma
            else:
                lemma = self.edited(key, tag)
            is_plain = clean == key and key.isalpha() and lemma not in self._special_lemmas
            if not is_plain or tag.upos in self._cased_classes:
                lemma = self._cased(lemma or key, clean, tag, slot if known else None)
            lemmas.append(lemma or key)
        for index, rivals in ties.items():
            lemmas[index] = self._contest(lemmas[index], words, index, tag_list[index], rivals)
        return lemmas

    def best_slots(self, words: Words, tags: Ints) -> tuple[Ints, Bools, dict[int, Ints]]:
        """Each word's best analysis, whether that is good enough, and the entries of ties."""
        starts, owners, slots, probabilities, known = words.analyses
        fit = self.closeness[words.tags, tags[owners]]
        best = first_maxima(fit + np.log(probabilities), starts[:-1], owners)
        if self.lexicon.is_complete:
            usable = fit[best] >= np.where(known, 1, AGREES - 40)
        else:
            usable = known & (fit[best] >= SAME_CLASS)
        heads = self.lexicon.paradigms.lemma_slots[slots]
        tied = (fit == fit[best][owners]) & (fit >= AGREES) & known[owners]
        ties = {
            index: starts[index] + tied[starts[index] : starts[index + 1]].nonzero()[0]
            for index in set(owners[tied & (heads != heads[best][owners])].tolist())
        }
        return slots[best], usable, ties

    def weigh(self, lemma: str, neighbours: Sequence[str]) -> list[tuple[str, float]]:
        """The lemma's rivals with their probabilities among these words, best first."""
        if not isinstance(lemma, Contested):
            return [(lemma, 1.0)]
        weights = []
        for written, key, share in lemma.rivals:
            company = self.rules.company.get(key, {})
            evidence = sum([company.get(word, 0) for word in neighbours])
            weights.append((share * math.exp(evidence), written))
        total = sum(weight for weight, _ in weights)
        return [(written, weight / total) for weight, written in sorted(weights, reverse=True)]

    def edited(self, key: str, tag: Tag) -> str:
        if not may_inflect(key):
            return key
        first = ""
        for _, lemma in zip(range(_EDITS_TRIED), self._edits(key, tag), strict=False):
            if not self._known or f"{lemma}\t{tag.upos}" in self._known:
                return lemma
            first = first or lemma
        return first or key

    def _edits(self, key: str, tag: Tag) -> Iterator[str]:
        seen = set()
        for group in (inflection(tag), tag.upos):
            for start in range(max(len(key) - LONGEST_TAIL, 0), len(key) + 1):
                for edit in self.rules.edits.get(f"{group}\t{key[start:]}", ()):
                    prefix, end, new_end = edit.split("\t")
                    if edit not in seen and key.startswith(prefix) and key.endswith(end):
                        seen.add(edit)
                        if stem := key[len(prefix) : len(key) - len(end)]:
                            yield stem + new_end

    @functools.cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self.rules.known)

    def _own_lemma(self, key: str, tag: Tag) -> str | None:
        forms = self.rules.forms
        return forms.get(f"{key}\t{tag}\t") or forms.get(f"{key}\t{tag.upos}")

    def _find_headform(self, slot: int, upos: str) -> int:
        paradigms = self.lexicon.paradigms
        feats = self.rules.headforms.get(f"{paradigms.slot_tag[slot]}\t{upos}")
        found = (
            each for each in paradigms.slots_beside(slot) if paradigms.tag(each).feats == feats
        )
        return next(found, int(paradigms.lemma_slots[slot]))

    def _contest(self, lemma: str, words: Words, index: int, tag: Tag, tied: Ints) -> str:
        paradigms, analyses = self.lexicon.paradigms, words.analyses
        shares: dict[str, float] = {}
        for entry in tied.tolist():
            slot = analyses.slots.item(entry)
            stem = paradigms.stem(words.keys[index], slot)
            rival = self.normalizer.fold(paradigms.form(stem, self._headform(slot, tag.upos)))
            shares[rival] = shares.get(rival, 0) + analyses.probabilities.item(entry)
        if len(shares) == 1:
            return lemma
        contested = Contested(lemma)
        contested.rivals = [
            (self._cased(rival, words.clean[index], tag, 0), rival, share)
            for rival, share in shares.items()
        ]
        return contested

    def _cased(self, lemma: str, clean: str, tag: Tag, slot: int | None) -> str:
        shape = self.shape(clean, slot)
        if shape == "address":
            return clean
        own = lemma in self._special_lemmas and self.rules.cased.get(
            f"{lemma}\t{tag.upos}\t{shape}"
        )
        return own or recase(lemma, clean, self._policy(tag.upos, shape))

    def _find_policy(self, upos: str, shape: str) -> str:
        return self.rules.casing.get(f"{upos}\t{shape}") or usual_casing(upos, shape)

    def shape(self, word: str, slot: int | None) -> str:
        """How a word is written, as far as the case of its lemma depends on it."""
        if not word.isalpha():
            if len(word) > MAX_WORD or "://" in word or "@" in word[1:] or word[:4] == "www.":
                return "address"
            if not word[:1].isalpha() or any(map(str.isdigit, word)):
                return "code"
        if word.islower():
            return "lower"
        if not word.isupper() or len(word) == 1:
            return "capital"
        if slot is None:
            return "acronym" if len(word) <= _LONGEST_ACRONYM else "upper"
        return "acronym" if "Abbr" in self.lexicon.paradigms.tag(slot).features else "upper"


def may_inflect(key: str) -> bool:
    """Not a hashtag, a handle or a number. The dot of an initial counts as an ending."""
    if not key[:1].isalnum() or len(key) > MAX_WORD:
        return False
    return unicodedata.category(key.removesuffix(".")[-1])[0] in "LM"  # Tamil ends in marks


def usual_casing(upos: str, shape: str) -> str:
    if upos == "PROPN" and shape in ("lower", "upper"):
        return "title"
    return "copy" if upos in ("PROPN", "X", "SYM") or shape == "acronym" else "lower"


def recase(lemma: str, word: str, policy: str) -> str:
    if policy == "title":
        return capitalize(lemma)
    return copy_capitals(lemma, word) if policy == "copy" else lemma


@functools.lru_cache(1 << 14)
def inflection(tag: Tag) -> str:
    """The part of a tag that shapes the word's end."""
    return " ".join([tag.upos, *(tag.features.get(name, "") for name in _SHAPING_FEATURES)])


def neighbours(forms: Sequence[T], index: int, start: int, stop: int) -> list[T]:
    """The words around `index`, within the sentence from `start` to `stop`."""
    before = forms[max(index - WINDOW, start) : index]
    return [*before, *forms[index + 1 : min(index + 1 + WINDOW, stop)]]
