"""Inflect with a lexicon that was induced from a treebank and word lists, and so has gaps.

Such a lexicon may hold a lexeme in several partial paradigms, which are joined here. A form that
none of them has is made by analogy: other lexemes show how each known form turns into the wanted
one, and those that end most like the word count most.
"""

import functools
import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from kuzdra.lexicon.induce import LISTED
from kuzdra.lexicon.lexicon import Lexicon
from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.tags import Features
from kuzdra.words.cells import Cells, is_same_cell

_OPEN_CLASSES = {"NOUN": "NOUN", "PROPN": "NOUN", "VERB": "VERB", "ADJ": "ADJ", "ADV": "ADV"}
"""Each with the class whose words it inflects like."""
_LONGEST_TAIL = 6
_BACKOFF = 2.0
"""How many lexemes' worth of belief a tail takes over from the next shorter one."""
_LEAST_BELIEF = 0.55
_MOST_KNOWN_FORMS = 8


class Edit(NamedTuple):
    """From one form to another: so many letters go from the end, and an ending is added."""

    removed: str
    added: str


Votes = dict[str, Counter[Edit | None]]
"""By a form's tail: the edits that lexemes take. None stands for those that lack the form."""


class Entry(NamedTuple):
    """One form of a lexeme."""

    form: str
    tag: LexicalTag


class Lexemes:
    """The words of an induced lexicon by lemma. The index is made on first use."""

    def __init__(self, lexicon: Lexicon, cells: Cells) -> None:
        self._lexicon, self._paradigms, self._cells = lexicon, lexicon.paradigms, cells
        self._targets = functools.lru_cache(1 << 8)(self._find_targets)
        self._votes = functools.lru_cache(1 << 8)(self._count_votes)

    def entries(self, lemma: str, upos: str) -> list[Entry]:
        """All that is listed of the lexeme; a name shares the forms of the noun."""
        tag = self._paradigms.tag
        return [
            entry
            for head in self._heads.get(lemma, ())
            if upos in (tag(head).upos, *tag(head).also.split())
            for entry in self.paradigm(lemma, head)
        ]

    def unseen_headforms(self, lemma: str) -> list[LexicalTag]:
        tags = map(self._paradigms.tag, self._heads.get(lemma, ()))
        return [tag for tag in tags if tag.marks == "lemma"]

    def paradigm(self, lemma: str, head: int) -> list[Entry]:
        paradigms, stem = self._paradigms, self._paradigms.stem(lemma, head)
        return [
            Entry(paradigms.form(stem, slot), tag)
            for slot in paradigms.slots_beside(head)
            if (tag := paradigms.tag(slot)).marks != "lemma" and "Typo" not in tag.features
        ]

    def all(self) -> Iterator[tuple[str, list[Entry]]]:
        """Each lemma with each of its paradigms."""
        for lemma, heads in self._heads.items():
            for head in heads:
                yield lemma, self.paradigm(lemma, head)

    def form(
        self, source: Entry, entries: list[Entry], wanted: Features, usual: Mapping[str, str]
    ) -> str | None:
        """The form among the lexeme's `entries`, or else one made from them."""
        cells = self._cells
        if _contradicts_gender(entries, wanted):
            return None
        if cells.has(source.tag, wanted):
            return source.form
        fitting = [
            each
            for each in entries
            if cells.has(each.tag, wanted) and cells.keeps(source.tag, each.tag, wanted)
        ]
        if fitting:
            return self._likeliest(source, fitting, entries, wanted, usual)
        if source.tag.upos not in _OPEN_CLASSES:
            return None
        return self._by_analogy(source, entries, wanted)

    def _likeliest(
        self,
        source: Entry,
        fitting: list[Entry],
        entries: list[Entry],
        wanted: Features,
        usual: Mapping[str, str],
    ) -> str:
        """Of the nearest cell's rival forms, the one with most witnesses: typos have few."""
        nearest = min(
            fitting,
            key=lambda each: (
                each.form != source.form,
                self._cells.distance(source.tag, each.tag, wanted),
            ),
        )
        rivals = [each for each in fitting if is_same_cell(each.tag.features, nearest.tag.features)]

        def support(form: str) -> tuple[object, ...]:
            sources = {LISTED in each.tag.marks for each in entries if each.form == form}
            tags = [each.tag for each in rivals if each.form == form]
            is_usual = any(usual.get(tag.feats) == form for tag in tags)
            is_in_use = any(
                LISTED not in self._paradigms.tag(slot).marks for slot in self._lexicon.listed(form)
            )
            other_cells = sum(each.form == form for each in entries) - len(tags)
            return (
                is_usual,
                len(sources),
                True in sources,
                is_in_use,
                len(tags),
                -other_cells,
                len(form),
            )

        return max(dict.fromkeys(each.form for each in rivals), key=support)

    def _by_analogy(self, source: Entry, entries: list[Entry], wanted: Features) -> str | None:
        """The form that the most telling of the known forms predicts, if it is sure enough."""
        upos = _OPEN_CLASSES[source.tag.upos]
        is_listed = any(LISTED in each.tag.marks for each in entries)
        if is_listed and None in self._targets(upos, source.tag, wanted).values():
            return None  # the word list has such forms of other words, and none of this
        known = sorted(entries, key=lambda each: LISTED not in each.tag.marks)
        if source.tag.marks != "lemma" and source not in known:
            known.insert(0, source)
        predictions = [
            prediction
            for form, tag in known[:_MOST_KNOWN_FORMS]
            for prediction in _predict(
                form, self._votes(upos, source.tag, wanted, tag.features)
            ).items()
        ]
        result, belief = max(predictions, key=lambda each: each[1], default=(None, 0))
        return result if belief >= _LEAST_BELIEF else None

    def _find_targets(
        self, upos: str, source: LexicalTag, wanted: Features
    ) -> dict[int, int | None]:
        """By the head of a paradigm, its cell for the features.

        It is None where a word list lacks a cell that it has for other words.
        """
        paradigms, cells = self._paradigms, self._cells
        targets: dict[int, int | None] = {}
        for head in self._stems:
            if _OPEN_CLASSES.get(paradigms.tag(head).upos) == upos:
                slots = cells.candidates(source, paradigms.slots_beside(head), wanted)
                targets[head] = min(
                    slots,
                    key=lambda s: cells.distance(source, paradigms.tag(s), wanted),
                    default=None,
                )
        listed = {head for head in targets if LISTED in paradigms.tag(head).marks}
        if all(targets[head] is None for head in listed):
            listed = set()
        return {head: slot for head, slot in targets.items() if slot is not None or head in listed}

    def _count_votes(
        self, upos: str, source: LexicalTag, wanted: Features, known: Features
    ) -> Votes:
        paradigms = self._paradigms
        votes: Votes = defaultdict(Counter)
        for head, target in self._targets(upos, source, wanted).items():
            for slot in paradigms.slots_beside(head):
                if _is_cell(paradigms.tag(slot), known):
                    ending = paradigms.affixes_of(slot)[1]
                    edit = (
                        None if target is None else _edit(ending, paradigms.affixes_of(target)[1])
                    )
                    for tail, count in self._tails(head, ending):
                        votes[tail][edit] += count
                    break
        return dict(votes)

    def _tails(self, head: int, ending: str) -> Iterator[tuple[str, int]]:
        """The tails of the paradigm's words in one form, with how many lexemes have each."""
        stems = self._stems[head]
        for length in range(_LONGEST_TAIL + 1):
            if length <= len(ending):
                yield ending[len(ending) - length :], len(stems)
            else:
                rest = length - len(ending)
                yield from Counter(s[-rest:] + ending for s in stems if len(s) >= rest).items()

    @functools.cached_property
    def _heads(self) -> dict[str, list[int]]:
        """By lemma, the first slots of its paradigms."""
        paradigms, table = self._paradigms, self._lexicon.table
        heads = paradigms.lemma_slots[table.slots]
        is_unseen = np.array([tag.marks == "lemma" for tag in paradigms.tags])[paradigms.slot_tag]
        firsts = np.flatnonzero(table.slots == heads + is_unseen[heads])
        rows = np.arange(len(table.forms)).repeat(table.counts)[firsts]
        forms = [table.forms[row] for row in rows.tolist()]
        lemmas = paradigms.convert(forms, table.slots[firsts], heads[firsts])
        found: dict[str, list[int]] = {}
        for lemma, head in zip(lemmas, heads[firsts].tolist(), strict=True):
            found.setdefault(lemma, []).append(head)
        return found

    @functools.cached_property
    def _stems(self) -> dict[int, list[str]]:
        """By the first slot of a paradigm, the stems of its lexemes."""
        stems: dict[int, list[str]] = {}
        for lemma, heads in self._heads.items():
            for head in heads:
                stems.setdefault(head, []).append(self._paradigms.stem(lemma, head))
        return stems


