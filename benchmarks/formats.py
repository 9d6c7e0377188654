"""Time each reader and writer against `pipe`, and measure the memory that large files take."""

import csv
import gc
import html
import json
import os
import tempfile
import time
from pathlib import Path
from unittest import mock

from common import row, run
from interfaces import LARGE_TEXTS, command
from speed import read_texts

import kuzdra
from kuzdra.cli import app
from kuzdra.formats.names import InputFormat, OutputFormat

WORDS = 100_000
ROUNDS = 2


def sample_texts(data, words):
    texts = []
    for text in read_texts(str(data / LARGE_TEXTS["ru"])):
        if (words := words - len(text.split())) < 0:
            break
        texts.append(text)
    return texts


def write_input(path, input_format, texts, filler=""):
    """The texts as lines, rows, records or paragraphs. The filler is other data beside each."""
    with open(path, "w", encoding="utf-8", newline="") as stream:
        if input_format == "csv":
            table = csv.writer(stream)
            table.writerow(["id", "text", "other"])
            table.writerows([number, text, filler] for number, text in enumerate(texts))
        elif input_format == "jsonl":
            records = ({"id": n, "text": text, "other": filler} for n, text in enumerate(texts))
            stream.writelines(json.dumps(each, ensure_ascii=False) + "\n" for each in records)
        elif input_format in ("html", "xml"):
            stream.write("<body>\n")
            stream.writelines(f"<p>{html.escape(text)}</p>{filler}\n" for text in texts)
            stream.write("</body>\n")
        else:
            stream.writelines(text + ("\n\n" if input_format == "text" else "\n") for text in texts)


def convert(tagger, path, input_format, output_format, output=os.devnull):
    """The command, in this process and with a tagger that is loaded already."""
    thresholds = gc.get_threshold()
    options = ["--from", input_format, "--to", output_format, "-o", output]
    with mock.patch("kuzdra.load", return_value=tagger):
        app(["tag", "-m", "ru", *map(str, [path, *options])], standalone_mode=False)
    gc.set_threshold(*thresholds)
    gc.unfreeze()


def speed(data):
    """The rate of each as a share of `pipe`'s: the best CPU time of some rounds, caches empty."""
    texts = sample_texts(data, WORDS)

    def piped(tagger):
        for doc in tagger.pipe(texts):
            for token in doc:
                _ = token.upos, token.feats, token.lemma

    def seconds(work):
        tagger = kuzdra.load("ru")
        gc.collect()
        started = time.process_time()
        work(tagger)
        return time.process_time() - started

    with tempfile.TemporaryDirectory() as folder:
        paths = {name: Path(folder, name) for name in InputFormat}
        for name, path in paths.items():
            write_input(path, name, texts)
        convert(kuzdra.load("ru"), paths["lines"], "lines", "conllu", paths["conllu"])
        pairs = [("lines", name) for name in OutputFormat]
        pairs += [(name, "conllu") for name in InputFormat if name != "lines"]
        pairs += [("csv", "lemmas"), ("csv", "csv"), ("jsonl", "jsonl"), ("xml", "vertical")]
        works = {"pipe": piped}
        for pair in pairs:
            works[" to ".join(pair)] = lambda ru, pair=pair: convert(ru, paths[pair[0]], *pair)
        rounds = [{name: seconds(work) for name, work in works.items()} for _ in range(ROUNDS)]
    best = {name: min(each[name] for each in rounds) for name in works}
    for name, spent in best.items():
        row(name, best["pipe"] / spent)


def memory(data):
    """Peak MB for a tenth of each file and for all of it.

    Most of the bytes are other columns or markup, so that the run takes a minute and not an hour.
    """
    texts = sample_texts(data, WORDS)
    cases = [
        ("csv", "lemmas", 1000, "data, " * 2000),
        ("xml", "vertical", 200, '<graphic url="figure.png" width="640" height="480"/>\n' * 50),
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for input_format, output_format, megabytes, filler in cases:
            cells = []
            for size in (megabytes * 10**5, megabytes * 10**6):
                rows = (texts[n % len(texts)] for n in range(size // len(filler)))
                write_input(path, input_format, rows, filler)
                options = ["--from", input_format, "--to", output_format, "-o", os.devnull]
                _, peak = command("tag", "-m", "ru", path, *options)
                cells.append(f"{path.stat().st_size / 1e6:.0f} MB: {peak:.0f}")
            row(input_format, *cells)


if __name__ == "__main__":
    run(__doc__, [speed, memory])
