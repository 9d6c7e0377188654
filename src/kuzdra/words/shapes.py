"""Tags for tokens that are no words of the language, by their shape alone."""

import unicodedata
from collections.abc import Sequence

from kuzdra.tags import Tag
from kuzdra.text.normalize import Normalizer

_SYMBOLS = "%‰§#&@/\\*"
"""Unicode calls them punctuation, and Universal Dependencies symbols."""
_DIGITS = Tag("NUM", "NumForm=Digit")


def shape_tag(token: str, normalizer: Normalizer, tags: Sequence[Tag]) -> Tag:
    """`tags` are the tagset's, the commonest first."""
    if normalizer.foreign([token]):
        return Tag("X", "Foreign=Yes")
    if not token or any(map(str.isalpha, token)):
        return Tag("X")
    if any(map(str.isnumeric, token)):
        return next((tag for tag in tags if tag.includes(_DIGITS)), Tag("NUM"))
    is_mark = all(unicodedata.category(c)[0] == "P" and c not in _SYMBOLS for c in token)
    return Tag("PUNCT" if is_mark else "SYM")
