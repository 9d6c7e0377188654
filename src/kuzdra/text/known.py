"""All that cutting text needs to know of a lexicon."""

from collections.abc import Callable, Collection

PartsOfSpeech = Callable[[str], Collection[str]]
"""What a lexicon says a written word can be: nothing, if it is unknown."""
