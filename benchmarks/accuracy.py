"""Score the bundled models. The tables that compare with pymorphy3 need it installed."""

import time

from common import GENRES, folded, is_russian, morphorueval_tests, row, run, slashed

import kuzdra

TREEBANKS = {
    "Taiga": ("ru", "ru/test/taiga.conllu"),
    "GSD": ("ru", "ru/test/gsd.conllu"),
    "EWT": ("en", "en/test/ewt.conllu"),
    "ALKSNIS": ("lt", "lt/test/alksnis.conllu"),
}


def treebanks(data):
    for name, (model, path) in TREEBANKS.items():
        result = kuzdra.evaluate(data / path, model)
        careful = kuzdra.evaluate(data / path, kuzdra.load(model, careful=True))
        raw = kuzdra.evaluate(data / path, model, raw_text=True)
        error = f"{result.calibration_error:.3f}"
        row(
            name,
            slashed(result),
            slashed(careful),
            result.scores["Neutral"],
            error,
            slashed(raw, "Words", "SentenceEnds"),
        )


def morphorueval(data):
    tests = morphorueval_tests(data)
    for name, gold in (*zip(GENRES, tests, strict=True), ("pooled", tests)):
        result = kuzdra.evaluate(gold, "ru")
        careful = kuzdra.evaluate(gold, kuzdra.load("ru", careful=True)).scores["Tokens"]
        row(name, result.words, slashed(result, "Tokens", "Sentences", "Lemmas"), careful)


def guesser(data):
    """Cyrillic words of the Russian test sets that the dictionary lacks."""
    import pymorphy3

    peer, ru = pymorphy3.MorphAnalyzer(), kuzdra.load("ru")
    golds = [data / TREEBANKS["Taiga"][1], data / TREEBANKS["GSD"][1], morphorueval_tests(data)]
    pairs = [
        (gold, predicted)
        for path in golds
        for gold, predicted in kuzdra.evaluate(path, ru).pairs
        if gold.lemma and is_russian(gold.form) and not peer.word_is_known(gold.form.lower())
        if gold.tag.upos != "PUNCT"
    ]
    rankers = {
        "kuzdra": lambda word: [each.lemma for each in ru.analyze(word)],
        "pymorphy3": lambda word: [each.normal_form for each in peer.parse(word)],
    }
    for name, rank in rankers.items():
        ranked = [(folded(g.lemma), [*dict.fromkeys(map(folded, rank(g.form)))]) for g, _ in pairs]
        shares = (
            100 * sum(lemma in found[:n] for lemma, found in ranked) / len(pairs) for n in (1, 5)
        )
        row(name, len(pairs), *shares)


def word_speed(data):
    """Words a second, of analysis with the best lemma read out, and of inflection."""
    import pymorphy3
    from speed import read_texts

    docs = kuzdra.load("ru").pipe(read_texts(str(data / "ru/test/speed.txt.xz")))
    running = [form for doc in docs for form in doc.forms if is_russian(form)]
    peer = pymorphy3.MorphAnalyzer()
    tasks = {
        "analyze": (
            lambda ru, word: (readings := ru.analyze(word)) and readings[0].lemma,
            lambda _, word: peer.parse(word)[0].normal_form,
        ),
        "inflect": (
            lambda ru, word: ru.inflect(word, "Case=Ins"),
            lambda _, word: peer.parse(word)[0].inflect({"ablt"}),
        ),
    }
    for name, functions in tasks.items():
        for kind, words in (("distinct", [*dict.fromkeys(running)]), ("running", running)):
            rates = []
            for function in functions:
                ru, started = kuzdra.load("ru"), time.perf_counter()
                for word in words:
                    function(ru, word)
                rates.append(len(words) / (time.perf_counter() - started))
            row(name, kind, *(f"{rate:,.0f}" for rate in rates), rates[0] / rates[1])


if __name__ == "__main__":
    run(__doc__, [treebanks, morphorueval, guesser, word_speed])
