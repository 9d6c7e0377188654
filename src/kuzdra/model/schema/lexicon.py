"""The stored tables of a lexicon. The classes of `kuzdra.lexicon` explain them."""

from msgspec import Struct, field

from kuzdra.arrays import Floats, Ints


class ParadigmsRecord(Struct):
    """The slots of all paradigms, end to end."""

    tag_rows: list[tuple[str, str, str, str]]
    affixes: list[str]
    starts: Ints
    slot_prefix: Ints
    slot_ending: Ints
    slot_tag: Ints
    slot_lemma: Ints


class FormTableRecord(Struct):
    """The words that the model lists itself, each with a run of weighted slots."""

    forms: list[str]
    counts: Ints
    slots: Ints
    weights: Ints


class GuesserRecord(Struct):
    """Hashed ends of words, each with a run of weighted slots."""

    tails: Ints
    counts: Ints
    slots: Ints
    weights: Ints


class LexiconRecord(Struct):
    """All of a lexicon but its language's dictionary, which is installed apart."""

    paradigms: ParadigmsRecord
    table: FormTableRecord
    guesser: GuesserRecord
    tag_priors: Floats
    dictionary_version: str = ""
    """The release of the dictionary whose paradigms these are, if there is one."""
    negligible: dict[str, list[int]] = field(default_factory=dict)
