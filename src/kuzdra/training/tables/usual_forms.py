"""Learn which of a word's rival forms people use: году and лет, not годе and годов.

The corpora decide where they have seen a cell often enough. A noun's other cells follow those
(листьям, after листья), and raw text settles the rivals that word lists bring (swore, sweared).
Only a form that `inflect` would not choose anyway is kept.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from kuzdra.lexicon.induce import LISTED
from kuzdra.lexicon.user import FixedForms
from kuzdra.model.schema.lemmas import LemmaRules
from kuzdra.tags import parse_features
from kuzdra.training.data.corpora import Corpus, training_sentences
from kuzdra.training.tables.inventory import Inventory
from kuzdra.words.analysis import Analyzer
from kuzdra.words.cells import NOUNS
from kuzdra.words.forms import Forms
from kuzdra.words.induced_forms import InducedForms
from kuzdra.words.lemmas import Lemmatizer

_LEAST_COUNT = 3
_RARE_VARIANT = 0.05
"""A form with a smaller share of its commonest rival's count is out of use."""

Choices = dict[tuple[str, str], str]
"""A form for each lemma and cell, which is given by its features."""


def learn_usual_forms(inventory: Inventory, corpora: list[Corpus]) -> dict[str, dict[str, str]]:
    lexicon, normalizer = inventory.lexicon, inventory.normalizer
    lemmatizer = Lemmatizer(LemmaRules(), [], np.zeros((0, 0), np.uint8), lexicon, normalizer)
    analyzer = Analyzer(lemmatizer, FixedForms((), normalizer))
    forms = inventory.language.inflector(analyzer, (), {}).forms

    chosen = _commonest_in_corpora(forms, corpora)
    if isinstance(forms, InducedForms):
        chosen = dict(_commonest_in_raw_text(forms, inventory)) | chosen
    else:
        chosen = dict(_like_their_neighbours(forms, _unexpected(forms, chosen), chosen)) | chosen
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
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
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
) -> Iterator[tuple[tuple[str, str], str]]:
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


def _commonest_in_raw_text(
    forms: InducedForms, inventory: Inventory
) -> Iterator[tuple[tuple[str, str], str]]:
    """Of those in use, the one that serves fewest other cells: drank, though drunk is commoner."""
    usage = inventory.raw.usage(inventory.normalizer)

    def count(form: str, lemma: str) -> float:
        """Only the lexeme's own share of a homonym: drug is hardly ever the past of drag."""
        if form not in usage:
            return 0
        readings = forms.analyzer.readings(form)
        return usage[form].lower_case * sum(
            r.probability for r in readings if forms.headword(r) == lemma
        )

    lexemes = ((lemma, head) for lemma, heads in forms.index.heads.items() for head in heads)
    for lemma, head in lexemes if usage else ():
        entries = forms.index.paradigm(lemma, head)
        cells = Counter(each.form for each in entries)
        rivals: dict[str, set[str]] = defaultdict(set)
        for form, tag in entries:
            if LISTED in tag.marks:
                rivals[tag.feats].add(form)
        for feats, own in rivals.items():
            if len(own) > 1 and lemma not in own:
                counts = {form: count(form, lemma) for form in sorted(own)}
                least = max(_LEAST_COUNT, _RARE_VARIANT * max(counts.values()))
                if in_use := [form for form in counts if counts[form] >= least]:
                    yield (lemma, feats), max(in_use, key=lambda form: (-cells[form], counts[form]))
