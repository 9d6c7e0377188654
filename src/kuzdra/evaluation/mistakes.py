"""Where a tagger goes wrong: the tables behind the report."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kuzdra.evaluation.alignment import PlacedWord
from kuzdra.evaluation.metrics import Judge
from kuzdra.formats.corpora import GoldSentence

Pair = tuple[PlacedWord, PlacedWord]

ABSENT = "none"
_EXAMPLES, _EXAMPLE_WINDOW = 3, 10


class Mistake(NamedTuple):
    """One row of the ABBYY paper's Table 3."""

    category: str
    gold: str
    occurrences: int
    predicted: str
    errors: int
    examples: list[tuple[str, str, str]]
    """The words before, the word, and the words after."""


class LemmaMistake(NamedTuple):
    """A word form, in lower case, that gets one wrong lemma in place of one right one."""

    form: str
    gold: str
    predicted: str
    errors: int
    occurrences: int
    """Of the form, right or wrong."""
    sentences: list[str]
    """The first few with the mistake, by their `sent_id` or, without one, their line."""


def lemma_mistakes(
    pairs: Sequence[Pair], sentences: Sequence[GoldSentence], is_right: Judge
) -> list[LemmaMistake]:
    """The commonest first."""
    occurrences = Counter(gold.form.lower() for gold, _ in pairs)
    wrong: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for gold, predicted in pairs:
        if not is_right(gold, predicted):
            sentence = sentences[gold.sentence]
            mistake = gold.form.lower(), gold.lemma or "_", predicted.lemma or "_"
            wrong[mistake].append(sentence.sent_id or f"line {sentence.line}")
    return [
        LemmaMistake(*mistake, len(ids), occurrences[mistake[0]], [*dict.fromkeys(ids)][:_EXAMPLES])
        for mistake, ids in sorted(wrong.items(), key=lambda item: -len(item[1]))
    ]


def known_and_unknown(
    every: Sequence[Pair], judges: Mapping[str, Judge]
) -> list[tuple[str, int, dict[str, float]]]:
    rows = []
    for label, known in (("In the lexicon", True), ("Unknown", False)):
        pairs = [
            (gold, predicted)
            for gold, predicted in every
            if predicted.is_known is known and any(map(str.isalpha, gold.form))
        ]
        if pairs:
            scores = {
                n: 100 * sum(judge(*p) for p in pairs) / len(pairs) for n, judge in judges.items()
            }
            rows.append((label, len(pairs), scores))
    return rows


def feature_accuracies(pairs: Sequence[Pair]) -> list[tuple[str, int, float]]:
    """Over the words to which either side gives the feature."""
    total: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for pair in pairs:
        for category, gold, predicted in _values(*pair):
            total[category] += 1
            right[category] += gold == predicted
    return [(name, count, 100 * right[name] / count) for name, count in total.most_common()]


def confusions(pairs: Sequence[Pair], category: str) -> tuple[list[str], list[list[int]]]:
    """The values, and how often each gold one (a row) was taken for each (a column)."""
    counts = Counter(
        (gold, predicted)
        for pair in pairs
        for name, gold, predicted in _values(*pair)
        if name == category
    )
    frequent = Counter(value for values in counts.elements() for value in values).most_common(40)
    values = sorted(value for value, _ in frequent)
    return values, [[counts[gold, predicted] for predicted in values] for gold in values]


def frequent_mistakes(
    pairs: Sequence[Pair], sentences: Sequence[GoldSentence], limit: int = 20
) -> list[Mistake]:
    occurrences: Counter[tuple[str, str]] = Counter()
    wrong: dict[tuple[str, str, str], list[PlacedWord]] = defaultdict(list)
    for word, guess in pairs:
        for category, gold, predicted in _values(word, guess):
            occurrences[category, gold] += 1
            # A feature that is only missing mostly repeats a wrong part of speech.
            if gold != predicted and ABSENT not in (gold, predicted):
                wrong[category, gold, predicted].append(word)
    ranked = sorted(wrong.items(), key=lambda item: -len(item[1]))[:limit]
    return [
        Mistake(
            category,
            gold,
            occurrences[category, gold],
            predicted,
            len(words),
            [
                _example(sentences, word)
                for word in words[:: len(words) // _EXAMPLES or 1][:_EXAMPLES]
            ],
        )
        for (category, gold, predicted), words in ranked
    ]


def _values(gold: PlacedWord, predicted: PlacedWord) -> Iterator[tuple[str, str, str]]:
    yield "UPOS", gold.tag.upos, predicted.tag.upos
    ours, theirs = gold.tag.features, predicted.tag.features
    for name in ours | theirs:
        yield name, ours.get(name, ABSENT), theirs.get(name, ABSENT)


def _example(sentences: Sequence[GoldSentence], word: PlacedWord) -> tuple[str, str, str]:
    forms, at = sentences[word.sentence].forms, word.place
    before, after = forms[max(at - _EXAMPLE_WINDOW, 0) : at], forms[at + 1 :][:_EXAMPLE_WINDOW]
    return " ".join(before), word.form, " ".join(after)
