"""Lemmas for words that no paradigm explains, by edits learnt from words that end alike."""

import functools
import itertools
import unicodedata
from collections.abc import Iterator

from kuzdra.model.schema.lemmas import Edit, LemmaRules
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
        known = self._known.get(tag.upos)
        edited = self._edited(key, tag)
        if not known:
            return next(edited, (key, ""))[0]
        tried: dict[str, str] = {}
        for lemma, group in itertools.islice(edited, _EDITS_TRIED):
            if lemma in known:
                return lemma
            tried.setdefault(lemma, group)
        first = next(iter(tried), key)
        # Raw text may bear out another change than the first: calorie for calory.
        others = (each for each in tried if each != key and tried[each] == tried[first])
        return key if first == key else next(filter(self.attested.__contains__, others), first)

    def knows(self, lemma: str, upos: str) -> bool:
        return lemma in self._known.get(upos, ())

    @functools.cached_property
    def attested(self) -> frozenset[str]:
        return frozenset(self._rules.attested)

    def _edited(self, key: str, tag: Tag) -> Iterator[tuple[str, str]]:
        """What each edit makes of the word, and the group of tags that it was learnt for.

        Those of the inflection come before the class's, and those of the longest tail first.
        """
        tails = [key[start:] for start in range(max(len(key) - LONGEST_TAIL, 0), len(key) + 1)]
        tried: set[Edit] = set()
        for group in (inflection(tag), tag.upos):
            lists = filter(None, map(self._rules.edits.get(group, {}).get, tails))
            for edit in itertools.chain.from_iterable(lists):
                prefix, ending, new_ending = edit
                if edit in tried or not (key.endswith(ending) and key.startswith(prefix)):
                    continue
                if stem := key[len(prefix) : len(key) - len(ending)]:
                    tried.add(edit)
                    yield stem + new_ending, group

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
