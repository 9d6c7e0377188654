"""What a large user dictionary costs: python benchmarks/dictionary.py

Each kind of dictionary is made of invented words, and loaded with `ru` in a fresh process.
"""

import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

from common import row

ENTRIES = 100_000
MODELS = [("ка", "картинка"), ("ор", "забор"), ("ый", "новый"), ("ать", "читать")]
LINES = {
    "none": "",
    "WORD like MODEL": "{stem}{ending} like {model}\n",
    "FORM LEMMA": "{stem}{ending} {model}\n",
    "FORM LEMMA UPOS FEATS": "{stem}{ending};{stem};NOUN;Case=Gen|Number=Sing\n",
    "FORM LEMMA, all with hyphens": "{stem}-{ending} {stem}\n",
    "WORD like MODEL, all with hyphens": "веб-{stem}{ending} like {model}\n",
}
LOAD = """
import pickle, resource, sys, time, kuzdra.tagger
started = time.process_time()
doc = kuzdra.load("ru", dictionary=sys.argv[1])("Мосты целы")
seconds, peak = time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(f"{seconds:.2f}", peak // 1024, len(pickle.dumps(doc)))
"""


def lines(template):
    syllables = list(map("".join, itertools.product("бвгдзклмнпрст", "аоуи")))
    stems = itertools.islice(map("".join, itertools.product(syllables, repeat=3)), ENTRIES)
    for stem, (ending, model) in zip(stems, itertools.cycle(MODELS)):
        yield template.format(stem=f"шм{stem}р", ending=ending, model=model)


if __name__ == "__main__":
    row("Entries", "Load, s of CPU", "Peak memory, MB", "A pickled two-word Doc, bytes")
    with tempfile.TemporaryDirectory() as folder:
        for name, template in LINES.items():
            path = Path(folder, "words.txt")
            path.write_text("".join(lines(template)), encoding="utf-8")
            row(
                name,
                *subprocess.check_output([sys.executable, "-c", LOAD, path], text=True).split(),
            )
