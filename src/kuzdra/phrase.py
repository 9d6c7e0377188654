"""What `doc.phrases` returns."""

import bisect
from typing import NamedTuple

from kuzdra.doc import Token


class Phrase(NamedTuple):
    """A noun phrase or a name. Its `text` is `doc.text[start:end]`."""

    text: str
    start: int
    end: int
    head: Token
    normal: str
    """Its dictionary form: the nominative, in the number that the text has."""

    @property
    def tokens(self) -> list[Token]:
        doc = self.head.doc
        return doc[bisect.bisect_left(doc.starts, self.start) : bisect.bisect(doc.ends, self.end)]
