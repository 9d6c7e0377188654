"""Learn a model's alphabet from its corpora."""

import unicodedata
from collections import Counter
from collections.abc import Mapping

import regex

from kuzdra.model.schema.text import Alphabet
from kuzdra.text.lookalikes import RARER_TWINS, TWINS
from kuzdra.training.recipe import Recipe

_SCRIPTS = """Latin Cyrillic Greek Armenian Georgian Hebrew Arabic Syriac Thaana Devanagari Bengali
Gurmukhi Gujarati Oriya Tamil Telugu Kannada Malayalam Sinhala Thai Lao Tibetan Myanmar Khmer Hangul
Ethiopic Cherokee Canadian_Aboriginal Mongolian Hiragana Katakana Han Coptic Gothic Tifinagh"""
_ACUTE_AND_GRAVE = "\u0301\u0300"

_APOSTROPHES = "’ʼ‘`´′"
_JOINERS = "\u200c\u200d"  # Persian needs its zero-width non-joiner

_LONGEST_COUNTED = 64
_LEAST_SCRIPT_SHARE, _LEAST_JOINER_SHARE, _LEAST_LETTER_SHARE = 0.1, 1e-3, 2e-5
_LEAST_TWIN_SHARE, _LEAST_DISGUISED_COUNT = 3e-4, 10


def learn_alphabet(forms: Mapping[str, int], recipe: Recipe) -> Alphabet:
    """`forms` counts the words of the training corpora."""
    characters: Counter[str] = Counter()
    for form, count in forms.items():
        for character in unicodedata.normalize("NFC", form[:_LONGEST_COUNTED]):
            characters[character] += count
    scripts, letters = _scripts_and_letters(characters)
    alphabet = Alphabet(
        scripts,
        "".join(sorted(letters)),
        recipe.stress_marks,
        reads_letters_in_context=True,
        apostrophes=_APOSTROPHES,
        reads_old_spelling=True,
    )
    if "Cyrillic" in scripts and "Latin" not in scripts:
        alphabet.stress_marks = recipe.stress_marks or _ACUTE_AND_GRAVE
        alphabet.rarer_twins = "".join(
            letter for letter in RARER_TWINS if _is_usual(letter.lower(), characters)
        )
        twins = {*TWINS, *alphabet.rarer_twins}
        alphabet.disguised = sorted(
            form
            for form, count in forms.items()
            if twins.issuperset(form) and count >= _LEAST_DISGUISED_COUNT and not form.isupper()
        )
    return alphabet


def _scripts_and_letters(characters: Counter[str]) -> tuple[list[str], set[str]]:
    letters = {c: count for c, count in characters.items() if unicodedata.category(c)[0] in "LM"}
    total = sum(letters.values())
    scripts = []
    own = {joiner for joiner in _JOINERS if characters[joiner] > _LEAST_JOINER_SHARE * total}
    for script in _SCRIPTS.split():
        members = regex.findall(rf"\p{{{script}}}", "".join(letters))
        if sum(letters[letter] for letter in members) > _LEAST_SCRIPT_SHARE * total:
            scripts.append(script)
            own.update(each for each in members if letters[each] > _LEAST_LETTER_SHARE * total)
    return scripts, own | {letter.swapcase() for letter in own if len(letter.swapcase()) == 1}


def _is_usual(letter: str, characters: Counter[str]) -> bool:
    """More than a few quotations from a neighbouring language would bring."""
    return characters[letter] > _LEAST_TWIN_SHARE * characters.total()
