"""From rows of cells to entries, with all that can be refused before a model is loaded."""

import functools
import itertools
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from kuzdra.dictionary.columns import Header, headings, in_order, read_header
from kuzdra.dictionary.rows import Row
from kuzdra.errors import InputError
from kuzdra.lexicon.user import Entry, Fixed, Like
from kuzdra.tags import UPOS, Tag, parse_features
from kuzdra.text.normalize import MAX_WORD

_TITLE_ROWS = 5
"""A header may have so many rows of titles above it."""
_ARROWS = frozenset(": = - – — → -> => -->".split())
"""What people type between a form and its lemma."""
_WORD_AND_COLON = re.compile(r"\w\w+:")
_FEATURE = re.compile(r"[A-Z][A-Za-z]+=\w")
_CONTROL = re.compile("[\0-\x1f\ud800-\udfff]")
_SHARED_BY_RELATIVES = 3


@dataclass
class Entries:
    """A dictionary's entries, and those that the lexicon may show to be no entries at all."""

    all: list[Entry] = field(default_factory=list)
    spaced: list[Fixed] = field(default_factory=list)
    """Two words with only a space between them may be a phrase."""
    opening: Fixed | None = None
    """Two words in the first row may be a title or a header."""


def read_entries(rows: Iterable[Row]) -> Entries:
    entries = Entries()
    header: Header | None = None
    for row in _without_titles(iter(rows)):
        # Files that were joined repeat their header.
        if row.is_written and (header or not entries.all):
            found = _header_in(row)
            if found and (found == header or not entries.all):
                header = found
                continue
        try:
            entry = _entry(_ordered_cells(row, header), row.place)
        except InputError as error:
            raise InputError(f"{row.place}: {error}") from None
        if row.is_written and isinstance(entry, Fixed) and not entry.tag:
            if row.cells[0].split() == [entry.form, entry.lemma]:
                entries.spaced.append(entry)
            if not (entries.all or header):
                _refuse_half_header(entry)
                entries.opening = entry
        entries.all.append(entry)
    return entries


def are_related(form: str, lemma: str) -> bool:
    """Whether the two begin alike, as a word and its own lemma mostly do."""
    shared = len(os.path.commonprefix([form.lower(), lemma.lower()]))
    return shared >= min(_SHARED_BY_RELATIVES, len(form), len(lemma))


def _without_titles(rows: Iterator[Row]) -> Iterator[Row]:
    """Lone cells above a header are titles. Without a header, such a cell is refused."""
    opening = list(itertools.islice(rows, _TITLE_ROWS + 1))
    for index, row in enumerate(opening):
        if row.is_written and _header_in(row):
            return itertools.chain(opening[index:], rows)
        if not row.is_written or any(row.cells[1:]) or "like" in row.cells[0].split():
            break
    if len(opening) > 1 and _stands_apart(opening[0], opening[1]):
        raise InputError(f"{opening[0].place}: this reads as a title: start it with '# '")
    return itertools.chain(opening, rows)


def _stands_apart(first: Row, second: Row) -> bool:
    """Whether two words, the first with a capital, share one cell above a table."""
    words = first.cells[0].split() if first.is_written and not any(first.cells[1:]) else []
    return len(words) == 2 and words[0].istitle() and len(first.cells) > 1 and any(second.cells[1:])


def _header_in(row: Row) -> Header | None:
    return read_header(row.cells if any(row.cells[1:]) else row.cells[0].split())


def _refuse_half_header(entry: Fixed) -> None:
    """In a first row such as `lemma;synonym`, nothing says which way the columns go."""
    is_heading = headings().get(entry.form.lower()) in ("form", "lemma")
    if is_heading and not are_related(entry.form, entry.lemma):
        raise InputError(
            f"{entry.place}: this reads as a header, but {entry.lemma[:40]!r} names no column"
            " beside it: call the two form and lemma"
        )


def _ordered_cells(row: Row, header: Header | None) -> list[str]:
    if row.headings is not None:
        if not (header := read_header(row.headings)):
            raise InputError("its keys must be form and lemma, or form and like")
        return in_order(row.cells, header)
    filled = list(filter(None, row.cells))
    if len(filled) == 1 and row.is_written:  # a whole entry in one cell
        return _without_arrow(filled[0].split())
    if header and not (len(filled) == 3 and filled[1].lower() == "like"):
        return in_order(row.cells, header)
    if len(filled) == 2 and _holds_rest(filled[1].split()):
        return [filled[0], *filled[1].split()]
    return filled


def _without_arrow(words: list[str]) -> list[str]:
    if len(words) > 2 and words[1] in _ARROWS and words[2].upper() not in UPOS:
        return [words[0], *words[2:]]
    if words[0].endswith(":") and _WORD_AND_COLON.fullmatch(words[0]):
        return [words[0][:-1], *words[1:]]
    return words


def _holds_rest(words: list[str]) -> bool:
    """Whether a cell is not a lemma of several words, but `like MODEL` or a lemma and its tag."""
    return len(words) > 1 and (words[1] in UPOS or (words[0] == "like" and len(words) == 2))


def _entry(cells: list[str], place: str) -> Entry:
    if len(cells) < 2:
        raise InputError(
            "expected a form, its lemma and perhaps its tag, or WORD like WORD;"
            " a comment starts with '# '"
        )
    form, lemma, *rest = cells
    if len(form.split()) > 1:
        raise InputError(f"an entry is for one word, and {form[:40]!r} is several")
    if len(form) > MAX_WORD or len(lemma) > MAX_WORD:
        raise InputError(f"a word may have {MAX_WORD} characters at most")
    if len(rest) == 1 and lemma.lower() == "like" and rest[0].upper() not in UPOS:
        return Like(form, rest[0], place)
    _check_lemma(form, lemma, has_tag=bool(rest))
    return Fixed(form, lemma, _tag(" ".join(rest)) if rest else None, place)


def _check_lemma(form: str, lemma: str, has_tag: bool) -> None:
    if not lemma.isalpha() and (_FEATURE.match(lemma) or _CONTROL.search(lemma)):
        raise InputError(f"{lemma[:40]!r} is no lemma")
    if not has_tag and lemma.upper() in UPOS:
        # The English words noun and part are lemmas of their own forms and abbreviations.
        is_word = lemma == "x" or (not lemma.isupper() and form[0].lower() == lemma[0].lower())
        if not is_word:
            raise InputError(f"the lemma is missing before {lemma}")
    if lemma.lower() == "like" and not has_tag and form[0].lower() != "l":
        raise InputError("the model word is missing after like")


@functools.lru_cache(1 << 12)
def _tag(text: str) -> Tag:
    upos, *features = text.replace("|", " ").split() or [text]
    if upos.upper() not in UPOS:
        raise InputError(
            f"{upos[:40]!r} is no part of speech: choose from {' '.join(sorted(UPOS))}"
        )
    return Tag.of(upos.upper(), parse_features("|".join(features)))
