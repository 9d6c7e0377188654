"""Decide where each input's output goes, and write it there without harming any other file."""

import contextlib
import errno
import itertools
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from kuzdra.errors import InputError
from kuzdra.formats.files import OPENERS, STANDARD_STREAM, refuse_overwriting, replacing
from kuzdra.formats.folders import Ledgers, is_folder, places_in
from kuzdra.formats.writers.base import Output, Writer


class Destinations:
    """Standard output, one file, or a file in a folder for each input."""

    def __init__(
        self, output: str | None, inputs: dict[str, Path], suffix: str, kept: Iterable[str | None]
    ) -> None:
        """`kept` are further files that the run reads, such as its model."""
        self._ledgers = None
        if output and is_folder(output):
            self._places, self._ledgers = places_in(output, inputs, suffix), Ledgers()
        else:
            self._places = dict.fromkeys(inputs, output or STANDARD_STREAM)
        refuse_overwriting([*inputs, *kept], self._places.values())
        if self._ledgers:
            self._ledgers.refuse_replacing_others(self._places.values())

    def write(self, outputs: Iterable[Output], writer: Writer) -> None:
        """Raises `BrokenPipeError` if a reader such as `head` has had enough."""
        for place, group in itertools.groupby(outputs, lambda output: self._places[output.file]):
            # Half of a surrogate pair, which JSON can hold and UTF-8 cannot, becomes an escape.
            chunks = (text.encode(errors="backslashreplace") for text in writer.assemble(group))
            if self._ledgers:
                self._ledgers.write(Path(place), chunks)
                continue
            with _opened(place) as stream:
                for chunk in chunks:
                    _send(chunk, stream)


def _send(chunk: bytes, stream: BinaryIO) -> None:
    try:
        stream.write(chunk)
        stream.flush()
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for a closed pipe
            raise BrokenPipeError from None
        raise


@contextlib.contextmanager
def _opened(place: str) -> Iterator[BinaryIO]:
    if place == STANDARD_STREAM:
        if sys.stdout is None:
            raise InputError("standard output is closed: name a file with -o")
        yield sys.stdout.buffer
        return
    with replacing(place) as stream:
        if pack := OPENERS.get(os.path.splitext(place)[1].lower()):
            with pack(stream, "wb") as packed:
                yield packed
        else:
            yield stream
