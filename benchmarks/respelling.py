"""Score the bundled models on their test sets, written as text really comes.

The table of hyphenation needs pyphen installed.
"""

import dataclasses
import itertools
import random
import re
import unicodedata

import pyphen
from accuracy import TREEBANKS
from common import folded, row, run, slashed

import kuzdra
from kuzdra.evaluation.scoring import evaluate_sentences
from kuzdra.formats.corpora import read_corpus
from kuzdra.text.casing import match_case

LOOK_ALIKES = dict(zip("аеорсухАВЕКМНОРСТХ", "aeopcyxABEKMHOPCTX", strict=True))
COLUMNS = 60
HYPHENATION_PATTERNS = {"ru": "ru_RU", "en": "en_US", "lt": "lt"}
KEPT_THEIR_ENDING = {"этого", "самого", "одного", "какого", "такого"}
OLD_SPELLINGS = [
    ("^(бе|во|и|ра|ни|че?ре)с(?=[кпстфхцчшщ]...)", r"\1з"),
    ("^(в|н|д|б|л|м|р|с|ц|т|зд|гд|хл|св|цв|сл|сн|сов|отв)е(?=[лткдсхмбр].|$)(?<!^не)", r"\1ѣ"),
    ("(?<=челов)е|(?<=[лм])е(?=е$)|(?<=..)е(?=ть$)|(?<=^мн)е$|(?<=^[тс]еб)е$", "ѣ"),
    ("^ф(?=едор|ом[аыу]|еод)|(?<=^ми)ф|(?<=^ари)ф|(?<=^ка)ф(?=едр)", "ѳ"),
    ("(?<=^с)и(?=нод|мвол)", "ѵ"),
    ("и(?=[аеёийоуыэюяѣ])|(?<=^м)и(?=р)", "і"),
    ("(?<=[бвгджзклмнпрстфхцчшщѳ])(?=$|-)", "ъ"),
    ("ё", "е"),
]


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


def lemma_accuracy(pairs):
    """The percentage of (gold, predicted) lemmas that are the same, ignoring case and ё."""
    same = [folded(gold) == folded(predicted) for gold, predicted in pairs if gold]
    return 100 * sum(same) / len(same)


def typeset(text, model):
    """The text in lines of 60 columns, and the place of each of its characters in that.

    A word that does not fit is broken at the last place where TeX's patterns allow it, or after a
    hyphen of its own.
    """
    patterns = pyphen.Pyphen(lang=HYPHENATION_PATTERNS[model], left=2, right=2)
    written, start = list(text), 0
    while len(text) - start > COLUMNS:
        edge = start + COLUMNS
        space = text.rfind(" ", start, edge + 1)
        if space < 0 and (space := text.find(" ", edge)) < 0:
            break
        word = text[space + 1 :].partition(" ")[0]
        breaks = [] if re.search("[/@]", word) else [*word_breaks(word, patterns)]
        if fitting := [space + 1 + at for at in breaks if space + 1 + at < edge]:
            start = max(fitting)
            written[start - 1] += "\n" if text[start - 1] == "-" else "-\n"
        else:
            written[space], start = "\n", space + 1
    return "".join(written), [0, *itertools.accumulate(map(len, written))]


def word_breaks(word, patterns):
    for letters in re.finditer(r"[^\W\d_]+", word):
        yield from (letters.start() + at for at in patterns.positions(letters[0]))
    yield from (hyphen.end() for hyphen in re.finditer(r"(?<=[^\W_])-(?=[^\W_])", word))


def hyphenation_loss(path, tagger, model):
    """Lemma points lost when a treebank's text is hyphenated, against the same text in one line.

    A gold word is right if a token starts where it does, and has its lemma.
    """
    plain, hyphenated = [], []
    for paragraph in paragraphs(read_corpus(path)[1]):
        text = " ".join(sentence.text for sentence in paragraph)
        gold = list(gold_lemmas(paragraph, text))
        for pairs, (written, places) in (
            (plain, (text, range(len(text)))),
            (hyphenated, typeset(text, model)),
        ):
            found = {token.start: token.lemma for token in tagger(written)}
            pairs += [(lemma, found.get(places[start])) for start, lemma in gold]
    return lemma_accuracy(plain) - lemma_accuracy(hyphenated)


def paragraphs(sentences):
    starts = [n for n, sentence in enumerate(sentences) if sentence.starts_paragraph or n == 0]
    return [sentences[a:b] for a, b in itertools.pairwise([*starts, len(sentences)])]


def gold_lemmas(sentences, text):
    """Where each word starts in the text, and its lemma."""
    place = 0
    for sentence in sentences:
        lemmas, forms = iter(sentence.lemmas), iter(sentence.forms)
        for token, size, _ in sentence.tokens:
            start = place = text.index(token, place)
            for form, lemma in itertools.islice(zip(forms, lemmas, strict=True), size):
                yield start, lemma
                start += len(form)
            place += len(token)


def in_old_spelling(form, tag):
    """A Russian word as before 1918. Only the commoner roots get their ѣ, ѳ and ѵ."""
    word, features = form.lower(), tag.features
    is_plural = features.get("Number") == "Plur"
    if tag.upos in ("ADJ", "DET", "VERB") and word not in KEPT_THEIR_ENDING:
        word = re.sub("(?<=..)ого$|(?<=[жшщчц])его(?=(ся)?$)", "аго", word)
        word = re.sub("(?<=н)его$", "яго", word)
        if is_plural:  # as if all were feminine or neuter, since plural tags do not say
            word = re.sub("(?<=..[ыи])е(?=(ся)?$)", "я", word)
    if tag.upos in ("NOUN", "PROPN") and features.get("Case") in ("Loc", "Dat"):
        word = re.sub("е$", "ѣ", word)
    if word in ("ее", "её", "нее", "неё") and features.get("Case") != "Acc":
        word = word[:-1] + "я"
    if is_plural and tag.upos in ("PRON", "DET", "NUM"):
        word = re.sub("^(он|одн)и", r"\1ѣ", word)
    for modern, old in OLD_SPELLINGS:
        word = re.sub(modern, old, word)
    return form if word == form.lower() else match_case(word, form)


def old_spelling_loss(path, tagger):
    """Lemma points lost when a Russian treebank's tokens are respelt as before 1918."""
    sentences = read_corpus(path)[1]
    gold = [lemma for sentence in sentences for lemma in sentence.lemmas]
    respelt = [
        [
            in_old_spelling(form, tag) if "Abbr" not in tag.features and "." not in form else form
            for form, (tag, *_) in zip(sentence.forms, sentence.labels, strict=True)
        ]
        for sentence in sentences
    ]
    modern, old = (
        lemma_accuracy(zip(gold, tagger.tag_tokens(tokens).lemmas, strict=True))
        for tokens in ([sentence.forms for sentence in sentences], respelt)
    )
    return modern - old


def hyphenation(data):
    for name, (model, path) in TREEBANKS.items():
        row(name, hyphenation_loss(data / path, kuzdra.load(model), model))


def old_spelling(data):
    for name in ("Taiga", "GSD"):
        row(name, old_spelling_loss(data / TREEBANKS[name][1], kuzdra.load("ru")))


if __name__ == "__main__":
    run(__doc__, [spellings, hyphenation, old_spelling])
