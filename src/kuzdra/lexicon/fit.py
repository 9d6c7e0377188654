"""Which of a tagset's tags fit which of the lexicon's."""

from collections.abc import Sequence

import numpy as np

from kuzdra.arrays import Bools, Ints
from kuzdra.lexicon.paradigms import NO_ANALYSIS, LexicalTag
from kuzdra.tags import Tag

AGREES = 200
"""The least fit of two tags that contradict each other in nothing."""
NEARLY_AGREES = 160
"""The least fit of two tags of one class that differ only in a minor feature, such as case."""
SAME_CLASS = 100
"""The least fit of two tags that may be forms of one word."""
BINDING_FEATURES = ["Case", "VerbForm"]
"""A word with one of these in a dictionary can have only the tags of `permitted_table`."""

_CONFLICT_COSTS = {"Animacy": 5, "NameType": 3, "Voice": 3, "Degree": 5, "Aspect": 8, "Case": 8}
_CASE_FALLBACKS = {"Par": "Gen", "Voc": "Nom"}


def fit_table(lexical: Sequence[LexicalTag], tags: Sequence[Tag]) -> Ints:
    """A (lexical tags, tags) table: the higher, the better the analysis explains the tag."""
    same_upos = np.equal.outer([each.upos for each in lexical], [tag.upos for tag in tags])
    same_class = same_upos.copy()
    for upos in {tag.upos for tag in tags}:
        rows = [upos in each.also.split() for each in lexical]
        same_class |= np.outer(rows, [tag.upos == upos for tag in tags])

    conflicts = np.zeros(same_upos.shape, np.int16)
    unmatched = np.zeros(same_upos.shape, np.int16)
    lexical_names, names = (
        {name for each in side for name in each.features} for side in (lexical, tags)
    )
    for name in lexical_names & names:
        ours, theirs = _has(lexical, name), _has(tags, name)
        conflicts += _CONFLICT_COSTS.get(name, 12) * _differ(lexical, tags, name)
        one_sided = np.not_equal.outer(ours, theirs)
        unmatched += one_sided
        if name in ("Case", "Variant"):
            # An abbreviation is caseless in the treebank, and of any case in the dictionary.
            conflicts += 12 * (one_sided & ~np.outer(_has(lexical, "Abbr"), _has(tags, "Abbr")))
    table = np.where(conflicts, SAME_CLASS + 70 - np.minimum(conflicts, 70), AGREES + 30)
    table += np.where(conflicts, 0, -np.minimum(unmatched, 20)) + 8 * same_upos
    table[~same_class] -= SAME_CLASS + 50 * (conflicts[~same_class] == 0)
    table[NO_ANALYSIS] = 0
    return table.astype(np.uint8)


def permitted_table(lexical: Sequence[LexicalTag], tags: Sequence[Tag]) -> Bools:
    """A (lexical tags, tags) table: whether the analysis leaves the tag's form open."""
    case = np.equal.outer(
        [each.features.get("Case", "") for each in lexical],
        [_CASE_FALLBACKS.get(case := tag.features.get("Case", ""), case) for tag in tags],
    )
    case |= ~_differ(lexical, tags, "Case") & _has(lexical, "Case")[:, None]
    result: Bools = (case | ~_has(tags, "Case")) & ~_differ(lexical, tags, "Number")
    result &= ~_is_other_verb(lexical, tags)
    result[_has(lexical, "Abbr")] = True
    return result


def _is_other_verb(lexical: Sequence[LexicalTag], tags: Sequence[Tag]) -> Bools:
    """Where the tag is of a verb that the analysis cannot be. Participles pass as adjectives."""
    other: Bools = ~_has(lexical, "VerbForm")[:, None] & ~(
        _has(tags, "Case") | _has(tags, "Variant")
    )
    for name in ("VerbForm", "Aspect", "Mood", "Person"):
        other |= _differ(lexical, tags, name)
    return other & _has(tags, "VerbForm")


def _has(tags: Sequence[Tag] | Sequence[LexicalTag], name: str) -> Bools:
    return np.array([name in tag.features for tag in tags], bool)


def _differ(lexical: Sequence[LexicalTag], tags: Sequence[Tag], name: str) -> Bools:
    """Where both have the feature and share no value. Notpast, unknown to one side, fits all."""
    ours, theirs = (
        [set(each.features[name].split(",")) if name in each.features else set() for each in side]
        for side in (lexical, tags)
    )
    values = sorted(set().union(*ours))
    left, right = (
        np.array([[value in each for value in values] for each in side], np.float32)
        for side in (ours, theirs)
    )
    result: Bools = np.outer(left.any(axis=1), right.any(axis=1)) & (left @ right.T == 0)
    return result
