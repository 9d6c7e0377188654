"""The model card: what a model was trained on, under which licences, and how well it does."""

from typing import Any

from msgspec import Struct, field


class Provenance(Struct):
    """What it takes to build a model again."""

    commits: dict[str, str]
    """Of kuzdra's source, for each phase of the run. Empty outside a git checkout."""
    recipe: dict[str, Any]
    """The settings that are not at their defaults, with each file's SHA-256 for its path."""
    files: dict[str, str]
    """The files' names, by their SHA-256."""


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
    provenance: Provenance | None = None
