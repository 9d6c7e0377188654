"""Everything that is fixed before the first gradient: lexicon, features and tagsets."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from kuzdra import lang
from kuzdra.arrays import Ints
from kuzdra.errors import InputError
from kuzdra.formats.corpora import GoldSentence
from kuzdra.lang.base import Language
from kuzdra.lexicon.fit import AGREES, fit_table
from kuzdra.lexicon.lexicon import Lexicon
from kuzdra.lexicon.relatives import Relatives
from kuzdra.runtime.features import Featurizer, LexiconTables, grammemes_of
from kuzdra.runtime.tagset import pack
from kuzdra.tags import Tag
from kuzdra.text.normalize import Normalizer
from kuzdra.training.data.corpora import Corpus, training_sentences
from kuzdra.training.recipe import Recipe
from kuzdra.training.tables.alphabet import learn_alphabet
from kuzdra.training.tables.lexicons import FOLDS, learn_lexicons
from kuzdra.training.tables.raw_words import RawWords

MAX_TAGS = 20_000
_RARE_CASE = 0.02
"""A case with so small a share of the tags, such as the vocative, is not for every word."""


@dataclass
class Inventory:
    """What the corpora tell of the language, whatever the network."""

    language: Language
    normalizer: Normalizer
    lexicon: Lexicon
    fold_lexicons: list[Lexicon]
    tag_counts: dict[str, Counter[Tag]]
    """By tagset, the main one first. A tag's place in its counter is its number."""
    raw: RawWords = dataclasses.field(default_factory=RawWords)

    def grammeme_names(self) -> list[str]:
        return sorted({name for tag in self.lexicon.paradigms.tags for name in grammemes_of(tag)})


class View:
    """A lexicon, as a featurizer and the output layers read it."""

    def __init__(self, lexicon: Lexicon, inventory: Inventory, featurizer: Featurizer) -> None:
        self.lexicon = lexicon
        lexical = lexicon.paradigms.tags
        self.fit = {n: fit_table(lexical, list(c)) for n, c in inventory.tag_counts.items()}
        self.agreeing = {name: pack(table >= AGREES) for name, table in self.fit.items()}
        grammemes = _grammeme_table(map(grammemes_of, lexical), featurizer.grammeme_names)
        relatives = Relatives(lexicon, featurizer.word_classes)
        self.tables = LexiconTables(grammemes, next(iter(self.fit.values())), relatives)


def learn_inventory(corpora: list[Corpus], tagsets: list[str], recipe: Recipe) -> Inventory:
    language = _language(recipe)
    normalizer = language.normalizer(
        learn_alphabet(count_forms(training_sentences(corpora)), recipe)
    )
    folds: list[list[GoldSentence]] = [[] for _ in range(FOLDS)]
    for corpus in corpora:
        for index, sentence in enumerate(corpus.train):
            folds[fold_of(index, corpus)].append(sentence)
    raw = RawWords((file.path for file in recipe.raw), recipe.encoding)
    lexicon, fold_lexicons = learn_lexicons(folds, raw, language, normalizer, recipe)
    tag_counts = count_tags(corpora, tagsets)
    if lexicon.dictionary:
        main = tag_counts[tagsets[0]]
        main.update(dict.fromkeys(_missing_cases(main, lexicon), 0))
    return Inventory(language, normalizer, lexicon, fold_lexicons, tag_counts, raw)


def _language(recipe: Recipe) -> Language:
    """The language that the recipe names, or whose dictionary it names, or the neutral one."""
    languages = lang.by_dictionary()
    named = (languages[name] for name in recipe.lexicons if name in languages)
    return next(named, lang.language(recipe.language))


def extend_inventory(base: Inventory, corpora: list[Corpus]) -> Inventory:
    """For fine-tuning: the base's tags keep their numbers, and new ones follow."""
    tag_counts = {name: counts.copy() for name, counts in base.tag_counts.items()}
    for name, counts in count_tags(corpora, []).items():
        tag_counts.setdefault(name, Counter()).update(counts)
    return dataclasses.replace(base, tag_counts=tag_counts)


def fold_of(index: int, corpus: Corpus) -> int:
    """Folds are runs of sentences, so that a document's rare words mostly stay in one."""
    return index * FOLDS * 4 // len(corpus.train) % FOLDS


def count_forms(sentences: Iterable[GoldSentence]) -> Counter[str]:
    return Counter(form for sentence in sentences for form in sentence.forms)


def count_tags(corpora: list[Corpus], tagsets: list[str]) -> dict[str, Counter[Tag]]:
    counts: dict[str, Counter[Tag]] = {}
    for tagset in dict.fromkeys([*tagsets, *(corpus.tagset for corpus in corpora)]):
        labels = Counter(label for s in training_sentences(corpora, tagset) for label in s.labels)
        tags: Counter[Tag] = Counter()
        for label, count in labels.items():
            tags.update(dict.fromkeys(label, count))
        if not 0 < len(tags) <= MAX_TAGS:
            raise InputError(
                f"the training files have {len(tags):,} tags of the tagset {tagset!r};"
                f" it takes from 1 to {MAX_TAGS:,}"
            )
        counts[tagset] = Counter(dict(tags.most_common()))
    main, *others = counts.values()
    main.update(dict.fromkeys(_borrowed_tags(main, sum(others, Counter())), 0))
    return counts


def _borrowed_tags(own: Counter[Tag], others: Counter[Tag]) -> list[Tag]:
    """Other tagsets' tags that the main one would have too, were its corpus larger."""
    patterns = {(tag.upos, *tag.features) for tag in own}
    values = {(tag.upos, *feature) for tag in own for feature in tag.features.items()}
    least = 1 + others.total() // 100_000
    frequent = [tag for tag, count in others.most_common() if count >= least]
    # A dictionary gives plural surnames no gender, where a treebank says masculine.
    gendered = [
        Tag.of(tag.upos, {"Gender": "Masc", **tag.features})
        for tag in frequent
        if tag.upos == "PROPN"
    ]
    return [
        tag
        for tag in dict.fromkeys([*frequent, *gendered])
        if tag not in own
        and (tag.upos, *tag.features) in patterns
        and all((tag.upos, *feature) in values for feature in tag.features.items())
    ]


def _missing_cases(own: Counter[Tag], lexicon: Lexicon) -> list[Tag]:
    """The dictionary's tags that the corpora show only in other cases, as a patronymic's.

    One that the corpora have with more or fewer features is a matter of their conventions.
    """

    def caseless(tag: Tag) -> Tag:
        return Tag.of(tag.upos, {n: value for n, value in tag.features.items() if n != "Case"})

    declined = [tag for tag in own if "Case" in tag.features]
    siblings = Counter(map(caseless, declined))
    cases = Counter(tag.features.get("Case") for tag in own)
    return [
        tag
        for tag in dict.fromkeys(each.tag for each in lexicon.paradigms.tags)
        if "Case" in tag.features
        and siblings[caseless(tag)] > 1
        and cases[tag.features["Case"]] > _RARE_CASE * len(own)
        and not any(each.includes(tag) or tag.includes(each) for each in declined)
    ]


def _grammeme_table(rows: Iterable[list[str]], names: Sequence[str]) -> Ints:
    numbers = {name: number for number, name in enumerate(names, 1)}
    found = [[numbers[name] for name in row if name in numbers] for row in rows]
    width = max(1, *map(len, found))
    return np.array([row + [0] * (width - len(row)) for row in found], np.int16)
