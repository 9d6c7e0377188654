"""Which punctuation ends a sentence."""

import bisect
import itertools
from collections.abc import Iterator

import regex

from kuzdra.text import pieces
from kuzdra.text.tokens import Cutter

_STOPS = ".!?…。！？؟।॥։።"
_CLOSERS = frozenset("\"'»”“’)]}") | {"''"}
_DASHES = frozenset(["-", "–", "—", "--"])
_OPENERS = frozenset("\"'«“„‘([") | _DASHES | {"``"}
_NEVER_FIRST = frozenset(",;:)]»")

_is_smile = regex.compile(f"{pieces.EMOJI}|{pieces.EMOTICON}").fullmatch


def may_end_sentence(token: str) -> bool:
    if token[-1] in _STOPS:
        return True
    return not token[0].isalpha() and len(token) < 64 and bool(_is_smile(token))


class SentenceEnds:
    def __init__(self, cutter: Cutter) -> None:
        self.cutter = cutter
        self.titles = set(cutter.conventions.titles)

    def starts(
        self, forms: list[str], spaced: list[bool], fixed: list[int], stops: set[str]
    ) -> Iterator[int]:
        """The sentences that begin after a token in `stops`, beside the `fixed` starts.

        `spaced` says whether a space precedes each token. An empty form ends each text.
        """
        first = 0
        for at in itertools.compress(itertools.count(), map(stops.__contains__, forms)):
            if forms[at + 1] and at >= first:
                first = max(first, fixed[bisect.bisect(fixed, at) - 1])
                if start := self._next_start(forms, spaced, first, at):
                    yield (first := start)

    def _next_start(self, forms: list[str], spaced: list[bool], first: int, at: int) -> int:
        """Where the next sentence starts if the token `at` ends the one begun at `first`, or 0."""
        mark, start = forms[at], at + 1
        while forms[start] in _CLOSERS and not spaced[start]:
            start += 1
        closed = start > at + 1
        following = forms[start]
        if not following or following in _NEVER_FIRST or (at == first and mark[-1] not in "!?"):
            return 0
        is_smile = mark[-1] not in _STOPS
        if not following[0].isalnum() and may_end_sentence(following):
            is_bullet = spaced[start] and not spaced[start + 1] and forms[start + 1][:1].isupper()
            return start if is_bullet and following[-1] not in _STOPS else 0  # or it will decide
        if following in _DASHES and not spaced[start]:
            return 0
        ahead = start
        while forms[ahead] in _OPENERS and ahead < start + 3:
            ahead += 1
        word = forms[ahead]
        capital = word[:1].isupper() or (word.isalpha() and not word[0].islower())

        is_link = "://" in following and self.cutter.conventions.links_trail
        if (
            is_link
            or (following[0] == "#" and len(following) > 1)
            or (following == "(" and word[:1].isdigit())
        ):
            return 0  # a link, a hashtag or a year belongs to what it follows
        if is_smile:
            before = forms[at - 1]
            return start if capital or (before[-1:] in _STOPS and word[:1].isalpha()) else 0
        if mark[0] not in _STOPS:
            return start if self._ends_after_abbreviation(mark[:-1], word, capital) else 0
        if mark == "." and not spaced[at] and not closed:
            before = forms[at - 1]
            if self.cutter.is_abbreviation(before):
                return start if self._ends_after_abbreviation(before, word, capital) else 0
            if at == first + 1 and (before[0].isdigit() or not before.strip("IVX")):
                return 0  # the number of an item
            if len(before) == 1 and before.isupper() and forms[at - 2][-1:] == ".":
                return 0  # an initial that is also a word, after another
            if not capital and before.isalpha() and len(before) < 5:
                return start if spaced[start] and self._is_plain_word(before) else 0
        if capital:
            return start
        trails_off = ".." in mark or "…" in mark
        if word[:1].islower() and (closed or ahead > start):
            return 0  # the narrator goes on after a quotation
        return start if spaced[start] and not trails_off else 0

    def _is_plain_word(self, word: str) -> bool:
        return len(word) > 1 and bool(self.cutter.parts_of_speech(word))

    def _ends_after_abbreviation(self, abbreviation: str, word: str, capital: bool) -> bool:
        if not capital or (len(abbreviation) == 1 and abbreviation.isupper()):
            return False
        if self.cutter.key(abbreviation) in self.titles:
            return False
        classes = self.cutter.parts_of_speech(word)
        return bool(classes) and "PROPN" not in classes and not (word.isupper() and len(word) > 1)
