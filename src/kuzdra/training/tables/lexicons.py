"""Learn a model's lexicon from its corpora."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from kuzdra.errors import InputError
from kuzdra.formats.corpora import GoldSentence
from kuzdra.formats.word_lists import read_word_list
from kuzdra.lang.base import Language
from kuzdra.lexicon.induce import WordForm, induce_lexicon, listed_entries
from kuzdra.lexicon.lexicon import Lexicon, WordCounts
from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.model.schema.text import Alphabet
from kuzdra.text.normalize import Normalizer
from kuzdra.training.recipe import Recipe
from kuzdra.training.tables.raw_words import RawWords

FOLDS = 5

_DICTIONARY_ACCENTS = "\u0301\u0300\u0303\u0307"


def learn_lexicons(
    folds: Sequence[Sequence[GoldSentence]],
    raw: RawWords,
    language: Language,
    normalizer: Normalizer,
    recipe: Recipe,
) -> tuple[Lexicon, list[Lexicon]]:
    """The model's lexicon, and for each fold one that has not seen the fold's sentences.

    Training on the latter shows the network as many unknown words as new text has.
    """
    counts = [_count_words(fold, normalizer) for fold in folds]
    everything = sum(counts, Counter())
    if language.dictionary_name:
        if len(recipe.lexicons) > 1:
            raise InputError(
                f"the {language.dictionary_name} lexicon cannot be joined with word lists"
            )
        return language.compile_lexicon(everything, raw.usage(normalizer)), []
    listed: Counter[WordForm] = Counter()
    for path in recipe.lexicons:
        listed += _respell(listed_entries(read_word_list(path, recipe.encoding)), normalizer)
    if recipe.arch in ("charff", "baseline"):  # only their lemmas use the lexicon
        counts = []
    return _induce(everything, listed), [_induce(everything - own, listed) for own in counts]


def _count_words(sentences: Iterable[GoldSentence], normalizer: Normalizer) -> WordCounts:
    written = Counter(word for sentence in sentences for word in sentence.tagged_words())
    counts: WordCounts = Counter()
    for (form, tag, lemma), count in written.items():
        counts[normalizer.clean_word(form).lower(), tag, lemma and normalizer.key(lemma)] += count
    return counts


def _induce(counts: WordCounts, listed: Mapping[WordForm, int]) -> Lexicon:
    entries: dict[WordForm, float] = dict.fromkeys(listed, 0.2)
    for (form, tag, lemma), count in counts.items():
        entry = WordForm(lemma or form, form, LexicalTag(*tag))
        entries[entry] = entries.get(entry, 0) + count
    return induce_lexicon(entries)


def _respell(entries: Counter[WordForm], normalizer: Normalizer) -> Counter[WordForm]:
    """Spell a word list as running text is spelt, without the accents of dictionaries."""
    bare = Normalizer(Alphabet(normalizer.scripts, normalizer.letters, _DICTIONARY_ACCENTS))
    accented = sum(bare.key(entry.form) != normalizer.key(entry.form) for entry in entries)
    key = bare.key if accented > 0.05 * len(entries) else normalizer.key
    return Counter(
        {WordForm(key(lemma), key(form), tag): 1 for lemma, form, tag in entries if " " not in form}
    )
