"""Score `inflect`, `agree` and `doc.phrases`.

The tables whose names end in -dev read the development trees, which are for working on the rules.
"""

import json
import time
from collections import Counter, defaultdict

from accuracy import TREEBANKS
from common import folded, is_russian, row, run

import kuzdra
from kuzdra.formats.corpora import read_corpus
from kuzdra.formats.files import read_lines

TEST_TREES = {name: TREEBANKS[name][1] for name in ("Taiga", "GSD")}
DEV_TREES = {"Taiga": "ru/train/taiga-2.16-dev.conllu.xz", "GSD": "ru/train/gsd-2.16-dev.conllu.xz"}


def percent(right, count):
    return 100 * right / count


def cases(data):
    """Calls with their expected results, in `cases/forms.jsonl` beside the data folder."""
    taggers, scores = {}, Counter()
    for case in map(json.loads, read_lines(data.parent / "cases/forms.jsonl")):
        tagger = taggers.get(case["lang"]) or taggers.setdefault(
            case["lang"], kuzdra.load(case["lang"])
        )
        found = getattr(tagger, case["call"])(*case["args"]) or ""
        if case["kind"] != "spelling-of-a-name-kept":
            found, case["expected"] = (each.replace("ё", "е") for each in (found, case["expected"]))
        scores[found == case["expected"]] += 1
        if found != case["expected"]:
            row("miss", *case["args"], found, case["expected"])
    row("all", scores.total(), percent(scores[True], scores.total()))


def names(data):
    """A name in its paragraph, as a slice of the `Doc`, to its dictionary form."""
    ru, scores = kuzdra.load("ru"), defaultdict(Counter)
    for name in map(json.loads, read_lines(data / "ru/test/names.jsonl.xz")):
        tokens = [t for t in ru(name["text"]) if t.end > name["start"] and t.start < name["end"]]
        is_right = folded(ru.inflect(tokens, "Case=Nom")) == folded(name["normal"])
        for kind in (name["kind"], "all"):
            scores[kind][is_right] += 1
    for kind, score in sorted(scores.items()):
        row(kind, score.total(), percent(score[True], score.total()))


def read_trees(path):
    """Each sentence as its text, and its words' CoNLL-U columns with their offsets added."""
    for block in "\n".join(line.rstrip("\n") for line in read_lines(path)).split("\n\n"):
        words, text = [], ""
        for columns in (line.split("\t") for line in block.splitlines()):
            if columns[0].isdigit():
                words.append([*columns, len(text), len(text) + len(columns[1])])
                text += columns[1] + ("" if "SpaceAfter=No" in columns[9] else " ")
        if words:
            yield text, words


def gold_phrases(words):
    """The largest noun phrases of two words or more, each as its head and its words' indices."""
    with_preposition = {word[6] for word in words if word[7] == "case"}
    children = defaultdict(list)
    for index, word in enumerate(words):
        relation = word[7].split(":")[0]
        is_genitive = "Case=Gen" in word[5] and word[0] not in with_preposition
        if relation in ("amod", "det", "flat") or (relation == "nmod" and is_genitive):
            children[int(word[6]) - 1].append(index)

    def members(head):
        return [head, *(each for child in children[head] for each in members(child))]

    nouns = [index for index, word in enumerate(words) if word[3] in ("NOUN", "PROPN")]
    inner = {each for head in nouns for each in members(head)[1:]}
    return [(head, sorted(members(head))) for head in nouns if head not in inner and children[head]]


def round_trips(path, ru):
    """Phrases without gaps whose head has a case: what became of each, and whether it is right."""
    for text, words in read_trees(path):
        doc = ru(text)
        for head, members in gold_phrases(words):
            feats = kuzdra.tags.parse_features(words[head][5])
            if "Case" not in feats or len(members) != members[-1] - members[0] + 1:
                continue
            start, end = words[members[0]][-2], words[members[-1]][-1]
            tokens = [token for token in doc if token.end > start and token.start < end]
            start, end = tokens[0].start, tokens[-1].end
            normal = ru.inflect(tokens, "Case=Nom")
            back = normal and ru.inflect(normal, {"Case": feats["Case"]})
            has_lemma = feats.get("Number") != "Sing" or has_word(normal, words[head][2])
            is_restored = folded(back) == folded(text[start:end])
            yield text[start:end], normal, back, bool(normal) and has_lemma, is_restored


def has_word(phrase, lemma):
    """Treebanks spell lemmas without stress marks, and an initial's with or without its dot."""
    words = folded(phrase).replace("\u0301", "").replace(".", " ").split()
    return folded(lemma).replace("\u0301", "").strip(".") in [word.strip('«»"') for word in words]


def span_scores(path, ru):
    """A phrase with a gap counts too, from its first word to its last."""
    counts = Counter()
    for text, words in read_trees(path):
        gold = {(words[each[0]][-2], words[each[-1]][-1]) for _, each in gold_phrases(words)}
        spans = ((each.start, each.end) for each in ru(text).phrases)
        found = {
            (start, end)
            for start, end in spans
            if sum(start <= word[-2] < end for word in words) > 1
        }
        counts.update(gold=len(gold), found=len(found), right=len(gold & found))
    right = counts["right"]
    return (
        percent(right, counts["found"]),
        percent(right, counts["gold"]),
        percent(2 * right, counts["gold"] + counts["found"]),
    )


def phrase_table(data, trees):
    ru = kuzdra.load("ru")
    row("", "phrases", "head is the lemma", "put back", "both", "span precision", "recall", "F1")
    for name, path in trees.items():
        results = [each[-2:] for each in round_trips(data / path, ru)]
        shares = [sum(each) for each in (*zip(*results, strict=True), map(all, results))]
        row(
            name,
            len(results),
            *(percent(each, len(results)) for each in shares),
            *span_scores(data / path, ru),
        )


def phrases(data):
    phrase_table(data, TEST_TREES)


def phrases_dev(data):
    phrase_table(data, DEV_TREES)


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


def word_table(data, trees):
    ru = kuzdra.load("ru")
    for name, path in trees.items():
        for classes in (("NOUN", "ADJ", "VERB"), ("PROPN",)):
            count, misses = inflection_misses(data / path, ru, classes)
            row(name, " ".join(classes), count, percent(count - len(misses), count))


def words(data):
    word_table(data, TEST_TREES)


def words_dev(data):
    word_table(data, DEV_TREES)


def phrase_speed(data):
    """Microseconds of CPU time a phrase, each given as a string of its own."""
    texts = [
        text[words[members[0]][-2] : words[members[-1]][-1]]
        for path in TEST_TREES.values()
        for text, words in read_trees(data / path)
        for _, members in gold_phrases(words)
    ]
    taggers = kuzdra.load("ru"), kuzdra.load("ru")
    tasks = taggers[0], lambda text: taggers[1].inflect(text, "Case=Ins")
    row("", "tagging", "inflecting", "ratio")
    for name in ("first time", "again"):
        spent = [0.0, 0.0]
        for text in texts:
            for number, task in enumerate(tasks):
                started = time.process_time()
                task(text)
                spent[number] += time.process_time() - started
        row(name, *(1e6 * each / len(texts) for each in spent), spent[1] / spent[0])


if __name__ == "__main__":
    run(__doc__, [cases, names, phrases, words, phrase_speed, phrases_dev, words_dev])
