"""What a model file holds, field by field, in the current format.

These records are the format, and the runtime builds its own classes from them. A field may be
added if its default keeps what older files mean. Any other change is a new format, with a step in
`model/upgrades.py`.
"""

from msgspec import Struct, field

from kuzdra.arrays import Floats, Ints
from kuzdra.model.schema.lemmas import LemmaRules
from kuzdra.model.schema.lexicon import LexiconRecord
from kuzdra.model.schema.text import Alphabet, Conventions


class FeaturesRecord(Struct):
    """What the word encoder reads of a word. `runtime/features.py` explains the fields."""

    inputs: list[str]
    alphabet: str
    word_length: int
    reverse: bool
    vocabulary: list[str]
    affix_buckets: int
    grammeme_names: list[str]
    suffix_vocabulary: list[str]
    classes: int
    word_classes: list[str]


class ModelRecord(Struct):
    """The section `model`: what all the tagsets share."""

    language: str
    """The folder of `kuzdra.lang` whose rules the model follows; empty for the neutral ones."""
    alphabet: Alphabet
    conventions: Conventions
    lexicon: LexiconRecord
    features: FeaturesRecord
    grammemes: Ints
    """For each lexical tag, the numbers of its grammemes from 1, padded with 0."""
    encoder: bytes
    """The ONNX graph from a word's features to its vector."""
    uses_lexicon: bool
    """Whether the lexicon adds to the network's scores, and rules tags out."""
    tagsets: list[str]
    usual_forms: dict[str, dict[str, str]] = field(default_factory=dict)
    """By lemma and features, the commonest of rival forms."""


class OutputRecord(Struct):
    """An output layer that is kept out of its graph, so that it can score only a word's candidates.

    A tag's score is `state @ weights[tag] * scales[tag] + biases[tag]`.
    """

    weights: Ints
    scales: Floats
    biases: Floats


class CarefulRecord(Struct):
    """A slower and more accurate stand-in for a tagset's context graph and output layer."""

    context: bytes
    temperature: float
    output: OutputRecord | None = None


class TagsetRecord(Struct):
    """The section `tagsetN`: one tagset's tags, and all that predicts them and their lemmas."""

    tag_rows: list[tuple[str, str]]
    """Each tag's part of speech and features. Its place here is its number."""
    fit: Ints
    """(lexical tags, tags), as `lexicon.fit.fit_table` gives it."""
    permitted: Ints
    """(lexical tags, tags) as packed bits; empty where the lexicon never forbids."""
    lemmas: LemmaRules
    context: bytes
    """The ONNX graph from sentences of word vectors to the words' states or, without an `output`,
    to the scores of all tags."""
    shortlist: bytes
    """The ONNX graph from a word's vector to its candidate tags; empty if they all are."""
    temperature: float
    """What scores are divided by, for confidence to match accuracy."""
    foreign_tag: int = -1
    """The tag of words in a foreign script, if the treebank has one."""
    careful: CarefulRecord | None = None
    binding_features: list[str] = field(default_factory=lambda: ["Case"])
    """A known word keeps to the `permitted` tags if an analysis of it has one of these."""
    output: OutputRecord | None = None
