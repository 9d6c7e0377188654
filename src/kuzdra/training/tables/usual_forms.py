"""Learn which of a word's rival forms people use: году and лет, not годе and годов."""

from collections import Counter, defaultdict

from kuzdra.lexicon.user import FixedForms
from kuzdra.training.data.corpora import Corpus, training_sentences
from kuzdra.training.tables.inventory import Inventory
from kuzdra.words.analysis import Analyzer
from kuzdra.words.inflection import Inflector

_LEAST_COUNT = 3


def learn_usual_forms(inventory: Inventory, corpora: list[Corpus]) -> dict[str, str]:
    lexicon, normalizer = inventory.lexicon, inventory.normalizer
    analyzer = Analyzer(lexicon, normalizer, FixedForms((), normalizer))
    inflector = Inflector(analyzer, (), {})
    words = Counter(
        (form.lower(), tag, lemma.lower())
        for sentence in training_sentences(corpora)
        for form, tag, lemma in sentence.tagged_words()
        if lemma and tag.upos in ("NOUN", "ADJ", "VERB")
    )
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    defaults = {}
    for (form, tag, lemma), count in words.items():
        readings = inflector.in_context(form, tag, lemma) if count > 1 else []
        if readings and (reading := readings[0]).is_known and reading.upos == tag.upos:
            key = f"{reading.lemma}\t{reading.tag.feats}"
            counts[key][lexicon.paradigms.form(reading.stem, reading.slot)] += count
            defaults[key] = inflector.inflect(inflector.readings(reading.lemma), reading.feats)
    return {
        key: form
        for key, forms in counts.items()
        for form, count in forms.most_common(1)
        if count >= _LEAST_COUNT and count > forms[defaults[key] or form]
    }
