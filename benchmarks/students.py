"""Compare Russian students: ways of using the teacher's tags, and sizes.

The runs are short and start from scratch. They share the teacher's labels, which WORK keeps as
`kuzdra train --recipe recipes/ru.toml --checkpoints WORK` does.
"""

import dataclasses
import functools
import random
import time
from collections import Counter

from common import RECIPES, morphorueval_tests, row, run, time_calls
from speed import read_texts

import kuzdra
from kuzdra.training import pipeline
from kuzdra.training.fit.distillation import label_raw_text
from kuzdra.training.fit.start import Start
from kuzdra.training.fit.student import train_students
from kuzdra.training.recipe import Recipe, build, merged, read_recipe

TAUGHT_SENTENCES, UNSEEN_SENTENCES = 80_000, 6000
AUTOMATIC = {"epochs": 1, "learning_rate": 6e-3, "batch_words": 1000, "mix": {"gold": 0}}
SHORT = {
    "test": [],
    "ensemble": 1,
    "start": "",
    "teacher": {"frozen": False, "words": 0},
    "careful": None,
    "compact": None,
    "network": {"lstm": [78, 78], "dropout": 0.1, "word_dropout": 0.12},
    "pretraining": AUTOMATIC,
    "fine_tuning": {"epochs": 1, "batch_words": 1000},
}
REGIMES = {
    "gold only": {"training": {"epochs": 2, "batch_words": 1000}},
    "automatic only": {"fine_tuning": False},
    "mixed": {"pretraining": {"mix": {"gold": 1}}, "fine_tuning": False},
    "pretrained, then fine-tuned": {},
}
SIZES = {
    "small": {"lstm": [78]},
    "middle": {},
    "large": {"lstm": [126, 126], "gate_width": 128, "hidden_width": 128},
}


@functools.cache
def lessons(data, work):
    """The materials, the model-labelled sentences that students learn, and some that they don't."""
    recipe = build(Recipe, read_recipe(RECIPES / "ru.toml", data))
    materials = pipeline.prepare(recipe, None, work, quiet=False)
    labelled = label_raw_text(materials, Start(recipe.start))
    raw = random.Random(0).sample(labelled, TAUGHT_SENTENCES + UNSEEN_SENTENCES)
    return materials, raw[:TAUGHT_SENTENCES], raw[TAUGHT_SENTENCES:]


def student(data, work, name, settings):
    path = work / f"{name}.kuzdra"
    if not path.exists():
        materials, taught, _ = lessons(data, work)
        table = merged(merged(read_recipe(RECIPES / "ru.toml", data), SHORT), settings)
        (folder := work / name).mkdir(exist_ok=True)
        folders = materials.folders._replace(student=folder)
        own = dataclasses.replace(materials, recipe=build(Recipe, table), folders=folders)
        students = train_students(own, lambda: [] if "training" in settings else taught)
        pipeline.write_model(own, students.networks, [], path, None, {})
    return kuzdra.load(path)


def regimes(data, work):
    """The ABBYY paper's Table 2: MorphoRuEval by genre, and whole tags on Taiga."""
    for name, settings in REGIMES.items():
        tagger = student(data, work, name if settings else "middle", settings)
        genres = (kuzdra.evaluate(test, tagger) for test in morphorueval_tests(data))
        taiga = kuzdra.evaluate(data / "ru/test/taiga.conllu", tagger)
        row(name, *(each.scores["Tokens"] for each in genres), taiga.scores["AllTags"])


def agreement(data, work, tagger):
    """The share of the unseen sentences' words that get the teacher's likeliest tag."""
    materials, _, unseen = lessons(data, work)
    tags, wanted = list(materials.inventory.tag_counts["ud"]), []
    for example in unseen:
        words, numbers, weights = example.targets["ud"]
        best = {words[entry]: tags[numbers[entry]] for entry in weights.argsort()}
        wanted += (best[word] for word in range(len(example.forms)))
    found = tagger.tag_tokens(example.forms for example in unseen).tags
    return (
        100 * sum(ours == theirs for ours, theirs in zip(found, wanted, strict=True)) / len(found)
    )


def sizes(data, work):
    for name, network in SIZES.items():
        tagger = student(data, work, name, {"network": network})
        ud, morphorueval = tagger.card["scores"].values()
        row(name, agreement(data, work, tagger), ud["AllTags"], morphorueval["Tokens"])


def size_speeds(data, work):
    """Microseconds a token: in the context network, and in all."""
    texts = read_texts(str(data / "ru/test/speed.txt.xz"))
    for name, network in SIZES.items():
        tagger, spent = student(data, work, name, {"network": network}), Counter()
        time_calls(tagger._parts.engine.context, "graph", spent, "network")
        started = time.perf_counter()
        tokens = sum(map(len, tagger.pipe(texts)))
        row(name, 1e6 * spent["network"] / tokens, 1e6 * (time.perf_counter() - started) / tokens)


if __name__ == "__main__":
    run(__doc__, [regimes, sizes, size_speeds], work=True)
