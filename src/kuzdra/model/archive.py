"""The model file: a ZIP of JSON sections, whose arrays and graphs are members of their own.

Reading one runs no code. `docs/model-format.md` describes it.
"""

import contextlib
import functools
import io
import json
import math
import mmap
import struct
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import msgspec
import numpy as np
import regex

from kuzdra.errors import KuzdraError, ModelError
from kuzdra.model.upgrades import FORMAT_VERSION, upgraded

Record = TypeVar("Record")

MAX_UNPACKED_BYTES = 2 << 30

_HEADER = "kuzdra"
_WORTH_PACKING = 0.7
"""Inflating costs start-up time, which weights would hardly repay in size."""
_WORTH_SHARING = 1 << 20
_MEMBER_HEADER = struct.Struct("<26xHH")
"""In a ZIP, it gives the sizes of the name and the extra field that precede a member's data."""
_COMPRESSIONS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, RuntimeError)
_NONSENSE = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    OverflowError,
    regex.error,
    struct.error,
)


def write_archive(stream: BinaryIO, sections: Mapping[str, Any]) -> None:
    """Sections are records or JSON values, and may hold arrays and bytes at any depth."""
    with zipfile.ZipFile(stream, "w") as archive:

        def add(name: str, data: bytes) -> None:
            packs_well = len(zlib.compress(data, 1)) < _WORTH_PACKING * len(data)
            method = zipfile.ZIP_DEFLATED if packs_well else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), data, method)

        @functools.cache  # tagsets share their graphs and cues
        def member(data: bytes) -> str:
            add(name := f"data/{len(archive.filelist)}", data)
            return name

        def encode(value: Any) -> Any:
            if isinstance(value, msgspec.Struct):
                return msgspec.structs.asdict(value)
            if isinstance(value, bytes):
                return {"$": [member(value)]}
            data = value.astype(value.dtype.newbyteorder("<")).tobytes()
            return {"$": [member(data), value.dtype.name, value.shape]}

        for name, section in {_HEADER: {"format": FORMAT_VERSION}, **sections}.items():
            text = json.dumps(section, default=encode, ensure_ascii=False, separators=(",", ":"))
            add(f"{name}.json", text.encode())


class Archive:
    """An open model file of any format so far. Its sections come out in the current one.

    Large unpacked arrays of bytes are not copied, but are views of the file. Given as a path, the
    file is mapped into memory, so that processes share them, and it must never change in place.
    """

    def __init__(self, file: bytes | Path, name: str) -> None:
        self.name = name
        with self.checking():
            self._zip = zipfile.ZipFile(file if isinstance(file, Path) else io.BytesIO(file))
            self._content = _mapped(file) if isinstance(file, Path) else file
            members = self._zip.filelist
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                raise ModelError(f"{name}: the model unpacks to more than the limit of 2 GiB")
            if any(member.compress_type not in _COMPRESSIONS for member in members):
                raise ValueError("unknown compression")
            self.version: int = self._table(_HEADER)["format"]
            if self.version > FORMAT_VERSION:
                raise ModelError(
                    f"{name}: the model has format version {self.version}, but this kuzdra reads"
                    f" only up to {FORMAT_VERSION}: upgrade kuzdra"
                )

    @property
    def sections(self) -> list[str]:
        names = (name[: -len(".json")] for name in self._zip.namelist() if name.endswith(".json"))
        return [name for name in names if name != _HEADER]

    def section(self, name: str) -> Any:
        """As plain JSON values, arrays and bytes."""
        with self.checking():
            return upgraded(name, self._table(name), self.version)

    def record(self, name: str, kind: type[Record]) -> Record:
        """A section, checked against its schema."""
        with self.checking():
            return msgspec.convert(self.section(name), kind, str_keys=True)

    @contextlib.contextmanager
    def checking(self) -> Iterator[None]:
        """Report whatever goes wrong inside the block as damage to the file."""
        try:
            yield
        except KuzdraError:
            raise
        except (*_DAMAGE, *_NONSENSE, msgspec.ValidationError) as error:
            reason = " ".join(str(error).split())[:100]
            raise ModelError(f"{self.name}: damaged, or not a kuzdra model ({reason})") from None

    def _table(self, name: str) -> Any:
        return json.loads(self._read(f"{name}.json"), object_hook=self._decode)

    def _read(self, name: str) -> bytes:
        with self._zip.open(name) as member:  # a bounded read never inflates past the stated size
            return member.read(self._zip.getinfo(name).file_size + 1)

    def _view(self, name: str) -> bytes | memoryview:
        member = self._zip.getinfo(name)
        if member.compress_type != zipfile.ZIP_STORED or member.file_size < _WORTH_SHARING:
            return self._read(name)
        name_size, extra_size = _MEMBER_HEADER.unpack_from(self._content, member.header_offset)
        start = member.header_offset + _MEMBER_HEADER.size + name_size + extra_size
        view = memoryview(self._content)[start : start + member.file_size]
        # Summing a mapped file would load all of it, and its installer has done that.
        if isinstance(self._content, bytes) and zlib.crc32(view) != member.CRC:
            raise ValueError(f"bad checksum for {name}")
        return view

    def _decode(self, table: dict[str, Any]) -> Any:
        if "$" not in table:
            return table
        match table["$"]:
            case [str(name)] if name.startswith("data/"):
                return self._read(name)
            case [str(name), str(kind), list(shape)]:
                dtype = np.dtype(kind).newbyteorder("<")
                if dtype.kind not in "iuf":
                    raise ValueError("an array does not hold numbers")
                # A member may start at any byte, so wider numbers would be misaligned.
                content = self._view(name) if dtype.itemsize == 1 else self._read(name)
                return np.frombuffer(content, dtype, math.prod(shape)).reshape(shape)
        return table


def _mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as stream:
        return mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
