"""Weigh the analyses of Russian homonyms by how common their lexemes are."""

import functools
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from kuzdra.lang.ru.spelling import without_yo
from kuzdra.lexicon.frequencies import UNSEEN, Observation, Usage, lexeme_counts
from kuzdra.lexicon.lexicon import PLACE, Dictionary, Lexicon, WordCounts
from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.tags import Tag

Lexeme = tuple[str, int]
"""A stem, and the number of its paradigm."""

_LABELLED_WEIGHT = 4
"""A word whose lemma a corpus gives counts as so many of raw text."""
_WRONG_CASE = 0.01
"""How likely a name is to be in lower case, or a common word to be written as one."""
_OTHER_CLASS = 0.1
_PEOPLE_IN_SURNAME = 3
_PRIOR_STRENGTH = 4
_LEAST_SIGHTINGS = 8
"""Of a form, for its own labels to count: a rare word must not vouch for itself in training."""
_LEAST_RAW_COUNT = 3
_COMMON_LEXEME = 30
_OVERSHADOWED = 100
"""So many times commoner must a lexeme be, for its rival in the same form to be negligible."""
_FORM_FEATURES = ("Case", "Number", "VerbForm", "Mood", "Person")


class Entry(NamedTuple):
    """One analysis of a word."""

    slot: int
    lexeme: Lexeme
    lemma: str
    tag: LexicalTag
    likelihood: float
    """That of the lexeme standing in this slot."""


