"""All analyses of a batch of words, with their probabilities."""

import functools
import itertools
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kuzdra.arrays import Bools, Floats, Ints, check_indices, offsets, ranges
from kuzdra.lang.ru.dictionary import Dictionary, open_dictionary, place_of
from kuzdra.lexicon.guesser import Guesser
from kuzdra.lexicon.paradigms import Paradigms


class Analyses(NamedTuple):
    """Ragged rows: word n has `slots[starts[n] : starts[n + 1]]`, and always at least one."""

    starts: Ints
    owners: Ints
    slots: Ints
    probabilities: Floats
    known: Bools


@dataclass
class FormTable:
    """Word forms that the model lists itself, each with its weighted slots."""

    forms: list[str]
    counts: Ints
    slots: Ints
    weights: Ints

    def __post_init__(self) -> None:
        self.starts = offsets(self.counts)
        self.rows = dict(zip(self.forms, range(len(self.counts)), strict=True))
        if not (self.counts.all() and self.weights.all()):
            raise ValueError("a word of the lexicon has no analysis")
        if not self.starts[-1] == len(self.slots) == len(self.weights):
            raise ValueError("the lexicon's tables differ in length")

    @classmethod
    def of(cls, entries: Mapping[str, Mapping[int, float]]) -> "FormTable":
        forms = sorted(entries)
        rows = [entries[form] for form in forms]
        shares = [weight / sum(row.values()) for row in rows for weight in row.values()]
        return cls(
            forms,
            np.array([len(row) for row in rows], np.uint16),
            np.array([slot for row in rows for slot in row], np.int32),
            (1 + 254 * np.array(shares)).astype(np.uint8),
        )

    def extended(self, entries: Mapping[str, Mapping[int, float]]) -> "FormTable":
        """A table in which these entries hide any of the same forms."""
        added = FormTable.of(entries)
        return FormTable(
            self.forms + added.forms,
            np.concatenate([self.counts, added.counts]),
            np.concatenate([self.slots, added.slots]),
            np.concatenate([self.weights, added.weights]),
        )


@dataclass
class Lexicon:
    """A word is sought in the model's table, then in the dictionary, and otherwise guessed."""

    paradigms: Paradigms
    table: FormTable
    guesser: Guesser
    tag_priors: Floats
    dictionary_version: str = ""
    """The OpenCorpora release whose paradigms these are, if they are. Only they are complete."""

    def __post_init__(self) -> None:
        check_indices(self.table.slots, len(self.paradigms.slot_tag))
        check_indices(self.guesser.slots, len(self.paradigms.slot_tag))
        if len(self.tag_priors) != len(self.paradigms.tags):
            raise ValueError("the tags and their priors differ in number")

    @property
    def is_complete(self) -> bool:
        return bool(self.dictionary_version)

    @functools.cached_property
    def dictionary(self) -> Dictionary | None:
        return open_dictionary(self.dictionary_version) if self.dictionary_version else None

    def listed(self, word: str) -> dict[int, float]:
        """The weighted slots of one lower-case word, if it is known."""
        row = self.table.rows.get(word)
        return self.spelled(word)[0] if row is None else row_weights(self.table, row)

    def spelled(self, word: str) -> tuple[dict[int, float], dict[int, str]]:
        """As `listed`, and the slots in which the dictionary spells the word otherwise, with ё."""
        row = self.table.rows.get(word)
        weights = {} if row is None else row_weights(self.table, row)
        spellings: dict[int, str] = {}
        if self.dictionary and (row is None or "е" in word):
            as_written: Mapping[int, float] = {}
            for spelling, records in self.dictionary.spellings(word):
                own = self._weighted(tuple(records))
                if spelling == word:
                    as_written = own
                else:
                    spellings |= dict.fromkeys(own.keys() - as_written, spelling)
                if row is None:
                    weights = weights | own if weights else own
        return weights, spellings

    def _weigh(self, records: tuple[bytes, ...]) -> dict[int, float]:
        start, tag = self.paradigms.starts.item, self.paradigms.slot_tag.item
        slots = (start(number + 1) + place for number, place in map(place_of, records))
        return {slot: self.tag_priors.item(tag(slot)) for slot in slots}

    @functools.cached_property
    def _weighted(self) -> Callable[[tuple[bytes, ...]], dict[int, float]]:
        return functools.lru_cache(1 << 14)(self._weigh)

    def guessed(self, word: str) -> dict[int, float]:
        """The weighted slots of one unknown lower-case word."""
        end = self._known_end(word)
        return (end and self.listed(end)) or row_weights(
            self.guesser, self.guesser.rows([word]).item()
        )

    def analyze(self, words: Sequence[str], hidden: Collection[str] = ()) -> Analyses:
        """Analyse lower-case words. Training hides some, so that the guesser gets them."""
        parts: list[tuple[Ints, Ints, Ints | Floats]] = []
        sought = {index: word for index, word in enumerate(words) if word not in hidden}
        known = np.zeros(len(words), bool)
        self._look_up(sought, parts, known)
        missing = {index: words[index] for index in (~known).nonzero()[0].tolist()}
        found = known.copy()
        if ends := {i: end for i, word in missing.items() if (end := self._known_end(word))}:
            self._look_up(ends, parts, found)
        if guessed := [index for index in missing if not found[index]]:
            rows = self.guesser.rows([words[index] for index in guessed])
            parts.append(_gather(self.guesser, np.array(guessed), rows))

        owners, slots, weights = map(np.concatenate, zip(*parts, strict=True))
        order = owners.argsort(kind="stable")
        owners, weights = owners[order], weights[order]
        probabilities = weights / np.bincount(owners, weights)[owners]
        starts = owners.searchsorted(np.arange(len(words) + 1))
        return Analyses(starts, owners, slots[order], probabilities, known)

    def _look_up(
        self, words: dict[int, str], parts: list[tuple[Ints, Ints, Ints | Floats]], found: Bools
    ) -> None:
        indices = np.fromiter(words, np.intp, len(words))
        rows = np.fromiter(map(self.table.rows.get, words.values(), itertools.repeat(-1)), np.intp)
        listed = rows >= 0
        parts.append(_gather(self.table, indices[listed], rows[listed]))
        found[indices] = listed
        if self.dictionary:
            rest = ~listed
            counts, places = self.dictionary.look_up(
                itertools.compress(words.values(), rest.tolist())
            )
            owners = indices[rest].repeat(counts)
            slots = self.paradigms.starts[1:][places[:, 0]] + places[:, 1]
            parts.append((owners, slots, self.tag_priors[self.paradigms.slot_tag[slots]]))
            found[owners] = True

    def _known_end(self, word: str) -> str:
        """The part of an unknown word that may inflect as a word of its own."""
        if "-" in word and len(end := word.rpartition("-")[2]) > 2:
            return end
        if self.dictionary and "ё" in word:  # written where the dictionary has е
            return word.replace("ё", "е")
        return ""


def _gather(table: FormTable | Guesser, owners: Ints, rows: Ints) -> tuple[Ints, Ints, Ints]:
    counts = table.counts[rows].astype(np.intp)
    entries = ranges(table.starts[rows], counts)
    return owners.repeat(counts), table.slots[entries], table.weights[entries]


def row_weights(table: FormTable | Guesser, row: int) -> dict[int, float]:
    entries = slice(table.starts.item(row), table.starts.item(row + 1))
    return dict(zip(table.slots[entries].tolist(), table.weights[entries].tolist(), strict=True))
