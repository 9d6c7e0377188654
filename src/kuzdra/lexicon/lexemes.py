"""A user's new lexemes, each of which inflects like a known word.

Only stems are kept. A word is recognised by taking each possible ending off it, so a large
dictionary costs little more than its lines.
"""

import collections
import functools
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from kuzdra.arrays import Floats
from kuzdra.errors import InputError
from kuzdra.lexicon.paradigms import Paradigms
from kuzdra.lexicon.slots import WeightedSlots, pack, unpack
from kuzdra.text.normalize import Normalizer

_SHARE_OF_NEW_LEXEME = 4
"""How much likelier a user's reading of a form is than all of the lexicon's."""


class Like(NamedTuple):
    """An entry that adds a word with the paradigm of a model word."""

    word: str
    model: str
    place: str
    """Where it is written, for messages."""


class _Inflection(NamedTuple):
    """The paradigm of a model word. Affixes are folded, as keys are."""

    prefix: str
    ending: str
    """These two are the model word's own."""
    slots: dict[tuple[str, str], list[int]]
    """By prefix and ending."""


class Lexemes:
    """Finds the entries, and the slots, of the words that are forms of the new lexemes."""

    def __init__(
        self,
        entries: Iterable[Like],
        paradigms: Paradigms,
        tag_priors: Floats,
        listed: Callable[[str], dict[int, float]],
        normalizer: Normalizer,
    ) -> None:
        self._paradigms, self._tag_priors, self._normalizer = paradigms, tag_priors, normalizer
        self._listed = listed
        self._inflection_at = functools.cache(self._find_inflection)
        self._inflections: dict[str, _Inflection] = {}
        self._by_stem: dict[str, list[Like]] = {}
        for entry in entries:
            if entry.model not in self._inflections:
                self._inflections[entry.model] = self._inflection_at(self._head(entry))
            self._by_stem.setdefault(self._stem(entry), []).append(entry)
        distinct = {id(each): each for each in self._inflections.values()}.values()
        affixes = {pair for inflection in distinct for pair in inflection.slots}
        self._prefixes = sorted({prefix for prefix, _ in affixes})
        self._ending_lengths = sorted({len(ending) for _, ending in affixes})

    def matches(self, key: str) -> Iterator[tuple[Like, list[int]]]:
        """The entries that have this form, each with the slots in which it does."""
        for prefix in filter(key.startswith, self._prefixes):
            for length in self._ending_lengths:
                cut = max(len(key) - length, 0)
                for entry in self._by_stem.get(key[len(prefix) : cut], ()):
                    if slots := self._inflections[entry.model].slots.get((prefix, key[cut:])):
                        yield entry, slots

    def added_to(self, listed: WeightedSlots, word: str) -> WeightedSlots:
        """The lexicon's analyses of a lower-case word, with those of the new lexemes."""
        matches = self.matches(self._normalizer.fold(word))
        slots = sorted({slot for _, slots in matches for slot in slots})
        if not slots:
            return listed
        own = {slot: self._tag_priors.item(self._paradigms.slot_tag.item(slot)) for slot in slots}
        others = unpack(listed)
        scale = sum(own.values()) / (_SHARE_OF_NEW_LEXEME * sum(others.values()) or 1)
        return pack(({slot: weight * scale for slot, weight in others.items()} | own).items())

    def has(self, key: str) -> bool:
        return any(self.matches(key))

    def _head(self, entry: Like) -> int:
        """The model word's slot: a lemma, a name if it has a capital, in its commonest class."""
        slots = self._listed(self._normalizer.key(entry.model))
        if not slots:
            raise InputError(f"{entry.place}: the lexicon does not know {entry.model[:40]!r}")
        by_upos: dict[str, float] = collections.defaultdict(float)
        for slot, weight in slots.items():
            # A lexeme that does not inflect has the word in every slot, which would add up.
            if len(self._inflection_at(slot).slots) > 1:
                by_upos[self._paradigms.tag(slot).upos] += weight

        def preference(slot: int) -> tuple[bool, bool, float, float]:
            is_lemma = self._paradigms.lemma_slots.item(slot) == slot
            upos = self._paradigms.tag(slot).upos
            case_fits = (upos == "PROPN") == entry.model.istitle()
            return is_lemma, case_fits, max(by_upos[upos], slots[slot]), slots[slot]

        return max(slots, key=preference)

    def _find_inflection(self, head: int) -> _Inflection:
        slots = collections.defaultdict(list)
        for slot in self._paradigms.slots_beside(head):
            slots[self._affixes(slot)].append(slot)
        return _Inflection(*self._affixes(head), dict(slots))

    def _affixes(self, slot: int) -> tuple[str, str]:
        prefix, ending = self._paradigms.affixes_of(slot)
        return self._normalizer.fold(prefix), self._normalizer.fold(ending)

    def _stem(self, entry: Like) -> str:
        prefix, ending, _ = self._inflections[entry.model]
        key = self._normalizer.key(entry.word)
        stem = key[len(prefix) : len(key) - len(ending)]
        if not stem or prefix + stem + ending != key:
            raise InputError(
                f"{entry.place}: {entry.word[:40]!r} cannot inflect like {entry.model!r},"
                f" as it does not end in -{ending}: choose another model word"
            )
        return stem