def _contradicts_gender(entries: list[Entry], wanted: Features) -> bool:
    """A noun's gender is no matter of form."""
    genders = {each.tag.features.get("Gender") for each in entries if each.tag.upos == "NOUN"}
    return bool(genders - {None}) and "Gender" in wanted and wanted["Gender"] not in genders


def _is_cell(tag: LexicalTag, features: Features) -> bool:
    return tag.marks != "lemma" and _is_same_cell(tag.features, features)


_is_same_cell = functools.lru_cache(1 << 16)(is_same_cell)


def _edit(old: str, new: str) -> Edit:
    shared = len(os.path.commonprefix([old, new]))
    return Edit(old[shared:], new[shared:])


def _predict(form: str, votes: Votes) -> dict[str | None, float]:
    """The belief in each result. Every longer tail refines the belief of the shorter."""
    beliefs: dict[str | None, float] = {}
    for length in range(min(len(form), _LONGEST_TAIL) + 1):
        results: dict[str | None, float] = defaultdict(float)
        for edit, count in votes.get(form[len(form) - length :], {}).items():
            if edit is None:
                results[None] += count
            elif form.endswith(edit.removed):
                results[form.removesuffix(edit.removed) + edit.added] += count
        total = sum(results.values()) + _BACKOFF
        beliefs = {
            result: (results.get(result, 0) + _BACKOFF * beliefs.get(result, 0)) / total
            for result in results | beliefs
        }
    return beliefs
