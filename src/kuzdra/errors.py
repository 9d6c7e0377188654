"""The errors that kuzdra raises on purpose. Each is one line that says how to mend the call."""

import contextlib
from collections.abc import Iterator


class KuzdraError(Exception):
    """Base of every error that bad input, a bad model or a missing extra causes."""


class InputError(KuzdraError, ValueError):
    """A text, treebank, dictionary, recipe or argument that cannot be used."""


class ModelError(KuzdraError):
    """A model that is unknown, damaged or too new."""


@contextlib.contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Answer a failed import with the command that installs the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise KuzdraError(
            f"{error.name} is not installed: run pip install '.[{extra}]' in kuzdra's source"
            f" folder to get kuzdra[{extra}]"
        ) from error
