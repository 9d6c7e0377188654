"""A spaCy component: `spacy.blank("ru").add_pipe("kuzdra")`.

spaCy imports this module for every pipeline, so the tagger is loaded only when it is first used.
"""

import functools
import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Self

import numpy as np
from spacy import attrs
from spacy.language import Language
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc
from spacy.util import minibatch

import kuzdra
from kuzdra.tags import Tag

_COLUMNS = [attrs.POS, attrs.TAG, attrs.MORPH, attrs.LEMMA]


class Component:
    """Fills `pos_`, `tag_`, `morph` and `lemma_` on spaCy's own tokens."""

    def __init__(
        self, nlp: Language, model: str, tagset: str | None, dictionary: str | None, careful: bool
    ) -> None:
        self.vocab, self.model, self.tagset, self.dictionary = nlp.vocab, model, tagset, dictionary
        self.careful = careful

    @functools.cached_property
    def tagger(self) -> "kuzdra.Tagger":
        return kuzdra.load(
            self.model, tagset=self.tagset, dictionary=self.dictionary, careful=self.careful
        )

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):  # type: ignore[no-untyped-call]
            self._annotate(batch)
            yield from batch

    def _annotate(self, docs: list[Doc]) -> None:
        strings = self.vocab.strings
        table = np.concatenate(
            [doc.to_array([attrs.ORTH, attrs.SENT_START, attrs.SPACY]) for doc in docs]
        )
        hashes, rows = np.unique(table[:, 0], return_inverse=True)
        distinct = [strings[key] for key in hashes.tolist()]
        is_word = np.array([not text.isspace() for text in distinct], bool)[rows]
        forms = list(map(distinct.__getitem__, rows[is_word].tolist()))
        edges = [0, *itertools.accumulate(map(len, docs))]
        before = np.concatenate([[0], is_word.cumsum()])
        starts = {*before[edges].tolist(), *before[:-1][table[:, 1] == 1].tolist()}
        # Where no earlier component has found the sentences, punctuation and blank lines do.
        if not all(doc.has_annotation("SENT_START") for doc in docs):
            is_break = np.array([text.count("\n") > 1 for text in distinct], bool)[rows]
            starts.update(before[:-1][is_break].tolist())
            spaced = np.roll((table[:, 2] == 1) | ~is_word, 1)[is_word].tolist()
            starts = set(self.tagger.segmenter.divide(forms, spaced, sorted(starts)))
        bounds = itertools.pairwise(sorted(starts))
        tagged = self.tagger.tag_tokens(forms[first:stop] for first, stop in bounds)

        values: Any = np.empty((len(table), len(_COLUMNS)), np.uint64)
        values[:, :3], values[:, 3] = self._ids(Tag("SPACE")), table[:, 0]
        numbers = {tag: number for number, tag in enumerate(set(tagged.tags))}
        ids = np.array([self._ids(tag) for tag in numbers], np.uint64).reshape(-1, 3)
        values[is_word, :3] = ids[list(map(numbers.__getitem__, tagged.tags))]
        lemma_ids = {lemma: strings.add(lemma) for lemma in set(tagged.lemmas)}
        values[is_word, 3] = np.fromiter(map(lemma_ids.__getitem__, tagged.lemmas), np.uint64)
        for doc, (first, stop) in zip(docs, itertools.pairwise(edges), strict=True):
            doc.from_array(_COLUMNS, values[first:stop])

    def _ids(self, tag: Tag) -> tuple[int, int, int]:
        pos = IDS.get(tag.upos, IDS["X"])
        return pos, self.vocab.strings.add(tag.upos), self.vocab.morphology.add(tag.feats)

    def to_bytes(self, **_: Any) -> bytes:
        return self.tagger.to_bytes()

    def from_bytes(self, data: bytes, **_: Any) -> Self:
        self.tagger = kuzdra.Tagger.from_bytes(data)
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        """A model and dictionary of the user's are saved too, so the pipeline stands alone."""
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **_: Any) -> Self:
        return self.from_bytes(Path(path).read_bytes())


@Language.factory(
    "kuzdra",
    assigns=["token.pos", "token.tag", "token.morph", "token.lemma"],
    default_config={"model": None, "tagset": None, "dictionary": None, "careful": False},
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    tagset: str | None,
    dictionary: str | None,
    careful: bool,
) -> Component:
    """Without `model`, the bundled model of the pipeline's language."""
    return Component(nlp, model or str(nlp.lang), tagset, dictionary, careful)
