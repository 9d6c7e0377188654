"""Make a form that an induced lexicon lacks, by analogy with the lexemes that have it.

They show how each known form of the word turns into the wanted one, and those that end most like
the word count most. A word list that lacks the form for such words counts as a vote for none.
"""

import functools
import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kuzdra.lexicon.induce import LISTED
from kuzdra.lexicon.lexicon import Lexicon
from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.tags import Features
from kuzdra.words.cells import Cells, is_same_cell

_INFLECTS_LIKE = {
    "NOUN": "NOUN",
    "PROPN": "NOUN",
    "VERB": "VERB",
    "AUX": "VERB",
    "ADJ": "ADJ",
    "ADV": "ADV",
}
"""The other parts of speech are closed classes, and follow no analogy."""
_LONGEST_TAIL = 6
_BACKOFF = 2.0
"""How many lexemes' worth of belief a tail takes over from the next shorter one."""
_LEAST_BELIEF = 0.55
_NEARLY_ALL = 0.9
_DOUBT = 1e-9


class Entry(NamedTuple):
    """One form of a lexeme."""

    form: str
    tag: LexicalTag


class Edit(NamedTuple):
    """From one form to another: an ending is removed, and another added."""

    removed: str
    added: str


Votes = dict[str, Counter[Edit | None]]
"""By a form's tail: the edits that lexemes take. None stands for those that lack the form."""


class LemmaIndex:
    """The words of an induced lexicon by lemma. A paradigm's *head* is its first slot."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._table, self._paradigms = lexicon.table, lexicon.paradigms

    def headforms(self, lemma: str) -> list[LexicalTag]:
        return [self._paradigms.tag(head) for head in self.heads.get(lemma, ())]

    def entries(self, lemma: str, upos: str) -> list[Entry]:
        """All that is listed of the lexeme; a name shares the forms of the noun."""
        tag = self._paradigms.tag
        return [
            entry
            for head in self.heads.get(lemma, ())
            if upos in (tag(head).upos, *tag(head).also.split())
            for entry in self.paradigm(lemma, head)
        ]

    def paradigm(self, lemma: str, head: int) -> list[Entry]:
        paradigms, stem = self._paradigms, self._paradigms.stem(lemma, head)
        return [
            Entry(paradigms.form(stem, slot), tag)
            for slot in paradigms.slots_beside(head)
            if (tag := paradigms.tag(slot)).marks != "lemma" and "Typo" not in tag.features
        ]

    @functools.cached_property
    def heads(self) -> dict[str, list[int]]:
        """By lemma. Each lexeme is found through the first of its forms that the table has."""
        paradigms, table = self._paradigms, self._table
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
    def stems(self) -> dict[int, list[str]]:
        """By head, those of the paradigm's lexemes."""
        stems: dict[int, list[str]] = {}
        for lemma, heads in self.heads.items():
            for head in heads:
                stems.setdefault(head, []).append(self._paradigms.stem(lemma, head))
        return stems


