"""The part of tagging that is free of context: a word's vector, and the tags open to it."""

import functools
from collections.abc import Sequence

import numpy as np

from kuzdra.arrays import Bools, Ints
from kuzdra.lexicon.paradigms import NO_ANALYSIS
from kuzdra.lexicon.user import FixedForms
from kuzdra.runtime.cache import Encoded
from kuzdra.runtime.features import LexiconTables
from kuzdra.runtime.model import Model
from kuzdra.runtime.network import Graph
from kuzdra.runtime.scheme import Scheme, any_analysis, bonuses, pack
from kuzdra.runtime.words import Words, describe
from kuzdra.tags import Tag

_EVERY_TAG = np.uint64(2**64 - 1)


class WordEncoder:
    def __init__(
        self, model: Model, scheme: Scheme, tables: LexiconTables, fixed: FixedForms, name: str
    ) -> None:
        self.model, self.scheme, self.tables, self.fixed = model, scheme, tables, fixed
        self._graph = Graph(model.encoder, name)
        self._names = pack(np.array([[tag.upos == "PROPN" for tag in scheme.tags]]))
        self._nouns = pack(np.array([[tag.upos == "NOUN" for tag in scheme.tags]]))
        self._nouns *= self._names.any()  # unless the scheme calls names nouns
        self._foreign = pack(np.arange(len(scheme.tags))[None] == scheme.foreign_tag)
        self._fitting = functools.cache(self._find_fitting)
        lexical = model.lexicon.paradigms.tags
        self._is_name = np.array(
            [tag.upos == "PROPN" and "Abbr" not in tag.feats for tag in lexical]
        )
        self._has_case = np.array(["Case=" in tag.feats for tag in lexical])

    def __call__(self, forms: Sequence[str]) -> tuple[Words, Encoded]:
        model = self.model
        words = describe(forms, model.normalizer, model.lexicon)
        vectors = self._graph(model.featurizer(words, self.tables))
        capitalized = np.array([not word.islower() for word in words.clean])
        agreeing = any_analysis(words, self.scheme.agreeing)
        allowed = self._allowed(words, capitalized)
        known, unlike_names = words.analyses.known.copy(), self._unlike_names(words, capitalized)
        foreign = model.normalizer.foreign(words.clean)
        if foreign:
            known[foreign] = False
            if model.steered and self.scheme.foreign_tag >= 0:
                allowed[foreign] = self._foreign
        for index, (key, clean) in enumerate(
            zip(words.keys, words.clean, strict=True) if self.fixed else ()
        ):
            if entry := self.fixed.entry(key, clean):
                known[index] = True
                allowed[index] = self._fitting(entry.tag)
        return words, Encoded(
            vectors,
            agreeing,
            allowed,
            bonuses(words) * model.steered,
            known,
            capitalized,
            unlike_names & ~known,
        )

    def allowed_in_sentences(self, encoded: Encoded, rows: Ints, lengths: Ints) -> Ints:
        """A writer who opens the sentence with a capital would have given one to a new name."""
        allowed: Ints = encoded.allowed.take(rows, axis=0)
        if (doubtful := encoded.unlike_names[rows]).any():
            doubtful &= encoded.capitalized[rows[lengths.cumsum() - lengths]].repeat(lengths)
            allowed[doubtful] &= ~self._names
        return allowed

    def _unlike_names(self, words: Words, capitalized: Bools) -> Bools:
        """The lower-case words that a full dictionary lacks, and that do not end as names do."""
        if not self.scheme.licensed.size:
            return np.zeros_like(capitalized)
        starts, owners, slots, probabilities, known = words.analyses
        as_name = np.bincount(owners, self._is_name[words.tags] * probabilities)
        unlike: Bools = (
            ~(known | capitalized) & (slots[starts[:-1]] != NO_ANALYSIS) & (as_name < 0.5)
        )
        return unlike

    def _find_fitting(self, wanted: Tag | None) -> Ints:
        """The tags that have all that a user's dictionary asks for or, failing that, any tag."""
        fits = np.array([[wanted is None or tag.includes(wanted) for tag in self.scheme.tags]])
        return pack(fits | ~fits.any())

    def _allowed(self, words: Words, capitalized: Bools) -> Ints:
        """A declined word of a complete lexicon keeps to its cases, unless it may be a new name."""
        if not self.scheme.licensed.size:
            return np.full((len(words.keys), self._names.shape[1]), _EVERY_TAG)
        allowed = any_analysis(words, self.scheme.licensed)
        starts = words.analyses.starts[:-1]
        np.bitwise_or(allowed, self._names, out=allowed, where=capitalized[:, None])
        # With its capital, a word that is listed only as a name is no common noun.
        is_name = np.logical_and.reduceat(self._is_name[words.tags], starts)
        allowed[capitalized & is_name] &= ~self._nouns
        declined = np.logical_or.reduceat(self._has_case[words.tags], starts)
        allowed[~(declined & words.analyses.known)] = _EVERY_TAG
        return allowed