class Homonyms:
    """Builds the model's own table of forms, which goes before the dictionary."""

    def __init__(
        self,
        bare: Lexicon,
        dictionary: Dictionary,
        closed_class: Mapping[Lexeme, int],
        labelled: WordCounts,
        usage: Mapping[str, Usage],
    ) -> None:
        """`closed_class` gives some lexemes the number of a paradigm of their own."""
        self._paradigms, self._dictionary = bare.paradigms, dictionary
        self._closed_class, self._usage = closed_class, usage
        starts, priors = bare.paradigms.starts, bare.tag_priors[bare.paradigms.slot_tag]
        self._likelihoods = priors / np.add.reduceat(priors, starts[:-1]).repeat(np.diff(starts))
        # A surname's paradigm also holds a woman's and a family's forms, which would dilute it.
        is_surname = np.array(["NameType=Sur" in tag.feats for tag in bare.paradigms.tags])
        self._likelihoods[is_surname[bare.paradigms.slot_tag]] *= _PEOPLE_IN_SURNAME
        self._entries = functools.cache(self._find_entries)
        self._labels: dict[str, list[tuple[Tag, str, int]]] = defaultdict(list)
        for (form, tag, lemma), count in labelled.items():
            if lemma:
                self._labels[form].append((tag, lemma, count))
        self.counts = lexeme_counts(self._labelled_words(), self._raw_words())

    def tables(self) -> tuple[dict[str, dict[int, float]], dict[str, list[int]]]:
        """By form, the weighted slots and the negligible ones."""
        closed = {
            form
            for (stem, _), number in self._closed_class.items()
            for form in self._forms((stem, number))
        }
        seen = {form for form, usage in self._usage.items() if usage.total >= _LEAST_RAW_COUNT}
        forms = {
            form
            for form in seen | self._labels.keys()
            if len({entry.lexeme for entry in self._entries(form)}) > 1
        }
        weighted, negligible = {}, {}
        for form in sorted(forms | closed | self._unseen_rivals()):
            weights = self._weights(form)
            if hidden := self._overshadowed(form):
                negligible[form] = hidden
            if kept := {slot: weights[slot] for slot in weights if slot not in hidden}:
                weighted[form] = kept
        return weighted, negligible

    def _weights(self, form: str) -> dict[int, float]:
        claims, entries = self._claims(form), self._entries(form)
        for entry in entries:
            claims[entry.slot] *= self._corrections.get((_rivals(entry, entries), entry.lemma), 1)
        total = sum(claims.values())
        weights = {slot: _PRIOR_STRENGTH * claim / total for slot, claim in claims.items()}
        sightings = self._sightings(form, claims)
        if sum(sightings.values()) >= _LEAST_SIGHTINGS:
            weights = {slot: weight + sightings[slot] for slot, weight in weights.items()}
        return weights

    def _claims(self, form: str) -> dict[int, float]:
        return {entry.slot: self._count(entry) * entry.likelihood for entry in self._entries(form)}

    @functools.cached_property
    def _corrections(self) -> dict[tuple[frozenset[str], str], float]:
        """By a set of rival lemmas and one of them, its labelled tokens over the expected ones.

        Выбор is common, but hardly in the forms that it shares with выборы.
        """
        seen: dict[tuple[frozenset[str], str], float] = defaultdict(float)
        expected: dict[tuple[frozenset[str], str], float] = defaultdict(float)
        for form, labels in self._labels.items():
            entries = self._entries(form)
            for tag, lemma, count in labels:
                own = [entry for entry in entries if entry.tag.upos == tag.upos]
                if own and len(rivals := _rivals(own[0], entries)) > 1 and lemma in rivals:
                    claims = self._claims(form)
                    total = sum(claims[entry.slot] for entry in own)
                    seen[rivals, lemma] += count
                    for entry in own:
                        expected[rivals, entry.lemma] += count * claims[entry.slot] / total
        return {key: (seen[key] + 1) / (count + 1) for key, count in expected.items()}

    def _sightings(self, form: str, claims: Mapping[int, float]) -> dict[int, float]:
        """The form's labelled tokens, each shared among the slots that it may be."""
        sightings: dict[int, float] = defaultdict(float)
        for tag, lemma, count in self._labels.get(form, ()):
            case = tag.features.get("Case")
            fitting = {
                entry.slot: claims[entry.slot] * factor
                for entry in self._entries(form)
                if entry.tag.features.get("Case") == case and (factor := _fit(entry, tag, lemma))
            }
            for slot, claim in fitting.items():
                sightings[slot] += count * claim / sum(fitting.values())
        return sightings

    def _overshadowed(self, form: str) -> list[int]:
        """Помните is also a form of помять, but no context makes that likely."""
        entries = [entry for entry in self._entries(form) if entry.tag.upos in ("NOUN", "VERB")]
        commonest: dict[Hashable, float] = defaultdict(float)
        for entry in entries:
            commonest[_cell(entry.tag)] = max(commonest[_cell(entry.tag)], self._count(entry))
        return [
            entry.slot
            for entry in entries
            if _OVERSHADOWED * self._count(entry) < commonest[_cell(entry.tag)]
        ]

    def _unseen_rivals(self) -> set[str]:
        """Forms of common nouns and verbs that another lemma of their class shares."""
        found = set()
        for lexeme, count in self.counts.items():
            for form in self._forms(lexeme, plain=True) if count >= _COMMON_LEXEME else ():
                entries = self._find_entries(form)
                classes = Counter(upos for upos, _ in {(e.tag.upos, e.lemma) for e in entries})
                if classes["NOUN"] > 1 or classes["VERB"] > 1:
                    found.add(form)
        return found

    def _forms(self, lexeme: Lexeme, plain: bool = False) -> set[str]:
        """With ё and without. The plain ones are those of nouns and verbs, less participles."""
        (stem, number), paradigms = lexeme, self._paradigms
        forms = {
            paradigms.form(stem, slot)
            for slot in paradigms.slots_beside(paradigms.starts.item(number))
            if not plain or _is_plain(paradigms.tag(slot))
        }
        return forms | set(map(without_yo, forms))

    def _count(self, entry: Entry) -> float:
        return self.counts.get(entry.lexeme, UNSEEN)

    def _labelled_words(self) -> Iterator[Observation[Lexeme]]:
        for form, labels in self._labels.items():
            for tag, lemma, count in labels:
                explanations: dict[Lexeme, float] = defaultdict(float)
                for entry in self._entries(form):
                    if factor := _fit(entry, tag, lemma):
                        explanations[entry.lexeme] += entry.likelihood * factor
                yield _LABELLED_WEIGHT * count, explanations

    def _raw_words(self) -> Iterator[Observation[Lexeme]]:
        for form, usage in self._usage.items():
            for count, as_name, as_word in (
                (usage.lower_case, _WRONG_CASE, 1),
                (usage.capitalized, 1, _WRONG_CASE),
                (usage.either, 1, 1),
            ):
                explanations: dict[Lexeme, float] = defaultdict(float)
                for entry in self._entries(form) if count else ():
                    factor = as_name if entry.tag.upos == "PROPN" else as_word
                    explanations[entry.lexeme] += entry.likelihood * factor
                if explanations:
                    yield count, explanations

    def _find_entries(self, form: str) -> list[Entry]:
        paradigms = self._paradigms
        entries: dict[int, Entry] = {}
        for spelling, places in self._dictionary.spellings(form):
            for number, place in PLACE.iter_unpack(places):
                stem = paradigms.stem(spelling, paradigms.starts.item(number + 1) + place)
                lexeme = stem, self._closed_class.get((stem, number + 1), number + 1)
                slot = paradigms.starts.item(lexeme[1]) + place
                lemma = without_yo(paradigms.form(stem, paradigms.lemma_slots.item(slot)))
                likelihood = self._likelihoods.item(slot)
                entries.setdefault(
                    slot, Entry(slot, lexeme, lemma, paradigms.tag(slot), likelihood)
                )
        return list(entries.values())


def _fit(entry: Entry, tag: Tag, lemma: str) -> float:
    """How well the analysis explains a labelled word. Animacy tells the cat from the grapnel."""
    if entry.lemma != lemma:
        return 0
    if entry.tag.upos != tag.upos and tag.upos not in entry.tag.also.split():
        return 0
    factor = 1 if entry.tag.upos == tag.upos else _OTHER_CLASS
    ours, theirs = entry.tag.features.get("Animacy"), tag.features.get("Animacy")
    is_noun = tag.upos in ("NOUN", "PROPN")
    return factor * _WRONG_CASE if is_noun and ours and theirs and ours != theirs else factor


def _rivals(entry: Entry, entries: list[Entry]) -> frozenset[str]:
    return frozenset(each.lemma for each in entries if each.tag.upos == entry.tag.upos)


def _cell(tag: LexicalTag) -> Hashable:
    return tag.upos, *map(tag.features.get, _FORM_FEATURES)


def _is_plain(tag: LexicalTag) -> bool:
    return tag.upos in ("NOUN", "VERB") and tag.features.get("VerbForm") != "Part"
