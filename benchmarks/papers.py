"""Train and score the rows of docs/papers.md."""

from common import morphorueval_tests, row, run, slashed, trained

import kuzdra

CONTEXTS = [(1, 1), (0, 1), (1, 0), (0, 0)]
KUZDRA = "Глокая куздра штеко будланула бокра и кудрячит бокрёнка."

# The ablation's layers are a quarter as wide as the paper's.
NARROW = {"vocabulary": 5000, "lstm": [192, 128], "dense": 192, "word_width": 64, "dropout": 0.2}
ABLATION = {
    "one-direction": {"lstm": [192], "dense": 0, "bidirectional": False},
    "both-directions": {"lstm": [192], "dense": 0},
    "dense": {"lstm": [192]},
    "without-suffixes": {"suffixes": False},
    "two-layers": {},
    "dropout-0.5": {"dropout": 0.5},
    "vocabulary-50000": {"vocabulary": 50_000},
}


def charff_rows(folder, train, dev, test, variants):
    """Parts of speech alone, as in the paper."""
    for name, settings in {"baseline": {"arch": "baseline"}, **variants}.items():
        settings = {"arch": "charff", "dropped_features": ["*"], **settings}
        tagger = trained(folder / f"{name}.kuzdra", train, dev=dev, **settings)
        row(name, kuzdra.evaluate(test, tagger).scores["UPOS"])
    return tagger


def by_context(suffix="", **network):
    return {
        f"context-{a}-{b}{suffix}": {"context": (a, b), "network": network} for a, b in CONTEXTS
    }


def charff_english(data, work):
    files = [
        data / "en" / name for name in ("train/ewt-train.conllu.xz", "train/ewt-dev.conllu.xz")
    ]
    variants = by_context() | {"ensemble": {"ensemble": 3}}
    charff_rows(work / "en", *files, data / "en/test/ewt.conllu", variants)


def charff_lithuanian(data, work):
    files = [
        data / f"lt/{name}.conllu" for name in ("train/hse-train", "train/hse-dev", "test/hse")
    ]
    single = {"context": (0, 0), "training": {"learning_rate": 0.01, "epochs": 30}}
    variants = {"single": single, "ensemble": single | {"ensemble": 5}}
    charff_rows(work / "lt", *files, variants)


def charff_russian(data, work):
    train, test = (data / f"ru/noncommercial/syntagrus-{half}.unimorph.tsv.xz" for half in "ab")
    variants = by_context() | by_context("-forward", reverse=False) | {"ensemble": {"ensemble": 3}}
    ensemble = charff_rows(work / "ru", train, None, test, variants)
    print(*(f"{token.text}/{token.upos}" for token in ensemble(KUZDRA)))


def lexlstm_row(data, work, name, network, training, hold_out=0.0):
    tagger = trained(
        work / "lexlstm" / f"{name}.kuzdra",
        corpus=[{"path": str(data / "ru/train/gicr.morphorueval.txt.xz"), "hold_out": hold_out}],
        arch="lexlstm",
        lexicon="opencorpora",
        network=network,
        training=training,
    )
    results = (kuzdra.evaluate(test, tagger) for test in morphorueval_tests(data))
    row(name, *(slashed(result, "Tokens", "Sentences") for result in results))


def lexlstm(data, work):
    training = {"epochs": 9, "batch_words": 700}
    lexlstm_row(data, work, "full", {"vocabulary": 5000, "dropout": 0.3}, training, hold_out=0.01)


def lexlstm_ablation(data, work):
    for name, changes in ABLATION.items():
        training = {"epochs": 4, "batch_words": 700, "learning_rate": 6e-3}
        lexlstm_row(data, work, name, NARROW | changes, training)


if __name__ == "__main__":
    tables = [charff_english, charff_lithuanian, charff_russian, lexlstm, lexlstm_ablation]
    run(__doc__, tables, work=True)
