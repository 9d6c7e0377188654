"""Which of a corpus's words may teach a lemma. No fragment, typo or lone expansion does."""

import itertools
import unicodedata
from collections import Counter
from collections.abc import Iterable

from kuzdra.formats.corpora import GoldSentence
from kuzdra.tags import Tag

LabelledWords = Counter[tuple[str, Tag, str | None]]
"""How often each form has each tag and lemma."""

LEAST_REPEATS = 3
"""So many tokens must agree before a typo's correction, or an expansion, is believed."""

_NEARLY_ALL = 0.8


def labelled_words(sentences: Iterable[GoldSentence]) -> LabelledWords:
    """The words whose tag is certain. A doubtful lemma is left out, and a doubtful typo whole."""
    words: LabelledWords = Counter()
    typos: LabelledWords = Counter()
    for sentence in sentences:
        rows = zip(sentence.forms, sentence.labels, sentence.lemmas, strict=True)
        for place, (form, label, lemma) in enumerate(rows):
            if len(label) == 1 and place not in sentence.fragments:
                (typos if place in sentence.typos else words)[form, label[0], lemma] += 1
    repeats: Counter[tuple[str, str]] = Counter()
    for (form, _, lemma), count in (words + typos).items():
        repeats[form.lower(), (lemma or "").lower()] += count

    believed: LabelledWords = Counter()
    for (form, tag, lemma), count in (words + typos).items():
        if repeats[form.lower(), (lemma or "").lower()] >= LEAST_REPEATS:
            believed[form, tag, lemma] += count
        elif count := words[form, tag, lemma]:
            believed[form, tag, None if lemma and is_expansion(form, lemma) else lemma] += count
    return believed


def units(sentences: Iterable[GoldSentence]) -> dict[str, dict[str, str]]:
    """By lower-case word and part of speech, the expansions seen only after numbers: 5 pm."""
    anywhere: Counter[tuple[str, str, str]] = Counter()
    after_number: Counter[tuple[str, str, str]] = Counter()
    for sentence in sentences:
        before = itertools.chain([""], sentence.forms)
        rows = zip(before, sentence.forms, sentence.labels, sentence.lemmas, strict=False)
        for previous, form, label, lemma in rows:
            if lemma and label and form.isalpha() and is_expansion(form, lemma):
                anywhere[form.lower(), label[0].upos, lemma] += 1
                after_number[form.lower(), label[0].upos, lemma] += previous[-1:].isdigit()
    found: dict[str, dict[str, str]] = {}
    for (form, upos, lemma), count in after_number.items():
        if count >= max(LEAST_REPEATS, _NEARLY_ALL * anywhere[form, upos, lemma]):
            found.setdefault(form, {})[upos] = lemma
    return found


def is_expansion(form: str, lemma: str) -> bool:
    """The lemma spells out what the form only hints at, as no inflection does: b, building."""
    if len(lemma) <= len(form):
        return False
    # The vowels of Indian scripts are marks, not letters.
    has_new_signs = any(unicodedata.category(c)[0] not in "LM" and c not in form for c in lemma)
    return has_new_signs or len(lemma) >= 2 * len(form.rstrip("."))
