"""Count the kinds of mistake that users notice, for the bundled models and for any others."""

import argparse
from collections import Counter
from pathlib import Path

from common import row

import kuzdra
from kuzdra.formats import conllu
from kuzdra.formats.files import read_lines
from kuzdra.tags import parse_features

HEAD, RELATION = 6, 7
AGREEMENT = ("Case", "Number", "Gender")
KINDS = (
    "amod disagrees",
    "in the gold",
    "Nom for Acc or back",
    "imperative missed",
    "name's gender",
)


def disagree(first, second):
    return any(
        first[name] != second[name] for name in AGREEMENT if name in first and name in second
    )


def mistakes(tagger, sentence):
    """For each chance of a mistake: its kind, and whether it was made."""
    tokens = tagger.tag_tokens([[word[conllu.FORM] for word in sentence]])
    gold = [parse_features(word[conllu.FEATS]) for word in sentence]
    for word, wanted, token in zip(sentence, gold, tokens, strict=True):
        if word[RELATION] == "amod":
            head = int(word[HEAD]) - 1
            yield KINDS[0], disagree(token.feats, tokens[head].feats)
            yield KINDS[1], disagree(wanted, gold[head])
        if wanted.get("Case") in ("Nom", "Acc"):
            yield KINDS[2], {wanted["Case"], token.feats.get("Case")} == {"Nom", "Acc"}
        if wanted.get("Mood") == "Imp":
            yield KINDS[3], token.feats.get("Mood") != "Imp"
        if word[conllu.UPOS] == "PROPN" and "Gender" in wanted:
            yield KINDS[4], token.feats.get("Gender") != wanted["Gender"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="CoNLL-U with trees")
    parser.add_argument("models", nargs="+")
    options = parser.parse_args()
    blocks = list(conllu.read_blocks(read_lines(options.treebank), str(options.treebank)))
    row("Model", *KINDS)
    for model in options.models:
        for name, careful in ((Path(model).stem, False), ("careful", True)):
            tagger = kuzdra.load(model, careful=careful)
            counts = Counter(each for block in blocks for each in mistakes(tagger, block.words))
            totals = {kind: counts[kind, True] + counts[kind, False] for kind in KINDS}
            row(name, *(f"{counts[k, True] / max(n, 1):.2%} of {n:,}" for k, n in totals.items()))


if __name__ == "__main__":
    main()
