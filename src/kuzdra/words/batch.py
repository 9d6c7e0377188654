"""What is known of a batch of distinct words before any network sees them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from kuzdra.arrays import Ints
from kuzdra.lexicon.lexicon import Analyses, Lexicon
from kuzdra.text.normalize import Normalizer


class Words(NamedTuple):
    clean: list[str]
    keys: list[str]
    """In lower case, and with е for ё where the model folds them."""
    analyses: Analyses
    tags: Ints
    """The lexical tag of each analysis."""


def describe(
    forms: Sequence[str], normalizer: Normalizer, lexicon: Lexicon, hidden: Collection[str] = ()
) -> Words:
    clean = normalizer.clean(forms)
    lower = list(map(str.lower, clean))
    analyses = lexicon.analyze(lower, hidden)
    keys = [word.replace("ё", "е") for word in lower] if normalizer.folds_yo else lower
    return Words(clean, keys, analyses, lexicon.paradigms.slot_tag[analyses.slots])
