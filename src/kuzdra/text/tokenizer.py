"""From a text to its words, in Python steps only for the few chunks that are not plain words."""

import bisect
import functools
import itertools
import re
import string
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from kuzdra.text import hyphenation
from kuzdra.text.normalize import MAX_WORD
from kuzdra.text.pieces import piece_pattern
from kuzdra.text.stops import may_end_sentence
from kuzdra.text.tokens import Cutter
from kuzdra.text.words import Change, Part, Words

IsNewForm = Callable[[str], bool]
"""Whether a key is an inflected form of one of the user's words."""

_OPENING, _CLOSING, _PAUSES = '(«"„“', ',.;:!?)»"”“…', ':;"”“—–-'
_CACHED_CHUNKS = 1 << 14
_MOST_PIECES_OF_WHOLE_WORD = 16


class _Cut(NamedTuple):
    parts: tuple[Part, ...]
    is_whole: bool
    """The chunk is one word, just as it is written."""
    stops: tuple[int, ...]
    """Which of the parts may end a sentence."""


class Tokenizer:
    """One quick pattern finds plain words and commas. Whatever else lies between two spaces is a
    chunk, which is cut into pieces by their shape, and those into words by the `Cutter`.
    """

    def __init__(
        self, cutter: Cutter, whole_words: Collection[str], is_new_form: IsNewForm | None
    ) -> None:
        conventions, alphabet = cutter.conventions, cutter.alphabet
        self._cutter, self._is_new_form = cutter, is_new_form
        self._whole_words = {
            key for key in whole_words if not key.isalpha() or key in conventions.multiwords
        }
        edges = {edge for key in self._whole_words for edge in (key[:1], key[-1:])}
        self._split = _chunk_pattern(alphabet.letters, reserved=edges).split
        self._pieces = piece_pattern(
            alphabet.apostrophes, conventions.keeps_acronyms, *conventions.reduced
        ).finditer
        self._plain_multiwords = {  # cannot, du
            spelling
            for key in conventions.multiwords
            for spelling in (key, key.capitalize(), key.upper())
        }
        self._cut_cached = functools.lru_cache(_CACHED_CHUNKS)(self._cut)

    def __call__(self, text: str) -> tuple[Words, list[int]]:
        """The words, and the places of those that may end a sentence."""
        found = self._split(text)  # in turn: a gap, a token or chunk, the same if it is a chunk
        chunks = found[2::3]
        del found[2::3]
        found.append("")
        edges = list(itertools.accumulate(map(len, found)))
        forms = found[1::2]
        words = Words(forms, edges[0::2], edges[1::2], [False] * len(forms))
        if self._plain_multiwords and not self._plain_multiwords.isdisjoint(forms):
            chunks = [c or f in self._plain_multiwords for c, f in zip(chunks, forms, strict=False)]

        changes: list[Change] = []
        stops, added = [], 0
        for at in itertools.compress(itertools.count(), chunks):
            cut = self._cut_cached if len(forms[at]) <= MAX_WORD else self._cut
            parts, is_whole, own_stops = cut(forms[at])
            for stop in own_stops:
                stops.append(at + added + stop)
            if not is_whole:
                changes.append((at, at + 1, parts))
                added += len(parts) - 1
        if changes:
            words = words.changed(changes)
        return self._join_dots(words, stops) if stops else (words, stops)

    def _join_dots(self, words: Words, stops: list[int]) -> tuple[Words, list[int]]:
        """Give abbreviations their dots."""
        forms, starts, ends, _ = words
        changes: list[Change] = []
        for dot in stops:
            word = forms[dot - 1]
            if (
                forms[dot] == "."
                and self._cutter.keeps_dot(forms[dot - 2], word, forms[dot + 1])
                and starts[dot] == ends[dot - 1] == starts[dot - 1] + len(word)
            ):
                changes.append((dot - 1, dot + 1, [Part(word + ".", 0, len(word) + 1)]))
        if not changes:
            return words, stops
        joined = [first for first, _, _ in changes]
        return words.changed(changes), [at - bisect.bisect_left(joined, at) for at in stops]

    def _cut(self, chunk: str) -> _Cut:
        if len(chunk.split(maxsplit=1)) > 1:
            mended, places = hyphenation.mend(chunk, self._cutter)
            parts = tuple(
                Part(form, places[start], places[end - 1] + 1, continues)
                for form, start, end, continues in self._parts(mended)
            )
        else:
            parts = tuple(self._parts(chunk))
        stops = tuple([at for at, part in enumerate(parts) if may_end_sentence(part.form)])
        return _Cut(parts, len(parts) == 1 and parts[0].form == chunk, stops)

    def _parts(self, chunk: str) -> list[Part]:
        parts = []
        for piece in self._pieces(chunk, concurrent=False):
            parts += self._cutter.cut(piece[0], piece.start())
        return list(self._join_whole_words(chunk, parts)) if self._whole_words else parts

    def _join_whole_words(self, chunk: str, parts: list[Part]) -> Iterator[Part]:
        """Join the longest runs of parts that spell a word of the user's dictionary."""
        first = 0
        while first < len(parts):
            part, stop = parts[first], first + 1
            if not part.continues:
                for last in range(stop, min(first + _MOST_PIECES_OF_WHOLE_WORD, len(parts))):
                    written = chunk[part.start : parts[last].end]
                    key = self._cutter.key(written)
                    if key in self._whole_words or (self._is_new_form and self._is_new_form(key)):
                        part, stop = Part(written, part.start, parts[last].end), last + 1
            yield part
            first = stop


def _chunk_pattern(letters: str, reserved: set[str]) -> re.Pattern[str]:
    """Its first group is a token or chunk, and its second a chunk.

    The `reserved` signs begin or end a word of the user's, so they are left inside their chunks.
    """

    def any_of(signs: str) -> str:
        free = re.escape("".join(sign for sign in signs if sign not in reserved))
        return f"[{free}]" if free else r"[^\s\S]"

    letter = f"[{string.ascii_letters}{''.join(filter(str.isalpha, letters))}]"
    then_space = rf"(?= |{any_of(_CLOSING)}*+(?!\S))"
    tokens = [
        f"{letter}++{then_space}",
        f"{any_of(',»')}(?!,)",
        f"[0-9]++{then_space}",
        f"{any_of(_OPENING)}(?={letter}|[0-9])",
        rf"{any_of(_PAUSES)}(?!\S)",
        rf"{any_of(')')}(?!\))",
    ]
    # A possessive group would do, but `re` gets those wrong in Python 3.11.2, which Debian 12 has.
    chunk = rf"\S++(?:{hyphenation.BREAK}\S++)*"
    return re.compile(rf"(?=\S)({'|'.join(tokens)}|({chunk}))")
