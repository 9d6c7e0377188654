"""Read text files as streams, and replace files only once they are whole."""

import bz2
import codecs
import contextlib
import gzip
import io
import itertools
import lzma
import os
import select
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
_USUAL_ENCODINGS = ("utf-8", "cp1251", "koi8-r", "utf-16")
BYTE_ORDER_MARK = "\ufeff"
CHUNK_BYTES = 1 << 18
MAX_LINE = 1 << 24
OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}

_MOST_LINKS = 40
_TELLING_LENGTH = 1 << 16


def display_name(path: PathLike) -> str:
    return "standard input" if path == STANDARD_STREAM else os.fspath(path)


def read_bytes(path: PathLike) -> Iterator[bytes]:
    """The file, unpacked. A pipe gives what it has, so that a typed line is seen at once."""
    try:
        with _open_for_reading(path) as stream:
            while (data := stream.read(CHUNK_BYTES)) != b"":
                if data is None:  # a pipe that the parent process has made non-blocking
                    select.select([stream], [], [])
                else:
                    yield data
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{display_name(path)}: {reason}") from None


def _open_for_reading(path: PathLike) -> Any:
    """Without a buffer, which would wait until it is full."""
    if path == STANDARD_STREAM:
        if sys.stdin is None:
            raise InputError("standard input is closed: name a file")
        return contextlib.nullcontext(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))
    if unpack := OPENERS.get(Path(path).suffix.lower()):
        return unpack(path, "rb")
    return open(path, "rb", buffering=0)


def may_block(path: PathLike) -> bool:
    """Whether reading on might wait for a writer, who may in turn be waiting for our answer."""
    if path != STANDARD_STREAM:
        return not os.path.isfile(path)
    try:
        return not select.select([sys.stdin], [], [], 0)[0]
    except (OSError, ValueError):  # Windows can ask this only of sockets
        return True


def decode(
    data: Iterable[bytes], name: str, encoding: str, option: str = "--encoding"
) -> Iterator[str]:
    """The text exactly as it is written. An error suggests the command's `option`."""
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}: try cp1251 or utf-16") from None
    line, is_start = 1, True
    try:
        for text in codecs.iterdecode(data, encoding):
            # UTF-16 without a mark is valid UTF-8, with a control character in each pair.
            if is_start and text.count("\0") + text.count("\4") > max(1, len(text) / 3):
                raise UnicodeError
            line, is_start = line + text.count("\n"), False
            yield text
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
        others = [each for each in _USUAL_ENCODINGS if each != codecs.lookup(encoding).name]
        raise InputError(
            f"{name}:{line}: the text is not in {encoding.upper()}; name its encoding with"
            f" {option}, such as {', '.join(others[:2])} or {others[2]}"
        ) from None


def without_mark(chunks: Iterator[str]) -> Iterator[str]:
    """The text without its byte order mark."""
    yield next(chunks, "").removeprefix(BYTE_ORDER_MARK)
    yield from chunks


def with_any_line_end(chunks: Iterable[str]) -> Iterator[str]:
    """The text with a line feed for each line end, even for a lone carriage return."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    yield from map(newlines.decode, chunks)
    yield newlines.decode("", final=True)


def with_line_feeds(chunks: Iterator[str]) -> Iterator[str]:
    """Carriage returns end lines only in a text that has no line feeds, as on old Macs.

    In any other text a lone one is a stray, and must not put the lines out of step.
    """
    start = ""
    for chunk in chunks:
        start += chunk
        if "\n" in start or len(start) > _TELLING_LENGTH:
            break
        yield ""
    if "\r" in start[:_TELLING_LENGTH] and "\n" not in start[:_TELLING_LENGTH]:
        yield from with_any_line_end(itertools.chain([start], chunks))
    else:
        yield start
        yield from chunks


def without_windows_line_ends(chunks: Iterable[str]) -> Iterator[str]:
    held = ""
    for chunk in chunks:
        text = (held + chunk).replace("\r\n", "\n")
        held = "\r" if text.endswith("\r") else ""
        yield text.removesuffix(held)


def read_chunks(
    path: PathLike, encoding: str = "utf-8", option: str = "--encoding"
) -> Iterator[str]:
    """The text as it arrives, unpacked, with `\\n` for line ends and without a byte order mark."""
    chunks = decode(read_bytes(path), display_name(path), encoding, option)
    return with_any_line_end(without_mark(chunks))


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


def read_lines(
    path: PathLike, encoding: str = "utf-8", option: str = "--encoding"
) -> Iterator[str]:
    for lines in split_lines(read_chunks(path, encoding, option), display_name(path)):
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
    """Write beside `path`, and take its place only if the block succeeds.

    A descriptor, a pipe or a device has no place to take, and is simply written to.
    """
    if (descriptor := _descriptor(path)) is not None:
        with _named_errors(path):
            descriptor = os.dup(descriptor)
        with open(descriptor, "wb") as stream:
            yield stream
        return
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.part")
    try:
        with _named_errors(path):
            partial.touch(exist_ok=False)
            if target.exists():
                os.close(os.open(target, os.O_WRONLY))  # a read-only file is not to be replaced
                shutil.copymode(target, partial)
        with partial.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with _named_errors(path):
            partial.replace(target)
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def _descriptor(path: PathLike) -> int | None:
    """The number of the open file that a name such as /dev/stdout or /dev/fd/3 stands for."""
    link = Path(path)
    for _ in range(_MOST_LINKS):
        if link.name.isdecimal() and os.path.realpath(link.parent) == os.path.realpath("/dev/fd"):
            return int(link.name)
        if not os.path.islink(link):
            break
        link = link.parent / link.readlink()
    return None


@contextlib.contextmanager
def _named_errors(path: PathLike) -> Iterator[None]:
    """Report a failure under the name that the user gave."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{os.fspath(path)}: cannot write there: {error.strerror}") from None
