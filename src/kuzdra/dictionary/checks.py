"""Refuse the entries that only the model can tell from sound ones.

They run when a dictionary is read, and not when a saved tagger is opened.
"""

import re

from kuzdra.dictionary.entries import Entries, are_related
from kuzdra.errors import InputError
from kuzdra.lexicon.user import Fixed
from kuzdra.origin import LoadedOrigin
from kuzdra.text.normalize import Normalizer
from kuzdra.text.segmenter import Segmenter
from kuzdra.words.analysis import Analysis, Analyzer

_AGREEING_FEATURES = ("Case", "Number", "Gender")
_LETTERS_OR_DIGITS = re.compile(r"[^\W_]+")


def check_entries(entries: Entries, origin: LoadedOrigin) -> None:
    analyzer = origin.parts.analyzer
    fixed = [entry for entry in entries.all if isinstance(entry, Fixed)]
    if entries.opening and _is_title(entries.opening, analyzer):
        raise _refusal(
            entries.opening,
            "reads as a title or a header: start a title with '# ', call the columns form and"
            " lemma, or add a part of speech if it is an entry",
        )
    for entry in entries.spaced:
        if _is_phrase(entry, analyzer):
            raise _refusal(
                entry,
                "reads as one phrase, and an entry is for one word: if it is a form and its"
                " lemma, put a tab or a semicolon between them",
            )
    _check_features(fixed, origin)
    _check_tokens(fixed, origin.parts.segmenter, analyzer.normalizer)


def _is_title(entry: Fixed, analyzer: Analyzer) -> bool:
    """A common word with a capital, and then an unrelated one: User dictionary, Glossary 2024."""
    if not entry.form.istitle() or (entry.lemma.isalpha() and entry.lemma.isupper()):
        return False
    first = _known_readings(entry.form.lower(), analyzer)
    if not first or first[0].upos == "PROPN" or _is_own_lemma(entry, first):
        return False
    return not entry.lemma.isalpha() or bool(_known_readings(entry.lemma, analyzer))


def _is_phrase(entry: Fixed, analyzer: Analyzer) -> bool:
    """A modifier, and then a noun that it agrees with: New York, my dictionary."""
    first = _known_readings(entry.form.lower(), analyzer)
    modifiers = [reading for reading in first if reading.upos in ("ADJ", "DET")]
    if not modifiers or _is_own_lemma(entry, first):
        return False
    second = _known_readings(entry.lemma, analyzer)
    if not second or second[0].upos not in ("NOUN", "PROPN"):
        return False
    return any(_agree(modifier, noun) for modifier in modifiers for noun in second)


def _known_readings(word: str, analyzer: Analyzer) -> list[Analysis]:
    is_known = analyzer.lexicon.look_up(analyzer.normalizer.key(word))
    return analyzer.readings(word) if is_known else []


def _is_own_lemma(entry: Fixed, readings: list[Analysis]) -> bool:
    lemmas = {reading.lemma.lower() for reading in readings}
    return entry.lemma.lower() in lemmas or are_related(entry.form, entry.lemma)


def _agree(first: Analysis, second: Analysis) -> bool:
    shared = [name for name in _AGREEING_FEATURES if name in first.feats and name in second.feats]
    return all(first.feats[name] == second.feats[name] for name in shared)


def _check_features(entries: list[Fixed], origin: LoadedOrigin) -> None:
    first_places = {entry.tag: entry.place for entry in reversed(entries)}
    for tag, place in first_places.items():
        try:
            for name, value in tag.features.items() if tag else ():
                origin.inventory.check(name, value)
        except InputError as error:
            raise InputError(f"{place}: {error}") from None


def _check_tokens(entries: list[Fixed], segmenter: Segmenter, normalizer: Normalizer) -> None:
    """An entry whose form is never one token would match nothing. One of each shape is tried."""
    with_signs = (entry for entry in reversed(entries) if not entry.form.isalpha())
    doubtful = list({_LETTERS_OR_DIGITS.sub("a", e.form): e for e in with_signs}.values())
    if doubtful and not segmenter.conventions.needs_tokens:
        segments = segmenter([entry.form for entry in doubtful])
        for entry, sentence in zip(doubtful, segments.text_starts, strict=False):
            first = segments.sentence_starts[sentence]
            keys = [normalizer.key(form) for form in segments.forms[first : first + 1]]
            if keys != [normalizer.key(entry.form)]:
                raise InputError(f"{entry.place}: {entry.form[:40]!r} cannot be one word")


def _refusal(entry: Fixed, reason: str) -> InputError:
    return InputError(f"{entry.place}: {f'{entry.form} {entry.lemma}'[:80]!r} {reason}")
