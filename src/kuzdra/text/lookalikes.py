"""Latin and Cyrillic letters that look the same, and that writers and scanners mix in one word."""

import re

LATIN_TWINS = "aceopxykABCEHKMOPTXYëË"
CYRILLIC_TWINS = "асеорхукАВСЕНКМОРТХУёЁ"
TO_CYRILLIC = str.maketrans(LATIN_TWINS, CYRILLIC_TWINS)
_TO_LATIN = str.maketrans(CYRILLIC_TWINS, LATIN_TWINS)
_STRESSED_TO_CYRILLIC = str.maketrans("áéóýÁÉÓÝàèòÀÈÒ", "аеоуАЕОУаеоАЕО")
_LETTERS = re.compile(r"[^\W\d_]+")

_has_latin = re.compile("[a-zA-ZëË]").search
has_cyrillic = re.compile("[\u0400-\u04ff]").search


def in_one_script(word: str, prefers_cyrillic: bool) -> str:
    """Each run of letters in the one script that can spell it. Addresses are left alone."""
    if not has_cyrillic(word) or "/" in word or "@" in word:
        return word
    return _LETTERS.sub(lambda run: _unmix(run[0], prefers_cyrillic), word)


def _unmix(letters: str, prefers_cyrillic: bool) -> str:
    if not has_cyrillic(letters):
        return letters
    cyrillic = letters.translate(_STRESSED_TO_CYRILLIC).translate(TO_CYRILLIC)
    if prefers_cyrillic and not _has_latin(cyrillic):
        return cyrillic
    latin = letters.translate(_TO_LATIN)
    return latin if _has_latin(letters) and not has_cyrillic(latin) else letters
