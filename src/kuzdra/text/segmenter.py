"""From a batch of texts to their words and sentences."""

import bisect
import itertools
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from kuzdra.errors import InputError
from kuzdra.text.layout import forced_breaks
from kuzdra.text.sentences import sentence_starts
from kuzdra.text.stops import may_end_sentence
from kuzdra.text.tokenizer import IsNewForm, Tokenizer
from kuzdra.text.tokens import Cutter
from kuzdra.text.words import Words

LONGEST_SENTENCE = 500
"""Text without punctuation is cut into sentences of so many words."""


@dataclass(slots=True)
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
    """Has each text cut into words, and finds its sentences from line breaks and punctuation."""

    def __init__(
        self,
        cutter: Cutter,
        whole_words: Collection[str] = (),
        is_new_form: IsNewForm | None = None,
    ) -> None:
        """`whole_words` are the keys of a user's dictionary, which stay one token each.

        So do their inflected forms, which are too many to list.
        """
        self.conventions, self._cutter = cutter.conventions, cutter
        self._tokenize = Tokenizer(cutter, whole_words, is_new_form)

    def __call__(self, texts: Sequence[str]) -> Segments:
        if self.conventions.needs_tokens:
            raise InputError(
                "spaces do not separate the words of this model's treebank, so it needs given"
                " tokens: use --from conllu, or tag_tokens()"
            )
        found = Segments([], [], [], [], [], [0])
        for text in texts:
            words, stops = self._tokenize(text)
            for first in self._sentences(text, words, stops):
                found.sentence_starts.append(len(found.forms) + first)
            found.text_starts.append(len(found.sentence_starts))
            for column in words:
                column.pop()  # the empty form
            found.forms += words.forms
            found.starts += words.starts
            found.ends += words.ends
            found.continues += words.continues
        found.sentence_starts.append(len(found.forms))
        return found

    def divide(self, forms: list[str], spaced: list[bool], starts: list[int]) -> list[int]:
        """For given tokens: `starts`, which end with their number, and the sentences between."""
        found = set(starts)
        for first, stop in itertools.pairwise(starts):
            own = forms[first:stop]
            if stops := [at for at, form in enumerate(own[:-1]) if may_end_sentence(form)]:
                is_spaced = [*spaced[first:stop], True].__getitem__
                inner = sentence_starts(self._cutter, [*own, ""], is_spaced, stops, [0])
                found.update(first + start for start in inner)
        return sorted(found)

    def _sentences(self, text: str, words: Words, stops: list[int]) -> Iterator[int]:
        """The first word of every sentence."""
        count, starts = len(words.forms) - 1, [0]
        if len(lines := text.splitlines(keepends=True)) > 1:
            breaks = forced_breaks(lines, self._cutter.parts_of_speech)
            starts += [bisect.bisect_left(words.starts, offset) for offset in breaks]
        if stops and stops[0] < count - 1:
            found = sentence_starts(self._cutter, words.forms, words.is_spaced, stops, starts)
            starts = sorted([*starts, *found])
        starts.append(count)
        for start, stop in itertools.pairwise(starts):
            while start < stop:
                yield start
                start += LONGEST_SENTENCE
                while start < stop and words.continues[start]:
                    start += 1
