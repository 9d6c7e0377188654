"""Learn the edits that lead from a word to its lemma, by the word's tag and tail."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from kuzdra.model.schema.lemmas import Edit
from kuzdra.tags import Tag
from kuzdra.words.edits import LONGEST_TAIL, inflection, may_inflect

_LARGE_SAMPLE, _LEAST_VOTES_IN_LARGE = 50_000, 4
_EDITS_KEPT = 3
_NO_EDIT, _RARE_EDIT = Edit("", "", ""), 0.05
"""Beside leaving a word as it is, so rare an edit would hit a known lemma by chance: mod, mo."""
_SMALL_WORDS, _INFLECTED_SHARE = ("ADP", "CCONJ", "SCONJ", "INTJ", "X"), 0.5
_SHORT_TAIL = 3
_LONGEST_PREFIX, _LONGEST_PART = 4, 11


def learn_edits(
    examples: Mapping[tuple[str, Tag, str], int], tags: Sequence[Tag], keep_rivals: bool
) -> dict[str, dict[str, list[Edit]]]:
    """From weighted (key, tag, lemma) examples. Rival edits serve only beside known lemmas."""
    groups = {group for tag in tags for group in (inflection(tag), tag.upos)}
    uninflected = _uninflected_classes(examples)
    votes: dict[tuple[str, str], Counter[Edit]] = defaultdict(Counter)
    for (form, tag, lemma), weight in examples.items():
        edit = _edit(form, lemma) if may_inflect(form) else None
        if edit and (edit == _NO_EDIT or tag.upos not in uninflected):
            for group in groups.intersection(_groups(tag)):
                for start in range(max(len(form) - LONGEST_TAIL, 1), len(form) + 1):
                    votes[group, form[start:]][edit] += weight

    least = _LEAST_VOTES_IN_LARGE if len(examples) > _LARGE_SAMPLE else 1
    edits: dict[str, dict[str, list[Edit]]] = defaultdict(dict)
    winners: dict[tuple[str, str], Edit | None] = {}
    for group, tail in sorted(votes, key=lambda entry: (len(entry[1]), entry)):
        counts, inherited = votes[group, tail], winners.get((group, tail[1:]))
        enough = max(least, _RARE_EDIT * counts[_NO_EDIT])
        best = [edit for edit, count in counts.most_common(_EDITS_KEPT) if count >= enough]
        # A tail that only repeats what the shorter one says is left out.
        is_new = bool(best) and (not inherited or counts[best[0]] > counts[inherited])
        winners[group, tail] = best[0] if is_new else inherited
        if is_new or (keep_rivals and len(best) > 1 and len(tail) <= _SHORT_TAIL):
            edits[group][tail] = best
    return dict(edits)


def _uninflected_classes(examples: Iterable[tuple[str, Tag, str]]) -> set[str]:
    """Where few words differ from their lemmas, those that do are typos: then for than."""
    changed = Counter(tag.upos for form, tag, lemma in examples if form != lemma)
    every = Counter(tag.upos for _, tag, _ in examples)
    return {upos for upos in _SMALL_WORDS if changed[upos] < _INFLECTED_SHARE * every[upos]}


def _groups(tag: Tag) -> list[str]:
    """Names decline as nouns do, and a corpus shows too few of them in the rarer cases."""
    if tag.upos == "NOUN" and "Case" in tag.features:
        return [inflection(tag), tag.upos, inflection(tag._replace(upos="PROPN"))]
    return [inflection(tag), tag.upos]


def _edit(form: str, lemma: str) -> Edit | None:
    """None where the two share too little for the change to be a rule."""
    if form.endswith(".") and lemma not in (form, form[:-1]):  # an expansion
        return None
    shift = max(form.find(lemma[:3], 0, _LONGEST_PREFIX + 3), 0)
    shared = len(os.path.commonprefix([form[shift:], lemma]))
    edit = Edit(form[:shift], form[shift + shared :], lemma[shared:])
    return edit if shared >= min(2, len(lemma)) and max(map(len, edit)) <= _LONGEST_PART else None
