"""Lemmas for words that no paradigm explains, by edits learnt from words that end alike."""

import functools
import itertools
import unicodedata
from collections.abc import Iterator

from kuzdra.model.schema.lemmas import LemmaRules
from kuzdra.tags import Tag
from kuzdra.text.normalize import MAX_WORD

LONGEST_TAIL = 6

_EDITS_TRIED = 5
_SHAPING_FEATURES = ("Case", "Number", "Gender", "VerbForm", "Tense", "Mood", "Person", "Degree")


class Editor:
    """Tries the best few edits, and prefers one that arrives at a known lemma."""

    def __init__(self, rules: LemmaRules) -> None:
        self._rules = rules

    def __call__(self, key: str, tag: Tag) -> str:
        if not may_inflect(key):
            return key
        lemmas = itertools.islice(self._lemmas(key, tag), _EDITS_TRIED)
        best, known = next(lemmas, key), self._known.get(tag.upos)
        if not known or best in known:
            return best
        return next(filter(known.__contains__, lemmas), best)

    def _lemmas(self, key: str, tag: Tag) -> Iterator[str]:
        """Those of the longest tail first, and those of the inflection before the class's."""
        seen = set()
        for group in (inflection(tag), tag.upos):
            by_tail = self._rules.edits.get(group, {})
            for start in range(max(len(key) - LONGEST_TAIL, 0), len(key) + 1):
                for edit in by_tail.get(key[start:], ()):
                    prefix, ending, new_ending = edit
                    if edit not in seen and key.startswith(prefix) and key.endswith(ending):
                        seen.add(edit)
                        if stem := key[len(prefix) : len(key) - len(ending)]:
                            yield stem + new_ending

    @functools.cached_property
    def _known(self) -> dict[str, frozenset[str]]:
        return {upos: frozenset(lemmas) for upos, lemmas in self._rules.known.items()}


def may_inflect(key: str) -> bool:
    """Not a hashtag, a handle or a number. The dot of an initial counts as an ending."""
    if not key[:1].isalnum() or len(key) > MAX_WORD:
        return False
    return unicodedata.category(key.removesuffix(".")[-1])[0] in "LM"  # Tamil ends in marks


@functools.lru_cache(1 << 14)
def inflection(tag: Tag) -> str:
    """The part of a tag that shapes the word's end."""
    return " ".join([tag.upos, *(tag.features.get(name, "") for name in _SHAPING_FEATURES)])
