"""Find the lemmas of new words in raw text, where their forms bear each other out."""

from collections import defaultdict
from collections.abc import Iterable

from kuzdra.lexicon.slots import unpack
from kuzdra.words.batch import describe_word
from kuzdra.words.lemmas import Lemmatizer

_LEAST_FORMS = 2
_SHORTEST_WORD = 4


def attested_lemmas(lemmatizer: Lemmatizer, spellings: Iterable[str]) -> list[str]:
    """For each unknown word, the guessed lemma that explains most others, if it explains any.

    So промокод, промокода and промокоды vouch for промокод, and not for a noun промокода.
    An induced lexicon guesses too poorly for that, and gets every guess that is itself a word.
    """
    normalizer, lexicon = lemmatizer.normalizer, lemmatizer.lexicon
    guesses: dict[str, dict[str, float]] = {}
    forms: dict[str, set[str]] = defaultdict(set)
    keys = {normalizer.key(each) for each in spellings if len(each) >= _SHORTEST_WORD}
    for key in keys:
        if key.isalpha() and not lexicon.look_up(key):
            word = describe_word(key, normalizer, lexicon)
            own = guesses[key] = defaultdict(float)
            for slot, weight in unpack(word.slots).items():
                own[lemma := lemmatizer.headword(word, lemmatizer.way(slot, ""))] += weight
                forms[lemma].add(key)
    if not lexicon.dictionary:
        return sorted(lemma for lemma in keys.intersection(forms) if forms[lemma] != {lemma})
    best = (max(own, key=lambda lemma: (len(forms[lemma]), own[lemma])) for own in guesses.values())
    return sorted({lemma for lemma in best if len(forms[lemma]) >= _LEAST_FORMS})
