"""Where models are found: bundled under a name, or at a path."""

import os
from pathlib import Path

from kuzdra.errors import ModelError
from kuzdra.model.archive import MAX_UNPACKED_BYTES, Archive

BUNDLED = ("ru", "en", "lt")

_FOLDER = Path(__file__).parents[1] / "models"


def is_bundled(model: str | os.PathLike[str]) -> bool:
    return isinstance(model, str) and model in BUNDLED


def model_path(model: str | os.PathLike[str]) -> Path:
    return _FOLDER / f"{os.fspath(model)}.kuzdra" if is_bundled(model) else Path(model)


def read_model_file(model: str | os.PathLike[str]) -> bytes:
    """The bytes of a bundled model, by its name, or of a file."""
    name, path = os.fspath(model), model_path(model)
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


def open_archive(model: str | os.PathLike[str]) -> Archive:
    """Only a bundled file is mapped: a user's could be overwritten, which would crash a reader."""
    file = model_path(model) if is_bundled(model) else read_model_file(model)
    return Archive(file, os.fspath(model))
