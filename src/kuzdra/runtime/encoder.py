"""The part of tagging that is free of context: a word's vector, and the tags open to it."""

import dataclasses
import functools
from collections.abc import Sequence

import numpy as np

from kuzdra.arrays import Bools, Ints
from kuzdra.lexicon.user import FixedForms
from kuzdra.runtime.encoded import Candidates, Encoded, Traits
from kuzdra.runtime.features import LexiconTables
from kuzdra.runtime.model import Model
from kuzdra.runtime.network import Graph
from kuzdra.runtime.permitted import Permitted
from kuzdra.runtime.tagset import Tagset, lexicon_bonuses
from kuzdra.tags import Tag
from kuzdra.words.batch import Word, Words, describe, describe_word


class WordEncoder:
    """Encodes words, each by itself: the common ones when a model is built, others when met.

    A small network shortlists a word's tags from its vector. A full dictionary narrows that list,
    and a foreign script or the user's dictionary replaces it.
    """

    def __init__(
        self, model: Model, tagset: Tagset, tables: LexiconTables, fixed: FixedForms, name: str
    ) -> None:
        self._graph = Graph(model.encoder, name)
        self.model = dataclasses.replace(model, encoder=b"")  # the graph has its own copy
        self.tagset, self.tables, self.fixed = tagset, tables, fixed
        self._shortlist = Graph(tagset.shortlist, name) if tagset.shortlist else None
        self._permitted = None
        if tagset.permitted.size:
            self._permitted = Permitted(tagset, model.lexicon.paradigms)
        self._foreign = np.arange(len(tagset.tags)) == tagset.foreign_tag
        self._fitting = functools.cache(self._find_fitting)
        self.vector_width = self(["a"])[1].vectors.shape[1]

    def __call__(self, forms: Sequence[str]) -> tuple[list[Word], Encoded]:
        model, tagset = self.model, self.tagset
        words = describe(forms, model.normalizer, model.lexicon)
        vectors = self._graph(model.featurizer(words, self.tables))
        known = [word.is_known for word in words.each]
        capitalized = [not clean.islower() for clean in words.clean]
        unlike_names = [False] * len(forms)

        if self._shortlist:
            is_open = self._shortlist({"vectors": vectors})
        else:
            is_open = np.ones((len(forms), len(tagset.tags)), bool)
        if self._permitted:
            self._permitted.restrict(is_open, words.each, capitalized)
            unlike_names = list(map(self._permitted.is_unlike_name, words.each))
        for index in model.normalizer.foreign(words.clean):
            known[index] = False
            if model.uses_lexicon and tagset.foreign_tag >= 0:
                is_open[index] = self._foreign
        for index, word in enumerate(words.each if self.fixed else ()):
            if entry := self.fixed.entry(word.key, word.clean):
                known[index], unlike_names[index] = True, False
                if entry.tag:
                    is_open[index] = self._fitting(entry.tag)

        counts, candidates = self._candidates(is_open, words)
        traits = Traits(counts, np.array(known), np.array(capitalized), np.array(unlike_names))
        return words.each, Encoded(vectors, traits, candidates)

    def describe(self, form: str) -> Word:
        return describe_word(form, self.model.normalizer, self.model.lexicon)

    def _candidates(self, is_open: Bools, words: Words) -> tuple[Ints, Candidates]:
        """From a (words, tags) table: how many candidates each word has, and the candidates."""
        width = len(self.tagset.tags)
        cells = is_open.ravel().nonzero()[0]
        owners = cells // width
        if self.model.uses_lexicon:
            bonuses = lexicon_bonuses(words, self.tagset.agreeing, width).take(cells)
        else:
            bonuses = np.zeros(len(cells), np.uint8)
        lemmas = np.zeros(len(cells), np.int32)  # `NO_LEMMA`
        return np.bincount(owners), Candidates(cells - owners * width, bonuses, lemmas)

    def _find_fitting(self, wanted: Tag) -> Bools:
        """The tags that have all that a user's dictionary asks for or, failing that, any tag."""
        fits = np.array([tag.includes(wanted) for tag in self.tagset.tags])
        return fits if fits.any() else ~fits
