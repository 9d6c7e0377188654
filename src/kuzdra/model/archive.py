"""The model file: a ZIP of JSON sections, whose arrays and graphs are members of their own.

Reading one runs no code. `docs/model-format.md` describes it.
"""

import contextlib
import dataclasses
import io
import itertools
import json
import math
import typing
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from typing import Any, BinaryIO, TypeVar

import numpy as np
import regex

from kuzdra.errors import KuzdraError, ModelError

T = TypeVar("T")

FORMAT_VERSION = 1
MAX_UNPACKED_BYTES = 2 << 30

_HEADER = "kuzdra"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, RuntimeError)
_NONSENSE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, regex.error)


def write_archive(stream: BinaryIO, sections: Mapping[str, Any]) -> None:
    with zipfile.ZipFile(stream, "w") as archive:

        def add(name: str, data: bytes) -> None:
            # Inflating costs start-up time, which weights would hardly repay in size.
            packs_well = len(zlib.compress(data, 1)) < 0.7 * len(data)
            method = zipfile.ZIP_DEFLATED if packs_well else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), data, method, 9)

        def encode(value: Any) -> Any:
            if dataclasses.is_dataclass(value):
                return {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
            name = f"data/{len(archive.filelist)}"
            if isinstance(value, bytes):
                add(name, value)
                return {"$": [name]}
            add(name, value.astype(value.dtype.newbyteorder("<")).tobytes())
            return {"$": [name, value.dtype.name, value.shape]}

        for name, section in {_HEADER: {"format": FORMAT_VERSION}, **sections}.items():
            text = json.dumps(section, default=encode, ensure_ascii=False, separators=(",", ":"))
            add(f"{name}.json", text.encode())


def restore(kind: type[T], table: dict[str, Any]) -> T:
    """The dataclass that `write_archive` stored, once its fields have the declared types."""
    for name, hint in kind.__annotations__.items():
        if name not in table:  # the dataclass knows whether it has a default
            continue
        if dataclasses.is_dataclass(hint) and isinstance(hint, type):
            table[name] = restore(hint, table[name])
        elif not _all_are([table[name]], hint):
            raise ValueError(f"{name} is of the wrong type")
    return kind(**table)


def _all_are(values: list[Any], hint: Any) -> bool:
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    if origin is typing.Literal:
        return all(value in arguments for value in values)
    if origin not in (list, dict, str, bytes, int, float, bool):
        origin = np.ndarray
    if not set(map(type, values)) <= {origin}:
        return False
    if origin in (list, dict):
        inner = map(dict.values, values) if origin is dict else values
        return _all_are(list(itertools.chain.from_iterable(inner)), arguments[-1])
    return True


class Archive:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        with self.checking():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
            if sum(member.file_size for member in self._zip.filelist) > MAX_UNPACKED_BYTES:
                raise ModelError(f"{name}: the model unpacks to more than the limit of 2 GiB")
            if {each.compress_type for each in self._zip.filelist} - {0, zipfile.ZIP_DEFLATED}:
                raise ValueError("unknown compression")
            if (version := self.section(_HEADER)["format"]) > FORMAT_VERSION:
                raise ModelError(
                    f"{name}: the model has format version {version}, but this kuzdra reads only"
                    f" up to {FORMAT_VERSION}: upgrade kuzdra"
                )

    def section(self, name: str) -> Any:
        with self.checking():
            return json.loads(self._read(f"{name}.json"), object_hook=self._decode)

    @contextlib.contextmanager
    def checking(self) -> Iterator[None]:
        """Report whatever goes wrong inside the block as damage to the file."""
        try:
            yield
        except KuzdraError:
            raise
        except (*_DAMAGE, *_NONSENSE) as error:
            reason = " ".join(str(error).split())[:100]
            raise ModelError(f"{self.name}: damaged, or not a kuzdra model ({reason})") from None

    def _read(self, name: str) -> bytes:
        with self._zip.open(name) as member:  # a bounded read never inflates past the stated size
            return member.read(self._zip.getinfo(name).file_size + 1)

    def _decode(self, table: dict[str, Any]) -> Any:
        match table:
            case {"$": [str(name)]} if name.startswith("data/"):
                return self._read(name)
            case {"$": [str(name), str(kind), list(shape)]}:
                dtype = np.dtype(kind).newbyteorder("<")
                if dtype.kind not in "iuf":
                    raise ValueError("an array does not hold numbers")
                return np.frombuffer(self._read(name), dtype, math.prod(shape)).reshape(shape)
        return table
