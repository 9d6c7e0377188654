"""What a tagger is made from, and how that is written down without pickle."""

import io
import json
import os
import zipfile
import zlib
from typing import NamedTuple

import msgspec

from kuzdra.errors import ModelError
from kuzdra.lexicon.user import Entry, Fixed, Like
from kuzdra.model.files import is_bundled, model_path
from kuzdra.tags import Tag


class Source(NamedTuple):
    """How to load a tagger again."""

    model: str
    """A bundled model's name, or an absolute path."""
    tagset: str | None = None
    dictionary: tuple[Entry, ...] = ()
    careful: bool = False


class _SavedFixed(msgspec.Struct, array_like=True, tag="Fixed"):
    """A `Fixed` in a header."""

    form: str
    lemma: str
    tag: Tag | None
    place: str


class _SavedLike(msgspec.Struct, array_like=True, tag="Like"):
    """A `Like` in a header."""

    word: str
    model: str
    place: str


class _Header(NamedTuple):
    """A `Source` as a line of JSON."""

    model: str
    tagset: str | None
    dictionary: list[_SavedFixed | _SavedLike]
    careful: bool = False


def write_header(source: Source) -> bytes:
    """One line, without its end."""
    entries = [[type(entry).__name__, *entry] for entry in source.dictionary]
    line = json.dumps([source.model, source.tagset, entries, source.careful], ensure_ascii=False)
    return line.encode(errors="surrogatepass")  # which a file's name may need


def read_header(line: bytes) -> Source:
    try:
        header = msgspec.convert(json.loads(line), _Header)
    except (ValueError, RecursionError, msgspec.ValidationError):
        raise ModelError(
            "these bytes did not come from Tagger.to_bytes(); open a model file with kuzdra.load()"
        ) from None
    entries = tuple(
        Like(each.word, each.model, each.place)
        if isinstance(each, _SavedLike)
        else Fixed(each.form, each.lemma, each.tag, each.place)
        for each in header.dictionary
    )
    return Source(header.model, header.tagset, entries, header.careful)


def to_bytes(source: Source, model: bytes | None) -> bytes:
    """A header, and then any model that is not bundled. The model's folder is left out."""
    header = write_header(source._replace(model=os.path.basename(source.model)))
    return header + b"\n" + (model or b"")


def from_bytes(data: bytes) -> tuple[Source, bytes | None]:
    header, _, model = bytes(data).partition(b"\n")
    source = read_header(header)
    if model:
        return source._replace(model=os.path.abspath(source.model)), model
    if not is_bundled(source.model):
        raise ModelError(f"these bytes are cut short: they lack the model {source.model[:80]!r}")
    return source, None


def model_checksum(source: Source, model: bytes | None) -> int:
    """Tells models apart. It reads only the checksums that the archive keeps of its members."""
    with zipfile.ZipFile(io.BytesIO(model) if model else model_path(source.model)) as archive:
        return zlib.crc32(b"".join(member.CRC.to_bytes(4) for member in archive.infolist()))
