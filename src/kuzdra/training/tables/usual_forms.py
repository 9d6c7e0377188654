"""Learn which of a word's rival forms people use: году and лет, not годе and годов."""

from collections import Counter, defaultdict

import numpy as np

from kuzdra.lexicon.user import FixedForms
from kuzdra.model.schema.lemmas import LemmaRules
from kuzdra.training.data.corpora import Corpus, training_sentences
from kuzdra.training.tables.inventory import Inventory
from kuzdra.words.analysis import Analyzer
from kuzdra.words.inflection import Inflector
from kuzdra.words.lemmas import Lemmatizer

_LEAST_COUNT = 3


def learn_usual_forms(inventory: Inventory, corpora: list[Corpus]) -> dict[str, dict[str, str]]:
    lexicon, normalizer = inventory.lexicon, inventory.normalizer
    lemmatizer = Lemmatizer(LemmaRules(), [], np.zeros((0, 0), np.uint8), lexicon, normalizer)
    analyzer = Analyzer(lemmatizer, FixedForms((), normalizer))
    inflector = Inflector(analyzer, (), {})
    words = Counter(
        (form.lower(), tag, lemma.lower())
        for sentence in training_sentences(corpora)
        for form, tag, lemma in sentence.tagged_words()
        if lemma and tag.upos in ("NOUN", "ADJ", "VERB")
    )
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    defaults = {}
    for (form, tag, lemma), count in words.items():
        readings = analyzer.in_context(form, tag, lemma) if count > 1 else []
        if readings and (reading := readings[0]).is_known and reading.upos == tag.upos:
            key = reading.lemma, reading.tag.feats
            counts[key][lexicon.paradigms.form(reading.stem, reading.slot)] += count
            defaults[key] = inflector.inflect(inflector.readings(reading.lemma), reading.feats)
    usual: dict[str, dict[str, str]] = {}
    for (lemma, feats), forms in counts.items():
        form, count = forms.most_common(1)[0]
        if count >= _LEAST_COUNT and count > forms[defaults[lemma, feats] or form]:
            usual.setdefault(lemma, {})[feats] = form
    return usual
