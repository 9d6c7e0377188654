"""Where a Russian token's time goes, beside the machine's integer matrix rate. It needs onnx."""

import time
from collections import Counter

import numpy as np
from common import row, run, time_calls
from speed import read_texts

import kuzdra
from kuzdra.runtime.network import Graph
from kuzdra.training.networks import graph


def stages(data):
    """Microseconds a token."""
    tagger, spent = kuzdra.load("ru"), Counter()
    engine = tagger._parts.engine
    time_calls(tagger, "segmenter", spent, "tokens and sentences")
    time_calls(engine, "_look_up", spent, "new words and the cache")
    time_calls(engine.context, "graph", spent, "context network")
    time_calls(engine, "_lemmas", spent, "lemmas")
    texts, tokens = read_texts(str(data / "ru/test/speed.txt.xz")), 0
    started = time.perf_counter()
    for doc in tagger.pipe(texts):
        for token in doc:
            _ = token.upos, token.feats, token.lemma
        tokens += len(doc)
    spent["the rest"] = time.perf_counter() - started - spent.total()
    for label, seconds in spent.items():
        row(label, 1e6 * seconds / tokens)


def common_words(data):
    """The size of each model's table, and the percentage of tokens and distinct words in it."""
    for model in ("ru", "en"):
        tagger = kuzdra.load(model)
        common = set(tagger.archive().section("common_words")["forms"])
        forms = tagger.segmenter(read_texts(str(data / model / "test/speed.txt.xz"))).forms
        shares = (100 * np.mean([form in common for form in each]) for each in (forms, set(forms)))
        row(model, len(common), *shares)


def matrix_rate(data):
    """Billions of multiply-adds a second, in one large product."""
    size, builder = 1024, graph.GraphBuilder()
    values, weight = np.random.default_rng(0).random((2, size, size), np.float32)
    product = builder.product(builder.input("x", np.float32, 2), 0, 1, weight, weight[0])
    multiply = Graph(builder.serialize(product, np.float32), "product")
    started = time.perf_counter()
    for _ in range(100):
        multiply({"x": values})
    row(100 * size**3 / (time.perf_counter() - started) / 1e9)


if __name__ == "__main__":
    run(__doc__, [stages, common_words, matrix_rate])
