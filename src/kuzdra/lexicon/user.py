"""The user's dictionary: forms with a fixed lemma and tag, and lexemes that inflect like others."""

import csv
import dataclasses
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from kuzdra.errors import InputError
from kuzdra.formats.files import PathLike, display_name, read_lines
from kuzdra.lexicon.lexicon import Lexicon
from kuzdra.tags import UPOS, Tag, parse_features
from kuzdra.text.normalize import Normalizer

_COLUMNS = {
    "form": "form word token форма слово словоформа",
    "lemma": "lemma лемма",
    "upos": "upos pos tag тег",
    "feats": "feats features признаки",
    "like": "like model образец",
}
_HEADINGS = {name: column for column, names in _COLUMNS.items() for name in names.split()}
_SHARE_OF_NEW_LEXEME = 4


class Fixed(NamedTuple):
    form: str
    lemma: str
    tag: Tag | None
    """Features that it leaves out are the network's to choose."""
    place: str

    def applied_to(self, predicted: Tag) -> Tag:
        return predicted if self.tag is None or predicted.includes(self.tag) else self.tag


class Like(NamedTuple):
    word: str
    model: str
    place: str


Entry = Fixed | Like


def restore_entry(row: list[Any]) -> Entry:
    """An entry from its class's name and its fields, as JSON gives them back."""
    if row[0] == "Like":
        return Like(*row[1:])
    _, form, lemma, tag, place = row
    return Fixed(form, lemma, tag and Tag(*tag), place)


def read_dictionary(path: PathLike, encoding: str = "utf-8") -> list[Entry]:
    entries: list[Entry] = []
    header: list[str | None] = []
    for number, line in enumerate(read_lines(path, encoding), 1):
        place = f"{display_name(path)}:{number}"
        try:
            cells = _cells(line)
            if not any(cells) or line.lstrip('" ').startswith(("# ", "sep=")) or cells == ["#"]:
                continue
            columns = [_HEADINGS.get(cell.lower()) for cell in cells]
            if not entries and _is_header(columns):
                header = columns
            else:
                entries.append(_entry(_in_order(cells, header), place))
        except (InputError, csv.Error) as error:
            raise InputError(f"{place}: {error}") from None
    return entries


def _cells(line: str) -> list[str]:
    line = line.replace("\xa0", " ").strip(" ")
    first = re.search(r"[;,|]", re.sub(r'"[^"]*"|=[\w,]*\|?', "", line))
    delimiter = "\t" if "\t" in line else first[0] if first else " "
    row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in row]


def _is_header(columns: list[str | None]) -> bool:
    is_entry = columns[1:2] == ["like"] and columns[2:3] == [None]  # word like sword
    return "form" in columns and len(set(columns) - {None}) > 1 and not is_entry


def _in_order(cells: list[str], header: list[str | None]) -> list[str]:
    """The filled cells as form, lemma and tag. Columns that the header does not know are notes."""
    filled = list(filter(None, cells))
    if len(filled) == 1:  # a whole entry in one cell
        return filled[0].split()
    if not header or (len(filled) == 3 and filled[1].lower() == "like"):
        return filled
    row = dict(zip(header, cells, strict=False))
    if row.get("like"):
        return [row.get("form", ""), "like", row["like"]]
    if not (row.get("form") and row.get("lemma")):
        raise InputError("the form or its lemma is missing")
    beyond = cells[len(header) :]  # features that | has parted
    return list(filter(None, [*(row.get(name) for name in _COLUMNS), *beyond]))


