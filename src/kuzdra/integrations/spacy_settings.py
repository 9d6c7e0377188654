"""Which tagger a spaCy component uses: the one in its config, or the one saved with it."""

import json
import os
from typing import Any, NamedTuple

import kuzdra


class Settings(NamedTuple):
    """The component's config. What is None is left to the saved tagger, or to the default."""

    model: str | None
    tagset: str | None
    dictionary: Any
    careful: bool | None
    encoding: str

    def load(self, language: str) -> "kuzdra.Tagger":
        return kuzdra.load(
            self.model or language,
            tagset=self.tagset,
            dictionary=self.dictionary,
            encoding=self.encoding,
            careful=bool(self.careful),
        )

    def save(self, tagger: "kuzdra.Tagger") -> bytes:
        """A first line names the tagger's files, so that `restore` sees when others are named."""
        named = json.dumps({"model": self.model, "dictionary": self.dictionary})
        return named.encode() + b"\n" + tagger.to_bytes()

    def restore(self, data: bytes) -> "kuzdra.Tagger":
        """The saved tagger, with whatever `spacy.load(..., config=...)` has changed since."""
        from kuzdra.source import from_bytes
        from kuzdra.tagger import Tagger, located, with_dictionary

        line, _, rest = data.partition(b"\n")
        if line.startswith(b"{"):
            named, (source, model) = json.loads(line), from_bytes(rest)
        else:  # the first release kept only the model's base name, and each entry's place
            source, model = from_bytes(data)
            is_same = os.path.basename(self.model or "") == os.path.basename(source.model)
            file = source.dictionary[0].place.rpartition(":")[0] if source.dictionary else None
            named = {"model": self.model if is_same else None, "dictionary": file}

        if self.model not in (None, named["model"]):
            source, model = source._replace(model=located(str(self.model))), None
        if self.tagset is not None:
            source = source._replace(tagset=self.tagset)
        if self.careful is not None:
            source = source._replace(careful=self.careful)
        if self.dictionary in (None, named["dictionary"]):
            return Tagger(source, model)
        return with_dictionary(source, self.dictionary, self.encoding, model)
