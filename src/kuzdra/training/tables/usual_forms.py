"""Learn which of a word's rival forms people use: году and лет, not годе and годов.

The corpora decide where they have seen a cell often enough. A noun's other cells follow those
(листьям, after листья), and the order of the word lists settles their rivals (swore, sweared).
Only a form that `inflect` would not choose anyway is kept.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from kuzdra.formats.word_lists import read_word_list
from kuzdra.lexicon.user import FixedForms
from kuzdra.model.schema.lemmas import LemmaRules
from kuzdra.tags import parse_features
from kuzdra.training.data.corpora import Corpus, training_sentences
from kuzdra.training.recipe import Recipe
from kuzdra.training.tables.inventory import Inventory
from kuzdra.words.analysis import Analyzer
from kuzdra.words.cells import NOUNS
from kuzdra.words.forms import Forms
from kuzdra.words.lemmas import Lemmatizer

_LEAST_COUNT = 3


_IN_USE = 0.1
"""A form is in use if it has this share of its commonest rival's count."""

Cell = tuple[str, str]
"""A lemma and features."""
Choices = dict[Cell, str]


def learn_usual_forms(
    inventory: Inventory, corpora: list[Corpus], recipe: Recipe
) -> dict[str, dict[str, str]]:
    lexicon, normalizer = inventory.lexicon, inventory.normalizer
    lemmatizer = Lemmatizer(LemmaRules(), [], np.zeros((0, 0), np.uint8), lexicon, normalizer)
    analyzer = Analyzer(lemmatizer, FixedForms((), normalizer))
    forms = inventory.language.inflector(analyzer, (), {}).forms

    chosen = _commonest_in_corpora(forms, corpora)
    if lexicon.dictionary:
        chosen = dict(_like_their_neighbours(forms, _unexpected(forms, chosen), chosen)) | chosen
    else:
        chosen = dict(_first_in_word_lists(inventory, recipe)) | chosen
    usual: dict[str, dict[str, str]] = {}
    for (lemma, feats), form in _unexpected(forms, chosen).items():
        usual.setdefault(lemma, {})[feats] = form
    return usual


def _commonest_in_corpora(forms: Forms, corpora: list[Corpus]) -> Choices:
    analyzer = forms.analyzer
    words = Counter(
        (form.lower(), tag, lemma.lower())
        for sentence in training_sentences(corpora)
        for form, tag, lemma in sentence.tagged_words()
        if lemma and tag.upos in (*NOUNS, "ADJ", "VERB", "AUX")
    )
    counts: dict[Cell, Counter[str]] = defaultdict(Counter)
    for (form, tag, lemma), count in words.items():
        readings = analyzer.in_context(form, tag, lemma) if count > 1 else []
        if readings and (reading := readings[0]).is_known and "Abbr" not in reading.feats:
            spelling = analyzer.lexicon.paradigms.form(reading.stem, reading.slot)
            counts[forms.headword(reading), reading.tag.feats][spelling] += count
    return {
        cell: ranked[0][0]
        for cell, rivals in counts.items()
        if (ranked := rivals.most_common(2))[0][1] >= _LEAST_COUNT
        and (len(ranked) == 1 or ranked[0][1] > ranked[1][1])
    }


def _unexpected(forms: Forms, choices: Choices) -> Choices:
    return {
        (lemma, feats): form
        for (lemma, feats), form in choices.items()
        if forms.of_word(lemma, parse_features(feats))
        not in (form, forms.analyzer.normalizer.fold(form), None)
    }


def _like_their_neighbours(
    forms: Forms, unexpected: Choices, seen: Choices
) -> Iterator[tuple[Cell, str]]:
    """For the plural of each noun that departs from its paradigm's first choice."""
    paradigms = forms.paradigms
    for lemma in sorted({lemma for lemma, feats in unexpected if "Number=Plur" in feats}):
        nouns = [
            each
            for each in forms.analyzer.readings(lemma)
            if each.upos == "NOUN" and each.lemma == lemma
        ]
        rivals: dict[str, list[str]] = defaultdict(list)
        for noun in nouns[:1]:
            for slot in paradigms.slots_beside(noun.slot):
                if (tag := paradigms.tag(slot)).features.get("Number") == "Plur":
                    rivals[tag.feats].append(paradigms.form(noun.stem, slot))
        neighbours = [seen[lemma, feats] for feats in rivals if (lemma, feats) in seen]
        for feats, own in rivals.items():
            yield (lemma, feats), max(own, key=lambda form: _likeness(form, neighbours))


def _likeness(form: str, others: list[str]) -> tuple[int, int]:
    """The letters that it shares with the others; of equals, the shorter form is the nearer."""
    shared = sum(len(os.path.commonprefix([form, other])) for other in others)
    return shared, -len(form)


def _first_in_word_lists(inventory: Inventory, recipe: Recipe) -> Iterator[tuple[Cell, str]]:
    """Of a cell's rivals, the first that raw text shows to be in use.

    Counts alone would not do, for drank is commoner than drunk, but is not the participle.
    """
    key, usage = inventory.normalizer.key, inventory.raw.usage(inventory.normalizer)
    rivals: dict[Cell, dict[str, float]] = defaultdict(dict)
    for path in recipe.lexicons:
        for lemma, form, tag, _ in read_word_list(path, recipe.encoding):
            form = key(form)
            rivals[key(lemma), tag.feats][form] = usage[form].lower_case if form in usage else 0
    for (lemma, feats), counts in rivals.items():
        if len(counts) > 1 and lemma not in counts and (top := max(counts.values())):
            yield (lemma, feats), next(form for form in counts if counts[form] >= _IN_USE * top)
