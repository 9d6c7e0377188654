"""Lists of inflected words that join a lexicon: UniMorph's files, and LemmInflect's table."""

from collections.abc import Iterator
from typing import NamedTuple

from kuzdra.errors import InputError
from kuzdra.formats import unimorph
from kuzdra.formats.columns import arrange, peek, read_rows
from kuzdra.formats.files import PathLike, display_name, read_lines
from kuzdra.tags import Tag

_LEMMINFLECT_COLUMNS = {
    "noun": ["N;SG", "N;PL"],
    "verb": ["V;NFIN", "V;PST", "V;V.PTCP;PST", "V;V.PTCP;PRS", "V;3;SG;PRS"],
    "adj": ["ADJ", "ADJ;CMPR", "ADJ;SPRL"],
    "adv": ["ADV", "ADV;CMPR", "ADV;SPRL"],
}


class ListedWord(NamedTuple):
    """One form of a lemma. `extras` are the UniMorph features that its tag does not express."""

    lemma: str
    form: str
    tag: Tag
    extras: list[str]


def read_word_list(path: PathLike, encoding: str = "utf-8") -> list[ListedWord]:
    """A UniMorph file (lemma, form, tags) or LemmInflect's table (lemma, POS, forms)."""
    name = display_name(path)
    head, rows = peek(read_rows(read_lines(path, encoding), name))
    if not (head and _is_lemminflect(head[0].cells)):
        rows = arrange(rows, ("lemma", "form", "tag"), name)
    words: list[ListedWord] = []
    for line, cells in rows:
        try:
            words += _row_words(cells) if cells else ()
        except InputError as error:
            raise InputError(f"{name}:{line}: {error}") from None
    if not words:
        raise InputError(f"{name}: there are no words in it")
    return words


def _is_lemminflect(cells: list[str]) -> bool:
    """A UniMorph row may have the form "noun" too, but then its tags follow."""
    if len(cells) > 2 and unimorph.has_part_of_speech(cells[2]) and ";" in cells[2]:
        return False
    return len(cells) > 1 and cells[1] in _LEMMINFLECT_COLUMNS


def _row_words(cells: list[str]) -> Iterator[ListedWord]:
    if _is_lemminflect(cells):
        yield from _lemminflect_words(*cells)
    elif len(cells) >= 3 and all(cells[:3]):
        yield ListedWord(cells[0], cells[1], *unimorph.convert(cells[2]))
    else:
        raise InputError("expected a lemma, a form and UniMorph tags, separated by tabs")


def _lemminflect_words(lemma: str, part_of_speech: str, *cells: str) -> Iterator[ListedWord]:
    columns = [lemma, *cells]
    if part_of_speech == "verb" and len(columns) > 2:
        columns[2] = columns[2] or columns[1]  # the participle is given only where it differs
    for forms, tags in zip(columns, _LEMMINFLECT_COLUMNS[part_of_speech], strict=False):
        for form in filter(None, forms.split("/")):
            if tags != "N;PL" or form != lemma or "/" not in forms:  # not a mass-noun reading
                yield ListedWord(lemma, form, *unimorph.convert(tags))
