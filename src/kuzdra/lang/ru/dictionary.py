"""The word forms of OpenCorpora, read from the `pymorphy3-dicts-ru` package."""

import array
import functools
import itertools
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import pymorphy3_dicts_ru

from kuzdra.errors import ModelError
from kuzdra.lang.ru.spelling import without_yo

try:
    from dawg import BytesDAWG

    def _read_dawg(path: Path) -> BytesDAWG:
        # Its own `load` cannot open a Windows path with Cyrillic in it.
        return BytesDAWG().frombytes(path.read_bytes())

except ImportError:  # DAWG2 has no wheels for Arm on Linux and Windows
    from dawg_python import BytesDAWG

    def _read_dawg(path: Path) -> BytesDAWG:
        return BytesDAWG().load(path)


VERSION: str = pymorphy3_dicts_ru.__version__

# DAWG2 raises on lone surrogates and skips NUL, so it is shown only what could be a word.
_could_be_listed = re.compile(r"[-0-9а-яё'’.]{1,64}").fullmatch
_FOLDER = Path(pymorphy3_dicts_ru.get_path())


class OpenCorporaDictionary:
    """Five million forms in a DAWG. A word written with е also finds those spelt with ё."""

    version = VERSION

    def __init__(self) -> None:
        self._words = _read_dawg(_FOLDER / "words.dawg")
        self._yo = self._words.compile_replaces({"е": "ё"})

    def places(self, word: str) -> bytes:
        if not (word.isalpha() or _could_be_listed(word)):
            return b""
        if "е" not in word:
            return b"".join(self._words.get(word) or ())
        return b"".join(map(b"".join, self._words.similar_item_values(word, self._yo)))

    def spellings(self, word: str) -> list[tuple[str, bytes]]:
        if not (word.isalpha() or _could_be_listed(word)):
            return []
        found = self._words.similar_items(word, self._yo)
        return [(spelling, b"".join(places)) for spelling, places in found]

    def variant(self, word: str) -> str:
        return without_yo(word)  # some write ё where the dictionary has е

    def words_from(self, start: str) -> Iterator[str]:
        """The forms that begin so, in alphabetical order."""
        return iter(self._words.iterkeys(start) if _could_be_listed(start) else ())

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
def open_dictionary(version: str) -> OpenCorporaDictionary:
    if version != VERSION:
        raise ModelError(
            f"the model needs pymorphy3-dicts-ru {version[:40]!r}, but {VERSION} is installed"
        )
    return OpenCorporaDictionary()
