"""The part of tagging that is free of context: a word's vector, and the tags open to it."""

import functools
from collections.abc import Sequence

import numpy as np

from kuzdra.arrays import Bools, Ints
from kuzdra.lexicon.paradigms import NO_ANALYSIS
from kuzdra.lexicon.user import FixedForms
from kuzdra.runtime.cache import Candidates, Encoded
from kuzdra.runtime.features import LexiconTables
from kuzdra.runtime.model import Model
from kuzdra.runtime.network import Graph
from kuzdra.runtime.tagset import Tagset, any_analysis, lexicon_bonuses, pack, unpack
from kuzdra.tags import Tag
from kuzdra.words.batch import Words, describe


class WordEncoder:
    def __init__(
        self, model: Model, tagset: Tagset, tables: LexiconTables, fixed: FixedForms, name: str
    ) -> None:
        self.model, self.tagset, self.tables, self.fixed = model, tagset, tables, fixed
        self._graph = Graph(model.encoder, name)
        self._shortlist = Graph(tagset.shortlist, name) if tagset.shortlist else None
        self._foreign = np.arange(len(tagset.tags)) == tagset.foreign_tag
        self._fitting = functools.cache(self._find_fitting)
        lexical = model.lexicon.paradigms.tags
        self._is_name = np.array(
            [tag.upos == "PROPN" and "Abbr" not in tag.feats for tag in lexical]
        )
        binding = set(tagset.binding_features)
        self._binds = np.array([not binding.isdisjoint(tag.features) for tag in lexical])
        self._names, nouns = (
            pack(np.array([[tag.upos == upos for tag in tagset.tags]]))
            for upos in ("PROPN", "NOUN")
        )
        self._no_nouns = ~(nouns * self._names.any())  # unless the tagset calls names nouns

    def __call__(self, forms: Sequence[str]) -> tuple[Words, Encoded, Candidates]:
        model, tagset = self.model, self.tagset
        words = describe(forms, model.normalizer, model.lexicon)
        vectors = self._graph(model.featurizer(words, self.tables))
        capitalized = ~np.fromiter(map(str.islower, words.clean), bool, len(forms))
        if self._shortlist:
            is_open = self._shortlist({"vectors": vectors})
        else:
            is_open = np.ones((len(forms), len(tagset.tags)), bool)
        known, unlike_names = words.analyses.known.copy(), np.zeros(len(forms), bool)
        if tagset.permitted.size:
            self._keep_to_permitted(is_open, words, capitalized)
            unlike_names = self._unlike_names(words, capitalized)
        if foreign := model.normalizer.foreign(words.clean):
            known[foreign] = False
            if model.uses_lexicon and tagset.foreign_tag >= 0:
                is_open[foreign] = self._foreign
        for index, (key, clean) in enumerate(
            zip(words.keys, words.clean, strict=True) if self.fixed else ()
        ):
            if entry := self.fixed.entry(key, clean):
                known[index], unlike_names[index] = True, False
                if entry.tag:
                    is_open[index] = self._fitting(entry.tag)
        starts, candidates = self._candidates(is_open, words)
        counts = starts[1:] - starts[:-1]
        encoded = Encoded(vectors, starts[:-1], counts, known, capitalized, unlike_names)
        return words, encoded, candidates

    def _candidates(self, is_open: Bools, words: Words) -> tuple[Ints, Candidates]:
        """Where each word's candidates start and the last one's end, and the candidates."""
        width = len(self.tagset.tags)
        cells = is_open.ravel().nonzero()[0]
        owners = cells // width
        bonuses = lexicon_bonuses(words, self.tagset.agreeing, width).take(cells)
        return owners.searchsorted(np.arange(len(is_open) + 1)), Candidates(
            (cells - owners * width).astype(np.int16),
            bonuses if self.model.uses_lexicon else np.zeros_like(bonuses),
            np.zeros(len(cells), np.int32),
        )

    def _unlike_names(self, words: Words, capitalized: Bools) -> Bools:
        """The lower-case words that a full dictionary lacks, and that do not end as names do."""
        starts, owners, slots, probabilities, known = words.analyses
        as_name = np.bincount(owners, self._is_name[words.tags] * probabilities)
        unlike: Bools = (
            ~(known | capitalized) & (slots[starts[:-1]] != NO_ANALYSIS) & (as_name < 0.5)
        )
        return unlike

    def _find_fitting(self, wanted: Tag) -> Bools:
        """The tags that have all that a user's dictionary asks for or, failing that, any tag."""
        fits = np.array([tag.includes(wanted) for tag in self.tagset.tags])
        return fits if fits.any() else ~fits

    def _keep_to_permitted(self, is_open: Bools, words: Words, capitalized: Bools) -> None:
        """A dictionary word keeps to the forms that it can be, unless it may be a new name."""
        allowed = any_analysis(words, self.tagset.permitted)
        starts = words.analyses.starts[:-1]
        allowed[capitalized] |= self._names
        # With its capital, a word that is listed only as a name is no common noun.
        is_name = np.logical_and.reduceat(self._is_name[words.tags], starts)
        allowed[capitalized & is_name] &= self._no_nouns
        is_bound = np.logical_or.reduceat(self._binds[words.tags], starts)
        rows = (is_bound & words.analyses.known & allowed.any(axis=1)).nonzero()[0]
        flags = unpack(allowed[rows], is_open.shape[1]).view(bool)
        both = flags & is_open[rows]
        is_open[rows] = both
        if len(unforeseen := (~both.any(axis=1)).nonzero()[0]):
            is_open[rows[unforeseen]] = flags[unforeseen]
