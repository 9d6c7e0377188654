"""Compare Russian students on development data: ways of using the teacher's tags, and sizes.

All runs are short and alike in length. They share the teacher and its tags, in WORK/checkpoints.
"""

import time

from common import RECIPES, row, run, trained
from speed import read_texts

RAW_SHARE = 0.5
PRETRAINING = {"epochs": 1, "batch_words": 1000, "mix": {"raw": RAW_SHARE, "gold": 0}}
MIXED = PRETRAINING | {"mix": {"raw": RAW_SHARE, "gold": 1}}
FINE_TUNING = {"epochs": 1}
SIZES = {
    "2x46": {"lstm": [46, 46], "vector_width": 94, "hidden_width": 64},
    "2x78": {"lstm": [78, 78]},
    "2x126": {"lstm": [126, 126], "hidden_width": 128},
}


def student(data, work, name, **settings):
    return trained(
        work / f"{name}.kuzdra",
        recipe=RECIPES / "ru.toml",
        data=data,
        checkpoints=work / "checkpoints",
        **{"test": [], "pretraining": PRETRAINING, "fine_tuning": FINE_TUNING} | settings,
    )


def development_scores(tagger):
    ud, morphorueval = tagger.card["scores"].values()
    return ud["UPOS"], ud["UFeats"], morphorueval["Tokens"]


def regimes(data, work):
    runs = {
        "gold": {"raw": [], "training": {"epochs": 2, "batch_words": 1000}},
        "automatic": {"fine_tuning": False},
        "mixed": {"pretraining": MIXED, "fine_tuning": False},
        "2x78": {},
    }
    for name, settings in runs.items():
        row(name, *development_scores(student(data, work, name, **settings)))


def network_microseconds(tagger, texts):
    """Per token, of the context network and the output layer alone."""
    engine, spent = tagger._engine, []
    graph = engine.context

    def timed(inputs):
        started = time.perf_counter()
        result = graph(inputs)
        spent.append(time.perf_counter() - started)
        return result

    engine.context = timed
    tokens = sum(map(len, tagger.pipe(texts)))
    return 1e6 * sum(spent) / tokens


def sizes(data, work):
    texts = read_texts(str(data / "ru/test/speed.txt.xz"))
    for name, network in SIZES.items():
        tagger = student(data, work, name, network=network)
        row(name, *development_scores(tagger), network_microseconds(tagger, texts))


if __name__ == "__main__":
    run(__doc__, [regimes, sizes], work=True)
