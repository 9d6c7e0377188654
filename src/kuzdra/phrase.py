"""What `doc.phrases` returns."""

from typing import NamedTuple

from kuzdra.doc import Token


class Phrase(NamedTuple):
    """A noun phrase or a name."""

    text: str
    start: int
    end: int
    head: Token
    normal: str
    """Its dictionary form."""
