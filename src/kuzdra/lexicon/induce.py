"""Compile any list of inflected words (a treebank's, a UniMorph file) to stems and paradigms."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from kuzdra.formats.word_lists import ListedWord
from kuzdra.lexicon.guesser import Guesser
from kuzdra.lexicon.lexicon import FormTable, Lexicon
from kuzdra.lexicon.paradigms import LexicalTag, Paradigms, Slot

LISTED = "listed"
"""The mark of tags that come from a word list, not from the treebank."""

_CLOSED_CLASSES = {"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "PUNCT", "SCONJ"}
_ALSO = {"NOUN": "PROPN", "VERB": "AUX"}


class WordForm(NamedTuple):
    lemma: str
    form: str
    tag: LexicalTag


def induce_lexicon(entries: Mapping[WordForm, float]) -> Lexicon:
    """Compile weighted lower-case entries."""
    lexemes: dict[tuple[str, str, bool], list[WordForm]] = defaultdict(list)
    for entry in sorted(entries):
        lexemes[entry.lemma, entry.tag.upos, LISTED in entry.tag.marks].append(entry)
    numbers: dict[tuple[Slot, ...], int] = {}
    places: list[tuple[WordForm, int, int]] = []
    productive = []
    for (lemma, upos, _), forms in lexemes.items():
        stem, slots = _split(lemma, forms)
        paradigm = tuple(sorted(slots, key=lambda slot: slot[:2] != ("", lemma[len(stem) :])))
        if paradigm[0][:2] != ("", lemma[len(stem) :]):  # the lemma itself was never seen
            paradigm = (Slot("", lemma[len(stem) :], LexicalTag(upos, marks="lemma")), *paradigm)
        number = numbers.setdefault(paradigm, len(numbers) + 1)
        place = {slot: index for index, slot in enumerate(paradigm)}
        places += [(entry, number, place[slot]) for entry, slot in zip(forms, slots, strict=True)]
        if upos not in _CLOSED_CLASSES:
            productive.append((stem, number))

    paradigms = Paradigms.of(numbers)
    table: dict[str, dict[int, float]] = defaultdict(dict)
    for entry, number, index in places:
        table[entry.form][int(paradigms.starts[number]) + index] = entries[entry]
    weights = {"lemma": 0.001, LISTED: 0.2}
    priors = np.array([weights.get(tag.marks.split(" ")[0], 1) for tag in paradigms.tags], "f4")
    guesser = Guesser.of(paradigms, productive, priors)
    return Lexicon(paradigms, FormTable.of(table), guesser, priors)


def _split(lemma: str, entries: list[WordForm]) -> tuple[str, list[Slot]]:
    """The longest start of the lemma that every form holds, perhaps after a short prefix."""
    shifts = [max(entry.form.find(lemma[:3], 0, 7), 0) for entry in entries]
    pairs = list(zip(entries, shifts, strict=True))
    stem = os.path.commonprefix([lemma, *(entry.form[shift:] for entry, shift in pairs)])
    return stem, [Slot(e.form[:shift], e.form[shift + len(stem) :], e.tag) for e, shift in pairs]


def listed_entries(words: Iterable[ListedWord]) -> Counter[WordForm]:
    """A word list's rows as entries, which are marked as the list's."""
    entries: Counter[WordForm] = Counter()
    for lemma, form, tag, extras in words:
        marks = [LISTED, *extras, "name"] if lemma.istitle() else [LISTED, *extras]
        lexical = LexicalTag(*tag, " ".join(marks), _ALSO.get(tag.upos, ""))
        entries[WordForm(lemma, form, lexical)] += 1
    return entries
