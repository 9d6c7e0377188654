"""Learn a model's lexicon from its corpora."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from kuzdra.errors import InputError
from kuzdra.formats.corpora import GoldSentence
from kuzdra.formats.word_lists import read_word_list
from kuzdra.lang.base import Language
from kuzdra.lexicon.frequencies import UNSEEN, Usage, lexeme_counts
from kuzdra.lexicon.induce import WordForm, induce_lexicon, listed_entries
from kuzdra.lexicon.lexicon import Lexicon, WordCounts
from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.model.schema.text import Alphabet
from kuzdra.text.normalize import Normalizer
from kuzdra.training.recipe import Recipe
from kuzdra.training.tables.evidence import labelled_words, units
from kuzdra.training.tables.raw_words import RawWords

FOLDS = 5

_LISTED_WEIGHT = 0.2
"""Of a word list's entry, against a token of the treebank."""
_OTHER_SPELLING = 0.1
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
    sentences = [sentence for fold in folds for sentence in fold]
    everything, usage = _count_words(sentences, normalizer), raw.usage(normalizer)
    if language.dictionary_name:
        if len(recipe.lexicons) > 1:
            raise InputError(
                f"the {language.dictionary_name} lexicon cannot be joined with word lists"
            )
        return language.compile_lexicon(everything, usage), []
    entries: Counter[WordForm] = Counter()
    for path in recipe.lexicons:
        entries += _respell(listed_entries(read_word_list(path, recipe.encoding)), normalizer)
    listed, after_numbers = _weighted(entries, everything, usage), units(sentences)
    fold_lexicons = []
    if recipe.arch not in ("charff", "baseline"):  # only their lemmas use the lexicon
        for own in folds:
            others = (sentence for fold in folds if fold is not own for sentence in fold)
            fold_lexicons.append(_induce(_count_words(others, normalizer), listed, after_numbers))
    return _induce(everything, listed, after_numbers), fold_lexicons


def _count_words(sentences: Iterable[GoldSentence], normalizer: Normalizer) -> WordCounts:
    counts: WordCounts = Counter()
    for (form, tag, lemma), count in labelled_words(sentences).items():
        counts[normalizer.clean_word(form).lower(), tag, lemma and normalizer.key(lemma)] += count
    return counts


def _induce(
    counts: WordCounts,
    listed: Mapping[WordForm, float],
    after_numbers: Mapping[str, Mapping[str, str]],
) -> Lexicon:
    """What a word stands for only after a number is no lemma of it."""
    entries = dict(listed)
    for (form, tag, lemma), count in counts.items():
        if not lemma or lemma == after_numbers.get(form, {}).get(tag.upos):
            lemma = form
        entry = WordForm(lemma, form, LexicalTag(*tag))
        entries[entry] = entries.get(entry, 0) + count
    return induce_lexicon(entries)


def _weighted(
    entries: Iterable[WordForm], labelled: WordCounts, usage: Mapping[str, Usage]
) -> dict[WordForm, float]:
    """Where a word list gives a form several lemmas of one class, the commonest goes first."""
    by_form: dict[str, list[WordForm]] = defaultdict(list)
    for entry in entries:
        by_form[entry.form].append(entry)
    counts = lexeme_counts(
        ((count, {(lemma, tag.upos): 1}) for (_, tag, lemma), count in labelled.items() if lemma),
        (
            (usage[form].total, {(entry.lemma, entry.tag.upos): 1 for entry in own})
            for form, own in by_form.items()
            if form in usage
        ),
    )
    weights = {}
    for own in by_form.values():
        claims = {
            entry: counts.get((entry.lemma, entry.tag.upos), UNSEEN)
            * (1 if entry.lemma.count("-") == entry.form.count("-") else _OTHER_SPELLING)
            for entry in own
        }
        for entry, claim in claims.items():
            best = max(claims[each] for each in own if each.tag.upos == entry.tag.upos)
            weights[entry] = _LISTED_WEIGHT * claim / best
    return weights


def _respell(entries: Counter[WordForm], normalizer: Normalizer) -> Counter[WordForm]:
    """Spell a word list as running text is spelt, without the accents of dictionaries."""
    bare = Normalizer(Alphabet(normalizer.scripts, normalizer.letters, _DICTIONARY_ACCENTS))
    accented = sum(bare.key(entry.form) != normalizer.key(entry.form) for entry in entries)
    key = bare.key if accented > 0.05 * len(entries) else normalizer.key
    return Counter(
        {WordForm(key(lemma), key(form), tag): 1 for lemma, form, tag in entries if " " not in form}
    )
