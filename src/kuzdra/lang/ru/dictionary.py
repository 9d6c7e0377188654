"""The word forms of OpenCorpora, read from the `pymorphy3-dicts-ru` package."""

import array
import functools
import itertools
import json
import re
import struct
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pymorphy3_dicts_ru

from kuzdra.arrays import Ints
from kuzdra.errors import ModelError

try:
    from dawg import BytesDAWG
except ImportError:  # DAWG2 has no wheels for Arm on Linux and Windows
    from dawg_python import BytesDAWG

VERSION: str = pymorphy3_dicts_ru.__version__

# DAWG2 raises on lone surrogates and skips NUL, so it is shown only what could be a word.
_could_be_listed = re.compile(r"[-0-9а-яё'’.]{1,64}").fullmatch
_FOLDER = Path(pymorphy3_dicts_ru.get_path())

place_of = struct.Struct(">HH").unpack
"""A record's paradigm, and its place in it."""


class Dictionary:
    def __init__(self) -> None:
        self._words = BytesDAWG().load(str(_FOLDER / "words.dawg"))
        self._yo = self._words.compile_replaces({"е": "ё"})

    def look_up(self, words: Iterable[str]) -> tuple[Ints, Ints]:
        """How many analyses each word has, and every analysis as (paradigm, place in it)."""
        # Joined at once: thousands of live lists would keep the garbage collector busy.
        found = list(map(b"".join, map(self._records, words)))
        counts = np.fromiter(map(len, found), np.intp, len(found)) // 4
        return counts, np.frombuffer(b"".join(found), ">u2").reshape(-1, 2)

    def _records(self, word: str) -> Sequence[bytes]:
        if not (word.isalpha() or _could_be_listed(word)):
            return ()
        if "е" not in word:
            return self._words.get(word) or ()
        groups = self._words.similar_item_values(word, self._yo)
        records: list[bytes] = groups[0] if len(groups) == 1 else [*itertools.chain(*groups)]
        return records

    def spellings(self, word: str) -> list[tuple[str, Sequence[bytes]]]:
        """How the dictionary spells the word, as written first and then with ё, and the records."""
        if "е" not in word:
            return [(word, records)] if (records := self._records(word)) else []
        found: list[tuple[str, Sequence[bytes]]] = []
        if word.isalpha() or _could_be_listed(word):
            found = self._words.similar_items(word, self._yo)
        return found

    def headwords(self) -> Iterator[tuple[str, int]]:
        """The first form of every lexeme, and its paradigm."""
        for word, record in self._words.iteritems():
            if record.endswith(b"\0\0"):
                yield word, int.from_bytes(record[:2])

    def paradigms(self) -> Iterator[list[tuple[str, str, str]]]:
        """Each paradigm's forms as prefix, ending and OpenCorpora grammemes."""
        meta, endings, tags = (
            json.loads((_FOLDER / f"{name}.json").read_bytes())
            for name in ("meta", "suffixes", "gramtab-opencorpora-int")
        )
        prefixes = dict(meta)["compile_options"]["paradigm_prefixes"]
        numbers = array.array("H", (_FOLDER / "paradigms.array").read_bytes())
        if sys.byteorder == "big":
            numbers.byteswap()
        stream = iter(numbers)
        for _ in range(next(stream)):
            size = next(stream) // 3
            columns = [list(itertools.islice(stream, size)) for _ in range(3)]
            yield [(prefixes[p], endings[e], tags[t]) for e, t, p in zip(*columns, strict=True)]


@functools.cache
def open_dictionary(version: str) -> Dictionary:
    if version != VERSION:
        raise ModelError(
            f"the model needs pymorphy3-dicts-ru {version[:40]!r}, but {VERSION} is installed"
        )
    return Dictionary()