def _entry(cells: list[str], place: str) -> Entry:
    if len(cells) == 3 and cells[1].lower() == "like" and cells[2].upper() not in UPOS:
        return Like(cells[0], cells[2], place)
    if len(cells) < 2:
        raise InputError("expected a form, its lemma and perhaps its tag, or WORD like WORD")
    form, lemma, *rest = cells
    if len(form.split()) > 1:
        raise InputError(f"an entry is for one word, and {form[:40]!r} is several")
    if not rest:
        if lemma in UPOS:
            raise InputError(f"the lemma is missing before {lemma}")
        return Fixed(form, lemma, None, place)
    upos, *features = " ".join(rest).replace("|", " ").split()
    if upos.upper() not in UPOS:
        raise InputError(
            f"{upos[:40]!r} is no part of speech: choose from {' '.join(sorted(UPOS))}"
        )
    return Fixed(form, lemma, Tag.of(upos.upper(), parse_features("|".join(features))), place)


class UserWords:
    """What a user's entries change in a tagger whose tagset has these `tags`."""

    def __init__(
        self,
        entries: Sequence[Entry],
        lexicon: Lexicon,
        normalizer: Normalizer,
        tags: Sequence[Tag],
    ) -> None:
        self.lexicon = add_lexemes(lexicon, entries, normalizer)
        self.fixed = FixedForms(entries, normalizer)
        self.whole_words: Collection[str] = ()
        """The keys that the tokeniser must not split."""


class FixedForms:
    """An entry in lower case fits any spelling; one with a capital, no word in lower case."""

    def __init__(self, entries: Iterable[Entry], normalizer: Normalizer) -> None:
        self._entries: dict[tuple[str, bool], Fixed] = {}
        for entry in entries:
            if isinstance(entry, Fixed):
                key = normalizer.key(entry.form), entry.form != entry.form.lower()
                earlier = self._entries.setdefault(key, entry)
                if (earlier.lemma, earlier.tag) != (entry.lemma, entry.tag):
                    raise InputError(f"{entry.place}: it contradicts {earlier.place}")

    def __bool__(self) -> bool:
        return bool(self._entries)

    def entry(self, key: str, written: str) -> Fixed | None:
        return self._entries.get((key, not written.islower())) or self._entries.get((key, False))


def add_lexemes(lexicon: Lexicon, entries: Iterable[Entry], normalizer: Normalizer) -> Lexicon:
    paradigms = lexicon.paradigms
    added: dict[str, dict[int, float]] = defaultdict(dict)
    for entry in entries:
        if isinstance(entry, Like):
            word, head = normalizer.key(entry.word), _paradigm_head(entry, lexicon, normalizer)
            for slot in paradigms.slots_beside(head):
                form = paradigms.form(paradigms.stem(word, head), slot)
                for spelling in (form, normalizer.fold(form)):
                    added[spelling][slot] = lexicon.tag_priors.item(paradigms.slot_tag[slot])
    for form, weights in added.items():
        listed = lexicon.listed(form)
        scale = sum(weights.values()) / (_SHARE_OF_NEW_LEXEME * sum(listed.values()) or 1)
        added[form] = {slot: weight * scale for slot, weight in listed.items()} | weights
    return dataclasses.replace(lexicon, table=lexicon.table.extended(added)) if added else lexicon


def _paradigm_head(entry: Like, lexicon: Lexicon, normalizer: Normalizer) -> int:
    paradigms, word = lexicon.paradigms, normalizer.key(entry.word)
    slots = lexicon.listed(normalizer.key(entry.model))
    if not slots:
        raise InputError(f"{entry.place}: the lexicon does not know {entry.model[:40]!r}")

    def preference(slot: int) -> tuple[bool, bool, float]:
        is_name = paradigms.tag(slot).upos == "PROPN"
        return paradigms.lemma_slots[slot] == slot, is_name == entry.model.istitle(), slots[slot]

    head = max(slots, key=preference)
    stem = paradigms.stem(word, head)
    if not stem or normalizer.fold(paradigms.form(stem, head)) != word:
        raise InputError(
            f"{entry.place}: {entry.word[:40]!r} cannot inflect like {entry.model!r},"
            f" as it does not end in -{paradigms.form('', head)}"
        )
    return head
