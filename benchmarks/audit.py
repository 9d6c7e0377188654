"""Audit lemmas by word form: the figures that a treebank's score hides.

    python benchmarks/audit.py DATA [TABLE...]

The cases are read from the folder `cases` beside DATA. Tokens are gold, and letter case and ё are
ignored unless a table says otherwise. `KUZDRA_RU` may name another Russian model.
"""

import functools
import itertools
import json
import os
from collections import Counter

import respelling
from common import folded, is_russian, morphorueval_tests, row, run
from speed import read_texts

import kuzdra
from kuzdra.lang.ru.dictionary import VERSION, open_dictionary
from kuzdra.lexicon.lexicon import PLACE

TREEBANKS = ("ru/test/taiga.conllu", "ru/test/gsd.conllu")
RAW = {
    "ru": "opencorpora taiga-social leipzig-wikipedia laws ruslit-prose",
    "en": "masc goemotions-reddit gap-wikipedia stackexchange onestop-news",
    "lt": "eltec-fiction laws ntrex-news flores-wiki docs-microsoft",
}


@functools.cache
def tagger(language):
    return kuzdra.load(os.environ.get(f"KUZDRA_{language.upper()}", language))


def raw_docs(data, language, words):
    """About so many words, in equal parts from the starts of several raw files."""
    names = RAW[language].split()
    for name in names:
        lines = read_texts(str(data / language / "raw" / f"{name}.txt.xz"))
        sizes = itertools.accumulate(len(line.split()) for line in lines)
        wanted = sum(size <= words / len(names) for size in sizes)
        yield from tagger(language).pipe(lines[:wanted])


def case_faults(case):
    doc = tagger(case["lang"])(case["text"])
    token = next((each for each in doc if each.text == case["token"]), None)
    if token is None:
        return [f"tokens {doc.forms}"]
    wanted = dict(pair.split("=") for pair in case["feats"].split("|")) if "feats" in case else {}
    checks = {
        f"lemma {token.lemma}": folded(case.get("lemma", token.lemma)) == folded(token.lemma),
        token.upos: case.get("upos", token.upos) == token.upos,
        str(token.feats): wanted.items() <= token.feats.items(),
        "sentences": case.get("sentences", len(doc.sentences)) == len(doc.sentences),
    }
    return [found for found, is_right in checks.items() if not is_right]


def cases(data):
    for name in ("everyday", "words"):
        lines = (data.parent / "cases" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        faults = [(case["text"], case_faults(case)) for case in map(json.loads, lines)]
        row(name, len(lines), 100 * sum(not found for _, found in faults) / len(lines))
        for text, found in faults:
            if found:
                print(f"  {text!r}: {', '.join(found)}")


@functools.cache
def dictionary_lemmas(word):
    """By part of speech, the first forms of the word's paradigms, as pymorphy gives them."""
    lemmas = {"NOUN": set(), "INFN": set()}
    for number, place in PLACE.iter_unpack(open_dictionary(VERSION).places(word)):
        paradigm = dictionary_paradigms()[number]
        (prefix, ending, _), (_, first, grammemes) = paradigm[place], paradigm[0]
        stem = word[len(prefix) : len(word) - len(ending)]
        lemmas.setdefault(grammemes[:4], set()).add(folded(stem + first))
    return {"NOUN": lemmas["NOUN"], "VERB": lemmas["INFN"]}


@functools.cache
def dictionary_paradigms():
    return list(open_dictionary(VERSION).paradigms())


def pairs(*golds):
    return [pair for gold in golds for pair in kuzdra.evaluate(gold, tagger("ru")).pairs]


def share_right(chosen):
    right = sum(folded(gold.lemma) == folded(ours.lemma) for gold, ours in chosen)
    return len(chosen), 100 * right / len(chosen)


def rivals(data):
    """Nouns and verbs in the right class, with several lemmas in the dictionary and gold's too."""
    chosen = [
        (gold, ours)
        for gold, ours in pairs(*(data / path for path in TREEBANKS))
        if gold.tag.upos == ours.tag.upos
        and len(lemmas := dictionary_lemmas(gold.form.lower()).get(gold.tag.upos, ())) > 1
        and folded(gold.lemma) in lemmas
    ]
    row("right lemma among rivals", *share_right(chosen))


def unknown(data):
    """The scored Cyrillic words of the Russian test sets that the dictionary lacks."""
    chosen = [
        (gold, ours)
        for gold, ours in pairs(*(data / path for path in TREEBANKS), morphorueval_tests(data))
        if gold.lemma and is_russian(gold.form) and gold.tag.upos != "PUNCT"
        if not open_dictionary(VERSION).places(gold.form.lower())
    ]
    row("after context", *share_right(chosen))


def unlisted(data):
    """Known words whose lemma `analyze` does not list, per 100,000 tokens of raw text."""
    for language in RAW:
        tokens, seen = 0, Counter()
        for doc in raw_docs(data, language, 200_000):
            tokens += len(doc)
            seen.update(itertools.compress(zip(doc.forms, doc.lemmas, strict=True), doc.known))
        missing = Counter(
            {
                (form, lemma): count
                for (form, lemma), count in seen.items()
                if folded(lemma) not in {folded(r.lemma) for r in tagger(language).analyze(form)}
            }
        )
        row(language, 1e5 * missing.total() / tokens, missing.most_common(8))


def taiga(data):
    """Exactly, as CoNLL 2018 scores lemmas, and then ignoring case and ё."""
    result = kuzdra.evaluate(data / TREEBANKS[0], tagger("ru"))
    row(result.scores["Lemmas"], share_right([pair for pair in result.pairs if pair[0].lemma])[1])


def respelt(data):
    """Lemma points lost."""
    taiga = data / TREEBANKS[0]
    row("hyphenated at 60 columns", respelling.hyphenation_loss(taiga, tagger("ru"), "ru"))
    row("spelt as before 1918", respelling.old_spelling_loss(taiga, tagger("ru")))


def common_pairs(data):
    """To be read: the commonest forms and their lemmas, in a million words of each language."""
    for language in RAW:
        seen = Counter(
            (form.lower(), lemma.lower())
            for doc in raw_docs(data, language, 1_000_000)
            for form, lemma in zip(doc.forms, doc.lemmas, strict=True)
            if form[0].isalpha()
        )
        common = (pair for pair, _ in seen.most_common(1000))
        print(language, *(form if form == lemma else f"{form}>{lemma}" for form, lemma in common))


if __name__ == "__main__":
    run(__doc__, [cases, rivals, unknown, unlisted, taiga, respelt, common_pairs])