class Analogy:
    """Counts the votes for a kind of request when it is first made."""

    def __init__(self, index: LemmaIndex, cells: Cells) -> None:
        self._index, self._cells, self._paradigms = index, cells, cells.paradigms
        self._targets = functools.lru_cache(1 << 8)(self._find_targets)
        self._votes = functools.lru_cache(1 << 8)(self._count_votes)

    def form(self, source: Entry, known: list[Entry], wanted: Features) -> str | None:
        """What the source and the other known forms predict, if one of them is sure enough."""
        if source.tag.upos not in _INFLECTS_LIKE:
            return None
        is_listed = any(LISTED in each.tag.marks for each in known)
        if is_listed and None in self._targets(source.tag, wanted).values():
            return None  # the word list has such forms of other words, and none of this
        beliefs: dict[str | None, dict[str, float]] = defaultdict(dict)  # by result and known form
        for form, tag in dict.fromkeys([source, *known]):
            if tag.marks != "lemma":
                votes = self._votes(source.tag, wanted, tag.features)
                if _is_same_form(votes):
                    return form
                for result, belief in _predict(form, votes).items():
                    beliefs[result][form] = max(belief, beliefs[result].get(form, 0))
        # Odds are added, so that one sure form outweighs several doubtful ones.
        totals = {
            result: sum(each / (1 - each + _DOUBT) for each in own.values())
            for result, own in beliefs.items()
        }
        result = max(totals, key=totals.__getitem__, default=None)
        return result if result and max(beliefs[result].values()) >= _LEAST_BELIEF else None

    def _find_targets(self, source: LexicalTag, wanted: Features) -> dict[int, int | None]:
        """By head, the paradigm's cell; None where a word list lacks one that it has elsewhere."""
        paradigms, cells = self._paradigms, self._cells
        targets: dict[int, int | None] = {}
        for head in self._index.stems:
            if _INFLECTS_LIKE.get(paradigms.tag(head).upos) == _INFLECTS_LIKE[source.upos]:
                slots = cells.candidates(source, paradigms.slots_beside(head), wanted)
                targets[head] = min(
                    slots,
                    key=lambda slot: cells.distance(source, paradigms.tag(slot), wanted),
                    default=None,
                )
        listed = {head for head in targets if LISTED in paradigms.tag(head).marks}
        if all(targets[head] is None for head in listed):
            listed = set()
        return {head: slot for head, slot in targets.items() if slot is not None or head in listed}

    def _count_votes(self, source: LexicalTag, wanted: Features, known: Features) -> Votes:
        paradigms = self._paradigms
        votes: Votes = defaultdict(Counter)
        for head, target in self._targets(source, wanted).items():
            if (slot := self._known_cell(head, known)) is None:
                continue
            prefix, ending = paradigms.affixes_of(slot)
            if target is not None and paradigms.affixes_of(target)[0] != prefix:
                continue
            edit = None if target is None else _edit(ending, paradigms.affixes_of(target)[1])
            for tail, count in _tails(self._index.stems[head], ending):
                votes[tail][edit] += count
        return dict(votes)

    def _known_cell(self, head: int, known: Features) -> int | None:
        for slot in self._paradigms.slots_beside(head):
            tag = self._paradigms.tag(slot)
            if tag.marks != "lemma" and is_same_cell(tag.features, known):
                return slot
        return None


def _tails(stems: list[str], ending: str) -> Iterator[tuple[str, int]]:
    """The tails of these stems' forms, each with how many of them have it."""
    for length in range(_LONGEST_TAIL + 1):
        if (rest := length - len(ending)) <= 0:
            yield ending[len(ending) - length :], len(stems)
        else:
            yield from Counter(stem[-rest:] + ending for stem in stems if len(stem) >= rest).items()


def _edit(old: str, new: str) -> Edit:
    shared = len(os.path.commonprefix([old, new]))
    return Edit(old[shared:], new[shared:])


def _is_same_form(votes: Votes) -> bool:
    """Whether the two cells have one form in nearly every lexeme, as English -ing does."""
    edits = votes.get("", Counter())
    return edits[Edit("", "")] > _NEARLY_ALL * (edits.total() + _BACKOFF)


def _predict(form: str, votes: Votes) -> dict[str | None, float]:
    """The belief in each result. Every longer tail refines the belief of the shorter."""
    beliefs: dict[str | None, float] = {}
    for length in range(min(len(form), _LONGEST_TAIL) + 1):
        edits = votes.get(form[len(form) - length :], Counter())
        results: Counter[str | None] = Counter()
        for edit, count in edits.items():
            if edit is None:
                results[None] += count
            elif form.endswith(edit.removed):
                results[form.removesuffix(edit.removed) + edit.added] += count
        beliefs = {
            result: (results[result] + _BACKOFF * beliefs.get(result, 0))
            / (edits.total() + _BACKOFF)
            for result in [*results, *beliefs]
        }
    return beliefs
