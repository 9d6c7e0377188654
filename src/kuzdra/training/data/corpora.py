"""Read a recipe's corpora, and part them into training and development sentences."""

import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kuzdra import lang
from kuzdra.errors import InputError
from kuzdra.formats.columns import read_rows
from kuzdra.formats.corpora import GoldSentence, Label, read_corpus, read_sentences
from kuzdra.formats.files import read_lines
from kuzdra.tags import Tag, parse_features
from kuzdra.training.recipe import CorpusFile, Recipe

HELD_OUT_SHARE, HELD_OUT_WORDS = 0.07, 20_000


@dataclass
class Corpus:
    """One annotated file, read and parted."""

    file: CorpusFile
    tagset: str
    train: list[GoldSentence]
    dev: list[GoldSentence]


def load_corpora(recipe: Recipe) -> list[Corpus]:
    corpora = [_load(file, recipe) for file in recipe.corpus]
    if not any(any(sentence.labels) for sentence in training_sentences(corpora)):
        names = ", ".join(file.path for file in recipe.corpus if file.hold_out < 1)
        raise InputError(f"{names}: no word has a tag" if names else "name a file to train on")
    if not any(corpus.dev for corpus in corpora):
        words = sum(len(sentence.forms) for sentence in training_sentences(corpora))
        for corpus in corpora:
            _hold_out(corpus, min(HELD_OUT_SHARE, HELD_OUT_WORDS / words))
    # Corpora overlap, and a sentence that another one teaches is no test.
    held = {tuple(s.forms) for corpus in corpora for s in corpus.dev if len(s.forms) > 5}
    for corpus in corpora:
        corpus.train = [s for s in corpus.train if tuple(s.forms) not in held] or corpus.train
    return corpora


def training_sentences(corpora: Iterable[Corpus], tagset: str = "") -> Iterator[GoldSentence]:
    for corpus in corpora:
        if tagset in ("", corpus.tagset):
            yield from corpus.train


def _load(file: CorpusFile, recipe: Recipe) -> Corpus:
    if file.opencorpora:
        rows = read_rows(read_lines(file.path, recipe.encoding), file.path)
        read_row = lang.by_dictionary()["opencorpora"].read_corpus_row
        kind, sentences = "", list(read_sentences(rows, file.path, read_row))
    else:
        kind, sentences = read_corpus(file.path, recipe.encoding)

    dropped = set(recipe.dropped_features)

    @functools.cache
    def relabel(label: Label, optional: str | None) -> Label:
        tags = []
        for tag in label:
            kept = {n: v for n, v in tag.features.items() if not dropped & {n, "*"}}
            if tag.upos != file.missing:
                tags.append(Tag.of(tag.upos, kept))
                tags.append(Tag.of(tag.upos, {**parse_features(optional or "_"), **kept}))
        return tuple(dict.fromkeys(tags))

    for sentence in sentences:
        optional = (file.optional_features.get(lemma or "") for lemma in sentence.lemmas)
        sentence.labels = list(map(relabel, sentence.labels, optional))
    tagset = file.scheme or ("morphorueval" if kind == "morphorueval" else "ud")
    corpus = Corpus(file, tagset, sentences, [])
    _hold_out(corpus, file.hold_out)
    return corpus


def _hold_out(corpus: Corpus, share: float) -> None:
    run = max(1, min(corpus.file.hold_out_run, int(len(corpus.train) * share / 4)))
    sentences, corpus.train = corpus.train, []
    for index, sentence in enumerate(sentences):
        held = int((index // run + 1) * share) > int(index // run * share)
        (corpus.dev if held else corpus.train).append(sentence)
