"""Read text files as streams, and replace files only once they are whole."""

import bz2
import codecs
import contextlib
import gzip
import io
import lzma
import os
import shutil
import stat
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

from kuzdra.errors import InputError

PathLike = str | os.PathLike[str]

STANDARD_STREAM = "-"
CHUNK_BYTES = 1 << 18
MAX_LINE = 1 << 24
OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}


def display_name(path: PathLike) -> str:
    return "standard input" if path == STANDARD_STREAM else os.fspath(path)


def read_chunks(path: PathLike, encoding: str = "utf-8") -> Iterator[str]:
    """The text as it arrives, unpacked, with `\\n` for line ends and without a byte order mark."""
    name = display_name(path)
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}: try cp1251 or utf-16") from None
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), True)
    line, started = 1, False
    try:
        for data in _read_bytes(path):
            text = decoder.decode(data, final=not data)
            if text and not started:
                text, started = text.removeprefix("\ufeff"), True
                # UTF-16 without a mark is valid UTF-8, with a control character in each pair.
                if text.count("\0") + text.count("\4") > max(1, len(text) / 3):
                    raise UnicodeError
            line += text.count("\n")
            if text:
                yield text
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
        raise InputError(
            f"{name}:{line}: the text is not in {encoding.upper()}; name its encoding with"
            " --encoding, such as cp1251 or utf-16"
        ) from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"{name}: {getattr(error, 'strerror', None) or error}") from None


def _read_bytes(path: PathLike) -> Iterator[bytes]:
    """Whatever is available at each moment, so that a typed line is seen at once; then b''."""
    with contextlib.ExitStack() as stack:
        stream: Any = sys.stdin.buffer
        if path != STANDARD_STREAM:
            stream = stack.enter_context(OPENERS.get(Path(path).suffix.lower(), open)(path, "rb"))
        read = stream.read if stream.seekable() else stream.read1
        while data := read(CHUNK_BYTES):
            yield data
    yield b""


def split_lines(chunks: Iterable[str], name: str) -> Iterator[list[str]]:
    """The lines that each chunk completes, without their ends."""
    rest, seen = "", 0
    for chunk in chunks:
        *lines, rest = (rest + chunk).split("\n")
        seen += len(lines)
        if len(rest) > MAX_LINE:
            raise InputError(f"{name}:{seen + 1}: the line is longer than {MAX_LINE:,} characters")
        yield lines
    if rest:
        yield [rest]


def read_lines(path: PathLike, encoding: str = "utf-8") -> Iterator[str]:
    for lines in split_lines(read_chunks(path, encoding), display_name(path)):
        yield from lines


def refuse_overwriting(sources: Iterable[str | None], destinations: Iterable[str]) -> None:
    """Refuse to write over what is being read: even CoNLL-U would lose its own annotation."""

    def identity(name: str, stream: int) -> tuple[int, int] | None:
        with contextlib.suppress(OSError):
            status = os.fstat(stream) if name == STANDARD_STREAM else os.stat(name)
            if stat.S_ISREG(status.st_mode):
                return status.st_dev, status.st_ino
        return None

    read = {identity(name, 0) for name in sources if name} - {None}
    for name in set(destinations):
        if identity(name, 1) in read:
            shown = "standard output" if name == STANDARD_STREAM else name
            raise InputError(f"{shown} is also an input: write to another file")


@contextlib.contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only if the block succeeds."""
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device such as /dev/null
        with open(path, "wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name[:80]}.{os.urandom(4).hex()}.part")
    try:
        partial.touch(exist_ok=False)
    except OSError as error:
        raise InputError(f"{os.fspath(path)}: cannot write there: {error.strerror}") from None
    try:
        if target.exists():
            shutil.copymode(target, partial)
        with partial.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
