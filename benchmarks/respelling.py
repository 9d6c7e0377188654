"""Score the bundled models on their test sets, written as text really comes."""

import dataclasses
import random
import unicodedata

from accuracy import TREEBANKS
from common import row, run, slashed

import kuzdra
from kuzdra.evaluation.scoring import evaluate_sentences
from kuzdra.formats.corpora import read_corpus

LOOK_ALIKES = dict(zip("аеорсухАВЕКМНОРСТХ", "aeopcyxABEKMHOPCTX", strict=True))


def spellings(data):
    chance = random.Random(0)

    def stressed(word):
        vowels = [index + 1 for index, letter in enumerate(word) if letter.lower() in "аеиоуыэюя"]
        return word[: (at := chance.choice(vowels))] + "\u0301" + word[at:] if vowels else word

    def disguised(word):
        return "".join(LOOK_ALIKES.get(c, c) if chance.random() < 0.3 else c for c in word)

    changes = {
        "as written": str,
        "a stress mark in each word": stressed,
        "decomposed": lambda word: unicodedata.normalize("NFD", word),
        "30% of look-alikes in Latin": disguised,
        "all capitals": str.upper,
        "all lower case": str.lower,
    }
    ru, (_, sentences) = kuzdra.load("ru"), read_corpus(data / TREEBANKS["Taiga"][1])
    for name, change in changes.items():
        changed = [
            dataclasses.replace(s, forms=[*map(change, s.forms)], tokens=[]) for s in sentences
        ]
        result = evaluate_sentences(changed, ru, is_morphorueval=False)
        row(name, slashed(result), result.scores["Neutral"])


if __name__ == "__main__":
    run(__doc__, [spellings])
