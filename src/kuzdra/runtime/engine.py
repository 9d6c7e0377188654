"""From sentences of words to their tags and lemmas."""

import bisect
import itertools
import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kuzdra.arrays import Floats, Ints, ranges, time_major_places
from kuzdra.runtime.cache import PADDING, Encoded, WordCache
from kuzdra.runtime.encoder import WordEncoder
from kuzdra.runtime.lemmas import Contested, Lemmatizer, neighbours
from kuzdra.runtime.network import Graph
from kuzdra.runtime.scheme import unpack
from kuzdra.tags import Tag

STEP_WORDS = 70_000
"""So many words are looked up, sorted by sentence length and lemmatised together."""
RUN_WORDS = 400
"""So many go through the context network at once; their activations fit the processor's cache."""
ENCODER_WORDS = 1200
LONGEST_CONTEXT = 1000

_UNLIKELY = 1e-3
_ALLOWED = np.uint8(200)


class Tagged(NamedTuple):
    tags: list[Tag]
    lemmas: list[str]
    confidences: list[float]
    known: list[bool]


class Engine:
    def __init__(self, encoder: WordEncoder, name: str) -> None:
        model, scheme = encoder.model, encoder.scheme
        self.tags, self.encoder = scheme.tags, encoder
        self.context = Graph(scheme.context, name)
        self.lemmatizer = Lemmatizer(
            scheme.lemmas, scheme.tags, scheme.closeness, model.lexicon, model.normalizer
        )
        self._cache = WordCache(model.lexicon)
        self._lock = threading.Lock()

    def tag(self, forms: list[str], sentence_starts: Sequence[int]) -> Tagged:
        """`sentence_starts` ends with the number of words."""
        result = Tagged([], [], [], [])
        starts = _bounded(sentence_starts)
        first = 0
        while first < len(starts) - 1:
            last = bisect.bisect(starts, starts[first] + STEP_WORDS) - 1
            bounds = np.array(starts[first : last + 1]) - starts[first]
            step = self._tag_step(forms[starts[first] : starts[last]], bounds)
            for index, values in enumerate(step):
                result[index].extend(values)  # type: ignore[arg-type]
            first = last
        return result

    def distribution(self, forms: list[str], index: int) -> list[float]:
        """Each tag's probability for one word of a sentence."""
        return self._run_around(forms, index)[-1]

    def readings(self, forms: list[str], index: int) -> list[tuple[Tag, str, float]]:
        """The likely tags and lemmas of one word of a sentence, the tagger's own choice first."""
        cache, rows, index, shares = self._run_around(forms, index)
        ranked = sorted(range(len(shares)), key=lambda tag: -shares[tag])
        likely = [tag for tag in ranked if shares[tag] > _UNLIKELY] or ranked[:1]
        row = rows.item(index)
        if entry := self.encoder.fixed.entry(cache.keys[row], cache.clean[row]):
            return [(entry.applied_to(self.tags[tag]), entry.lemma, shares[tag]) for tag in likely]
        around = [cache.keys[each] for each in neighbours(rows.tolist(), index, 0, len(rows))]
        lemmas = self._lemmas(cache, np.full(len(likely), row), np.array(likely))
        best, *others = (
            (self.tags[tag], rival, shares[tag] * share)
            for tag, lemma in zip(likely, lemmas, strict=True)
            for rival, share in self.lemmatizer.weigh(lemma, around)
        )
        return [best, *sorted((r for r in others if r[2] > _UNLIKELY), key=lambda r: -r[2])]

    def _run_around(self, forms: list[str], index: int) -> tuple[WordCache, Ints, int, list[float]]:
        """The rows of a word's context, its place among them, and its tags' probabilities."""
        start = index - index % LONGEST_CONTEXT
        forms, place = forms[start : start + LONGEST_CONTEXT], index - start
        cache, rows = self._look_up(forms, [0, len(forms)])
        shares = self._run(cache.encoded, rows, np.array([len(rows)]))[place].tolist()
        return cache, rows, place, shares

    def _tag_step(self, forms: list[str], bounds: Ints) -> Tagged:
        cache, rows = self._look_up(forms, bound_list := bounds.tolist())
        encoded = cache.encoded
        tags, confidences = np.empty(len(forms), np.intp), np.empty(len(forms), np.float32)
        lengths = bounds[1:] - bounds[:-1]
        for sentences in _runs(lengths):
            words = ranges(bounds[sentences], lengths[sentences])
            probabilities = self._run(encoded, rows[words], lengths[sentences])
            tags[words] = best = probabilities.argmax(axis=1)
            confidences[words] = probabilities[np.arange(len(best)), best]

        lemmas = self._lemmas(cache, rows, tags)
        row_list = rows.tolist()
        for index in [index for index, lemma in enumerate(lemmas) if type(lemma) is Contested]:
            sentence = bisect.bisect(bound_list, index)
            around = neighbours(row_list, index, bound_list[sentence - 1], bound_list[sentence])
            rivals = self.lemmatizer.weigh(lemmas[index], [cache.keys[row] for row in around])
            lemmas[index], _ = rivals[0]
        named = list(map(self.tags.__getitem__, tags.tolist()))
        if self.encoder.fixed:
            for index, row in enumerate(row_list):
                if entry := self.encoder.fixed.entry(cache.keys[row], cache.clean[row]):
                    named[index], lemmas[index] = entry.applied_to(named[index]), entry.lemma
        return Tagged(named, lemmas, confidences.tolist(), encoded.known[rows].tolist())

    def _look_up(self, forms: list[str], bounds: list[int]) -> tuple[WordCache, Ints]:
        forms = self.encoder.model.normalizer.unmask_openings(forms, bounds)
        with self._lock:
            if self._cache.is_full:
                self._cache = WordCache(self.encoder.model.lexicon)
            cache = self._cache
            rows = np.fromiter(map(cache.rows.get, forms, itertools.repeat(PADDING)), np.intp)
            missing = (rows == PADDING).nonzero()[0]
            missing_forms = [forms[index] for index in missing.tolist()]
            new = list(dict.fromkeys(missing_forms))
            try:
                for start in range(0, len(new), ENCODER_WORDS):
                    part = new[start : start + ENCODER_WORDS]
                    cache.add(part, *self.encoder(part))
            except BaseException:  # Ctrl-C may have left its columns at different lengths
                self._cache = WordCache(self.encoder.model.lexicon)
                raise
        rows[missing] = list(map(cache.rows.__getitem__, missing_forms))
        return cache, rows

    def _run(self, encoded: Encoded, rows: Ints, lengths: Ints) -> Floats:
        """The tags' probabilities for the words of some sentences, the longest of which is last."""
        places = time_major_places(lengths)
        grid = np.full(lengths[-1] * len(lengths), PADDING)
        grid[places] = rows
        steering = unpack(encoded.agreeing.take(rows, axis=0), len(self.tags))
        steering *= encoded.bonuses[rows, None]
        allowed = unpack(self.encoder.allowed_in_sentences(encoded, rows, lengths), len(self.tags))
        allowed *= _ALLOWED
        steering += allowed
        return self.context(
            {
                "vectors": encoded.vectors.take(grid.reshape(-1, len(lengths)), axis=0),
                "lengths": lengths.astype(np.int32),
                "places": places,
                "steering": steering,
            }
        )

    def _lemmas(self, cache: WordCache, rows: Ints, tags: Ints) -> list[str]:
        distinct, places = np.unique(rows * len(self.tags) + tags, return_inverse=True)
        pairs = distinct.tolist()
        if new := list(itertools.filterfalse(cache.lemmas.__contains__, pairs)):
            new_rows, new_tags = np.divmod(new, len(self.tags))
            found = self.lemmatizer(cache.words(new_rows), new_tags)
            cache.lemmas.update(zip(new, found, strict=True))
        lemmas = np.fromiter(map(cache.lemmas.__getitem__, pairs), object, len(pairs))
        result: list[str] = lemmas[places].tolist()
        return result


def _bounded(starts: Sequence[int]) -> list[int]:
    """Without empty sentences, and with very long ones in parts."""
    parts = (range(start, end, LONGEST_CONTEXT) for start, end in itertools.pairwise(starts))
    return [*itertools.chain.from_iterable(parts), starts[-1]]


def _runs(lengths: Ints) -> Iterator[Ints]:
    """The sentences by length, in groups that fill a run together with their padding."""
    order = lengths.argsort(kind="stable")
    ordered = lengths[order].tolist()
    end = len(order)
    while end:
        longest = ordered[end - 1]
        start = max(end - max(RUN_WORDS // longest, 4), bisect.bisect_left(ordered, longest * 0.6))
        yield order[start:end]
        end = start
