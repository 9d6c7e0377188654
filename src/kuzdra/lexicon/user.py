"""What a user's dictionary changes: forms with a fixed lemma and tag, and new lexemes."""

import dataclasses
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from kuzdra.errors import InputError
from kuzdra.lexicon.lexemes import Lexemes
from kuzdra.lexicon.lexemes import Like as Like
from kuzdra.lexicon.lexicon import Lexicon
from kuzdra.tags import Tag
from kuzdra.text.normalize import Normalizer


class Fixed(NamedTuple):
    """An entry that gives one form its lemma, and perhaps its tag."""

    form: str
    lemma: str
    tag: Tag | None
    """Features that it leaves out are the network's to choose."""
    place: str
    """Where it is written, for messages."""

    def applied_to(self, predicted: Tag) -> Tag:
        return predicted if self.tag is None or predicted.includes(self.tag) else self.tag


Entry = Fixed | Like


class UserWords:
    """What a user's entries change in a tagger."""

    def __init__(self, entries: Sequence[Entry], lexicon: Lexicon, normalizer: Normalizer) -> None:
        self.fixed = FixedForms(entries, normalizer)
        self.lexicon = lexicon
        self.whole_words: Collection[str] = self.fixed.keys()
        """The keys that the tokeniser must not split."""
        self.is_new_form: Callable[[str], bool] | None = None
        """Nor may it split the forms of the new lexemes, which are too many to list."""
        if likes := [entry for entry in entries if isinstance(entry, Like)]:
            added = Lexemes(
                likes, lexicon.paradigms, lexicon.tag_priors, lexicon.listed, normalizer
            )
            self.lexicon = dataclasses.replace(lexicon, added=added)
            with_signs = (normalizer.key(each.word) for each in likes if not each.word.isalpha())
            self.whole_words, self.is_new_form = [*self.whole_words, *with_signs], added.has

    def __bool__(self) -> bool:
        return bool(self.fixed or self.lexicon.added)

    def touches(self, key: str) -> bool:
        """Whether the entries may change anything about the word with this key."""
        if "-" in key:
            return bool(entries_about([key], self.fixed, self.lexicon))
        return bool(self.fixed.entries(key) or (self.is_new_form and self.is_new_form(key)))


class FixedForms:
    """Finds a word's entry. The more capitals an entry has, the fewer spellings it fits.

    One in lower case fits any spelling, one with a capital any but lower case, and an acronym
    only a word that has each of its capitals. The narrowest entry that fits a word is chosen.
    """

    def __init__(self, entries: Iterable[Entry], normalizer: Normalizer) -> None:
        self._normalizer = normalizer
        self._by_key: dict[str, list[Fixed]] = {}
        for entry in entries:
            if isinstance(entry, Fixed):
                rivals = self._by_key.setdefault(normalizer.key(entry.form), [])
                if rivals:
                    self._add_beside(rivals, entry)
                else:
                    rivals.append(entry)

    def __bool__(self) -> bool:
        return bool(self._by_key)

    def keys(self) -> Collection[str]:
        return self._by_key.keys()

    def entries(self, key: str) -> Sequence[Fixed]:
        """For any spelling of the word."""
        return self._by_key.get(key, ())

    def entry(self, key: str, written: str) -> Fixed | None:
        for entry in self._by_key.get(key, ()):
            has_capital, capitals = self._demands(entry)
            if not has_capital or (not written.islower() and capitals <= self._capitals(written)):
                return entry
        return None

    def _add_beside(self, rivals: list[Fixed], entry: Fixed) -> None:
        for earlier in rivals:
            if self._demands(earlier) == self._demands(entry):
                if (earlier.lemma, earlier.tag) != (entry.lemma, entry.tag):
                    raise InputError(f"{entry.place}: it contradicts {earlier.place}")
                return
        rivals.append(entry)
        rivals.sort(key=self._narrowness, reverse=True)

    def _narrowness(self, entry: Fixed) -> tuple[bool, int, str]:
        has_capital, capitals = self._demands(entry)
        return has_capital, len(capitals), entry.form

    def _demands(self, entry: Fixed) -> tuple[bool, set[int]]:
        """Whether a word needs some capital to fit the entry, and where it must have one."""
        if entry.form == entry.form.lower():
            return False, set()
        return True, self._capitals(entry.form) if is_acronym(entry.form) else set()

    def _capitals(self, word: str) -> set[int]:
        clean = self._normalizer.clean_word(word)
        return {place for place, letter in enumerate(clean) if letter.isupper()}


def is_acronym(word: str) -> bool:
    """IT and PhD are, and YouTube is not: it has several capitals, and no more small letters."""
    return sum(map(str.isupper, word)) >= max(2, sum(map(str.islower, word)))


def entries_about(keys: Iterable[str], fixed: FixedForms, lexicon: Lexicon) -> tuple[Entry, ...]:
    """The entries that bear on these words. A compound is guessed and inflected by its parts."""
    found: list[Entry] = []
    for key in keys:
        for part in dict.fromkeys([key, *key.split("-")]):
            found += fixed.entries(part)
            if lexicon.added:
                found += [entry for entry, _ in lexicon.added.matches(part)]
    return tuple(dict.fromkeys(found))
