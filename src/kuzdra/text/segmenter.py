"""From a batch of texts to their words and sentences."""

import contextlib
import itertools
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from kuzdra.arrays import Bools, Ints, offsets
from kuzdra.errors import InputError
from kuzdra.text import layout, pieces
from kuzdra.text.sentences import sentence_starts
from kuzdra.text.stops import may_end_sentence
from kuzdra.text.tokens import Cutter

LONGEST_SENTENCE = 500
"""Text without punctuation is cut into sentences of so many words."""


@dataclass
class Segments:
    """The words of several texts, end to end."""

    forms: list[str]
    starts: list[int]
    ends: list[int]
    continues: list[bool]
    """Whether each word belongs to the same multiword token as the one before."""
    sentence_starts: list[int]
    """Each sentence's first word, and then the number of words."""
    text_starts: list[int]
    """Each text's first sentence, and then the number of sentences."""


class Segmenter:
    def __init__(self, cutter: Cutter, whole_words: Collection[str] = ()) -> None:
        """`whole_words` are the keys of a user's dictionary, which stay one token each."""
        self.conventions, self.parts_of_speech = cutter.conventions, cutter.parts_of_speech
        self._cutter, self._whole_words = cutter, whole_words

    def __call__(self, texts: Sequence[str]) -> Segments:
        if self.conventions.needs_tokens:
            raise InputError(
                "spaces do not separate the words of this model's treebank, so it needs given"
                " tokens: use --from conllu, or tag_tokens()"
            )
        split = pieces.splitter(self.conventions.keeps_acronyms, *self.conventions.reduced).split
        parts: list[str] = []
        for text in texts:
            parts += split(text, concurrent=False)
            parts.append("")  # an empty piece marks the end of each text
        edges = np.fromiter(map(len, parts), np.intp, len(parts)).cumsum()
        forms, starts, ends, continues, stops = self._cut(parts[1::2], edges[0::2], edges[1::2])
        if joined := self._join_dots(forms, starts, ends):
            stops.update(forms[dot - 1] for dot in joined)
            kept = np.ones(len(forms), bool)
            kept[joined] = False
            forms = list(itertools.compress(forms, kept.tolist()))
            starts, ends, continues = starts[kept], ends[kept], continues[kept]

        is_word = starts != ends
        text_ends = (~is_word).nonzero()[0]
        firsts = self._sentences(texts, forms, starts, ends, continues, stops, text_ends.tolist())
        sizes = text_ends.copy()
        sizes[1:] -= text_ends[:-1] + 1
        shifts = offsets([len(text) for text in texts])[:-1].repeat(sizes)
        bounds = np.array(firsts, np.intp)
        text_starts = bounds.searchsorted(text_ends)
        return Segments(
            list(filter(None, forms)),
            (starts[is_word] - shifts).tolist(),
            (ends[is_word] - shifts).tolist(),
            continues[is_word].tolist(),
            [*(bounds - text_ends.searchsorted(bounds)).tolist(), len(shifts)],
            [0, *text_starts.tolist()],
        )

    def divide(self, forms: list[str], spaced: list[bool], starts: list[int]) -> list[int]:
        """For given tokens: `starts`, which end with their number, and the sentences between."""
        stops = set(filter(may_end_sentence, set(itertools.filterfalse(str.isalpha, forms))))
        found = set(starts)
        for first, stop in itertools.pairwise(starts):
            if not stops.isdisjoint(forms[first : stop - 1]):
                own = [*forms[first:stop], ""], [*spaced[first:stop], True]
                found.update(
                    first + start for start in sentence_starts(self._cutter, *own, [0], stops)
                )
        return sorted(found)

    def _cut(
        self, written: list[str], starts: Ints, ends: Ints
    ) -> tuple[list[str], Ints, Ints, Bools, set[str]]:
        """Replace the pieces that hold several words, and find the words that may be stops."""
        cutter = self._cutter
        unusual = set(itertools.filterfalse(str.isalpha, written))
        unusual = set(itertools.filterfalse(str.isdigit, unusual))
        if cutter.unmarked_multiwords:
            unusual |= cutter.unmarked_multiwords.intersection(written)
        unusual.discard("")
        cuts = {piece: words for piece in unusual if (words := cutter.cut(piece))}
        lasts = unusual.difference(cuts).union(words[-1].form for words in cuts.values())
        stops = set(filter(may_end_sentence, lasts))
        if not cuts:
            return written, starts, ends, np.zeros(len(written), bool), stops

        places = list(itertools.compress(itertools.count(), map(cuts.__contains__, written)))
        found = [cuts[written[place]] for place in places]
        new_forms, new_starts, new_ends, new_continues = zip(*itertools.chain(*found), strict=True)
        forms: list[str] = []
        done = taken = 0
        for place, words in zip(places, found, strict=True):
            forms += written[done:place]
            forms += new_forms[taken : taken + len(words)]
            done, taken = place + 1, taken + len(words)
        forms += written[done:]
        counts = np.ones(len(written), np.intp)
        counts[places] = list(map(len, found))
        is_new = (counts > 1).repeat(counts)
        starts, ends = starts.repeat(counts), ends.repeat(counts)
        ends[is_new] = starts[is_new] + new_ends
        starts[is_new] += new_starts
        continues = np.zeros(len(forms), bool)
        continues[is_new] = new_continues
        return forms, starts, ends, continues, stops

    def _join_dots(self, forms: list[str], starts: Ints, ends: Ints) -> list[int]:
        """Give abbreviations their dots, and say where those stood."""
        joined, dot = [], 0
        with contextlib.suppress(ValueError):
            while dot := forms.index(".", dot + 1):
                word = forms[dot - 1]
                if (
                    word
                    and self._cutter.keeps_dot(word, forms[dot + 1])
                    and starts[dot] == ends[dot - 1] == starts[dot - 1] + len(word)
                ):
                    forms[dot - 1], ends[dot - 1] = word + ".", ends[dot]
                    joined.append(dot)
        return joined

    def _sentences(
        self,
        texts: Sequence[str],
        forms: list[str],
        starts: Ints,
        ends: Ints,
        continues: Bools,
        stops: set[str],
        text_ends: list[int],
    ) -> list[int]:
        """The first word of every sentence."""
        forced = {0, *(end + 1 for end in text_ends)}
        for text, end in zip(texts, text_ends, strict=True):
            if layout.has_line_break(text):
                breaks = np.fromiter(layout.forced_breaks(text, self.parts_of_speech), np.intp)
                forced.update(starts.searchsorted(breaks + (starts[end] - len(text))).tolist())
        spaced = [True, *(starts[1:] > ends[:-1]).tolist()]
        forced.update(sentence_starts(self._cutter, forms, spaced, sorted(forced), stops))
        firsts = []
        for start, end in itertools.pairwise(sorted(forced)):
            stop = end if forms[end - 1] else end - 1
            while start < stop:
                firsts.append(start)
                start += LONGEST_SENTENCE
                while start < stop and continues[start]:
                    start += 1
        return firsts
