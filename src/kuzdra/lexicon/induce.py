"""Compile any list of inflected words (a treebank's, a UniMorph file) to stems and paradigms."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from kuzdra.errors import InputError
from kuzdra.formats import unimorph
from kuzdra.formats.files import PathLike, display_name, read_lines
from kuzdra.lexicon.guesser import Guesser
from kuzdra.lexicon.lexicon import FormTable, Lexicon
from kuzdra.lexicon.paradigms import LexicalTag, Paradigms, Slot

LISTED = "listed"
"""The mark of tags that come from a word list, not from the treebank."""

_CLOSED_CLASSES = {"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "PUNCT", "SCONJ"}
_ALSO = {"NOUN": "PROPN", "VERB": "AUX"}
_LEMMINFLECT_COLUMNS = {
    "noun": ["N;SG", "N;PL"],
    "verb": ["V;NFIN", "V;PST", "V;V.PTCP;PST", "V;V.PTCP;PRS", "V;3;SG;PRS"],
    "adj": ["ADJ", "ADJ;CMPR", "ADJ;SPRL"],
    "adv": ["ADV", "ADV;CMPR", "ADV;SPRL"],
}


class WordForm(NamedTuple):
    lemma: str
    form: str
    tag: LexicalTag


def induce_lexicon(entries: Mapping[WordForm, float]) -> Lexicon:
    """Compile weighted lower-case entries."""
    lexemes: dict[tuple[str, str, bool], list[WordForm]] = defaultdict(list)
    for entry in sorted(entries):
        lexemes[entry.lemma, entry.tag.upos, LISTED in entry.tag.marks].append(entry)
    numbers: dict[tuple[Slot, ...], int] = {}
    places: list[tuple[WordForm, int, int]] = []
    productive = []
    for (lemma, upos, _), forms in lexemes.items():
        stem, slots = _split(lemma, forms)
        paradigm = tuple(sorted(slots, key=lambda slot: slot[:2] != ("", lemma[len(stem) :])))
        if paradigm[0][:2] != ("", lemma[len(stem) :]):  # the lemma itself was never seen
            paradigm = (Slot("", lemma[len(stem) :], LexicalTag(upos, marks="lemma")), *paradigm)
        number = numbers.setdefault(paradigm, len(numbers) + 1)
        place = {slot: index for index, slot in enumerate(paradigm)}
        places += [(entry, number, place[slot]) for entry, slot in zip(forms, slots, strict=True)]
        if upos not in _CLOSED_CLASSES:
            productive.append((stem, number))

    paradigms = Paradigms.of(numbers)
    table: dict[str, dict[int, float]] = defaultdict(dict)
    for entry, number, index in places:
        table[entry.form][int(paradigms.starts[number]) + index] = entries[entry]
    weights = {"lemma": 0.001, LISTED: 0.2}
    priors = np.array([weights.get(tag.marks.split(" ")[0], 1) for tag in paradigms.tags], "f4")
    guesser = Guesser.of(paradigms, productive, priors)
    return Lexicon(paradigms, FormTable.of(table), guesser, priors)


def _split(lemma: str, entries: list[WordForm]) -> tuple[str, list[Slot]]:
    """The longest start of the lemma that every form holds, perhaps after a short prefix."""
    shifts = [max(entry.form.find(lemma[:3], 0, 7), 0) for entry in entries]
    pairs = list(zip(entries, shifts, strict=True))
    stem = os.path.commonprefix([lemma, *(entry.form[shift:] for entry, shift in pairs)])
    return stem, [Slot(e.form[:shift], e.form[shift + len(stem) :], e.tag) for e, shift in pairs]


def read_word_list(path: PathLike, encoding: str = "utf-8") -> Counter[WordForm]:
    """A UniMorph file (lemma, form, tags) or LemmInflect's table (lemma, POS, forms)."""
    entries: Counter[WordForm] = Counter()
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip() or line.startswith("#"):
            continue
        try:
            entries.update(dict.fromkeys(_line_entries(line), 1))
        except InputError as error:
            raise InputError(f"{display_name(path)}:{number}: {error}") from None
    if not entries:
        raise InputError(f"{display_name(path)}: there are no words in it")
    return entries


def _line_entries(line: str) -> Iterator[WordForm]:
    row, cells = [cell.strip() for cell in line.split("\t")], line.strip().split(",")
    if len(row) >= 3 and all(row[:3]):
        yield _listed(*row[:3])
    elif len(cells) > 1 and cells[1] in _LEMMINFLECT_COLUMNS:
        yield from _lemminflect_entries(*cells)
    else:
        raise InputError("expected a lemma, a form and UniMorph tags, separated by tabs")


def _listed(lemma: str, form: str, tags: str) -> WordForm:
    tag, rest = unimorph.convert(tags)
    marks = [LISTED, *rest, *["name"] * lemma.istitle()]
    return WordForm(lemma, form, LexicalTag(*tag, " ".join(marks), _ALSO.get(tag.upos, "")))


def _lemminflect_entries(lemma: str, part_of_speech: str, *cells: str) -> Iterator[WordForm]:
    columns = [lemma, *cells]
    if part_of_speech == "verb" and len(columns) > 2:
        columns[2] = columns[2] or columns[1]  # the participle is given only where it differs
    for forms, tags in zip(columns, _LEMMINFLECT_COLUMNS[part_of_speech], strict=False):
        for form in filter(None, forms.split("/")):
            if tags != "N;PL" or form != lemma or "/" not in forms:  # not a mass-noun reading
                yield _listed(lemma, form, tags)
