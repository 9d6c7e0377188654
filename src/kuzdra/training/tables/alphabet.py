"""Learn a model's alphabet from its corpora."""

import unicodedata
from collections import Counter
from collections.abc import Mapping

import regex

from kuzdra.model.schema.text import Alphabet
from kuzdra.text.lookalikes import CYRILLIC_TWINS
from kuzdra.training.recipe import Recipe

_SCRIPTS = """Latin Cyrillic Greek Armenian Georgian Hebrew Arabic Syriac Thaana Devanagari Bengali
Gurmukhi Gujarati Oriya Tamil Telugu Kannada Malayalam Sinhala Thai Lao Tibetan Myanmar Khmer Hangul
Ethiopic Cherokee Canadian_Aboriginal Mongolian Hiragana Katakana Han Coptic Gothic Tifinagh"""
_ACUTE_AND_GRAVE = "\u0301\u0300"


def learn_alphabet(forms: Mapping[str, int], recipe: Recipe) -> Alphabet:
    characters: Counter[str] = Counter()
    for form, count in forms.items():
        for character in unicodedata.normalize("NFC", form[:64]):
            characters[character] += count
    letters = {c: count for c, count in characters.items() if unicodedata.category(c)[0] in "LM"}
    total = sum(letters.values())
    scripts = []
    own: set[str] = set()
    for script in _SCRIPTS.split():
        members = regex.findall(rf"\p{{{script}}}", "".join(letters))
        if sum(letters[letter] for letter in members) > 0.1 * total:
            scripts.append(script)
            own.update(letter for letter in members if letters[letter] > 2e-5 * total)
    # Persian needs its zero-width non-joiner.
    own.update(c for c in "\u200c\u200d" if characters[c] > 1e-3 * total)
    own.update(c.swapcase() for c in list(own) if len(c.swapcase()) == 1)
    cyrillic = "Cyrillic" in scripts and "Latin" not in scripts
    twins = [
        form
        for form, count in forms.items()
        if set(form) <= set(CYRILLIC_TWINS) and count >= 10 and not form.isupper()
    ]
    return Alphabet(
        scripts,
        "".join(sorted(own)),
        recipe.stress_marks or _ACUTE_AND_GRAVE * cyrillic,
        disguised=sorted(twins) * cyrillic,
    )
