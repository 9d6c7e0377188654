"""Find the files of a folder, and give each a place to be written to.

In an output folder it is we who choose the files' names, so we must not replace what is not ours.
A hidden ledger there lists what we wrote, as `sha256sum` would.
"""

import contextlib
import functools
import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from kuzdra.errors import InputError
from kuzdra.formats.files import OPENERS, STANDARD_STREAM, replacing

LEDGER = ".kuzdra-outputs"


class Inputs(NamedTuple):
    """What the names on a command line stand for."""

    files: dict[str, Path]
    """Each file to read, and its path below the folder that it was found in."""
    skipped: list[str]
    """What else the folders hold, apart from our own outputs in other formats."""


def find_inputs(names: Iterable[str], suffixes: Sequence[str], output: str | None) -> Inputs:
    """A folder stands for its files with these suffixes, at any depth and through links."""
    inputs = Inputs({}, [])
    for name in names:
        if name == STANDARD_STREAM:
            inputs.files[name] = Path("stdin")
        elif os.path.isdir(name):
            _add_folder(inputs, Path(name), suffixes, output)
        elif os.path.exists(name):
            inputs.files[name] = Path(Path(name).name)
        else:
            raise InputError(f"{name}: no such file")
    return inputs


def _add_folder(inputs: Inputs, folder: Path, suffixes: Sequence[str], output: str | None) -> None:
    """Our own files in the `output` folder are not read, or each rerun would tag the last."""
    ledgers, fitting = Ledgers(), []
    for path in _walk(folder, set()):
        is_hidden = path.name.startswith(".")
        if path.is_file() and _unpacked(path).suffix.lower() in suffixes and not is_hidden:
            fitting.append(path)
        elif path.name != LEDGER and not ledgers.lists(path):
            inputs.skipped.append(str(path))
    if not fitting:
        raise InputError(f"{folder}: the folder has no {' or '.join(suffixes)} files")
    leftovers = set()
    if output:
        inside = (path for path in fitting if path.resolve().is_relative_to(Path(output).resolve()))
        leftovers = set(filter(ledgers.lists, inside))
    for path in fitting:
        if path in leftovers and len(leftovers) < len(fitting):
            inputs.skipped.append(str(path))
        else:
            inputs.files[str(path)] = path.relative_to(folder)


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """All but the folders that are entered. One that is hidden, or linked twice, is not."""
    seen.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if path.is_dir() and not path.name.startswith(".") and path.resolve() not in seen:
            yield from _walk(path, seen)
        else:
            yield path


def _unpacked(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in OPENERS else path


def is_folder(output: str) -> bool:
    return os.path.isdir(output) or output.endswith(("/", os.sep))


def places_in(folder: str, files: dict[str, Path], suffix: str) -> dict[str, str]:
    """Each input's own output."""
    owners: dict[Path, str] = {}
    for name, relative in files.items():
        path = Path(folder, _unpacked(relative).with_suffix(suffix))
        if owners.setdefault(path, name) != name:
            raise InputError(f"{owners[path]} and {name} would both be written to {path}")
    return {name: str(path) for path, name in owners.items()}


class Ledgers:
    """Tells the files that we wrote, and nobody has changed since, from all others."""

    def __init__(self) -> None:
        self._entries = functools.cache(_read_ledger)

    def lists(self, path: Path) -> bool:
        digests = self._entries(path.parent).get(_entry_name(path))
        if not digests or not path.is_file():
            return False
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest() in digests

    def refuse_replacing_others(self, destinations: Iterable[str]) -> None:
        for path in map(Path, destinations):
            if path.is_file() and path.stat().st_size and not self.lists(path):
                raise InputError(
                    f"{path} would be replaced, but kuzdra did not write it, or it has been"
                    " changed since: move it away, or write to another folder"
                )

    def write(self, path: Path, chunks: Iterable[bytes]) -> None:
        """The entry comes before the file, so that an interrupted run can be repeated."""
        path.parent.mkdir(parents=True, exist_ok=True)
        digest = hashlib.sha256()
        with replacing(path) as stream:
            for chunk in chunks:
                digest.update(chunk)
                stream.write(chunk)
            if digest.hexdigest() not in self._entries(path.parent).get(_entry_name(path), ()):
                with (path.parent / LEDGER).open("ab") as ledger:
                    ledger.write(b"%s  %s\n" % (digest.hexdigest().encode(), _entry_name(path)))


def _entry_name(path: Path) -> bytes:
    return os.fsencode(path.name).replace(b"\n", b"\\n")


def _read_ledger(folder: Path) -> dict[bytes, set[str]]:
    entries: dict[bytes, set[str]] = {}
    with contextlib.suppress(FileNotFoundError):
        for line in (folder / LEDGER).read_bytes().split(b"\n"):
            digest, _, name = line.partition(b"  ")
            entries.setdefault(name, set()).add(digest.decode(errors="replace"))
    return entries
