"""Lemmas for search: one for each word of a document, and a group for each word of a query.

A document's sentences settle its lemmas. A query is too short for that, and has often lost its
capitals, so each of its words stands for every lemma that it may have in some document.
"""

import collections
import functools
from typing import TYPE_CHECKING, NamedTuple

from kuzdra.doc import Doc
from kuzdra.text.casing import capitalize

if TYPE_CHECKING:
    from kuzdra.words.analysis import Analysis, Analyzer

LIKELY_KNOWN, LIKELY_GUESSED = 0.02, 0.1
"""The share of a word's readings that a lemma must have to join its group."""

_CACHED_WORDS = 1 << 16


class LemmaGroup(NamedTuple):
    """A word, which is `text[start:end]` of its document, and what it may be a form of."""

    text: str
    start: int
    end: int
    lemmas: tuple[str, ...]
    """In lower case. The first is the tagger's choice in this context."""


def lemma_groups(doc: Doc) -> list[LemmaGroup]:
    """A group for each token that has a letter or a digit in it."""
    likely_lemmas = doc.origin.loaded().likely_lemmas
    groups = []
    for index in doc.word_indices():
        start, end, chosen = doc.starts[index], doc.ends[index], doc.lemmas[index].lower()
        likely = likely_lemmas(doc.forms[index])
        if likely[0] != chosen:
            likely = tuple(dict.fromkeys([chosen, *likely]))
        groups.append(LemmaGroup(doc.text[start:end], start, end, likely))
    return groups


def lemmas(doc: Doc, every: bool = False) -> list[str]:
    """Each word's lemma in lower case or, with `every`, the lemmas of all groups end to end."""
    if every:
        return [lemma for group in lemma_groups(doc) for lemma in group.lemmas]
    return [doc.lemmas[index].lower() for index in doc.word_indices()]


class LikelyLemmas:
    """Finds the lemmas that a word may have in any context: at least one, the likeliest first."""

    def __init__(self, analyzer: "Analyzer") -> None:
        self._analyzer = analyzer
        self.of = functools.lru_cache(_CACHED_WORDS)(self._find)

    def _find(self, form: str) -> tuple[str, ...]:
        analyzer = self._analyzer
        lower = analyzer.normalizer.clean_word(form).lower()
        key = analyzer.normalizer.fold(lower)
        readings = analyzer(lower)
        found = self._likely(readings)
        found += self._likely(analyzer(capitalize(lower)))
        found += [each.lemma for each in analyzer.lemmatizer.rules.departures.get(key, ())]
        if analyzer.fixed:
            found += [entry.lemma for entry in analyzer.fixed.entries(key)]
        if (
            not readings
            or not readings[0].is_known
            or any(each.lemma.lower() == key for each in readings)
        ):
            found.append(key)
        if len(key) > 1 and key.endswith("."):
            found.append(key[:-1])
        return tuple(dict.fromkeys(map(str.lower, found)))

    def _likely(self, readings: list["Analysis"]) -> list[str]:
        shares: dict[str, float] = collections.defaultdict(float)
        for reading in readings:
            shares[reading.lemma] += reading.probability
        least = LIKELY_KNOWN if readings and readings[0].is_known else LIKELY_GUESSED
        return [lemma for lemma, share in shares.items() if share >= least]
