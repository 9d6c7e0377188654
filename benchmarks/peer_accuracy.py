"""Tag a CoNLL-U file's gold tokens with a peer, for `kuzdra evaluate GOLD --predicted`.

peers/bin/python benchmarks/peer_accuracy.py natasha gold.conllu > predicted.conllu
"""

import sys
from pathlib import Path


def natasha(sentences):
    import natasha

    vocabulary, tagger = natasha.MorphVocab(), natasha.NewsMorphTagger(natasha.NewsEmbedding())
    for markup in tagger.map(sentences):
        for token in markup.tokens:
            feats = "|".join(f"{name}={value}" for name, value in sorted(token.feats.items()))
            yield vocabulary.lemmatize(token.text, token.pos, token.feats), token.pos, feats


def spacy(sentences):
    import spacy

    nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner"])
    for doc in nlp.pipe(spacy.tokens.Doc(nlp.vocab, words) for words in sentences):
        for token in doc:
            yield token.lemma_, token.pos_, str(token.morph)


def main(peer, path):
    blocks = Path(path).read_text(encoding="utf-8").strip().split("\n\n")
    sentences = [[line.split("\t") for line in block.split("\n")] for block in blocks]
    words = [[row for row in rows if row[0].isdigit()] for rows in sentences]
    results = {"natasha": natasha, "spacy": spacy}[peer]([[row[1] for row in s] for s in words])
    for row, (lemma, upos, feats) in zip((row for s in words for row in s), results, strict=True):
        row[2], row[3], row[5] = lemma, upos, feats or "_"
    for rows in sentences:
        print(*map("\t".join, rows), sep="\n", end="\n\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
