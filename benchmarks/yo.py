"""How well `doc.spelling` restores ё to text that has been stripped of it: docs/spelling.md.

    python benchmarks/yo.py DATA [report | development | mistakes | speed]

Few files have ё throughout, so passages are chosen by their witnesses: words, names apart, that
the dictionary spells only with ё. A passage counts if it has witnesses and none lacks its ё. That
hides any false ё in a witness, so the one file that is consistent is also taken whole. Rules were
chosen on each file's first half, and the second is for the report.
"""

import functools
import lzma
import re
import time
from collections import Counter

from common import row, run

import kuzdra
from kuzdra.lang.ru.dictionary import OpenCorporaDictionary
from kuzdra.lang.ru.spelling import without_yo

# Each genre's files, and the lines and witnesses of a passage. Shuffled files go line by line.
GENRES = {
    "Wikipedia": (["gsd-wikipedia", "leipzig-wikipedia"], 1, 1),
    "Social media": (["taiga-social", "mlqe-reddit-quotes"], 1, 1),
    "News and blogs": (["opencorpora"], 20, 3),
    "Manuals": (["docs-php", "docs-react", "docs-vue"], 20, 3),
    "Classic prose": (["ruslit-prose"], 20, 3),
}
CONSISTENT_FILE = "docs-rustbook"
WORD = re.compile(r"[\w\u0301]+(?:-[\w\u0301]+)*")
DICTIONARY = OpenCorporaDictionary()
analyze = kuzdra.load("ru").analyze


@functools.cache
def is_witness(word):
    plain = without_yo(word.lower())
    spellings = dict(DICTIONARY.spellings(plain))
    if not spellings or plain in spellings:
        return False
    return word.islower() or all(reading.upos != "PROPN" for reading in analyze(word))


def consistent(lines, size, least):
    for start in range(0, len(lines), size):
        passage = "\n".join(lines[start : start + size])
        if "ё" in passage:
            witnesses = list(filter(is_witness, WORD.findall(passage)))
            if len(witnesses) >= least and all("ё" in word.lower() for word in witnesses):
                yield from passage.split("\n")


def half(data, name, number):
    lines = lzma.decompress((data / f"ru/raw/{name}.txt.xz").read_bytes()).decode().split("\n")
    return [lines[: len(lines) // 2], lines[len(lines) // 2 :]][number]


def genres(data, number):
    for genre, (names, *passage) in GENRES.items():
        yield genre, [x for name in names for x in consistent(half(data, name, number), *passage)]
    yield "The Rust book, every line", half(data, CONSISTENT_FILE, number)


def compared(lines):
    """Each word as it was written, and as it is restored."""
    for line, doc in zip(lines, kuzdra.load("ru").pipe(map(without_yo, lines)), strict=True):
        restored = doc.spelling
        assert without_yo(restored) == doc.text
        yield from zip(WORD.findall(line.lower()), WORD.findall(restored.lower()), strict=True)


def scores(pairs):
    written = sum(count for (word, _), count in pairs.items() if "ё" in word)
    restored = sum(count for (_, word), count in pairs.items() if "ё" in word)
    right = sum(count for (word, ours), count in pairs.items() if "ё" in word and word == ours)
    return written, 100 * right / written, 100 - 100 * right / restored


def report(data, number=1):
    row("Text", "Words with ё", "Restored, %", "False, % of those given ё")
    pooled = Counter()
    for genre, lines in genres(data, number):
        pairs = Counter(compared(lines))
        pooled += pairs
        row(genre, *scores(pairs))
    row("All", *scores(pooled))


def development(data):
    report(data, number=0)


def mistakes(data):
    pairs = Counter(compared([line for _, lines in genres(data, 0) for line in lines]))
    wrong = Counter({pair: count for pair, count in pairs.items() if pair[0] != pair[1]})
    for (word, ours), count in wrong.most_common(50):
        row(word, ours, count)


def speed(data):
    lines = lzma.decompress((data / "ru/test/speed.txt.xz").read_bytes()).decode().splitlines()
    tagger, started = kuzdra.load("ru"), time.process_time()
    docs = list(tagger.pipe(map(without_yo, lines)))
    tagged = time.process_time()
    for doc in docs:
        assert doc.spelling is not None
    row("Share of pipe's speed", (tagged - started) / (time.process_time() - started))


if __name__ == "__main__":
    run(__doc__, [report, development, mistakes, speed])
