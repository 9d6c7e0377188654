"""Time each way of calling kuzdra, and check that time and memory scale with the input."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import row, run
from speed import read_texts

import kuzdra

LARGE_TEXTS = {"ru": "ru/raw/opencorpora.txt.xz", "en": "en/raw/stackexchange-old.txt.xz"}
LARGE_TEXTS["lt"] = "lt/raw/laws.txt.xz"
# A child's peak memory would otherwise start from its parent's.
MEASURED = """import re, sys, atexit, kuzdra.cli
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]))
kuzdra.cli.main()"""


def command(*arguments):
    """Seconds, and the peak memory in MB."""
    started = time.perf_counter()
    printed = subprocess.check_output([sys.executable, "-c", MEASURED, *map(str, arguments)])
    return time.perf_counter() - started, int(printed.split()[-1]) / 1024


def timed(model, tag, inputs, careful=False):
    """The tokens read out, and the seconds, with a fresh tagger."""
    tagger, tokens = kuzdra.load(model, careful=careful), 0
    started = time.perf_counter()
    for doc in tag(tagger, inputs):
        for token in doc:
            _ = token.upos, token.feats, token.lemma
        tokens += len(doc)
    return tokens, time.perf_counter() - started


def product_titles(texts):
    chance, words = random.Random(0), " ".join(texts[:5000]).split()
    return [
        f"{' '.join(chance.sample(words, 3))} XR-{chance.randrange(10**5)} {chance.randrange(999)}x"
        for _ in range(20_000)
    ]


def with_phrases(tagger, texts):
    for doc in tagger.pipe(texts):
        _ = [phrase.normal for phrase in doc.phrases]
        yield doc


def as_tokens(tagger, sentences):
    return [tagger.tag_tokens(sentences)]


def interfaces(data):
    """Thousands of tokens a second. `formats.py` times the command's readers and writers."""
    results = {}
    for model, path in LARGE_TEXTS.items():
        texts, size = [], 0
        for line in read_texts(str(data / path)):
            if (size := size + len(line.split())) < 200_000:
                texts.append(line)
        sentences = [
            [t.text for t in s] for d in kuzdra.load(model).pipe(texts) for s in d.sentences
        ]
        rates = {
            "pipe": timed(model, kuzdra.Tagger.pipe, texts),
            "pipe, careful": timed(model, kuzdra.Tagger.pipe, texts, careful=True),
            "pipe, product titles": timed(model, kuzdra.Tagger.pipe, product_titles(texts)),
            "a call per line": timed(model, map, texts[:3000]),
            "one call": timed(model, map, ["\n\n".join(texts)]),
            "tag_tokens": timed(model, as_tokens, sentences),
        }
        if model == "ru":
            rates["pipe, with phrases"] = timed(model, with_phrases, texts)
        for name, (count, seconds) in rates.items():
            results.setdefault(name, []).append(round(count / seconds / 1000))
    for name, rates in results.items():
        row(name, *rates)


def jobs(data):
    path = data / LARGE_TEXTS["ru"]
    texts = read_texts(str(path))
    one, two = (timed("ru", lambda ru, each, n=n: ru.pipe(each, jobs=n), texts)[1] for n in (1, 2))
    row("pipe", one, two, one / two)
    arguments = ["tag", "-m", "ru", path, "--from", "lines", "-o", os.devnull, "--jobs"]
    one, two = (command(*arguments, n)[0] for n in (1, 2))
    row("command", one, two, one / two)


def scale(data):
    """Seconds and peak MB for 10 MB and for 100 MB in one line."""
    chance = random.Random(0)
    prose = " ".join(read_texts(str(data / LARGE_TEXTS["ru"])))
    letters = [a + b for a in "бвгдзклмнпрст" for b in "аеиоуыя"]
    kinds = {
        "prose": lambda: prose[:2_800_000],
        "no punctuation": lambda: " ".join(filter(str.isalpha, prose[:3_800_000].split())),
        "distinct words": lambda: " ".join(
            "".join(chance.choices(letters, k=5)) for _ in range(240_000)
        ),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text")
        for name, make in kinds.items():
            cells = []
            for megabytes in (10, 100):
                with path.open("w", encoding="utf-8") as stream:
                    while stream.tell() < megabytes * 0.97e6:
                        stream.write(make() + " ")
                seconds, peak = command("tag", "-m", "ru", path, "--to", "lemmas", "-o", os.devnull)
                cells.append(f"{seconds:.0f} s, {peak:.0f} MB")
            row(name, *cells)


def long_runs(data):
    """Seconds for 100,000 and for 1,000,000 characters without a space."""
    for unit in ("я", ".", "-", "(", "()", "\u0301", "а-", "a.", "a@", "😀"):
        row(ascii(unit), *(timed("ru", map, [unit * (n // len(unit))])[1] for n in (10**5, 10**6)))


if __name__ == "__main__":
    run(__doc__, [interfaces, jobs, scale, long_runs])
