"""The model card: what a model was trained on, under which licences, and how well it does."""

from msgspec import Struct, field


class Card(Struct):
    """The section `card`. Users get it as a plain dict."""

    name: str
    description: str = ""
    licence: str = ""
    architecture: str = ""
    tagsets: list[str] = field(default_factory=list)
    made_by: str = ""
    data: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    scores: dict[str, dict[str, float]] = field(default_factory=dict)
    """By test set and metric, with gold tokens."""
