"""Tag the gold text, align the result with it, and count."""

import functools
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from kuzdra.arrays import Floats
from kuzdra.errors import InputError
from kuzdra.evaluation import metrics
from kuzdra.evaluation.alignment import (
    PlacedWord,
    check_same_text,
    corpus_words,
    doc_words,
    sentence_spans,
)
from kuzdra.evaluation.mistakes import LemmaMistake, lemma_mistakes
from kuzdra.evaluation.overlap import share_seen
from kuzdra.formats.corpora import GoldSentence, read_corpus
from kuzdra.formats.files import PathLike
from kuzdra.formats.sanity import refuse_strange_words
from kuzdra.tagger import Tagger, load

_RESAMPLES = 1000
_CONFIDENCE_BINS = 15


@dataclass
class Evaluation:
    """Scores are percentages. Where the tokens are not the gold ones, they are F1 scores."""

    sentences: list[GoldSentence]
    gold: list[PlacedWord]
    predicted: list[PlacedWord]
    is_morphorueval: bool
    seen_in_training: float = 0.0
    """The share of the gold sentences that the model was trained on."""
    tagger: Tagger | None = None

    @functools.cached_property
    def pairs(self) -> list[tuple[PlacedWord, PlacedWord]]:
        """Each gold word that counts, and the predicted word in the same place."""
        if self.has_gold_tokens:
            pairs = list(zip(self.gold, self.predicted, strict=True))
        else:
            found = {word.span: word for word in self.predicted}
            pairs = [(word, found[word.span]) for word in self.gold if word.span in found]
        return [pair for pair in pairs if self._counts(pair[0])]

    @functools.cached_property
    def has_gold_tokens(self) -> bool:
        return [word.span for word in self.gold] == [word.span for word in self.predicted]

    @property
    def judges(self) -> dict[str, metrics.Judge]:
        return metrics.MORPHORUEVAL if self.is_morphorueval else metrics.CONLL

    @property
    def words(self) -> int:
        return sum(map(self._counts, self.gold))

    @functools.cached_property
    def scores(self) -> dict[str, float]:
        scores = {name: _percent(*counts.sum(axis=1)) for name, counts in self._tallies.items()}
        ours, theirs = sentence_spans(self.gold), sentence_spans(self.predicted)
        if ours != theirs or not self.has_gold_tokens:
            scores["SentenceEnds"] = _percent(2 * len(ours & theirs), len(ours) + len(theirs))
        return scores

    @functools.cached_property
    def intervals(self) -> dict[str, tuple[float, float]]:
        """95% bootstrap intervals, from resampling the sentences."""
        random, size = np.random.default_rng(0), len(self.sentences)
        tallies = np.stack(list(self._tallies.values()))
        draws = (
            np.bincount(random.integers(size, size=size), minlength=size) for _ in range(_RESAMPLES)
        )
        sums = np.stack([tallies @ weights for weights in draws])
        bounds = np.percentile(
            100 * sums[..., 0] / np.maximum(sums[..., 1], 1), [2.5, 97.5], axis=0
        )
        return {name: tuple(bounds[:, n].tolist()) for n, name in enumerate(self._tallies)}

    @functools.cached_property
    def calibration_error(self) -> float | None:
        """How far `confidence` is, on average over 15 bins, from the share of whole tags right."""
        if self.tagger is None or self.is_morphorueval or not self.pairs:
            return None
        confidence = np.array([predicted.confidence for _, predicted in self.pairs])
        right = np.array([metrics.same_tag(*pair) for pair in self.pairs])
        bins = np.minimum(confidence * _CONFIDENCE_BINS, _CONFIDENCE_BINS - 1).astype(int)
        return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))

    @functools.cached_property
    def lemma_mistakes(self) -> list[LemmaMistake]:
        """The forms whose lemma is wrong, the commonest first, with their sentences' ids."""
        return lemma_mistakes(self.pairs, self.sentences, self.judges["Lemmas"])

    def write_report(self, path: PathLike) -> None:
        """One self-contained HTML page. It needs the `report` extra."""
        from kuzdra.evaluation.report import write_report

        write_report(self, path)

    def _counts(self, gold: PlacedWord) -> bool:
        return not self.is_morphorueval or metrics.counts_in_morphorueval(gold)

    @functools.cached_property
    def _tallies(self) -> dict[str, Floats]:
        """For each score, a (2, sentences) table of what is right and what is counted."""

        def by_sentence(words: Iterable[PlacedWord]) -> Floats:
            numbers = np.array([word.sentence for word in words], np.intp)
            return np.bincount(numbers, minlength=len(self.sentences)).astype(float)

        total = by_sentence(filter(self._counts, self.gold))
        if not self.is_morphorueval:  # F1 divides by the mean of the two numbers of words
            total *= (len(self.gold) + len(self.predicted)) / 2 / len(self.gold)
        judges = self.judges if self.has_gold_tokens else {"Words": lambda *_: True, **self.judges}
        tallies = {
            name: np.stack([by_sentence(pair[0] for pair in self.pairs if judge(*pair)), total])
            for name, judge in judges.items()
        }
        if self.is_morphorueval:
            tallies["Sentences"] = np.stack([tallies["Tokens"][0] == total, np.ones_like(total)])
        return tallies


