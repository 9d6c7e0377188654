"""Train on other treebanks with no option but --dev, and show what a word list adds."""

import resource
import time

from common import row, run, slashed, trained

import kuzdra
from kuzdra.evaluation import metrics
from kuzdra.formats.files import read_chunks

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


def udpipe(data, work):
    """UDPipe 1's tagger with default settings, on Hungarian. It needs ufal.udpipe installed."""
    from ufal import udpipe

    train, dev, test = (data / file for file in TREEBANKS["Hungarian Szeged"])

    def sentences(path):
        reader, result = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
        reader.setText("".join(read_chunks(path)))
        while reader.nextSentence(sentence := udpipe.Sentence()):
            result.append(sentence)
        return result

    started, none = time.process_time(), udpipe.Trainer.NONE
    model = udpipe.Trainer.train(
        "morphodita_parsito", sentences(train), sentences(dev), none, "", none
    )
    seconds = f"{time.process_time() - started:.0f} s"
    (work / "udpipe").write_bytes(model)
    tagger = udpipe.Model.load(str(work / "udpipe"))
    pipeline = udpipe.Pipeline(tagger, "conllu", "", none, "conllu")
    (work / "udpipe.conllu").write_text(pipeline.process("".join(read_chunks(test))), "utf-8")
    row("UDPipe 1", slashed(kuzdra.evaluate(test, predicted=work / "udpipe.conllu")), seconds)


def memory(data, work):
    """The peak while training on three million words, with an epoch cut short."""
    gicr = data / "ru/train/gicr.morphorueval.txt.xz"
    opencorpora = {"path": str(data / "ru/train/opencorpora-ambiguous.tsv.xz"), "opencorpora": True}
    files = [opencorpora | {"scheme": "opencorpora"}, *[{"path": str(gicr)}] * 2]
    files += [{"path": str(data / "ru/train/opencorpora.morphorueval.conllu.xz")}] * 2
    training = {"epochs": 1, "batch_words": 2000, "mix": {"gold": 0.1}}
    kuzdra.train(output=work / "large.kuzdra", corpus=files[::-1], training=training)
    row(f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB")


if __name__ == "__main__":
    run(__doc__, [treebanks, word_list, udpipe, memory], work=True)
