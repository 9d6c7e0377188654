"""Which cell of a paradigm has the wanted features, and changes nothing else.

A *cell* is a slot seen as a place in its paradigm. The *source* is the cell that a word stands in.
"""

import functools
import itertools
import os

from kuzdra.lexicon.paradigms import LexicalTag, Paradigms
from kuzdra.tags import Features

NOUNS = ("NOUN", "PROPN")

_MARKED = {
    ("Abbr", "Yes"),
    ("Aspect", "Hab"),
    ("Definite", "Def"),
    ("Degree", "Cmp"),
    ("Degree", "Sup"),
    ("Mood", "Sub"),
    ("Polarity", "Neg"),
    ("Reflex", "Yes"),
    ("Typo", "Yes"),
    ("Variant", "Short"),
    ("Voice", "Pass"),
}
"""A form has one of these values only if its tag says so."""
_COSTS_OF_VALUES = {
    ("Animacy", "Inan"): 0.5,
    ("Degree", "Pos"): 0.5,
    ("Mood", "Ind"): 0.5,
    ("Mood", "Imp"): 2,
    ("Number", "Sing"): 0.5,
    ("Person", "3"): 0.5,
    ("Person", "2"): 0.75,
    ("Tense", "Pres"): 0.5,
    ("VerbForm", "Fin"): 0.5,
    ("Voice", "Act"): 0.5,
}
"""Where a form must gain a feature that nobody named. Any other value costs 1."""
_INFLECTIONAL = {"Case", "Number", "Gender", "Tense", "Person", "VerbForm"}
_OF_VERBS = {"Aspect", "Mood", "Person", "Tense", "Voice"}

Distance = tuple[float, ...]


class Cells:
    """Compares lexical tags. A language with a dictionary may know more of what they imply."""

    def __init__(self, paradigms: Paradigms) -> None:
        self.paradigms = paradigms
        self.target = functools.lru_cache(1 << 16)(self._find_target)
        self.fitting = functools.lru_cache(1 << 14)(self._find_fitting)
        self.keeps = functools.lru_cache(1 << 16)(self._find_keeps)
        self._verdicts = functools.lru_cache(1 << 8)(_no_verdicts)

    def has(self, cell: LexicalTag, wanted: Features) -> bool:
        if cell.marks == "lemma":  # a lemma that no corpus showed in use
            return False
        return all(
            self.fits(cell, name, value)
            if name in cell.features
            else self.implies(cell, name, value)
            for name, value in wanted.items()
        )

    def fits(self, cell: LexicalTag, name: str, value: str) -> bool:
        """Whether the cell's own value of the feature will do."""
        own = cell.features[name]
        return value in (own, *own.split(",")) or name == "NameType"  # which changes no form

    def implies(self, cell: LexicalTag, name: str, value: str) -> bool:
        """Whether a form that does not mark the feature may stand where it has this value."""
        if name == "Gender":  # one form serves every gender
            return cell.upos in NOUNS or ("Number" in cell.features or "Person" in cell.features)
        if name == "Degree" and cell.upos in NOUNS:
            return False
        if name == "Mood":
            return value == "Ind" and cell.features.get("VerbForm") == "Fin"
        if name in _OF_VERBS and cell.upos not in ("VERB", "AUX"):
            return False
        return name not in _INFLECTIONAL and (name, value) not in _MARKED

    def _find_keeps(self, source: LexicalTag, cell: LexicalTag, wanted: Features) -> bool:
        """Whether the cell has whatever the source has that was not named."""
        old, new = source.features, cell.features
        is_participle = new.get("VerbForm") not in ("Inf", "Fin")
        if old.get("VerbForm") == "Inf" and is_participle and not _asks_for_participle(wanted):
            return False
        changed = {name for name in old.keys() & new.keys() if old[name] != new[name]}
        changed.update(name for name, _ in (old.items() - new.items()) & _MARKED)
        gained = {name for name, _ in (new.items() - old.items()) & _MARKED}
        return gained <= wanted.keys() and changed <= self.free_features(source, wanted)

    def free_features(self, source: LexicalTag, wanted: Features) -> set[str]:
        """The named features, and those that may have to follow them."""
        free = {*wanted, "NameType", "InflClass"}
        if source.features.get("VerbForm") == "Inf":
            free.add("VerbForm")
        if "Tense" in wanted:
            free.add("Mood")
        if wanted.get("Mood") == "Imp":
            free.add("Person")
        if "Case" in wanted:
            free.add("Variant")
        if "VerbForm" in wanted:
            free.update(("Variant", "Voice"))
        return free

    def distance(self, source: LexicalTag, cell: LexicalTag, wanted: Features) -> Distance:
        """The least is best: a cell that states what was named, and adds least to the source."""
        old, new = source.features, cell.features
        added = sum(
            _COSTS_OF_VALUES.get((name, value), 1)
            for name, value in new.items()
            if old.get(name) != value and name not in wanted
        )
        is_indirect_order = new.get("Mood") == "Imp" and new.get("Person") == "3"
        return is_indirect_order, len(wanted.keys() - new.keys()), added

    def oddness(self, cell: LexicalTag) -> int:
        """How much the dictionary marks the cell as a rarer way to say the same."""
        return 0

    def candidates(self, source: LexicalTag, slots: range, wanted: Features) -> list[int]:
        tag = self.paradigms.tag
        return [
            each for each in self.fitting(slots, wanted) if self.keeps(source, tag(each), wanted)
        ]

    def _find_target(self, source: int, wanted: Features) -> int | None:
        """The cell of the source's own paradigm; the source itself, if that will do."""
        paradigms, tag = self.paradigms, self.paradigms.tag(source)
        slots = self.candidates(tag, paradigms.slots_beside(source), wanted)
        if len(slots) < 2:
            return slots[0] if slots else None
        # A variant such as Михалыч keeps to its own stem.
        own_ending = paradigms.affixes_of(source)[1] if self.oddness(tag) else ""

        def order(slot: int) -> tuple[object, ...]:
            cell = paradigms.tag(slot)
            return (
                self.distance(tag, cell, wanted),
                slot != source,
                paradigms.lemma_slots.item(slot) != paradigms.lemma_slots.item(source),
                -len(os.path.commonprefix([own_ending, paradigms.affixes_of(slot)[1]])),
                self.oddness(cell),
            )

        return min(slots, key=order)

    def _find_fitting(self, slots: range, wanted: Features) -> list[int]:
        tags = self.paradigms.slot_tag[slots.start : slots.stop].tolist()
        verdicts = self._verdicts(wanted)
        for tag in set(tags).difference(verdicts):
            verdicts[tag] = self.has(self.paradigms.tags[tag], wanted)
        return list(itertools.compress(slots, map(verdicts.__getitem__, tags)))


@functools.lru_cache(1 << 16)
def is_same_cell(one: Features, other: Features) -> bool:
    """A word list and a treebank describe one form in more or less detail."""
    if (one.items() ^ other.items()) & _MARKED:
        return False
    return one.items() <= other.items() or other.items() <= one.items()


def _asks_for_participle(wanted: Features) -> bool:
    """Else an infinitive becomes a finite form: the past of go is went, not gone."""
    return (
        not wanted.keys().isdisjoint(("VerbForm", "Variant"))
        or wanted.keys() >= {"Case", "Tense"}
        or wanted.get("Voice") == "Pass"
    )


def _no_verdicts(wanted: Features) -> dict[int, bool]:
    """To be filled: whether each lexical tag has the features."""
    return {}
