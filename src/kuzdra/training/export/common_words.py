"""Encode a finished model's commonest words, so that tagging need not.

The runtime's own encoder does it. The table holds lemmas too, so after a change to the lemma rules
a model's table must be made again: `python -m kuzdra.training.export.common_words MODEL...`.
"""

import sys

import numpy as np

from kuzdra.formats.files import replacing
from kuzdra.model.archive import Archive, write_archive
from kuzdra.model.files import model_path, open_archive
from kuzdra.model.schema.common_words import SECTION, CommonWordsRecord
from kuzdra.runtime.cache import ENCODER_WORDS
from kuzdra.runtime.encoded import NO_LEMMA
from kuzdra.runtime.parts import Parts
from kuzdra.training.data.corpora import training_sentences
from kuzdra.training.fit.base_model import BaseModel
from kuzdra.training.materials import Materials
from kuzdra.training.tables.inventory import count_forms
from kuzdra.words.rivals import Unsettled

VECTOR_BYTES = 10_000_000
"""The vectors are most of the table, and are stored unpacked."""
_LEAST_COUNT = 2
_LONGEST_FORM = 40
_FEW_CANDIDATES = 4
"""A word with more has its lemma stored only under the tags that agree with the lexicon."""


def common_forms(materials: Materials, base: BaseModel | None) -> list[str]:
    """The forms that are worth a row, best first. A fine-tuned model keeps those of its `base`."""
    counts = materials.inventory.raw.counts + count_forms(training_sentences(materials.corpora))
    forms = [
        form
        for form, count in counts.most_common()
        if count >= _LEAST_COUNT and len(form) <= _LONGEST_FORM and form.isprintable()
    ]
    if base and SECTION in base.archive.sections:
        forms += base.archive.section(SECTION)["forms"]
    return list(dict.fromkeys(forms))


def encode_common_words(archive: Archive, forms: list[str]) -> dict[str, CommonWordsRecord]:
    """The section for as many of these forms as fit. A model without a shortlist gets none."""
    engine = Parts(archive, None, (), careful=False).engine
    encoder = engine.encoder
    forms = forms[: VECTOR_BYTES // encoder.vector_width]
    if not (forms and encoder.tagset.shortlist):
        return {}
    starts = range(0, len(forms), ENCODER_WORDS)
    batches, encoded = zip(*(encoder(forms[n : n + ENCODER_WORDS]) for n in starts), strict=True)
    words = [word for batch in batches for word in batch]
    vectors, traits, candidates = zip(*encoded, strict=True)
    counts, *flags = map(np.concatenate, zip(*traits, strict=True))
    tags, bonuses, _ = map(np.concatenate, zip(*candidates, strict=True))

    numbers = {form: number for number, form in enumerate(forms, NO_LEMMA + 1)}
    lemmas = np.full(len(tags), NO_LEMMA, np.int32)
    owners = np.arange(len(words)).repeat(counts)
    is_likely = (bonuses > 0) | (counts[owners] <= _FEW_CANDIDATES)
    for index in is_likely.nonzero()[0].tolist():
        lemma = engine.lemma(words[owners.item(index)], tags.item(index))
        if not isinstance(lemma, Unsettled):
            lemmas[index] = numbers.setdefault(lemma, len(numbers) + 1)

    known, capitalized, unlike_names = (column.astype(np.uint8) for column in flags)
    record = CommonWordsRecord(
        forms,
        np.concatenate([*vectors, np.zeros((1, encoder.vector_width), np.int8)]),
        counts.astype(np.uint16),
        known,
        capitalized,
        unlike_names,
        tags.astype(np.int16),
        bonuses,
        lemmas,
        list(numbers)[len(forms) :],
    )
    return {SECTION: record}


def refresh(model: str, forms: list[str] | None = None) -> None:
    """Make a model file's table again, of the same forms unless others are given."""
    archive = open_archive(model_path(model))
    sections = {name: archive.section(name) for name in archive.sections}
    if forms is None:
        forms = sections[SECTION]["forms"]
    sections |= encode_common_words(archive, forms)
    with replacing(model_path(model)) as stream:
        write_archive(stream, sections)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        refresh(name)
