"""Score `inflect`, `agree` and `doc.phrases`."""

from accuracy import TREEBANKS, folded, is_russian
from common import row, run

import kuzdra
from kuzdra.formats.corpora import read_corpus


def is_abbreviation(word, ru):
    """GSD marks none, so the dictionary tells: it lists the word only as one."""
    return {r.is_known and "Abbr" in r.feats for r in ru.analyze(word)} == {True}


def inflection_misses(path, ru, classes):
    words = [
        (form, tag, lemma)
        for sentence in read_corpus(path)[1]
        for form, tag, lemma in sentence.tagged_words()
        if tag.upos in classes and lemma and is_russian(form)
        if not {"Abbr", "Typo"} & tag.features.keys() and not is_abbreviation(form, ru)
    ]
    misses = []
    for form, tag, lemma in words:
        try:
            found = ru.inflect(lemma, tag.features, upos=tag.upos)
        except kuzdra.InputError:
            found = None
        if folded(found) != folded(form):
            misses.append((form, found, lemma, str(tag)))
    return len(words), misses


def inflection(data):
    ru = kuzdra.load("ru")
    for name in ("Taiga", "GSD"):
        for classes in (("NOUN", "ADJ", "VERB"), ("PROPN",)):
            count, misses = inflection_misses(data / TREEBANKS[name][1], ru, classes)
            row(name, " ".join(classes), count, 100 - 100 * len(misses) / count)


if __name__ == "__main__":
    run(__doc__, [inflection])
