"""A tag: a part of speech and its features, in Universal Dependencies terms."""

import functools
from collections.abc import Mapping
from typing import NamedTuple, NoReturn, Self

from kuzdra.errors import InputError

UPOS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)


class Features(dict[str, str]):
    """A read-only dict such as `{"Case": "Nom"}`; `str()` spells it as CoNLL-U does."""

    def __str__(self) -> str:
        return format_features(self)

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash

    @functools.cached_property
    def _hash(self) -> int:
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type[Self], tuple[dict[str, str]]]:
        return type(self), (dict(self),)

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("features are shared between tokens: change a copy, dict(feats)")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


@functools.lru_cache(maxsize=1 << 14)
def parse_features(feats: str) -> Features:
    if feats in ("_", ""):
        return Features()
    pairs = [tuple(map(str.strip, pair.split("="))) for pair in feats.split("|")]
    if not all(len(pair) == 2 and all(pair) for pair in pairs):
        raise InputError(f"features must look like Case=Nom|Number=Sing, not {feats[:80]!r}")
    return Features((pair[0], pair[1]) for pair in pairs)


def format_features(features: Mapping[str, str]) -> str:
    return "|".join(f"{name}={features[name]}" for name in sorted(features, key=str.lower)) or "_"


def feature_table(mapping: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    """From `{"Case": "nomn:Nom gent:Gen"}`, another tagset's grammemes as names and values."""
    pairs = ((name, pair.split(":")) for name, text in mapping.items() for pair in text.split())
    return {grammeme: (name, value) for name, (grammeme, value) in pairs}


class Tag(NamedTuple):
    """Its features are spelt as in CoNLL-U, so that it is cheap to compare and to store."""

    upos: str
    feats: str = "_"

    @classmethod
    def of(cls, upos: str, features: Mapping[str, str]) -> Self:
        return cls(upos, format_features(features))

    @property
    def features(self) -> Features:
        return parse_features(self.feats)

    def includes(self, other: "Tag") -> bool:
        return self.upos == other.upos and other.features.items() <= self.features.items()

    def __str__(self) -> str:
        return self.upos if self.feats == "_" else f"{self.upos} {self.feats}"
