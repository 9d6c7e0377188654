"""Tag a stream of texts a batch at a time, and part each batch's columns into docs."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from kuzdra.doc import Doc, Origin
from kuzdra.errors import InputError
from kuzdra.runtime.engine import Tagged
from kuzdra.text.segmenter import Segments

BATCH_CHARACTERS, BATCH_TEXTS = 120_000, 5000

Result = tuple[Segments, Tagged]


def tag_in_batches(
    texts: Iterable[str], tag: Callable[[list[str]], Result], origin: Origin, jobs: int
) -> Iterator[Doc]:
    """A wrong argument is refused at once, though the texts are read only as docs are asked for."""
    if isinstance(texts, str):
        raise TypeError("this takes many texts; for one, call the tagger itself or lemmatize()")
    if hasattr(texts, "columns"):
        raise TypeError('a table would give only its column names: pass a column, frame["text"]')
    if jobs < 1:
        raise InputError("jobs must be at least 1")
    results: Iterator[tuple[list[str], Result]]
    if jobs == 1:
        results = ((batch, tag(batch)) for batch in _batches(texts))
    else:
        from kuzdra.parallel import ordered_map

        ours, theirs = itertools.tee(_batches(texts))
        results = zip(ours, ordered_map(tag, theirs, jobs), strict=True)
    return (doc for batch, result in results for doc in _docs(batch, *result, origin))


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += len(text) if isinstance(text, str) else 0
        if size >= BATCH_CHARACTERS or len(batch) >= BATCH_TEXTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _docs(texts: list[str], segments: Segments, tagged: Tagged, origin: Origin) -> Iterator[Doc]:
    columns = (segments.forms, segments.starts, segments.ends, segments.continues, *tagged)
    for text, (first, last) in zip(texts, itertools.pairwise(segments.text_starts), strict=True):
        bounds = segments.sentence_starts[first : last + 1]
        words = slice(bounds[0], bounds[-1])
        own: list[Any] = [column[words] for column in columns]
        own.append([bound - bounds[0] for bound in bounds])
        yield Doc(text, *own, origin=origin)  # type: ignore[misc]
