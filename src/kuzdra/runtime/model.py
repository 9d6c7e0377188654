"""A model's shared parts as the classes that use them, to and from the file's record."""

import functools
from dataclasses import dataclass
from typing import Self

import msgspec
from msgspec.structs import asdict

from kuzdra import lang
from kuzdra.arrays import Ints, check_indices
from kuzdra.errors import InputError
from kuzdra.lang.base import Language
from kuzdra.lexicon.guesser import Guesser
from kuzdra.lexicon.lexicon import FormTable, Lexicon
from kuzdra.lexicon.paradigms import Paradigms
from kuzdra.model.archive import Archive
from kuzdra.model.schema import FeaturesRecord, ModelRecord, TagsetRecord
from kuzdra.model.schema.lexicon import LexiconRecord
from kuzdra.model.schema.text import Conventions
from kuzdra.runtime.features import Featurizer
from kuzdra.runtime.tagset import Tagset
from kuzdra.text.known import PartsOfSpeech
from kuzdra.text.normalize import Normalizer

_LONGEST_LOOKED_UP = 64


@dataclass
class Model:
    """What the tagsets share. `ModelRecord` explains the fields."""

    language: Language
    normalizer: Normalizer
    conventions: Conventions
    lexicon: Lexicon
    featurizer: Featurizer
    grammemes: Ints
    encoder: bytes
    uses_lexicon: bool
    tagsets: list[str]
    usual_forms: dict[str, dict[str, str]]

    @classmethod
    def read(cls, archive: Archive) -> Self:
        record = archive.record("model", ModelRecord)
        language = lang.language(record.language)
        with archive.checking():
            check_indices(record.grammemes, len(record.features.grammeme_names) + 1)
            if not record.tagsets:
                raise ValueError("it has no tagset")
            return cls(
                language,
                language.normalizer(record.alphabet),
                record.conventions,
                _lexicon(record.lexicon, language),
                Featurizer(**asdict(record.features)),
                record.grammemes,
                record.encoder,
                record.uses_lexicon,
                record.tagsets,
                record.usual_forms,
            )

    def record(self) -> ModelRecord:
        return ModelRecord(
            self.language.code,
            self.normalizer.alphabet,
            self.conventions,
            msgspec.convert(self.lexicon, LexiconRecord, from_attributes=True),
            msgspec.convert(self.featurizer, FeaturesRecord, from_attributes=True),
            self.grammemes,
            self.encoder,
            self.uses_lexicon,
            self.tagsets,
            self.usual_forms,
        )

    def read_tagset(self, archive: Archive, name: str, careful: bool = False) -> Tagset:
        if name not in self.tagsets:
            raise InputError(
                f"{archive.name} has no tagset {name!r}: choose from {', '.join(self.tagsets)}"
            )
        record = archive.record(f"tagset{self.tagsets.index(name)}", TagsetRecord)
        with archive.checking():
            if not len(record.fit) == len(self.grammemes) == len(self.lexicon.tag_priors):
                raise ValueError("the tagset does not fit the lexicon")
            return Tagset(record, careful)


def parts_of_speech(lexicon: Lexicon, normalizer: Normalizer) -> PartsOfSpeech:
    """The lexicon, as far as cutting text needs it."""

    @functools.lru_cache(1 << 14)
    def look_up(key: str) -> frozenset[str]:
        return frozenset(lexicon.paradigms.tag(slot).upos for slot in lexicon.listed(key))

    return lambda word: look_up(normalizer.key(word[:_LONGEST_LOOKED_UP]))


def _lexicon(record: LexiconRecord, language: Language) -> Lexicon:
    version = record.dictionary_version
    return Lexicon(
        Paradigms(**asdict(record.paradigms)),
        FormTable(**asdict(record.table)),
        Guesser(**asdict(record.guesser)),
        record.tag_priors,
        language.open_dictionary(version) if version else None,
        record.negligible,
    )
