"""Train on other treebanks with no option but --dev, and show what a word list adds."""

import time

from common import row, run, slashed, trained

import kuzdra
from kuzdra.evaluation import metrics

PARTS = ("train", "dev", "test")
TREEBANKS = {
    "Lithuanian HSE": [
        "lt/train/hse-train.conllu",
        "lt/train/hse-dev.conllu",
        "lt/test/hse.conllu",
    ],
    "Hungarian Szeged": [f"other/hu_szeged-{part}.conllu.xz" for part in PARTS],
    "Afrikaans AfriBooms": [f"other/af_afribooms-{part}.conllu.xz" for part in PARTS],
    "Tamil TTB": [f"other/ta_ttb-{part}.conllu.xz" for part in PARTS],
}


def treebanks(data, work):
    for name, files in TREEBANKS.items():
        train, dev, test = (data / file for file in files)
        started = time.process_time()
        tagger = trained(work / f"{name}.kuzdra", train, dev=dev)
        seconds = f"{time.process_time() - started:.0f} s"
        raw = slashed(kuzdra.evaluate(test, tagger, raw_text=True), "Words", "SentenceEnds")
        row(name, slashed(kuzdra.evaluate(test, tagger)), raw, seconds)


def word_list(data, work):
    """On the test words that training never saw and the list covers."""
    train, test = data / "lt/train/alksnis-2.17-dev.conllu.xz", data / "lt/test/alksnis.conllu"
    lexicons = {"without": None, "with": data / "lexicons/lt.unimorph.tsv.xz"}
    results = {
        name: kuzdra.evaluate(test, trained(work / f"lt-{name}.kuzdra", train, lexicon=lexicon))
        for name, lexicon in lexicons.items()
    }
    both = zip(results["without"].pairs, results["with"].pairs, strict=True)
    covered = [after.is_known and not before.is_known for (_, before), (_, after) in both]
    for name, result in results.items():
        pairs = [pair for pair, is_covered in zip(result.pairs, covered, strict=True) if is_covered]
        judges = (metrics.same_upos, metrics.same_features, metrics.same_lemma)
        scores = (100 * sum(judge(*pair) for pair in pairs) / len(pairs) for judge in judges)
        row(name, len(pairs), *scores, slashed(result))


if __name__ == "__main__":
    run(__doc__, [treebanks, word_list], work=True)
