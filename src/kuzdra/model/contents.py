"""A trained model as plain data, and where models are found."""

import functools
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from kuzdra.arrays import Ints, check_indices
from kuzdra.errors import InputError, ModelError
from kuzdra.formats.files import PathLike
from kuzdra.lexicon.lexicon import Lexicon
from kuzdra.model.archive import MAX_UNPACKED_BYTES, Archive, restore
from kuzdra.runtime.features import Featurizer
from kuzdra.runtime.tagset import Tagset
from kuzdra.text.conventions import Conventions, PartsOfSpeech
from kuzdra.text.normalize import Normalizer

BUNDLED = ("ru", "en", "lt")


@dataclass
class Model:
    """What the tagsets share. Each tagset's `Tagset` is a section of its own in the file."""

    normalizer: Normalizer
    conventions: Conventions
    lexicon: Lexicon
    featurizer: Featurizer
    grammemes: Ints
    encoder: bytes
    steered: bool
    """Whether the lexicon adds to, and rules out, the network's scores."""
    tagsets: list[str]
    usual_forms: dict[str, str]

    @classmethod
    def read(cls, archive: Archive) -> Self:
        with archive.checking():
            model = restore(cls, archive.section("model"))
            check_indices(model.grammemes, len(model.featurizer.grammeme_names) + 1)
            return model

    def read_scheme(self, archive: Archive, tagset: str) -> Tagset:
        if tagset not in self.tagsets:
            raise InputError(
                f"{archive.name} has no tagset {tagset!r}: choose from {', '.join(self.tagsets)}"
            )
        with archive.checking():
            scheme = restore(Tagset, archive.section(f"tagset{self.tagsets.index(tagset)}"))
            if not len(scheme.closeness) == len(self.grammemes) == len(self.lexicon.tag_priors):
                raise ValueError("the tagset does not fit the lexicon")
            return scheme


def is_bundled(model: PathLike) -> bool:
    return isinstance(model, str) and model in BUNDLED


def read_model_file(model: PathLike) -> bytes:
    """The bytes of a bundled model, by its name, or of a file."""
    name = os.fspath(model)
    path = (
        Path(__file__).parents[1] / "models" / f"{name}.kuzdra" if is_bundled(model) else Path(name)
    )
    try:
        if path.stat().st_size > MAX_UNPACKED_BYTES:
            raise ModelError(f"{name}: the file is larger than a model's limit of 2 GiB")
        return path.read_bytes()
    except FileNotFoundError:
        raise ModelError(
            f"{name}: no such model; give the path of one, or one of {', '.join(BUNDLED)}"
        ) from None
    except OSError as error:
        raise ModelError(f"{name}: {error.strerror}") from None


def open_archive(model: PathLike) -> Archive:
    return Archive(read_model_file(model), os.fspath(model))


def parts_of_speech(lexicon: Lexicon, normalizer: Normalizer) -> PartsOfSpeech:
    """The lexicon, as far as cutting text needs it."""

    @functools.lru_cache(1 << 14)
    def look_up(key: str) -> frozenset[str]:
        return frozenset(lexicon.paradigms.tag(slot).upos for slot in lexicon.listed(key))

    return lambda word: look_up(normalizer.key(word[:64]))
