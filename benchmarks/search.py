"""How often a query finds the document that it was lifted from.

    python benchmarks/search.py DATA [report | development | misses]

Each line of a raw file is a document, indexed by `lemmatize`. A query is two neighbouring words of
it, in lower case, and finds it if every group of the query has a lemma in the document. Beside that
stand the same queries with one lemma a word. The groups were tuned on the development files alone.
"""

import itertools
import random
import statistics

from common import row, run

import kuzdra
from kuzdra import search
from kuzdra.formats.files import read_lines

DEVELOPMENT = ["ru/leipzig-wikipedia", "ru/mlqe-reddit-quotes", "en/onestop-news", "lt/flores-wiki"]
REPORT = ["ru/ntrex-news", "ru/taiga-social", "ru/gsd-wikipedia", "en/ntrex-news", "lt/ntrex-news"]
DOCUMENTS, QUERIES_PER_DOCUMENT = 4000, 3


def queries(doc, choose):
    words = doc.word_indices()
    pairs = [(first, second) for first, second in itertools.pairwise(words) if second == first + 1]
    for first, second in choose.sample(pairs, min(QUERIES_PER_DOCUMENT, len(pairs))):
        yield doc.text[doc.starts[first] : doc.ends[second]]


def trials(data, name):
    """Each query as it was written, its groups, and the lemmas of its document."""
    language, file = name.split("/")
    tagger, choose = kuzdra.load(language), random.Random(0)
    lines = list(read_lines(data / language / "raw" / f"{file}.txt.xz"))
    docs = tagger.pipe(choose.sample(lines, min(DOCUMENTS, len(lines))))
    pairs = [(query, set(search.lemmas(doc))) for doc in docs for query in queries(doc, choose)]
    tagged = tagger.pipe(query.lower() for query, _ in pairs)
    for (query, indexed), doc in zip(pairs, tagged, strict=True):
        yield query, [group.lemmas for group in search.lemma_groups(doc)], indexed


def finds(groups, indexed):
    return bool(groups) and not any(map(indexed.isdisjoint, groups))


def table(data, names):
    row("Text", "Queries", "Found by one lemma, %", "Found by groups, %", "Lemmas in a group")
    for name in names:
        found = [(groups, indexed) for _, groups, indexed in trials(data, name)]
        by_one = [finds([group[:1] for group in groups], indexed) for groups, indexed in found]
        by_groups = itertools.starmap(finds, found)
        size = statistics.fmean(len(group) for groups, _ in found for group in groups)
        row(name, len(found), *(100 * statistics.fmean(each) for each in (by_one, by_groups)), size)


def report(data):
    table(data, REPORT)


def development(data):
    table(data, DEVELOPMENT)


def misses(data):
    for name in DEVELOPMENT:
        for query, groups, indexed in trials(data, name):
            if not finds(groups, indexed):
                start = next((group[0][:3] for group in groups if indexed.isdisjoint(group)), "")
                row(name, query, groups, sorted(each for each in indexed if each.startswith(start)))


if __name__ == "__main__":
    run(__doc__, [report, development, misses])
