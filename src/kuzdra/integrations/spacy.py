"""A spaCy component: `spacy.blank("ru").add_pipe("kuzdra")`.

spaCy imports this module for every pipeline, so the tagger is loaded only when it is first used.
"""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Self

import numpy as np
from spacy import attrs
from spacy.language import Language
from spacy.parts_of_speech import IDS
from spacy.pipeline import Pipe
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch, registry

import kuzdra
from kuzdra.integrations.spacy_settings import Settings
from kuzdra.tags import Tag

Score = Callable[..., dict[str, Any]]

_COLUMNS = [attrs.POS, attrs.TAG, attrs.MORPH, attrs.LEMMA]


class Component(Pipe):
    """Fills `pos_`, `tag_`, `morph` and `lemma_` on spaCy's own tokens."""

    def __init__(
        self, nlp: Language, name: str, settings: Settings, overwrite: bool, scorer: Score | None
    ) -> None:
        self.vocab, self.language, self.name = nlp.vocab, str(nlp.lang), name
        self.settings, self.overwrite, self.scorer = settings, overwrite, scorer

    @functools.cached_property
    def tagger(self) -> "kuzdra.Tagger":
        return self.settings.load(self.language)

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(stream, batch_size):  # type: ignore[no-untyped-call]
            try:
                self._annotate(batch)
            except Exception as error:
                self.get_error_handler()(self.name, self, batch, error)
            else:
                yield from batch

    def _annotate(self, docs: list[Doc]) -> None:
        """All the docs' tokens are rows of one table, since spaCy's `Token` objects are slow."""
        strings = self.vocab.strings
        table = np.concatenate(
            [doc.to_array([attrs.ORTH, attrs.SENT_START, attrs.SPACY]) for doc in docs]
        )
        hashes, rows = np.unique(table[:, 0], return_inverse=True)
        distinct = [strings[key] for key in hashes.tolist()]
        is_word = np.array([not text.isspace() for text in distinct], bool)[rows]
        forms = list(map(distinct.__getitem__, rows[is_word].tolist()))
        words_before = np.concatenate([[0], is_word.cumsum()])

        is_blank_line = np.array([text.count("\n") > 1 for text in distinct], bool)[rows]
        is_spaced = np.roll((table[:, 2] == 1) | ~is_word, 1)[is_word].tolist()
        spans = list(itertools.pairwise([0, *itertools.accumulate(map(len, docs))]))
        sentences: list[list[str]] = []
        for doc, (first, stop) in zip(docs, spans, strict=True):
            # Where no earlier component has found the sentences, punctuation and blank lines do.
            is_divided = doc.has_annotation("SENT_START")
            opens = table[first:stop, 1] == 1 if is_divided else is_blank_line[first:stop]
            words = slice(words_before.item(first), words_before.item(stop))
            own, marked = forms[words], words_before[first:stop][opens] - words.start
            starts = sorted({0, *marked.tolist(), len(own)})
            if not is_divided:
                starts = self.tagger.segmenter.divide(own, is_spaced[words], starts)
            sentences += (own[start:end] for start, end in itertools.pairwise(starts))

        values: Any = np.empty((len(table), len(_COLUMNS)), np.uint64)
        values[:, :3], values[:, 3] = self._ids(Tag("SPACE")), table[:, 0]
        values[is_word] = self._values(self.tagger.tag_tokens(sentences))
        for doc, (first, stop) in zip(docs, spans, strict=True):
            new = values[first:stop]
            if not self.overwrite:
                old = doc.to_array(_COLUMNS)
                new = np.where(old != 0, old, new)
            doc.from_array(_COLUMNS, new)

    def _values(self, tagged: "kuzdra.Doc") -> Any:
        """A row of `_COLUMNS` for each word, as spaCy's numbers."""
        values = np.empty((len(tagged), len(_COLUMNS)), np.uint64)
        numbers = {tag: number for number, tag in enumerate(set(tagged.tags))}
        ids = np.array([self._ids(tag) for tag in numbers], np.uint64).reshape(-1, 3)
        values[:, :3] = ids[list(map(numbers.__getitem__, tagged.tags))]
        lemma_ids = {lemma: self.vocab.strings.add(lemma) for lemma in set(tagged.lemmas)}
        values[:, 3] = np.fromiter(map(lemma_ids.__getitem__, tagged.lemmas), np.uint64)
        return values

    def _ids(self, tag: Tag) -> tuple[int, int, int]:
        pos = IDS.get(tag.upos, IDS["X"])
        return pos, self.vocab.strings.add(tag.upos), self.vocab.morphology.add(tag.feats)

    def to_bytes(self, **_: Any) -> bytes:
        """A model and dictionary of the user's are saved too, so the pipeline stands alone."""
        return self.settings.save(self.tagger)

    def from_bytes(self, data: bytes, **_: Any) -> Self:
        self.tagger = self.settings.restore(data)
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **_: Any) -> Self:
        return self.from_bytes(Path(path).read_bytes())


def score(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    """What spaCy's own tagger, morphologiser and lemmatiser report."""
    examples = list(examples)
    scores: dict[str, Any] = {}
    for attribute in ("tag", "pos", "lemma"):
        scores |= Scorer.score_token_attr(examples, attribute, **options)
    options["getter"] = lambda token, _: token.morph.key
    scores |= Scorer.score_token_attr(examples, "morph", **options)
    return scores | Scorer.score_token_attr_per_feat(examples, "morph", **options)


registry.scorers.register("kuzdra.scorer.v1", func=lambda: score)


@Language.factory(
    "kuzdra",
    assigns=["token.pos", "token.tag", "token.morph", "token.lemma"],
    default_config={
        **dict.fromkeys(["model", "tagset", "dictionary", "careful"]),
        "encoding": "utf-8",
        "overwrite": True,
        "scorer": {"@scorers": "kuzdra.scorer.v1"},
    },
    # It does not learn, so its scores have no say in choosing a pipeline's best epoch.
    default_score_weights={
        **dict.fromkeys(["tag_acc", "pos_acc", "morph_acc", "lemma_acc"], 0.0),
        "morph_per_feat": None,
    },
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    tagset: str | None,
    dictionary: Any,
    careful: bool | None,
    encoding: str,
    overwrite: bool,
    scorer: Score | None,
) -> Component:
    settings = Settings(model, tagset, dictionary, careful, encoding)
    return Component(nlp, name, settings, overwrite, scorer)
