"""Lemmas for search: one for each word of a document, and a group for each word of a query.

A document's sentences settle its lemmas. A query is too short for that, and has often lost its
capitals, so each of its words stands for every lemma that it may have in some document.
"""

import functools
from typing import NamedTuple

from kuzdra.doc import Doc
from kuzdra.lexicon.paradigms import NO_ANALYSIS, Change
from kuzdra.lexicon.slots import WeightedSlots, unpack
from kuzdra.lexicon.user import FixedForms
from kuzdra.tags import Tag
from kuzdra.words.batch import describe_word
from kuzdra.words.lemmas import Lemmatizer, Way

LIKELY_KNOWN, LIKELY_GUESSED = 0.02, 0.1
"""The share of a word's readings that a lemma must have to join its group."""
NAME_FACTOR = 5
"""A word in a query may have lost its capital, so a reading as a name counts for more."""

_NO_CHANGE = ("", "", "")
_CACHED_WORDS, _CACHED_PATTERNS = 1 << 16, 1 << 15


class LemmaGroup(NamedTuple):
    """A word, which is `text[start:end]` of its document, and what it may be a form of."""

    text: str
    start: int
    end: int
    lemmas: tuple[str, ...]
    """In lower case. The first is the tagger's choice in this context."""


GroupRow = tuple[str, int, int, tuple[str, ...]]
"""A group's fields in a plain tuple, which is quicker to make."""


def lemma_groups(doc: Doc) -> list[LemmaGroup]:
    """A group for each token that has a letter or a digit in it."""
    return list(map(LemmaGroup._make, group_rows(doc)))


def group_rows(doc: Doc) -> list[GroupRow]:
    likely_lemmas = doc.origin.loaded().likely_lemmas
    rows = []
    for index in doc.word_indices():
        start, end, chosen = doc.starts[index], doc.ends[index], doc.lemmas[index].lower()
        likely = likely_lemmas(doc.forms[index])
        if likely[0] != chosen:
            likely = tuple(dict.fromkeys([chosen, *likely]))
        rows.append((doc.text[start:end], start, end, likely))
    return rows


def lemmas(doc: Doc, every: bool = False) -> list[str]:
    """Each word's lemma in lower case or, with `every`, the lemmas of all groups end to end."""
    if every:
        return [lemma for *_, likely in group_rows(doc) for lemma in likely]
    return [doc.lemmas[index].lower() for index in doc.word_indices()]


class LikelyLemmas:
    """Finds the lemmas that a word may have in any context: at least one, the likeliest first."""

    def __init__(self, lemmatizer: Lemmatizer, fixed: FixedForms) -> None:
        self._lemmatizer, self._fixed = lemmatizer, fixed
        self.of = functools.lru_cache(_CACHED_WORDS)(self._find)
        self._slot_ways = functools.lru_cache(_CACHED_PATTERNS)(self._find_slot_ways)
        # Many words share their slots, and so their ways to a lemma.
        self._ways = functools.lru_cache(_CACHED_PATTERNS)(self._likely_ways)

    def _find(self, form: str) -> tuple[str, ...]:
        lemmatizer = self._lemmatizer
        if not self._fixed and (lower := form.lower()) != form:  # only a user's words have capitals
            return self.of(lower)
        word = describe_word(form.lower(), lemmatizer.normalizer, lemmatizer.lexicon)
        found = [lemmatizer.lemma(word, *each) for each in self._ways(word.slots, word.is_known)]
        found += [lemma for _, lemma in lemmatizer.other_readings(word)]
        if len(word.key) > 1 and word.key.endswith("."):
            found.append(word.key[:-1])  # it may be an initial
        elif not word.is_known:
            found.append(word.key)  # it may not inflect at all
        if self._fixed and (entry := self._fixed.entry(word.key, form)):
            found = [entry.lemma]
        if self._fixed and form.islower():  # it may be one of the user's names and acronyms
            found += [entry.lemma for entry in self._fixed.entries(word.key)]
        return tuple(dict.fromkeys(map(str.lower, found or [form])))

    def _likely_ways(self, slots: WeightedSlots, is_known: bool) -> list[tuple[Tag, Way]]:
        paradigms, weights = self._lemmatizer.lexicon.paradigms, unpack(slots)
        least = sum(weights.values()) * (LIKELY_KNOWN if is_known else LIKELY_GUESSED)
        weights.pop(NO_ANALYSIS, None)
        totals: dict[Change, float] = {}
        ways: dict[Change, tuple[Tag, Way]] = {}
        for slot, weight in weights.items():
            factor = NAME_FACTOR if paradigms.tag(slot).upos == "PROPN" else 1
            for change, way in self._slot_ways(slot):
                totals[change] = totals.get(change, 0) + weight * factor
                ways.setdefault(change, way)
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)
        # However rare it is, a word that is its own lemma counts, as people search by lemmas.
        return [ways[each] for each in ranked if totals[each] >= least or each == _NO_CHANGE]

    def _find_slot_ways(self, slot: int) -> list[tuple[Change, tuple[Tag, Way]]]:
        """The lemma may differ under another part of speech, as a participle's does as a noun."""
        lemmatizer, paradigms = self._lemmatizer, self._lemmatizer.lexicon.paradigms
        tag, ways = paradigms.tag(slot), {}
        for upos in (tag.upos, *tag.also.split()):
            way = lemmatizer.way(slot, upos)
            ways[paradigms.change(slot, way.affixes[1])] = Tag(upos, tag.feats), way
        return list(ways.items())
