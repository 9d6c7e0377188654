"""Refuse text whose words the model hardly knows, whatever the cause.

Another language, a wrong encoding and escaped text all look alike in this. A fixed number of
words is judged, so the verdict does not depend on how fast they arrive.
"""

import itertools
import math
import string
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from kuzdra.errors import InputError
from kuzdra.formats.conllu import FORM
from kuzdra.formats.files import may_block
from kuzdra.formats.passages import Passage, Portion
from kuzdra.model.files import BUNDLED
from kuzdra.tagger import Tagger, load

SAMPLE_WORDS = 2000

_LEAST_LETTERS = 120
_MOST_LETTERS_IN_WORD = 10
_ALIEN_WEIGHT = 0.1
"""Of an unknown word in another script or with signs in it, which may be a brand, code or link."""
_MARGIN = 3
"""A short sample must fall short by more: by so many of its standard errors, roughly."""
_LEAST_SHARE_OF_COMPLETE_LEXICON = 0.6
_LEAST_SHARES = {100_000: 0.45, 10_000: 0.25, 1000: 0.1}
"""By the number of forms in the lexicon. A smaller one knows too little to judge."""
_SUGGESTED_SHARE = 0.5
_MOST_HELD_PORTIONS = 16

_PUNCTUATION = string.punctuation + "«»„“”‘’—–…"


class Familiarity(NamedTuple):
    """How well a model knows some words."""

    share: float
    """The known share of their letters."""
    is_too_low: bool


def familiarity(tagger: Tagger, words: Sequence[str], known: Sequence[bool]) -> Familiarity:
    """Letters are counted, as short words are alike in many languages. New names are not."""
    foreign = set(tagger.normalizer.foreign(tagger.normalizer.clean(words)))
    letters = known_letters = 0
    weighed = 0.0
    for index, (word, is_known) in enumerate(zip(words, known, strict=True)):
        size = min(sum(map(str.isalpha, word[:100])), _MOST_LETTERS_IN_WORD)
        if is_known:
            known_letters += size
            weighed += size
        elif word.isalpha() and word.istitle():
            continue
        else:
            weighed += size if word.isalpha() and index not in foreign else size * _ALIEN_WEIGHT
        letters += size
    if not letters:
        return Familiarity(1, False)
    least = _least_share(tagger)
    is_low = known_letters / weighed < least - _MARGIN * math.sqrt(least / letters)
    return Familiarity(known_letters / letters, is_low and letters >= _LEAST_LETTERS)


def _familiarity_of_words(tagger: Tagger, words: list[str]) -> Familiarity:
    return familiarity(tagger, words, tagger.tag_tokens([words]).known)


def _least_share(tagger: Tagger) -> float:
    lexicon = tagger.lexicon
    if lexicon.dictionary:
        return _LEAST_SHARE_OF_COMPLETE_LEXICON
    size = len(lexicon.table.forms)
    return next((share for forms, share in _LEAST_SHARES.items() if size >= forms), 0)


def strangeness(tagger: Tagger, name: str, found: Familiarity) -> str:
    return (
        f"{name}: the model {tagger.card.get('name')!r} knows only {found.share:.0%} of this text."
        " It may be in another language (-m), in another encoding (--encoding), or escaped as in"
        " JSON (--from jsonl)"
    )


def refuse_strange_words(tagger: Tagger, words: Iterable[str], name: str) -> None:
    """Raise an `InputError` if the model hardly knows the first of these words."""
    sample = list(itertools.islice(words, SAMPLE_WORDS))
    found = _familiarity_of_words(tagger, sample)
    if not found.is_too_low:
        return
    shares = {model: _familiarity_of_words(load(model), sample).share for model in BUNDLED}
    best = max(shares, key=shares.__getitem__)
    hint = f"; try -m {best}" if shares[best] > _SUGGESTED_SHARE else ""
    raise InputError(f"{strangeness(tagger, name, found)}{hint}. --any-text overrules this check")


def refuse_strange_files(tagger: Tagger, samples: Mapping[str, list[str]]) -> None:
    """Judge files by their first words: one long README must not outweigh many short reviews."""
    least = _least_share(tagger)
    worded = {file: words for file, words in samples.items() if any(map(str.isalpha, words))}
    strange = [
        file for file, words in worded.items() if _familiarity_of_words(tagger, words).share < least
    ]
    if len(strange) > len(worded) / 2:
        words = (word for file in strange for word in worded[file])
        refuse_strange_words(tagger, words, f"{strange[0]} and most other files")


def words_of(passages: Iterable[Passage]) -> Iterator[str]:
    """The words, as spaces part them: some models have no tokeniser."""
    for passage in passages:
        for block in passage.blocks:
            yield from (row[FORM] for row in block.words)
        for written in passage.text.split():
            yield written.strip(_PUNCTUATION) or written


def with_words_checked(portions: Iterator[Portion], tagger: Tagger, name: str) -> Iterator[Portion]:
    """The portions, held back until their first words are judged, unless someone awaits them."""
    sample: list[str] = []
    held = []
    for portion in portions:
        held.append(portion)
        sample += itertools.islice(words_of(portion.passages), SAMPLE_WORDS - len(sample))
        if len(sample) == SAMPLE_WORDS:
            break
        if len(held) == _MOST_HELD_PORTIONS or may_block(portion.file):
            yield from held
            held = []
    refuse_strange_words(tagger, sample, name)
    yield from itertools.chain(held, portions)