def evaluate(
    gold: PathLike | Sequence[PathLike],
    model: Tagger | PathLike | None = None,
    *,
    predicted: PathLike | None = None,
    raw_text: bool = False,
    encoding: str = "utf-8",
    any_text: bool = False,
) -> Evaluation:
    """Score a model, or a file of any tool's output, against one gold file or several pooled.

    The model gets the gold tokens or, with `raw_text`, only the text and its paragraphs. Gold
    text whose words it hardly knows is refused as the wrong language, unless `any_text` is set.
    """
    if (model is None) == (predicted is None):
        raise InputError("give either a model (-m) or a predicted file (--predicted)")
    paths = [gold] if isinstance(gold, str | os.PathLike) else gold
    corpora = [read_corpus(path, encoding) for path in paths]
    sentences = [sentence for _, corpus in corpora for sentence in corpus]
    kinds = {kind == "morphorueval" for kind, _ in corpora}
    if len(kinds) != 1 or not sentences:
        raise InputError("name gold files that have words in them, all in one format")
    is_morphorueval = kinds.pop()
    if model is None:
        assert predicted is not None
        text, words = corpus_words(sentences)
        their_text, theirs = corpus_words(read_corpus(predicted, encoding)[1])
        check_same_text(text, their_text, os.fspath(predicted))
        return Evaluation(sentences, words, theirs, is_morphorueval)
    tagger = model if isinstance(model, Tagger) else load(model)
    for path, (kind, corpus) in zip(paths, corpora, strict=True):
        if not any_text and kind != "words":  # a list of words is meant to hold new ones
            forms = (form for sentence in corpus for form in sentence.forms)
            refuse_strange_words(tagger, forms, os.fspath(path))
    if is_morphorueval and "morphorueval" in tagger.tagsets and tagger.source.tagset is None:
        tagger = tagger.with_tagset("morphorueval")
    return evaluate_sentences(sentences, tagger, is_morphorueval, raw_text)


def evaluate_sentences(
    sentences: list[GoldSentence], tagger: Tagger, is_morphorueval: bool, raw_text: bool = False
) -> Evaluation:
    _, gold = corpus_words(sentences)
    if raw_text:
        texts = (("\n\n" if each.starts_paragraph else " ") + each.text for each in sentences)
        predicted = doc_words(tagger("".join(texts)))
    else:
        doc = tagger.tag_tokens(sentence.forms for sentence in sentences)
        read = zip(gold, doc.tags, doc.lemmas, doc.confidences, doc.known, strict=True)
        predicted = [PlacedWord(*word[:4], *columns) for word, *columns in read]  # type: ignore[arg-type]
    trained_on = tagger.archive().section("checksums")
    seen = share_seen((sentence.forms for sentence in sentences), trained_on)
    return Evaluation(sentences, gold, predicted, is_morphorueval, seen, tagger)


def _percent(right: float, total: float) -> float:
    return float(100 * right / total) if total else 0.0
