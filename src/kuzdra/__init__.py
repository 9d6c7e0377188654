"""Parts of speech, morphological features and lemmas, in context.

>>> ru = kuzdra.load("ru")
>>> [token.lemma for token in ru("Мост собран из стали.")]
['мост', 'собрать', 'из', 'сталь', '.']
"""

import importlib
from typing import TYPE_CHECKING, Any

from kuzdra.errors import InputError, KuzdraError, ModelError

if TYPE_CHECKING:
    from kuzdra.doc import Alternative, Doc, Sentence, Token
    from kuzdra.evaluation import Evaluation, evaluate
    from kuzdra.phrase import Phrase
    from kuzdra.search import LemmaGroup
    from kuzdra.tagger import Tagger, load
    from kuzdra.training import train
    from kuzdra.words.analysis import Analysis

__version__ = "0.2.0"
__all__ = [
    "Alternative",
    "Analysis",
    "Doc",
    "Evaluation",
    "InputError",
    "KuzdraError",
    "LemmaGroup",
    "ModelError",
    "Phrase",
    "Sentence",
    "Tagger",
    "Token",
    "evaluate",
    "load",
    "train",
]

# Imported on first use: spaCy imports this package for every pipeline, whether it tags or not.
_MODULES = dict.fromkeys(["Alternative", "Doc", "Sentence", "Token"], "doc") | {
    "Analysis": "words.analysis",
    "Evaluation": "evaluation",
    "evaluate": "evaluation",
    "LemmaGroup": "search",
    "Phrase": "phrase",
    "Tagger": "tagger",
    "load": "tagger",
    "train": "training",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'kuzdra' has no attribute {name!r}")
        return getattr(importlib.import_module(f"kuzdra.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
