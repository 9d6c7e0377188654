"""Mutate files and feed them to the readers and the model loader: `python tests/fuzz.py SECONDS`.

Anything but a result or a `KuzdraError` is a finding. The test suite does not run this.
"""

import io
import json
import random
import sys
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from pathlib import Path

from conftest import toy_treebank

import kuzdra
from kuzdra.formats.streaming import Job
from kuzdra.formats.word_lists import read_word_list

SPLINTERS = [
    *(c.encode() for c in '\t\n\r\0 #-.|=_,;"0912\ufeff\u0301\u2028²٣ё'),
    *(b"\xff", b"\n\n", b"1-2\t", b"99", b"like"),
]
VALUES = [None, -1, 0, 10**9, 0.5, "", "x", [], {}, [[]], ["x"], [1], {"x": 1}, True]


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        data[at : at + chance.choice([0, 1, 1, 8])] = chance.choice([b"", *SPLINTERS])
    return bytes(data)


def mutated_json(value, chance):
    if not value or not isinstance(value, dict | list) or chance.random() < 0.15:
        return chance.choice(VALUES)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = mutated_json(value[key], chance)
    return value


def mutated_model(data, chance):
    """Mostly with the checksums mended, so that the damage gets past them."""
    if chance.random() < 0.2:
        return mutated(data, chance)
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        sections = ["model.json", "tagset0.json", "card.json"]
        victim = chance.choice(chance.choice([sections, old.namelist()]))
        for name in old.namelist():
            content = old.read(name)
            if name == victim and name.endswith(".json"):
                content = json.dumps(mutated_json(json.loads(content), chance))
            elif name == victim:
                content = mutated(content, chance)
            new.writestr(name, content)
    return stream.getvalue()


def use_model(path):
    tagger = kuzdra.load(path)
    doc = tagger("Baraka nau kelimez zorun du barela, т. е. X-1.\nOxa")
    return doc.to_records(), doc[0].alternatives, tagger.inflect("baraka", "Case=Acc")


def main(seconds, folder):
    treebank = toy_treebank(3).encode()
    (folder / "gold.conllu").write_bytes(treebank)
    toy = kuzdra.train(folder / "gold.conllu", folder / "toy", quiet=True, training={"epochs": 1})
    ru = kuzdra.load("ru")

    def tag(tagger, source):
        targets = ("conllu", "jsonl", "lemmas", "table")
        jobs = [Job(tagger, source, target, "utf-8", confidence=True) for target in targets]
        return lambda path: [list(job.outputs([str(path)], 1)) for job in jobs]

    def score(path):
        return kuzdra.evaluate(path, toy).scores, kuzdra.evaluate(path, toy, raw_text=True).scores

    words = "form;lemma;upos\nbaraka;x;NOUN\nzora;like;baraka\n"
    cases = [
        ("Т. е. кто-то, 5кг :) http://a.ru\n- да!\n".encode(), mutated, tag(ru, "text")),
        (treebank, mutated, tag(toy, "conllu")),
        (treebank, mutated, score),
        (
            treebank,
            mutated,
            lambda path: kuzdra.evaluate(folder / "gold.conllu", predicted=path).scores,
        ),
        (b"1\ta\ta\tNOUN\tCase=Nom\n2\tb\tb\tVERB\t_\n", mutated, score),
        (b"a\ta\tN;NOM\nb\tb\tV;PST\n", mutated, score),
        (b"a\ta\tN;NOM\nsee\tsaw\tV;PST\n", mutated, read_word_list),
        (
            words.encode(),
            mutated,
            lambda path: kuzdra.load(folder / "toy", dictionary=path)("zora"),
        ),
        ((folder / "toy").read_bytes(), mutated_model, use_model),
    ]
    findings, runs, deadline = Counter(), 0, time.monotonic() + seconds
    while time.monotonic() < deadline:
        seed, mutate, use = cases[runs % len(cases)]
        (folder / "input").write_bytes(mutate(seed, random.Random(runs)))
        try:
            use(folder / "input")
        except kuzdra.KuzdraError:
            pass
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            findings[f"{frame.filename}:{frame.lineno}: {type(error).__name__}"] += 1
        runs += 1
    print(f"{runs:,} inputs, {len(findings)} findings", *findings.items(), sep="\n")
    return bool(findings)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        sys.exit(main(float(sys.argv[1]), Path(name)))
